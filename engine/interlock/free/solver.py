"""Solutions, hints and facts for free-move puzzles. docs/free-solver.md gives an overview.

Continuing the player's last slide adds nothing to the score. The solver therefore also solves the
position after each continuation, and begins with one if the whole is then no longer.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from burrwood.engine.interlock.free.assembler import Assembler
from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves, Layout, Move, Shift
from burrwood.engine.interlock.free.shortest import Line, shortest_disassembly
from burrwood.engine.interlock.free.tolerance import play_needed
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.reasons import reason_for
from burrwood.engine.pace import Pace
from burrwood.engine.search import (
    Budget,
    Facts,
    GaveUp,
    Hint,
    SearchProof,
    Solution,
    hint_from,
    previous_of,
)


class _PlaceOnLine(NamedTuple):
    """Where a position lies on a solution that was given earlier."""

    line: Line
    played: int
    previous: Layout | None

    @property
    def rest(self) -> Line:
        """The part of the line that is left to play."""
        return Line(self.line.moves[self.played :], self.line.shortest)


@dataclass(frozen=True, kw_only=True)
class FreeFacts(Facts):
    """The facts about a free-move puzzle."""

    level: int | None
    """The fewest moves that split it, or None if it need not or cannot be split."""

    holds_together: bool
    """Whether nothing can be pulled straight off."""

    comes_apart: bool | None

    moves: int | None
    """The length of the shortest disassembly found."""

    par: int | None
    """The same as `moves`, if that is proved shortest."""

    def as_json(self) -> dict[str, object]:
        """Return the facts, with "par" only if it is proved."""
        facts = super().as_json()
        if self.par is None:
            del facts["par"]
        return facts


@dataclass(frozen=True, kw_only=True)
class TurningFacts(FreeFacts):
    """The facts about a puzzle under turning rules."""

    turns: int | None
    """The number of turns among the `moves`."""

    play_needed: float | None
    """The least play that takes it apart, if the play given does not. None if no play is enough."""

    def as_json(self) -> dict[str, object]:
        """Return the facts, with "play_needed" only if the puzzle was not seen to come apart."""
        facts = super().as_json()
        if self.comes_apart:
            del facts["play_needed"]
        return facts


class FreeSolver:
    """The `Solver` for one free-move puzzle in one mode.

    The level is always exact. A whole solution is marked optimal only where that is proved, which it
    usually is when taking a small puzzle apart, and only toward the end of an assembly.
    """

    def __init__(self, rules: FreeMoves) -> None:
        self.rules = rules
        self._disassembler = Disassembler(rules)
        self._assembler = Assembler(rules, self._disassembler)
        self._known: dict[Layout, _PlaceOnLine] = {}

    def solve(self, state: Layout, budget: Budget, previous: Layout | None = None) -> Solution[Move]:
        """Return a solution from `state`, which continues the move from `previous` if that saves a move."""
        pace = Pace(budget)
        self._reconsider(state, pace)
        known = self._known.get(state)
        try:
            line = known.rest if known else self._find_line(state, pace)
            level = self._level(pace) if state == self.rules.start == self.rules.whole else None
        except GaveUp:
            return Solution("unknown")
        if line is None:
            return Solution("unsolvable", proof=SearchProof.EXHAUSTED)
        if not line.moves:
            return Solution("solved", optimal=True)

        is_following = known is not None and known.previous == previous
        has_best_start = True
        if previous is not None and not is_following:
            line, has_best_start = self._best_for_score(line, previous, state, pace)
        if not is_following:
            self._remember(line, state)
        optimal = has_best_start and line.shortest
        return Solution(
            "solved", line.moves, optimal, continues=self._continues(line, previous, state), level=level
        )

    def hint(self, states: Sequence[Layout], budget: Budget, thorough: bool = True) -> Hint[Move]:
        """Return the first move of the solution from the last of `states`. `thorough` has no effect."""
        solution = self.solve(states[-1], budget, previous_of(states))
        # Setting a group down is no slide, and would be taken for one if the group were left larger.
        slides = list(
            takewhile(lambda move: isinstance(move, Shift) and move.purpose != "set down", solution.moves)
        )
        return hint_from(solution, reason_for(self.rules, states[-1], slides, attrgetter("pieces")))

    def analyse(self, budget: Budget) -> FreeFacts:
        """Return the facts about the puzzle that the budget can settle."""
        rules = self.rules
        pace = Pace(budget)
        level = line = None
        unknown: tuple[str, ...] = "level", "comes_apart", "moves"
        with suppress(GaveUp):
            level = self._level(pace)
            unknown = "comes_apart", "moves"
            line = shortest_disassembly(rules, self._disassembler, rules.whole, pace)
            unknown = ()
        facts = FreeFacts(
            level=level,
            holds_together=self._disassembler.straight_off(rules.everyone) is None,
            comes_apart=None if unknown else line is not None,
            moves=len(line.moves) if line else None,
            par=len(line.moves) if line and line.shortest else None,
            unknown=unknown,
        )
        return facts if rules.play is None else self._with_turns(facts, line, pace)

    def _with_turns(self, facts: FreeFacts, line: Line | None, pace: Pace) -> TurningFacts:
        """Return `facts` with what turning rules add to them."""
        turns = sum(isinstance(move, Turn) for move in line.moves) if line else None
        unknown = (*facts.unknown, "turns", "play_needed") if facts.unknown else ()
        needed = None
        if facts.comes_apart is False:
            try:
                needed = play_needed(self.rules, pace)
            except GaveUp:
                unknown = ("play_needed",)
        return TurningFacts(**vars(replace(facts, unknown=unknown)), turns=turns, play_needed=needed)

    def _level(self, pace: Pace) -> int | None:
        """Return the fewest moves that split the assembled puzzle, or None if it need not or cannot be."""
        return len(next(self._disassembler.splits(self.rules.whole, pace), ())) or None

    def _find_line(self, state: Layout, pace: Pace) -> Line | None:
        if self.rules.assembling:
            return self._assembler.line(state, pace)
        return shortest_disassembly(self.rules, self._disassembler, state, pace)

    def _reconsider(self, state: Layout, pace: Pace) -> None:
        """Replace the rest of a line that was not proved shortest, if a better one is cheap to find.

        That is so in an assembly, and just after a split, where the searches for splits are all cached.
        """
        known = self._known.get(state)
        if known is None or known.previous is None or known.line.shortest:
            return
        if self.rules.assembling or known.previous.groups != state.groups:
            with suppress(GaveUp):
                line = self._find_line(state, pace)
                if line and (line.shortest or len(line.moves) < len(known.rest.moves)):
                    self._remember(line, state)

    def _best_for_score(self, line: Line, previous: Layout, state: Layout, pace: Pace) -> tuple[Line, bool]:
        """Return `line`, or one no longer that continues the last move, and whether that choice is proved.

        One move changes the distance to a win by at most one, so a shortest line that begins with a
        continuation cannot be beaten.
        """
        if line.shortest and self._continues(line, previous, state):
            return line, True
        moves = self.rules.continuations(previous, state)
        if not self.rules.assembling and moves and moves[-1].distance is None:
            moves = moves[-1:]  # What can leave gains nothing by stopping on the way.
        best = line
        best_cost = len(line.moves) - self._continues(line, previous, state)
        is_proved = True
        try:
            for move in reversed(moves):
                rest = self._find_line(self.rules.apply(state, move)[0], pace)
                if rest is None:
                    continue
                if len(rest.moves) < best_cost:
                    best = Line((move, *rest.moves), line.shortest)
                    best_cost = len(rest.moves)
                    if line.shortest:
                        return best, True
                is_proved = is_proved and rest.shortest
        except GaveUp:
            return best, False
        return best, is_proved

    def _continues(self, line: Line, previous: Layout | None, state: Layout) -> bool:
        """Return whether the first move of `line` continues the move from `previous` to `state`."""
        if previous is None:
            return False
        after, _ = self.rules.apply(state, line.moves[0])
        return self.rules.is_one_move(previous, state, after)

    def _remember(self, line: Line, state: Layout) -> None:
        """Record each position of `line`, so that following it needs no further search."""
        self._known[state] = _PlaceOnLine(line, 0, None)
        for played, move in enumerate(line.moves, 1):
            after, _ = self.rules.apply(state, move)
            self._known[after] = _PlaceOnLine(line, played, state)
            state = after
