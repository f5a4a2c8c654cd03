"""The viewer's record of fixed-axis puzzles. The 3D parts are imported late, as they load numpy."""

from typing import TYPE_CHECKING, Any

from burrwood.models.i18n import N_
from burrwood.viewer.kinds.fixed.messages import FixedMessages
from burrwood.viewer.kinds.interlock.options import inspect
from burrwood.viewer.kinds.view import KindView, RulesPage

if TYPE_CHECKING:
    from burrwood.viewer.play.controller import Controller
    from burrwood.viewer.scene.presenter import Presenter

_RULES_PAGE = RulesPage(
    title=N_("Interlocking puzzles"),
    sections=(
        (
            N_("Goal"),
            N_(
                "Take the puzzle apart. Each piece slides back and forth along one line, and you win when "
                "every piece is all the way out. In assembly, the pieces start outside and you slide them "
                "all back into place."
            ),
        ),
        (
            N_("Moves"),
            N_(
                "Slide a piece as far as you like, until it is out or meets wood. Pieces never turn. "
                "Sliding one piece one way counts as one move, however far, and par is the fewest moves "
                "that win."
            ),
        ),
        (
            N_("Example"),
            N_(
                "In the first puzzle, pull piece 1 until it is out. That is one move, and it makes room for "
                "the others. Undo puts it back."
            ),
        ),
        (
            N_("Common mistake"),
            N_(
                "Seeing free space and thinking that a piece can get there. The whole path must be free, "
                "and often another piece has to shift a little first."
            ),
        ),
    ),
    key_groups=("Interlocking puzzles",),
)


def _presenter(rules: Any) -> "Presenter":
    from burrwood.viewer.kinds.fixed.presenter import FixedPresenter

    return FixedPresenter(rules)


def _controller_class() -> "type[Controller]":
    from burrwood.viewer.kinds.fixed.controller import FixedController

    return FixedController


FIXED_VIEW = KindView(
    name="fixed",
    rules_page=_RULES_PAGE,
    messages=FixedMessages,
    presenter=_presenter,
    controller_class=_controller_class,
    inspect=inspect,
)
