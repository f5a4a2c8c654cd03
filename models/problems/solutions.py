"""Counting a problem, and the numbered list of its hardest solutions."""

import math
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import Assembly
from burrwood.engine.interlock.assemblies.separation import PlacementSeparator
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.assemblies.tally import RankedSolution, Tally
from burrwood.engine.interlock.free.blocking import TooManyPositions
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.cores import usable_cores
from burrwood.models.formats.piece_list import numbers_of_copies
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import _
from burrwood.models.problems import cache
from burrwood.models.problems.budget import Counting
from burrwood.models.problems.piece_sets import PieceSet, SetList, list_sets

SLOW_SECONDS = 0.5  # A list that took longer to find is kept on disk.

# A count is hopeless if, at the pace of a trial, it needs so many times the seconds that it has.
_HOPELESS_FACTOR = 50
_TRIAL_SECONDS = 0.3
_ASSEMBLIES_BEFORE_TRIAL = 5000  # Until there are so many, its progress says little.


class Solutions:
    """The solutions of one problem, numbered from 1, highest level first. One thread uses it at a time.

    It is empty until `find` or `count` is called. If a count is stopped, it holds what was found so far,
    and the numbers are not final. Making one raises `PuzzleError` if the problem is faulty.
    Unless `play` is None they are the solutions under turning rules, which are not kept on disk.

    >>> solutions = Solutions(open_source("soma.toml").problems)
    >>> solutions.find(Budget())
    >>> puzzle = solution_puzzle(solutions, 1)
    """

    def __init__(self, problems: ProblemSet, number: int = 1, play: float | None = None) -> None:
        self.problems = problems
        self.play = play
        self.number = number
        self.source = problems.read(number)
        self.tally = Tally()
        """The totals, which grow while a count runs."""
        self.sets: SetList | None = None
        """The sets of pieces that the solutions use, if the problem has ranges."""
        self._hardest: list[RankedSolution] = []
        self._on_step: Callable[[], None] = lambda: None

    def __len__(self) -> int:
        """Return how many solutions are listed, which is at most `limits.LISTED_SOLUTIONS`."""
        return len(self._hardest)

    @property
    def listed(self) -> list[tuple[int, ...]]:
        """The placements of each listed solution, in order."""
        return [tuple(solution.placements) for solution in self._hardest]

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
                count_assemblies(
                    problem, tally, budget, usable_cores(), take_apart, keep=keep, play=self.play
                )
        finally:
            self._hardest = tally.ranking.solutions() if tally.ranking else []
            census, symmetries = tally.census, tally.symmetries
            self.sets = list_sets(census, symmetries, self._hardest) if census and symmetries else None
        if (
            keep
            and self.play is None
            and (time.monotonic() - began > SLOW_SECONDS or cache.has_count(problem))
        ):
            cache.write_count(problem, tally, self._hardest, self.sets)

    def find(self, budget: Budget) -> None:
        """Do as `count` does, unless an earlier count of the same problem was kept."""
        kept = cache.read_count(self.source.problem) if self.play is None else None
        if kept and kept.tally.finished and (kept.sets or not self.source.problem.has_ranges):
            self.tally, self._hardest, self.sets = kept
        else:
            self.count(budget)

    def try_to_find(self, budget: Budget, seconds: float = math.inf) -> bool:
        """Do as `find` does, and return whether the count was finished. It does not raise `GaveUp`.

        It stops `seconds` after the first solution, and sooner if there are plainly too many to count.
        """
        self.tally = Tally()
        with suppress(GaveUp):
            self.find(budget.child(pulse=_CountWatch(budget, seconds).check))
        return self.tally.finished

    def hardest_within(self, budget: Budget, seconds: float) -> Assembly | None:
        """Return solution 1 if `try_to_find` finishes, or else the hardest that it found, or None.

        The choice of an unfinished count is kept, so that one command after another gets the same.
        """
        problem = self.source.problem
        kept = cache.read_count(problem)
        if kept and not kept.tally.finished:
            self.tally, self._hardest, self.sets = kept
        elif not (self.tally.finished or self.try_to_find(budget, seconds)) and self.tally.hardest:
            cache.write_count(problem, self.tally, [])
        return self.some_hardest()

    def some_hardest(self) -> Assembly | None:
        """Return solution 1 if it is listed, or else one of the same level, or None if there is none."""
        if self:
            return self.assembly(1)
        return self._placements.assembly(self.tally.hardest) if self.tally.hardest else None

    def level(self, solution: int) -> int:
        """Return a solution's level. Raises `PuzzleError` if it is not in the list."""
        return self._ranked(solution).level

    def assembly(self, solution: int) -> Assembly:
        """Return a solution's pieces in their places. Raises `PuzzleError` if it is not in the list."""
        return self._placements.assembly(self._ranked(solution).placements)

    def pieces_of(self, piece_set: PieceSet) -> list[int]:
        """Return the designer's number for each piece of a set."""
        copies = Counter(piece_set.entries).items()
        return sorted(number for entry, count in copies for number in self._copy_numbers[entry][:count])

    def number_of(self, assembly: Assembly) -> int | None:
        """Return the number of the listed solution that is this assembly or the same as it, if any is."""
        placements = self._symmetries.class_of(assembly)
        listed = [*self._hardest, *(self.sets.further if self.sets else ())]
        return next((number for number, each in enumerate(listed, 1) if each.placements == placements), None)

    def nearest_to(self, solution: int, other: Assembly) -> Assembly:
        """Return a solution, turned as a whole so that the most pieces lie as they do in `other`."""
        wanted = set(map(self._placements.number, other))
        equivalents = self._symmetries.equivalents(self._ranked(solution).placements)
        return self._placements.assembly(max(equivalents, key=lambda each: len(wanted.intersection(each))))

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
    def _copy_numbers(self) -> list[list[int]]:
        return numbers_of_copies(self.source)

    @cached_property
    def _symmetries(self) -> Symmetries:
        return Symmetries(self._placements)

    @cached_property
    def _separator(self) -> PlacementSeparator:
        return PlacementSeparator(self._placements, lambda: self._on_step(), self.play)

    def _ranked(self, solution: int) -> RankedSolution:
        """Return a solution by its number, or raise a `PuzzleError` that says why there is no such one."""
        if 1 <= solution <= len(self):
            return self._hardest[solution - 1]
        if self.sets and 0 < solution - len(self) <= len(self.sets.further):
            return self.sets.further[solution - len(self) - 1]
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


class _CountWatch:
    """Stops a count `seconds` after its first solution, or once it is plain that it cannot end in time."""

    def __init__(self, budget: Budget, seconds: float) -> None:
        self._budget = budget
        self._seconds = seconds
        self._deadline = math.inf
        self._trial: tuple[float, float] | None = None  # When it began, and the share that was done then.

    def check(self, own: Budget) -> None:
        """Cancel `own`, the count's budget, if it is time to."""
        counting = own.progress(Counting)
        if not counting:
            return
        tally = counting.tally
        now = own.elapsed
        if tally.solutions:
            self._deadline = min(self._deadline, now + self._seconds)
        if now > self._deadline or self._is_hopeless(tally, now):
            own.cancel()

    def _is_hopeless(self, tally: Tally, now: float) -> bool:
        if not tally.solutions or tally.assemblies < _ASSEMBLIES_BEFORE_TRIAL:
            return False
        began, share_then = self._trial = self._trial or (now, tally.share_done)
        if now - began < _TRIAL_SECONDS:
            return False
        pace = (tally.share_done - share_then) / (now - began)
        allowed = min(self._seconds, self._budget.seconds)
        return allowed < math.inf and pace * allowed * _HOPELESS_FACTOR < 1 - tally.share_done
