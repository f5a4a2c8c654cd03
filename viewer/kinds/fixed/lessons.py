"""The lessons for taking a fixed-axis puzzle apart, and for putting one together."""

from collections.abc import Callable

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.models.events import Moved, PiecesBlocked, PiecesFreed, Undone
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import Selected, ViewTurned


def disassembly_lesson(
    context: PlayContext, rules: FixedAxes, selected: Callable[[], int | None]
) -> list[Step]:
    """Return the first lesson of the game. It is written for the first puzzle, whose piece 1 is free."""

    def look() -> str:
        return _("Your aim is to take this apart. First look around: drag the table, or use the arrows.")

    def select() -> str:
        return _("Click piece 1, the pale one, or press 1. Each piece slides along one line only.")

    def slide() -> str:
        return (
            _("Drag piece 1 a little way along its arrow, or press the + key.")
            if selected() == 1
            else select()
        )

    def meet_a_block() -> str:
        for piece in range(len(rules.pieces), 0, -1):
            if rules.travel(context.game.state, piece)[-1] < EXIT:
                return _(
                    "Click piece {piece}, and pull it toward the + of its arrow (E). "
                    "Orange shows what blocks it.",
                    piece=piece,
                )
        return undo()

    def extract() -> str:
        return _("Piece 1 is free. Pull it well clear and let go, or select it and press Extract (E).")

    def undo() -> str:
        return _("Press Undo. Any move can be taken back, so try what you like.")

    return [
        Step(ViewTurned, look),
        Step(Selected, select),
        Step(Moved, slide),
        Step(PiecesBlocked, meet_a_block),
        Step(PiecesFreed, extract),
        Step(Undone, undo),
    ]


def assembly_lesson(context: PlayContext, selected: Callable[[], int | None]) -> list[Step]:
    """Return the lesson for assembly, which suits any puzzle."""

    def choose() -> str:
        return _("Your aim is to fill the pale shape in the middle. Take hold of a piece on the table.")

    def insert() -> str:
        if not selected():
            return choose()
        return _("Blue shows where this piece belongs. Carry it there, or press Insert (I).")

    def bring_another() -> str:
        return _("Now bring in another piece. The order matters, and a piece may have to wait part way.")

    def explain_tick() -> str:
        return _("A tick in the list means that a piece can stay. One at 0 with no tick should move again.")

    def two_are_in(_event: Moved) -> bool:
        return sum(abs(offset) < EXIT for offset in context.game.state) > 1

    return [
        Step(Selected, choose),
        Step(Moved, insert),
        Step(Moved, bring_another, two_are_in),
        Step(Moved, explain_tick, _from_second_hearing()),
    ]


def _from_second_hearing() -> Callable[[object], bool]:
    """Return a test that passes any event but the first that it is shown, which ended the step before."""
    heard: list[object] = []

    def accepts(event: object) -> bool:
        heard.append(event)
        return event is not heard[0]

    return accepts
