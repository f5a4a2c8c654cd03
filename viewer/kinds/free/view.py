"""The viewer's record of free-move puzzles. The 3D parts are imported late, as they load numpy."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from burrwood.models.i18n import N_
from burrwood.viewer.kinds.free.messages import FreeMessages
from burrwood.viewer.kinds.interlock.options import inspect
from burrwood.viewer.kinds.view import KindView, RulesPage

if TYPE_CHECKING:
    from burrwood.viewer.play.controller import Controller
    from burrwood.viewer.scene.presenter import Presenter

_RULES_PAGE = RulesPage(
    title=N_("Free moves"),
    sections=(
        (
            N_("Goal"),
            N_(
                "Take the puzzle apart until every piece is on its own. These are the rules of BurrTools "
                "files. In assembly, bring the pieces in from the table and slide them to their places."
            ),
        ),
        (
            N_("Moves"),
            N_(
                "One piece, or several together, slide up, down or to any side. Pieces never turn. What "
                "comes free is set down on the table, and a group there is taken apart in its turn. The "
                "level is the fewest moves that free something."
            ),
        ),
        (
            N_("Example"),
            N_("A piece that will not pull straight out may rise a little, and then slide out sideways."),
        ),
        (
            N_("Common mistake"),
            N_(
                "Trying only one piece at a time. Often two or more must move as one: push one against "
                "the others, or pick them with Group."
            ),
        ),
    ),
    key_groups=("Free moves", "Interlocking puzzles"),
)

_TURNING_PAGE = RulesPage(
    title=N_("Turning"),
    sections=(
        (N_("Goal"), N_("As with free moves, take the puzzle apart until every piece is on its own.")),
        (
            N_("Moves"),
            N_(
                "Pieces slide as with free moves. They may also make a quarter turn, if no wood is in the "
                "way of any corner. Pull a piece round, or select it and use a curved arrow. It finds its "
                "pivot."
            ),
        ),
        (N_("Example"), N_("A piece may have to slide into a hollow before it has room to turn.")),
        (N_("Common mistake"), N_("Trying a turn only at the start. Try again after each slide.")),
    ),
    key_groups=("Turning", "Free moves", "Interlocking puzzles"),
)


def _presenter(rules: Any) -> "Presenter":
    from burrwood.viewer.kinds.free.presenter import FreePresenter

    return FreePresenter(rules)


def _controller_class() -> "type[Controller]":
    from burrwood.viewer.kinds.free.twisting import TwistingController

    return TwistingController


FREE_VIEW = KindView(
    name="free",
    rules_page=_RULES_PAGE,
    messages=FreeMessages,
    presenter=_presenter,
    controller_class=_controller_class,
    inspect=inspect,
)
TURNING_VIEW = replace(FREE_VIEW, name="turning", rules_page=_TURNING_PAGE)
