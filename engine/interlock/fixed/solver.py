"""Shortest solutions, hints and facts for fixed-axis puzzles.

The solver runs A* over boxes (see `boxes`), with a pattern database as its heuristic, and starts again
with larger patterns if the search runs long. docs/interlock-solver.md gives an overview.

Continuing the player's last slide adds nothing to the score. One move changes the distance to a win
by at most one, so a continuation saves a move exactly when some shortest solution begins with it. The
solver therefore finds a shortest solution first. If that begins otherwise, a second search starts
from the box of all the continuations, and looks only for a solution that is one move shorter.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.fixed.box_search import TooManyBoxes, greedy_route, shortest_route
from burrwood.engine.interlock.fixed.boxes import EXITS, NO_PIECE, Box, RouteStep, SearchSpace, pack, point
from burrwood.engine.interlock.fixed.cohesion import cohesion
from burrwood.engine.interlock.fixed.lines import line_along
from burrwood.engine.interlock.fixed.pattern_database import NEVER, PatternDatabase
from burrwood.engine.interlock.fixed.perimeter import Perimeter
from burrwood.engine.interlock.fixed.rules import (
    Extract,
    FixedAxes,
    FixedProof,
    Insert,
    Offsets,
    PieceMove,
    Slide,
)
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.reasons import reason_for
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, Facts, GaveUp, Hint, SearchProof, Solution, hint_from, previous_of

_FEW_PIECES = 6  # With more pieces than this, a solution is given even if it is not proved shortest.
MAX_BOXES_TO_PERIMETER = 4_000
_ANY_LENGTH = NEVER - 1


class Attempt(NamedTuple):
    """The settings of one search. If it generates `max_boxes` boxes, the next attempt takes over."""

    pattern_size: int
    max_boxes: int
    greedy: bool = False


# Larger patterns cost more to solve, so each attempt runs for about as long as the next takes to prepare.
_EXACT = (Attempt(2, 3_000), Attempt(3, 20_000), Attempt(4, limits.SEARCH_BOXES))
_EXACT_FOR_MANY = (Attempt(2, 20_000), Attempt(3, limits.SEARCH_BOXES))
ANY_SOLUTION = (
    Attempt(2, 20_000),
    Attempt(2, 50_000, greedy=True),
    Attempt(3, 50_000),
    Attempt(3, limits.SEARCH_BOXES, greedy=True),
)
_CONTINUATION_FOR_MANY = (Attempt(2, 20_000), Attempt(3, 50_000))
_BRIEF = (Attempt(2, 300),)


class _Line(NamedTuple):
    """The positions of a solution, and whether it is proved shortest."""

    positions: list[Offsets]
    shortest: bool

    def starting_at(self, state: Offsets) -> "_Line":
        """Return the rest of the line from `state`, which must be on it."""
        return _Line(self.positions[self.positions.index(state) :], self.shortest)


@dataclass(frozen=True, kw_only=True)
class FixedFacts(Facts):
    """The facts about a fixed-axis puzzle. A number of moves is None if there is no such solution."""

    level: int | None
    """The fewest moves that take out a piece."""

    par: int | None
    """The fewest moves that take out every piece."""

    assembly_par: int | None
    """The fewest moves that put the puzzle together."""

    holds_together: bool | None
    key_piece: int | None
    """These two are as in `Cohesion`."""


class FixedAxesSolver:
    """The `Solver` for one fixed-axis puzzle in one mode."""

    def __init__(self, rules: FixedAxes) -> None:
        self.rules = rules
        self._pieces = range(len(rules.pieces))
        self._has_few_pieces = len(rules.pieces) <= _FEW_PIECES
        self._assembled = point(0 for _ in self._pieces)
        self._all_out = pack(EXITS for _ in self._pieces)
        self._space: SearchSpace | None = None
        self._perimeter: Perimeter | None = None
        self._lines: dict[Offsets, _Line] = {}  # For each position, the latest solution that passes it.

    def solve(self, state: Offsets, budget: Budget, previous: Offsets | None = None) -> Solution[PieceMove]:
        """Return a solution from `state`, which continues the move from `previous` if that saves a move.

        With up to six pieces it is optimal, unless the budget ends during the search for a continuation.
        """
        if self.rules.overlaps:
            return Solution("unsolvable", proof=FixedProof.OVERLAP)
        if self.rules.won(state):
            return Solution("solved", optimal=True)
        pace = Pace(budget)
        try:
            line = self._lines.get(state) or self._find_line(state, pace)
        except (GaveUp, TooManyBoxes):
            return Solution("unknown")
        if line is None:
            return Solution("unsolvable", proof=SearchProof.EXHAUSTED)

        has_best_start = True
        if previous is not None:
            line, has_best_start = self._best_for_score(line, previous, state, pace)
        # Where lines cross the latest wins, so the hints to come keep to the one announced now.
        self._lines.update(dict.fromkeys(line.positions, line))

        positions = line.starting_at(state).positions
        moves = tuple(self._move_between(before, after) for before, after in pairwise(positions))
        is_shortest = line.shortest or len(moves) == self._pieces_to_move(state)
        continues = previous is not None and self.rules.is_one_move(previous, state, positions[1])
        return Solution("solved", moves, optimal=is_shortest and has_best_start, continues=continues)

    def hint(self, states: Sequence[Offsets], budget: Budget, thorough: bool = True) -> Hint[PieceMove]:
        """Return the first move of the solution from the last of `states`. `thorough` has no effect."""
        solution = self.solve(states[-1], budget, previous_of(states))
        return hint_from(solution, reason_for(self.rules, states[-1], solution.moves, _movers))

    def level(self, budget: Budget) -> int | None:
        """Return the fewest moves that take out a piece, or None if none can. Raises `GaveUp`."""
        try:
            route = self._route_to_first_exit(Pace(budget))
        except TooManyBoxes:
            raise GaveUp from None
        return len(route) - 1 if route else None

    def analyse(self, budget: Budget) -> FixedFacts:
        """Return the facts about the puzzle, which are exact."""
        pace = Pace(budget)
        holding = None
        with suppress(GaveUp):
            holding = cohesion(self.rules, pace)
        searches: dict[str, Callable[[], list[RouteStep] | None]] = {
            "level": lambda: self._route_to_first_exit(pace),
            "par": lambda: self._route_from_assembled(self._all_out, pace),
            # Moves are reversible, so assembly is as long as the way from 0 to its start.
            "assembly_par": lambda: self._route_from_assembled(point(EXIT for _ in self._pieces), pace),
        }
        lengths = {}
        for name, search in searches.items():
            with suppress(GaveUp, TooManyBoxes):
                route = search()
                lengths[name] = len(route) - 1 if route else None
        unknown = tuple(name for name in searches if name not in lengths)
        return FixedFacts(
            level=lengths.get("level"),
            par=lengths.get("par"),
            assembly_par=lengths.get("assembly_par"),
            holds_together=holding.holds_together if holding else None,
            key_piece=holding.key_piece if holding else None,
            unknown=unknown if holding else (*unknown, "holds_together", "key_piece"),
        )

    def _best_for_score(
        self, line: _Line, previous: Offsets, state: Offsets, pace: Pace
    ) -> tuple[_Line, bool]:
        """Return `line`, or one as short that continues the last move, and whether that choice is proved."""
        positions = line.starting_at(state).positions
        if self.rules.is_one_move(previous, state, positions[1]):
            return line, True
        slides = self.rules.continuations(previous, state)
        continued = [self.rules.apply(state, slide)[0] for slide in slides]
        max_moves = len(positions) - 2  # After the continuation.
        if all(self._pieces_to_move(position) > max_moves for position in continued):
            return line, True
        if (previous, state) in pairwise(line.positions):
            # The player is following the line. If a longer slide were better, the line was not shortest.
            return line, line.shortest

        if self._has_few_pieces:
            attempts: Sequence[Attempt] = _EXACT
        else:
            attempts = _CONTINUATION_FOR_MANY if line.shortest else _BRIEF
        opening = [
            RouteStep(point(state), NO_PIECE),
            RouteStep(reduce(or_, map(point, continued)), slides[0].piece - 1),
        ]
        try:
            better = self._complete(state, opening, attempts, max_moves, pace)
        except (GaveUp, TooManyBoxes):
            return line, False
        return (_Line(better.positions, line.shortest) if better else line), True

    def _find_line(self, state: Offsets, pace: Pace) -> _Line | None:
        """Return a solution from `state`, or None if there is none."""
        attempts = _EXACT if self._has_few_pieces else ANY_SOLUTION
        return self._complete(state, [RouteStep(point(state), NO_PIECE)], attempts, _ANY_LENGTH, pace)

    def _complete(
        self,
        state: Offsets,
        opening: list[RouteStep],
        attempts: Sequence[Attempt],
        max_moves: int,
        pace: Pace,
    ) -> _Line | None:
        """Return a solution that follows `opening` and then wins within `max_moves`, or None if none does.

        The opening is the box of `state`, and may go on with the box in which the first move must end.
        """
        space = self._search_space(pace)
        start = opening[-1].box
        forced_moves = len(opening) - 1
        if not self.rules.assembling:
            route, is_shortest = self._route(start, self._all_out, attempts, pace, max_moves)
            if not route:
                return None
            positions = line_along(space, opening + route[1:], self._all_out, pace)
            rest = self._prefer_plus_exits(positions[forced_moves:], pace)
            return _Line(positions[:forced_moves] + rest, is_shortest)

        if self._perimeter is None:
            self._perimeter = Perimeter(space, self._assembled, pace)
        with suppress(TooManyBoxes):
            heuristic = self._perimeter.distance
            route = shortest_route(
                space, start, heuristic, pace, MAX_BOXES_TO_PERIMETER, max_moves, large_first=True
            )
            if not route:
                return None
            return _Line(line_along(space, opening + route[1:], self._assembled, pace), shortest=True)

        # Far from the perimeter it is faster to search backward, as the locked end has the fewest choices.
        route, is_shortest = self._route(self._assembled, start, attempts, pace, max_moves)
        if not route:
            return None
        return _Line([state] * forced_moves + line_along(space, route, start, pace)[::-1], is_shortest)

    def _prefer_plus_exits(self, positions: list[Offsets], pace: Pace) -> list[Offsets]:
        """Return an equally long line that sends no piece to -EXIT if a brief search finds one.

        Otherwise return `positions`. Assembly starts at +EXIT, so that is the tidier end.
        """
        goal = point(-EXIT if offset == -EXIT else EXIT for offset in positions[0])
        if point(positions[-1]) != goal and self._has_few_pieces:
            with suppress(GaveUp, TooManyBoxes):
                route, _ = self._route(point(positions[0]), goal, _BRIEF, pace)
                if route and len(route) == len(positions):
                    return line_along(self._search_space(pace), route, goal, pace)
        return positions

    def _route_to_first_exit(self, pace: Pace) -> list[RouteStep] | None:
        def heuristic(box: Box) -> int:
            return 0 if box & self._all_out else 1

        space = self._search_space(pace)
        return shortest_route(space, self._assembled, heuristic, pace, limits.SEARCH_BOXES, large_first=True)

    def _route_from_assembled(self, goal: Box, pace: Pace) -> list[RouteStep] | None:
        attempts = _EXACT if self._has_few_pieces else _EXACT_FOR_MANY
        route, _ = self._route(self._assembled, goal, attempts, pace)
        return route

    def _route(
        self, start: Box, goal: Box, attempts: Sequence[Attempt], pace: Pace, max_moves: int = _ANY_LENGTH
    ) -> tuple[list[RouteStep] | None, bool]:
        """Return a route, or None if there is none, and whether it is proved shortest.

        Greedy attempts ignore `max_moves`. Raises `TooManyBoxes` if every attempt does.
        """
        space = self._search_space(pace)
        heuristic = PatternDatabase(space, start, goal, pace)
        for attempt in attempts:
            heuristic.extend(attempt.pattern_size)
            with suppress(TooManyBoxes):
                if not attempt.greedy:
                    return shortest_route(space, start, heuristic, pace, attempt.max_boxes, max_moves), True
                route = greedy_route(space, start, heuristic, pace, attempt.max_boxes)
                return route, route is not None and len(route) - 1 == heuristic(start)
        raise TooManyBoxes

    def _search_space(self, pace: Pace) -> SearchSpace:
        """Return the collision tables. They are built on first use, so that the budget covers the work."""
        if self._space is None:
            self._space = SearchSpace(self.rules, pace)
        return self._space

    def _pieces_to_move(self, state: Offsets) -> int:
        """Return how many pieces have yet to arrive, which is a lower bound on the moves to a win."""
        return sum(not self.rules.has_arrived(offset) for offset in state)

    def _move_between(self, before: Offsets, after: Offsets) -> PieceMove:
        """Return the move between two positions, as an extraction or an insertion where it is one."""
        index = next(piece for piece in self._pieces if before[piece] != after[piece])
        if abs(after[index]) == EXIT:
            return Extract(index + 1, after[index] // EXIT)
        if after[index] == 0 and self.rules.assembling:
            return Insert(index + 1)
        return Slide(index + 1, after[index] - before[index])


def _movers(move: PieceMove) -> tuple[int, ...]:
    return (move.piece,)
