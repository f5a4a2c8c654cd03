"""The viewer's record of building. Its parts are imported late, as they are slow to load."""

from typing import TYPE_CHECKING

from burrwood.models.i18n import N_
from burrwood.viewer.kinds.interlock.options import inspect
from burrwood.viewer.kinds.view import KindView, RulesPage

if TYPE_CHECKING:
    from burrwood.engine.interlock.building.rules import Building
    from burrwood.viewer.play.controller import Controller
    from burrwood.viewer.play.messages import Messages
    from burrwood.viewer.scene.presenter import Presenter

_RULES_PAGE = RulesPage(
    title=N_("Building"),
    sections=(
        (
            N_("Goal"),
            N_("Fill the outline with the pieces. There may be several ways, and any of them wins."),
        ),
        (
            N_("Moves"),
            N_(
                "Pick up a piece and turn it in the hand, which costs no move. Bring it in from any side. "
                "From then on it slides as real wood does, and you can take it out again."
            ),
        ),
        (
            N_("Example"),
            N_(
                "Join two pieces and set them aside. Join the others, and then slide the two halves together."
            ),
        ),
        (
            N_("Common mistake"),
            N_("Leaving the awkward pieces for last. Place them first, while there is still room."),
        ),
    ),
    key_groups=("Building", "Turning", "Free moves", "Interlocking puzzles"),
)


def _messages(rules: "Building") -> "Messages":
    from burrwood.viewer.kinds.building.messages import BuildMessages

    return BuildMessages(rules)


def _presenter(rules: "Building") -> "Presenter":
    from burrwood.viewer.kinds.building.presenter import BuildPresenter

    return BuildPresenter(rules)


def _controller_class() -> "type[Controller]":
    from burrwood.viewer.kinds.building.controller import BuildController

    return BuildController


BUILD_VIEW = KindView(
    name="building",
    rules_page=_RULES_PAGE,
    messages=_messages,
    presenter=_presenter,
    controller_class=_controller_class,
    inspect=inspect,
)
