"""Counting a problem, and the numbered list of its hardest solutions."""

import time
from collections.abc import Callable
from functools import cached_property

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import Assembly
from burrwood.engine.interlock.assemblies.separation import PlacementSeparator
from burrwood.engine.interlock.assemblies.tally import RankedSolution, Tally
from burrwood.engine.interlock.free.blocking import TooManyPositions
from burrwood.engine.search import Budget
from burrwood.models.cores import usable_cores
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import _
from burrwood.models.problems import cache
from burrwood.models.problems.budget import Counting

_SLOW_SECONDS = 0.5  # A list that took longer to find is kept on disk.


class Solutions:
    """The solutions of one problem, numbered from 1, highest level first. One thread uses it at a time.

    It is empty until `find` or `count` is called. If a count is stopped, it holds what was found so far,
    and the numbers are not final. Making one raises `PuzzleError` if the problem is faulty.

    >>> solutions = Solutions(open_source("soma.toml").problems)
    >>> solutions.find(Budget())
    >>> puzzle = solution_puzzle(solutions, 1)
    """

    def __init__(self, problems: ProblemSet, number: int = 1) -> None:
        self.problems = problems
        self.number = number
        self.source = problems.read(number)
        self.tally = Tally()
        """The totals, which grow while a count runs."""
        self._hardest: list[RankedSolution] = []
        self._on_step: Callable[[], None] = lambda: None

    def __len__(self) -> int:
        """Return how many solutions are listed, which is at most `limits.LISTED_SOLUTIONS`."""
        return len(self._hardest)

    def count(
        self, budget: Budget, *, take_apart: bool = True, listed: bool = True, subject: str = ""
    ) -> None:
        """Count afresh on every core. Without `listed` only the totals are kept, which is a little quicker.

        The budget's progress is `Counting`, with this `subject`. Raises `GaveUp` if the budget ends or is
        cancelled, and `PuzzleError` if the problem is too large.
        """
        problem = self.source.problem
        tally = self.tally = Tally()
        budget.report(Counting(tally, subject))
        keep = limits.LISTED_SOLUTIONS if listed and take_apart else 0
        began = time.monotonic()
        try:
            with self.problems.refusing_too_large(self.number):
                count_assemblies(problem, tally, budget, usable_cores(), take_apart, keep=keep)
        finally:
            self._hardest = tally.ranking.solutions() if tally.ranking else []
        if keep and time.monotonic() - began > _SLOW_SECONDS:
            cache.write_solutions(problem, tally, self._hardest)

    def find(self, budget: Budget) -> None:
        """Do as `count` does, unless an earlier count of the same problem was kept."""
        if kept := cache.read_solutions(self.source.problem):
            self.tally, self._hardest = kept
        else:
            self.count(budget)

    def level(self, solution: int) -> int:
        """Return a solution's level. Raises `PuzzleError` if it is not in the list."""
        return self._ranked(solution).level

    def assembly(self, solution: int) -> Assembly:
        """Return a solution's pieces in their places. Raises `PuzzleError` if it is not in the list."""
        return self._placements.assembly(self._ranked(solution).placements)

    def dotted_level(self, solution: int, budget: Budget) -> str | None:
        """Return the moves of each split, such as "5.2.2", or None if finding them needs too much memory.

        Raises `GaveUp` if the budget ends, and `PuzzleError` if the solution is not in the list.
        """
        self._on_step = lambda: budget.spend(1)
        try:
            separation = self._separator.separate(self._ranked(solution).placements)
        except TooManyPositions:
            return None
        return separation.dotted_level if separation else None

    @cached_property
    def _placements(self) -> Placements:
        return Placements(self.source.problem, Budget(float("inf")))

    @cached_property
    def _separator(self) -> PlacementSeparator:
        return PlacementSeparator(self._placements, lambda: self._on_step())

    def _ranked(self, solution: int) -> RankedSolution:
        """Return a solution by its number, or raise a `PuzzleError` that says why there is no such one."""
        if 1 <= solution <= len(self):
            return self._hardest[solution - 1]
        if not self:
            cause = _("there is no solution: no assembly of the pieces comes apart by sliding")
        elif len(self) < solution <= self.tally.solutions:
            cause = _(
                "only the {limit} hardest of the {count} solutions are listed",
                limit=len(self),
                count=self.tally.solutions,
            )
        else:
            cause = _("there is no solution {number}; the last is {count}", number=solution, count=len(self))
        raise self.problems.error(cause, self.number)
