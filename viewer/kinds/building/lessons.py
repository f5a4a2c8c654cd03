"""The lesson for building."""

from burrwood.engine.interlock.building.moves import Bring, Rotate
from burrwood.models.events import Moved
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import Selected


def building_lesson(context: PlayContext) -> list[Step]:
    """Return the lesson, which suits any puzzle."""
    at_start = context.game.rules.start.groups[0]

    def pick_up() -> str:
        return _("Your aim is to fill the pale outline with the pieces. Click one to pick it up.")

    def turn() -> str:
        return _("Click or drag a curved arrow to turn the piece in your hand.")

    def bring() -> str:
        return _("Now drag the piece itself to the outline. A blue shadow shows where it will rest.")

    def go_on() -> str:
        return _("Bring in another piece. To move one or take it out again, just drag it.")

    return [
        Step(Selected, pick_up),
        Step(Moved, turn, lambda event: isinstance(event.move, Rotate | Bring)),
        Step(Moved, bring, lambda event: isinstance(event.move, Bring)),
        Step(Moved, go_on, lambda _event: len(context.game.state.groups[0] - at_start) > 1),
    ]
