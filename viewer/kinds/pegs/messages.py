"""Peg solitaire in words and as JSON."""

from typing import TYPE_CHECKING

from burrwood.engine import BadMove
from burrwood.engine.pegs.grid import SQUARE, Hole
from burrwood.engine.pegs.moves import Chain, ChainHint, Jump, NoSuchHole
from burrwood.engine.pegs.rules import EMPTY_MARK, PEG_MARK, Fault, Illegal, PegProof, Pegs, PegSolitaire
from burrwood.engine.search import Hint, Proof
from burrwood.models.i18n import N_, _, _n
from burrwood.viewer.play.messages import Messages

if TYPE_CHECKING:
    from burrwood.models.play.session import Session

_FAULTS = {
    Fault.NO_HOLE: N_("There is no hole at {hole}."),
    Fault.NO_PEG: N_("There is no peg at {hole}."),
    Fault.DIAGONAL: N_("Pegs jump along a row or a column, never diagonally."),
    Fault.TOO_NEAR: N_("A peg cannot just slide: it must jump over a neighbour."),
    Fault.TOO_FAR: N_("That is too far: a jump lands two holes away."),
    Fault.OCCUPIED: N_("The hole at {hole} is not empty."),
    Fault.NOTHING_TO_JUMP: N_("There is no peg at {hole} to jump over."),
}
_PROOFS: dict[Proof | None, str] = {
    PegProof.TABLE: N_("It is not among the positions that can be won, which are all known."),
    PegProof.COLOURS: N_("A count of the pegs along the diagonals proves that no jumps can reach the goal."),
    PegProof.PAGODA: N_("The pegs are spread too thinly ever to reach the goal."),
}
_LABEL_WIDTH = 3


def hole_name(hole: Hole) -> str:
    """Return a hole as it is written in sentences, such as "(4,2)"."""
    return "({},{})".format(*hole)


class PegMessages(Messages):
    """The `Messages` of peg solitaire."""

    _rules: PegSolitaire

    def goal(self) -> str:
        """Return a sentence that tells the player what to leave, and where."""
        finish = self._rules.finish
        if finish is None:
            return _("Jump pegs over pegs until only one is left.")
        if len(finish) == 1:
            return _("Leave one peg, in the marked hole {hole}.", hole=hole_name(min(finish)))
        return _("Leave a peg in each of the {count} marked holes, and no other.", count=len(finish))

    def size(self) -> str:
        """Return the number of pegs at the start, in words."""
        return _n("{count} peg", "{count} pegs", len(self._rules.start))

    def notation(self) -> str:
        """Return how to type a jump."""
        if self._rules.grid == SQUARE:
            return _(
                "Type a jump as column,row-column,row, such as 4,2-4,4. Count from the left and from the top."
            )
        return _(
            "Type a jump by the holes' numbers, counted row by row from 1 at the top, such as 4-1. "
            "Or give column,row-column,row, such as 1,3-1,1. Columns run down to the left."
        )

    def bad_move(self, error: BadMove) -> str:
        """Return the reply to text that is not a move, or that names a hole beyond the last."""
        if isinstance(error, NoSuchHole):
            last = len(self._rules.holes)
            return _("There is no hole {number}, only 1 to {last}.", number=error.number, last=last)
        return super().bad_move(error)

    def picture(self) -> str:
        """Return the starting position, drawn in characters."""
        return self.position(self._rules.start)

    def position(self, state: Pegs) -> str:
        """Return a position drawn in characters, with the holes of the goal in square brackets."""
        rules = self._rules
        cells = {}
        for hole in rules.holes:
            mark = PEG_MARK if hole in state else EMPTY_MARK
            cells[hole] = f"[{mark}]" if hole in (rules.finish or ()) else f"{mark} "
        # Slanting columns are numbered at their feet, for their heads are at different heights.
        header_row = rules.rows + 1 if rules.grid.row_shift else 0
        cells |= {(column, header_row): f"{column} " for column in range(1, rules.columns + 1)}
        spacing = 4 if rules.grid.row_shift else 3
        left = min(rules.grid.point(*place)[0] for place in cells)
        lines = []
        for row in sorted({header_row, *range(1, rules.rows + 1)}):
            line = f"{'' if row == header_row else row:>{_LABEL_WIDTH}}"
            for place in sorted(place for place in cells if place[1] == row):
                end = _LABEL_WIDTH + 4 + round(spacing * (rules.grid.point(*place)[0] - left))
                line += cells[place].rjust(end - len(line))
            lines.append(line.rstrip())
        return "\n".join([*lines, self.pegs_left(state)])

    def pegs_left(self, state: Pegs) -> str:
        """Return the number of pegs on the board, in words."""
        return _n("{count} peg left", "{count} pegs left", len(state))

    def tally(self, score: int) -> str:
        """Return a number of jumps as a sentence."""
        return _n("{count} jump.", "{count} jumps.", score)

    def victory(self) -> str:
        """Return the sentence that announces a win."""
        if self._rules.finish is None:
            return _("Solved: one peg remains!")
        if len(self._rules.finish) == 1:
            return _("Solved: the last peg is in its place!")
        return _("Solved: the pattern is complete!")

    def verdict(self, session: "Session") -> str:
        """Return how a won game went: its jumps and hints, and its chains against the fewest possible."""
        chains = session.chains or 0
        parts = [super().verdict(session), _("Chains: {count}.", count=chains)]
        if session.fewest_chains == chains:
            parts.append(_("No win has fewer."))
        elif session.fewest_chains is not None:
            fewest = session.fewest_chains
            parts.append(_("A chain is a run of jumps by one peg; it can be done in {count}.", count=fewest))
        return " ".join(parts)

    def stuck(self, state: Pegs) -> str:
        """Return the sentence for a position in which no jump is left."""
        if len(state) <= self._rules.pegs_to_leave:
            return _("No jump is left, and the pegs do not match the goal. Undo to try another way.")
        return _("No jump is left, and {count} pegs remain. Undo to try another way.", count=len(state))

    def why_lost(self, proof: Proof | None) -> str:
        """Return a space and a sentence that explains `proof`, or nothing."""
        return " " + _(_PROOFS[proof]) if proof in _PROOFS else super().why_lost(proof)

    def undo_label(self, count: int) -> str:
        """Return the label of a button that takes back `count` jumps."""
        return _n("Undo {count} jump", "Undo {count} jumps", count)

    def advice(self, hint: Hint[object], whole: bool = True) -> str:
        """Return a hint in words. One that aims for the fewest chains says how many are still to come."""
        if hint.status == "undo":
            return _n(
                "This game can no longer be won. Undo {count} jump to get back on course.",
                "This game can no longer be won. Undo {count} jumps to get back on course.",
                hint.undo,
            )
        advice = super().advice(hint, whole)
        if not isinstance(hint, ChainHint) or hint.remaining is None:
            return advice
        count = hint.remaining - hint.continues
        if count == 0:
            return f"{advice} " + _("This chain can win the game.")
        if hint.exact:
            return f"{advice} " + _n(
                "The best win takes {count} more chain.", "The best win takes {count} more chains.", count
            )
        return f"{advice} " + _n(
            "It can be won in {count} more chain.", "It can be won in {count} more chains.", count
        )

    def move(self, move: Jump) -> str:
        """Return a jump as an instruction to the player."""
        return _("Jump {source} over {over} into {target}.", **_hole_names(move))

    def preview(self, move: Jump | Chain) -> str:
        """Return what a jump, or each jump of a chain, would do."""
        jumps = move.parts if isinstance(move, Chain) else [move]
        return " ".join(_("{source} jumps over {over} into {target}.", **_hole_names(jump)) for jump in jumps)

    def brief(self, move: Jump) -> str:
        """Return a short label for a jump."""
        return f"{hole_name(move.source)} → {hole_name(move.target)}"

    def nudge(self, move: Jump) -> str:
        """Return which peg to move, but not where."""
        return _("Try the peg at {hole}.", hole=hole_name(move.source))

    def rule_broken(self, obstacle: Illegal) -> str:
        """Return why a jump was refused."""
        if obstacle.fault is Fault.DIAGONAL and self._rules.grid != SQUARE:
            return _("Pegs jump only along the lines between neighbouring holes.")
        return _(_FAULTS[obstacle.fault], hole=hole_name(obstacle.hole))

    def puzzle_data(self) -> dict[str, object]:
        """Return the JSON keys that describe the start, the grid and the goal."""
        rules = self._rules
        finish = None if rules.finish is None else rules.to_rows(rules.finish)
        return self.state_data(rules.start) | {"grid": rules.grid.name, "finish": finish}

    def state_data(self, state: Pegs) -> dict[str, object]:
        """Return the JSON keys that describe a position."""
        return {"board": self._rules.to_rows(state), "pegs": len(state)}


def _hole_names(jump: Jump) -> dict[str, str]:
    return {"source": hole_name(jump.source), "over": hole_name(jump.over), "target": hole_name(jump.target)}
