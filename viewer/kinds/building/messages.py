"""Building in words."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from burrwood.engine.interlock.building.moves import WORDS, Bring, Rotate
from burrwood.engine.interlock.building.rules import Building, BuildMove, NotInHand, StaysFaceUp
from burrwood.engine.interlock.building.solver import DeadEnd, ForNow, Unproved
from burrwood.engine.interlock.free.rules import Layout, Shift
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel, bounds
from burrwood.engine.search import Hint, Proof
from burrwood.models.i18n import N_, _, _n
from burrwood.models.kinds.interlock.layers import PIECE_MARKS
from burrwood.viewer.kinds.free.messages import FreeMessages, named

if TYPE_CHECKING:
    from burrwood.models.play.found import Found
    from burrwood.models.play.session import Session

_DEAD_ENDS: dict[Proof | None, str] = {
    DeadEnd.NO_FIT: N_("It cannot be finished with the pieces as they lie."),
    DeadEnd.ORDER: N_("These pieces are right, but the others can no longer get in."),
    DeadEnd.ELSEWHERE: N_("These pieces belong together, but not at that place or that way round."),
}
_TERMINAL_WIDTH = 100


class BuildMessages(FreeMessages):
    """The texts and the JSON of a puzzle that is being built."""

    _rules: Building

    def goal(self) -> str:
        """Return the goal of building."""
        return _("Build it: find where each piece goes, and which way round.")

    def size(self) -> str:
        """Return the number of pieces, in words. A tray or a box is not counted."""
        return _n(
            "{count} piece", "{count} pieces", len(self._rules.shapes) - bool(self._rules.goal.container)
        )

    def notation(self) -> str:
        """Return examples of each form of move."""
        return _(
            "Type 2:hxz to turn a piece in the hand about x and then z, 2:z-=1,0,0 to lower it until its "
            "low corner is there, 2:x+ for a step, 2:z++ to lift it out."
        )

    def picture(self) -> str:
        """Return the shape to build as layers of characters, side by side."""
        return "\n".join([_("Layers, from the bottom (z = 0) up:"), *_layers(self._outline())])

    def position(self, state: Layout) -> str:
        """Return drawings of the outline with what is in the middle, and of each group on the table."""
        middle, *table = state.groups
        marks = self._outline() | self._marks(state, middle)
        low = ",".join(map(str, bounds(marks)[0]))
        lines = [_("The work, in layers from {corner} up:", corner=low), *_layers(marks)]
        if table and not self._rules.won(state):
            lines.append(_("On the table:"))
            lines += _side_by_side(
                [_layers(self._marks(state, group), "|") for group in sorted(table, key=min)]
            )
        return "\n".join(lines)

    def victory(self) -> str:
        """Return the sentence that announces a finished shape."""
        return _("Solved: you have built it!")

    def verdict(self, session: "Session") -> str:
        """Return which solution it was, once that is known, and then how the game went."""
        found = session.found
        if not found:
            return super().verdict(session)
        words = [which_solution(found)]
        if found.total != 1 and session.solutions_found:
            words.append(_("You have found {count} so far.", count=session.solutions_found))
        return " ".join([*filter(None, words), super().verdict(session)])

    def move(self, move: BuildMove) -> str:
        """Return `move` as an instruction to the player."""
        pieces = named(move.pieces)
        if isinstance(move, Rotate):
            if self.view:
                return _("Turn {pieces} in the hand.", pieces=pieces)
            axes = ", ".join(WORDS[move.turn])
            return _("Turn {pieces} in the hand, a quarter about each of: {axes}.", pieces=pieces, axes=axes)
        if isinstance(move, Bring):
            side = self._side(move.axis.opposite)
            if self.view:
                return _("Bring {pieces} in {side}, to the yellow outline.", pieces=pieces, side=side)
            corner = ",".join(map(str, move.corner))
            return _("Bring {pieces} in {side}, to {corner}.", pieces=pieces, side=side, corner=corner)
        return super().move(cast(Shift, move))

    def brief(self, move: BuildMove) -> str:
        """Return a short label for `move` in the list of moves."""
        if not isinstance(move, Rotate | Bring):
            return super().brief(cast(Shift, move))
        numbers = ", ".join(map(str, move.pieces[:3])) + (", …" if move.pieces[3:] else "")
        return f"{numbers}:  " + (_("turn") if isinstance(move, Rotate) else _("put in"))

    def advice(self, hint: Hint[object], whole: bool = True) -> str:
        """Return a hint in words. One that leads out of a dead end says so first."""
        if not hint.move:
            return super().advice(hint, whole)
        move = self._rules.as_move(hint.move)
        advice = self.move(move) if whole else self.nudge(cast(Shift, move))
        if whole and isinstance(hint.reason, ForNow):
            return f"{advice} " + _("It sticks out for now, and slides home later.")
        if not (hint.proof or isinstance(hint.reason, Unproved)):
            return advice
        if isinstance(move, Shift) and move.distance is None and hint.proof is not DeadEnd.ELSEWHERE:
            advice = _("Take out {pieces}.", pieces=named(move.pieces))
        cause = self.no_solution(hint.proof) if hint.proof else _("The search gave up on this position.")
        return f"{cause} {advice}"

    def no_solution(self, proof: Proof | None) -> str:
        """Return why the position cannot be completed, or that the search gave up."""
        return _(_DEAD_ENDS[proof]) if proof in _DEAD_ENDS else super().no_solution(proof)

    def rule_broken(self, obstacle: object) -> str:
        """Return why a move was refused or stopped short."""
        if isinstance(obstacle, StaysFaceUp):
            return _("Every piece stays face up: none may be turned over.")
        if isinstance(obstacle, NotInHand):
            return _("First take out {pieces}.", pieces=named(obstacle.pieces))
        return super().rule_broken(cast(Blocked, obstacle))

    def _outline(self) -> dict[Voxel, str]:
        problem = self._rules.goal.problem
        return {voxel: "+" if voxel in problem.optional else "#" for voxel in problem.result}

    def _marks(self, state: Layout, group: frozenset[int]) -> dict[Voxel, str]:
        return {
            voxel: PIECE_MARKS[piece - 1 : piece] or "*"
            for piece in group
            for voxel in state.placements[piece - 1].voxels(self._rules.shapes[piece - 1])
        }


def which_solution(found: "Found") -> str:
    """Return a sentence that says which solution was built, or nothing if the solutions are not counted."""
    if found.total == 1:
        return _("That is the only solution.")
    if found.number and found.total:
        return _("That is solution {number} of {count}.", number=found.number, count=found.total)
    return _("That is one of {count} solutions.", count=found.total) if found.total else ""


def _layers(marks: Mapping[Voxel, str], between: str = "  ") -> list[str]:
    """Return the rows of a drawing that has its layers side by side."""
    xs, ys, zs = map(range, *bounds(marks))
    return [between.join("".join(marks.get((x, y, z), ".") for x in xs) for z in zs) for y in ys]


def _side_by_side(drawings: list[list[str]]) -> list[str]:
    """Return drawings in rows that fit the terminal, with an empty line between the rows."""
    rows: list[list[list[str]]] = [[]]
    for drawing in drawings:
        if rows[-1] and sum(len(each[0]) + 4 for each in [*rows[-1], drawing]) > _TERMINAL_WIDTH:
            rows.append([])
        rows[-1].append(drawing)
    lines = []
    for row in rows:
        for index in range(max(map(len, row))):
            cells = (each[index] if index < len(each) else " " * len(each[0]) for each in row)
            lines.append("    ".join(cells).rstrip())
        lines.append("")
    return lines[:-1]
