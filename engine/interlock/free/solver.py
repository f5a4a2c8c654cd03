"""Solutions, hints and facts under free moves. docs/free-solver.md has the method."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from burrwood.engine.interlock.free.assembler import Assembler
from burrwood.engine.interlock.free.disassembler import Disassembler, splits
from burrwood.engine.interlock.free.rules import FreeMoves, Layout, Shift
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp, Hint, Proof, Solution, hint_from


class FreeSolver:
    """Answers for one puzzle in one mode. Each split is as short as can be; the whole need not be."""

    def __init__(self, rules: FreeMoves) -> None:
        self.rules = rules
        self._disassembler = Disassembler(rules)
        self._assembler = Assembler(rules, self._disassembler)
        self._known: dict[Layout, tuple[list[Shift], int]] = {}  # a line, and how far along it

    def solve(self, state: Layout, budget: Budget, previous: Layout | None = None) -> Solution[Shift]:
        if state not in self._known:
            try:
                line = (self._together if self.rules.assembling else self._apart)(state, Pace(budget))
            except GaveUp:
                return Solution("unknown")
            if line is None:
                return Solution("unsolvable", proof=Proof.EXHAUSTED)
            reached = state
            for played, move in enumerate(line):
                self._known[reached] = line, played
                reached = self.rules.apply(reached, move)[0]
            self._known[reached] = line, len(line)
        line, played = self._known[state]
        return Solution("solved", tuple(line[played:]), self._is_shortest(state, line[played:]))

    def hint(self, states: Sequence[Layout], budget: Budget, thorough: bool = True) -> Hint[Shift]:
        return hint_from(self.solve(states[-1], budget))

    def analyse(self, budget: Budget) -> Mapping[str, object]:
        rules, facts = self.rules, dict[str, object]()
        facts["holds_together"] = self._disassembler.straight_off(rules.everyone, ()) is None
        with suppress(GaveUp):
            found = []
            for moves in splits(rules, self._disassembler, rules.whole, Pace(budget)):
                facts.setdefault("level", len(moves) or None)
                found.append(moves)
            facts.setdefault("level", None)
            facts |= {"comes_apart": all(found), "moves": sum(map(len, found)) if all(found) else None}
        answers = {key: facts.get(key) for key in ("level", "holds_together", "comes_apart", "moves")}
        unknown = [key for key in answers if key not in facts]
        return answers | ({"unknown": unknown} if unknown else {})

    def _apart(self, state: Layout, pace: Pace) -> list[Shift] | None:
        found = list(splits(self.rules, self._disassembler, state, pace))
        return [move for moves in found for move in moves] if all(found) else None

    def _together(self, state: Layout, pace: Pace) -> list[Shift] | None:
        line = []
        while not self.rules.won(state):
            pace.tick()
            move = self._assembler.next_move(state, pace)
            if move is None:
                return None
            line.append(move)
            state = self.rules.apply(state, move)[0]
        return line

    def _is_shortest(self, state: Layout, moves: list[Shift]) -> bool:
        """A split makes one more group, so after each group's first, one move a split cannot be bettered."""
        if self.rules.assembling or self.rules.bundles:
            return len(moves) < 2
        unsplit = set(state.groups)
        for move in moves:
            group = state.group_of(move.pieces[0])
            if group not in unsplit and move.distance is not None:
                return False
            state = self.rules.apply(state, move)[0]
        return True
