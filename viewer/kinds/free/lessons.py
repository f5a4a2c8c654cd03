"""The lessons for moving groups under free moves, and for putting such a puzzle together."""

from collections.abc import Callable, Set

from burrwood.models.events import Event, Moved, PiecesBlocked
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import Selected


def group_lesson(chosen: Callable[[], Set[int]]) -> list[Step]:
    """Return the lesson for free moves, which suits any puzzle. `chosen` gives the picked pieces."""

    def drag() -> str:
        return _("Here a piece may slide along x, y or z. Drag one: it moves, or orange shows what holds it.")

    def pick() -> str:
        return _("Often several pieces must move as one. Press Group (Enter), then click two pieces.")

    def drag_group() -> str:
        return _("Now drag one of them. They slide together, and take along a piece that they push.")

    def is_attempt(event: Event) -> bool:
        return isinstance(event, Moved | PiecesBlocked)

    return [
        Step(Event, drag, is_attempt),
        Step(Selected, pick, lambda _event: len(chosen()) > 1),
        Step(Event, drag_group, is_attempt),
    ]


def assembly_lesson(context: PlayContext) -> list[Step]:
    """Return the lesson for assembly under free moves, which suits any puzzle."""

    def choose() -> str:
        return _(
            "Your aim is to fill the pale shape in the middle. Click a piece on the table to pick it up."
        )

    def insert() -> str:
        return _("Blue shows where this piece belongs. Drag it there along its rail, or press Insert (I).")

    def bring_another() -> str:
        return _("Now bring in another piece. If it does not fit from that side, change the axis (Space).")

    return [
        Step(Selected, choose),
        Step(Moved, insert),
        Step(Moved, bring_another, lambda _event: len(context.game.state.groups[0]) > 1),
    ]
