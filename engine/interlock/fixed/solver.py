"""Shortest solutions, hints and facts for fixed-axis puzzles. docs/interlock-solver.md has the method."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.cohesion import cohesion
from burrwood.engine.interlock.fixed.box_search import Phase, TooManyBoxes, any_route, shortest_route
from burrwood.engine.interlock.fixed.boxes import EXITS, Box, Space, pack, point
from burrwood.engine.interlock.fixed.lines import line_along
from burrwood.engine.interlock.fixed.pattern_database import PatternDatabase
from burrwood.engine.interlock.fixed.perimeter import Perimeter
from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes, Insert, Offsets, PieceMove, Slide
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp, Hint, Proof, Solution, hint_from

_ALWAYS_EXACT = 6  # pieces; with more, a solution is not held back for want of proof that it is shortest


class _Attempt(NamedTuple):
    group_size: int  # of the lower bound
    patience: int  # in boxes
    hasty: bool = False


# A sharper bound costs more to build, so each search runs for about as long as the next bound takes.
_EXACT = (_Attempt(2, 3_000), _Attempt(3, 20_000), _Attempt(4, limits.SEARCH_BOXES))
_EXACT_FOR_MANY = (_Attempt(2, 20_000), _Attempt(3, limits.SEARCH_BOXES))
_ANY_SOLUTION = (
    _Attempt(2, 20_000),
    _Attempt(2, 50_000, hasty=True),
    _Attempt(3, 50_000),
    _Attempt(3, limits.SEARCH_BOXES, hasty=True),
)
_BRIEF = (_Attempt(2, 300),)
_PATIENCE_NEAR_HOME = 4_000


class _Line(NamedTuple):
    positions: list[Offsets]
    shortest: bool


class FixedAxesSolver:
    """Answers for one puzzle in one mode."""

    def __init__(self, rules: FixedAxes) -> None:
        self.rules = rules
        self._pieces = range(len(rules.pieces))
        self._assembled = point(0 for _ in self._pieces)
        self._apart = pack(EXITS for _ in self._pieces)
        self._space: Space | None = None
        self._perimeter: Perimeter | None = None
        self._lines: dict[Offsets, _Line] = {}

    def solve(self, state: Offsets, budget: Budget) -> Solution[PieceMove]:
        if self.rules.overlaps:
            return Solution("unsolvable", proof=Proof.OVERLAP)
        if self.rules.won(state):
            return Solution("solved", optimal=True)
        try:
            line = self._lines.get(state) or self._find(state, Pace(budget))
        except (GaveUp, TooManyBoxes):
            return Solution("unknown")
        if line is None:
            return Solution("unsolvable", proof=Proof.EXHAUSTED)
        # Where lines cross the latest wins, so the hints to come keep to the one announced now.
        self._lines.update(dict.fromkeys(line.positions, line))
        positions = line.positions[line.positions.index(state) :]
        moves = tuple(self._move(before, after) for before, after in pairwise(positions))
        return Solution("solved", moves, optimal=line.shortest or len(moves) == self._astray(state))

    def hint(self, states: Sequence[Offsets], budget: Budget, thorough: bool = True) -> Hint[PieceMove]:
        return hint_from(self.solve(states[-1], budget))

    def analyse(self, budget: Budget) -> Mapping[str, object]:
        pace = Pace(budget)
        facts: dict[str, object] = {}
        with suppress(GaveUp):
            facts |= cohesion(self.rules.pieces, pace)._asdict()
        # Moves are reversible, so assembly is as long as the way from 0 to its start.
        questions: dict[str, Callable[[], list[Phase] | None]] = {
            "level": lambda: self._first_exit(pace),
            "par": lambda: self._shortest(self._apart, pace),
            "assembly_par": lambda: self._shortest(point(EXIT for _ in self._pieces), pace),
        }
        for key, question in questions.items():
            with suppress(GaveUp, TooManyBoxes):
                route = question()
                facts[key] = len(route) - 1 if route else None
        answers = {key: facts.get(key) for key in (*questions, "holds_together", "key_piece")}
        unknown = [key for key in answers if key not in facts]
        return answers | ({"unknown": unknown} if unknown else {})

    def _mapped(self, pace: Pace) -> Space:
        if self._space is None:
            self._space = Space(self.rules, pace)
        return self._space

    def _first_exit(self, pace: Pace) -> list[Phase] | None:
        def none_out(box: Box) -> bool:
            return not box & self._apart

        space = self._mapped(pace)
        return shortest_route(space, self._assembled, none_out, pace, limits.SEARCH_BOXES, large_first=True)

    def _shortest(self, goal: Box, pace: Pace) -> list[Phase] | None:
        attempts = _EXACT if len(self._pieces) <= _ALWAYS_EXACT else _EXACT_FOR_MANY
        return self._route(self._assembled, goal, attempts, pace)[0]

    def _find(self, state: Offsets, pace: Pace) -> _Line | None:
        if not self.rules.assembling:
            line = self._line(point(state), self._apart, pace)
            return line and self._toward_plus(line, pace)
        with suppress(TooManyBoxes):
            return self._line_home(point(state), pace)
        # From far away it is better to search backward, as the locked end has the fewest choices.
        line = self._line(self._assembled, point(state), pace)
        return line and _Line(line.positions[::-1], line.shortest)

    def _toward_plus(self, line: _Line, pace: Pace) -> _Line:
        """A line as short with no piece sent to -EXIT, if a brief search finds one, or else `line`."""
        first, last = line.positions[0], line.positions[-1]
        start, goal = point(first), point(-EXIT if offset == -EXIT else EXIT for offset in first)
        if point(last) != goal and len(first) <= _ALWAYS_EXACT:
            with suppress(GaveUp, TooManyBoxes):
                route, _ = self._route(start, goal, _BRIEF, pace)
                if route and len(route) == len(line.positions):
                    return _Line(line_along(self._mapped(pace), route, goal, pace), line.shortest)
        return line

    def _line_home(self, start: Box, pace: Pace) -> _Line | None:
        """Assemble from a position that is in the surroundings of 0 or a few moves from them."""
        space = self._mapped(pace)
        if self._perimeter is None:
            self._perimeter = Perimeter(space, self._assembled, pace)
        bound = self._perimeter.distance
        route = shortest_route(space, start, bound, pace, _PATIENCE_NEAR_HOME, large_first=True)
        return _Line(line_along(space, route, self._assembled, pace), True) if route else None

    def _line(self, start: Box, goal: Box, pace: Pace) -> _Line | None:
        attempts = _EXACT if len(self._pieces) <= _ALWAYS_EXACT else _ANY_SOLUTION
        route, shortest = self._route(start, goal, attempts, pace)
        return _Line(line_along(self._mapped(pace), route, goal, pace), shortest) if route else None

    def _route(
        self, start: Box, goal: Box, attempts: Sequence[_Attempt], pace: Pace
    ) -> tuple[list[Phase] | None, bool]:
        """A route, or None if there is none, and whether it is known to be shortest."""
        space = self._mapped(pace)
        bound = PatternDatabase(space, start, goal, pace)
        for attempt in attempts:
            bound.sharpen(attempt.group_size)
            with suppress(TooManyBoxes):
                search = any_route if attempt.hasty else shortest_route
                route = search(space, start, bound, pace, attempt.patience)
                return route, not attempt.hasty or len(route or ()) - 1 == bound(start)
        raise TooManyBoxes

    def _astray(self, state: Offsets) -> int:
        return sum(not self.rules.has_arrived(offset) for offset in state)

    def _move(self, before: Offsets, after: Offsets) -> PieceMove:
        index = next(piece for piece in self._pieces if before[piece] != after[piece])
        if abs(after[index]) == EXIT:
            return Extract(index + 1, after[index] // EXIT)
        if after[index] == 0 and self.rules.assembling:
            return Insert(index + 1)
        return Slide(index + 1, after[index] - before[index])
