"""The lessons for taking a free-move puzzle apart, and for putting one together."""

from burrwood.engine.interlock.free.turns import Turn
from burrwood.models.events import Event, Moved, PiecesBlocked, PiecesFreed
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import Selected


def disassembly_lesson() -> list[Step]:
    """Return the lesson for free moves, which suits any puzzle."""

    def feel() -> str:
        return _("Here a piece may slide any way. Press on each one: a piece gives wherever it has room.")

    def turn_corner() -> str:
        return _("Drag a piece the way that it gives. When it stops, keep holding and try another way.")

    def take_out() -> str:
        return _("A piece also pushes what it meets. Pull one well clear and let go to take it out.")

    return [
        Step(Event, feel, lambda event: isinstance(event, Selected | Moved | PiecesBlocked)),
        Step(Moved, turn_corner),
        Step(PiecesFreed, take_out),
    ]


def turning_lesson() -> list[Step]:
    """Return the lesson for turning rules, which suits any puzzle."""

    def select() -> str:
        return _("Here a piece can turn as well as slide. Click a piece to select it.")

    def turn() -> str:
        return _(
            "Drag a curved arrow, or pull the piece round by its end. If it knocks, try another way or piece."
        )

    def take_out() -> str:
        return _("A turn opens new ways to slide. Pull a piece well clear and let go to take it out.")

    return [
        Step(Selected, select),
        Step(Moved, turn, lambda event: isinstance(event.move, Turn)),
        Step(PiecesFreed, take_out),
    ]


def assembly_lesson(context: PlayContext) -> list[Step]:
    """Return the lesson for assembly under free moves, which suits any puzzle."""

    def choose() -> str:
        return _("Your aim is to fill the pale shape in the middle. Take hold of a piece on the table.")

    def insert() -> str:
        return _("Blue shows where this piece belongs. Carry it there, or press Insert (I).")

    def bring_another() -> str:
        return _("Now bring in another piece. If wood stops it short, another piece has to make room.")

    return [
        Step(Selected, choose),
        Step(Moved, insert),
        Step(Moved, bring_another, lambda _event: len(context.game.state.groups[0]) > 1),
    ]
