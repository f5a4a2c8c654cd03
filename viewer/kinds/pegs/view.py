"""The viewer's record of peg solitaire. The 3D parts are imported late, as they load numpy."""

from typing import TYPE_CHECKING

from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.i18n import N_
from burrwood.viewer.kinds.pegs.messages import PegMessages
from burrwood.viewer.kinds.view import KindView, RulesPage

if TYPE_CHECKING:
    from burrwood.viewer.play.controller import Controller
    from burrwood.viewer.scene.presenter import Presenter

_RULES_PAGE = RulesPage(
    title=N_("Peg solitaire"),
    sections=(
        (N_("Goal"), N_("Leave a single peg on the board. Any hole will do.")),
        (
            N_("Moves"),
            N_(
                "A peg jumps along a row or a column, over a neighbour, into the empty hole just beyond. "
                "The jumped peg is taken."
            ),
        ),
        (
            N_("Example"),
            N_("On the full board, a peg two holes from the centre jumps into it. That leaves 31 pegs."),
        ),
        (
            N_("Common mistake"),
            N_(
                "Jumping diagonally, or sliding to the next hole. Neither is allowed, however the view is "
                "turned. And running out of jumps with several pegs left is no win: undo and try again."
            ),
        ),
        (
            N_("Extras"),
            N_(
                "On a triangular board, pegs jump in six directions. Where holes are marked as the goal, "
                "leave pegs in just those."
            ),
        ),
    ),
    key_groups=("Peg solitaire",),
)


def _presenter(rules: PegSolitaire) -> "Presenter":
    from burrwood.viewer.kinds.pegs.presenter import PegPresenter

    return PegPresenter(rules)


def _controller_class() -> "type[Controller]":
    from burrwood.viewer.kinds.pegs.controller import PegController

    return PegController


PEG_VIEW = KindView(
    name="pegs",
    rules_page=_RULES_PAGE,
    messages=PegMessages,
    presenter=_presenter,
    controller_class=_controller_class,
)
