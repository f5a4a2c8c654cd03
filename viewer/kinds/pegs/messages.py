"""Peg solitaire in words and as JSON."""

from burrwood.engine.pegs.rules import Fault, Hole, Illegal, Jump, Pegs, PegSolitaire
from burrwood.models.i18n import N_, _, _n
from burrwood.viewer.play.messages import Messages

_FAULTS = {
    Fault.NO_HOLE: N_("There is no hole at {hole}."),
    Fault.NO_PEG: N_("There is no peg at {hole}."),
    Fault.DIAGONAL: N_("Pegs jump along a row or a column, never diagonally."),
    Fault.TOO_NEAR: N_("A peg cannot just slide: it must jump over a neighbour."),
    Fault.TOO_FAR: N_("That is too far: a jump lands two holes away."),
    Fault.OCCUPIED: N_("The hole at {hole} is not empty."),
    Fault.NOTHING_TO_JUMP: N_("There is no peg at {hole} to jump over."),
}


def named(hole: Hole) -> str:
    return "({},{})".format(*hole)


class PegMessages(Messages):
    _rules: PegSolitaire

    def goal(self) -> str:
        return _("Jump pegs over pegs until only one is left.")

    def size(self) -> str:
        return _n("{count} peg", "{count} pegs", len(self._rules.start))

    def notation(self) -> str:
        return _("Type a jump as column,row-column,row, such as 4,2-4,4.")

    def picture(self) -> str:
        return self.position(self._rules.start)

    def position(self, state: Pegs) -> str:
        rows = [range(1, self._rules.columns + 1), *self._rules.to_rows(state)]
        lines = ("".join(f"{mark:>3}" for mark in (number or "", *row)) for number, row in enumerate(rows))
        return "\n".join([*(line.replace("-", " ").rstrip() for line in lines), self.left(state)])

    def left(self, state: Pegs) -> str:
        return _n("{count} peg left", "{count} pegs left", len(state))

    def tally(self, score: int) -> str:
        return _n("{count} jump.", "{count} jumps.", score)

    def victory(self) -> str:
        return _("Solved: one peg remains!")

    def stuck(self, state: Pegs) -> str:
        return _("No jump is left, and {count} pegs remain. Undo to try another way.", count=len(state))

    def move(self, move: Jump) -> str:
        source, over, target = map(named, (move.source, move.over, move.target))
        return _("Jump {source} over {over} into {target}.", source=source, over=over, target=target)

    def preview(self, move: Jump) -> str:
        source, over, target = map(named, (move.source, move.over, move.target))
        return _("{source} jumps over {over} into {target}.", source=source, over=over, target=target)

    def brief(self, move: Jump) -> str:
        return f"{named(move.source)} → {named(move.target)}"

    def nudge(self, move: Jump) -> str:
        return _("Try the peg at {hole}.", hole=named(move.source))

    def rule_broken(self, obstacle: Illegal) -> str:
        return _(_FAULTS[obstacle.fault], hole=named(obstacle.hole))

    def puzzle_data(self) -> dict[str, object]:
        return self.state_data(self._rules.start)

    def state_data(self, state: Pegs) -> dict[str, object]:
        return {"board": self._rules.to_rows(state), "pegs": len(state)}
