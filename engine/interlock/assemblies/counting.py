"""Counting the assemblies and solutions of a problem as BurrTools 0.7.1 does.

A count starts in plain Python, which ends a small problem sooner than the compiled search could start. One
rule changes over: when the plain search is set to take longer than that start, the compiled one begins the
count again. Both give the same results, so it does no harm that the clock decides between them.
"""

import time
from contextlib import suppress

from burrwood.engine.interlock.assemblies.piece_sets import SetCensus
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.plain_cover import PlainCover
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.separation import PlacementSeparator
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.assemblies.tally import Ranking, Tally
from burrwood.engine.interlock.free.blocking import TooManyPositions
from burrwood.engine.search import Budget

# What it takes to start the compiled search, in seconds.
_IF_LOADED = 0.02
_IF_ON_DISK = 0.25
_IF_NOT_COMPILED = 10.0

_LEAST_SHARE = 0.06  # The first guesses at the share that is done are wild, so none is taken as less.
_CHECK_SECONDS = 0.002


class CompiledStart:
    """What this process knows of the time that it would take to start the compiled search."""

    def __init__(self) -> None:
        self.seconds = _IF_ON_DISK  # Finding out takes about as long as loading does.

    def try_within(self, seconds: float, budget: Budget) -> bool:
        """Return whether the search starts within `seconds`. If it is on disk, that loads it, uncharged."""
        if self.seconds == _IF_ON_DISK and seconds >= self.seconds:
            with budget.uncharged():
                from burrwood.engine import jit  # late: numba
                from burrwood.engine.interlock.assemblies.compiled.workers import warm_up

                self.seconds = _IF_LOADED if jit.load_cached(warm_up) else _IF_NOT_COMPILED
        return seconds >= self.seconds


compiled_start = CompiledStart()


def count_assemblies(
    problem: Problem,
    tally: Tally,
    budget: Budget,
    threads: int = 1,
    take_apart: bool = True,
    *,
    keep: int = 0,
    enough: int | None = None,
    play: float | None = None,
) -> None:
    """Count into `tally`, which the budget's pulse or another thread may read meanwhile.

    Without `take_apart`, only assemblies are counted. With `keep`, so many of the hardest solutions are
    held in `tally.ranking`, and any sets of pieces in `tally.census`. With `enough`, the count may end
    unfinished once it has that many solutions. Time spent waiting for the compiler is not charged.
    With a `play`, assemblies are taken apart under turning rules, which only the plain search knows.

    Raises `GaveUp` when the budget ends, which leaves the totals so far, and `TooLarge`.

    >>> count_assemblies(problem, tally := Tally(), Budget(), enough=2)
    >>> is_unique = tally.finished and tally.solutions == 1
    """
    placements = Placements(problem, budget)
    if not len(placements) or not _volumes_can_match(problem):
        # Using no piece at all is an assembly if every piece and every cell is optional.
        tally.assemblies = int(problem.is_built_by(()) and problem.least_volume <= 0)
        tally.finished = True
        return
    symmetries = tally.symmetries = Symmetries(placements)

    if play is not None and take_apart:
        _begin_keeping(tally, placements, symmetries, keep)
        count_plainly(placements, symmetries, tally, budget, take_apart, enough, play)
        return
    if symmetries.keep_solutions:  # Otherwise the two searches could disagree.
        _begin_keeping(tally, placements, symmetries, keep)
        with suppress(_CompiledIsQuicker, TooManyPositions):
            count_plainly(placements, symmetries, tally, budget, take_apart, enough)
            return

    prepare_compiled(budget)
    from burrwood.engine.interlock.assemblies.compiled.workers import count_compiled  # late: numba

    tally.restart()
    _begin_keeping(tally, placements, symmetries, keep)
    count_compiled(placements, symmetries, tally, budget, threads, take_apart, enough)


def prepare_compiled(budget: Budget) -> None:
    """Load the compiled search, compiling it first if need be.

    Raises `GaveUp` if the budget is cancelled.
    """
    from burrwood.engine import jit  # late: numba
    from burrwood.engine.interlock.assemblies.compiled.workers import warm_up

    jit.prepare(warm_up, budget)
    compiled_start.seconds = _IF_LOADED


def count_plainly(
    placements: Placements,
    symmetries: Symmetries,
    tally: Tally,
    budget: Budget,
    take_apart: bool,
    enough: int | None,
    play: float | None = None,
) -> None:
    """Count in plain Python. Raises `GaveUp`, or an exception that asks for the compiled search."""
    problem = placements.problem
    watch = _PlainWatch(tally, budget, may_hand_over=play is None)
    cover = watch.cover = PlainCover(placements, watch.step)
    rows = cover.rows_up_to_rotation(symmetries)
    separator = PlacementSeparator(placements, watch.step, play)
    classes_seen = set()
    for found in cover.search(rows, len(problem.result), watch.step):
        volume = sum(len(problem.entries[placements.entry[placement]].cells) for placement in found)
        assembly = symmetries.representative(found)
        if volume < problem.least_volume or assembly in classes_seen:
            continue
        classes_seen.add(assembly)
        separation = separator.separate(assembly) if take_apart else None
        level = separation.level if separation else 0
        tally.add(1, [level] if level else [], assembly)
        if level and tally.ranking:
            tally.ranking.add(level, assembly)
        if level and tally.census:
            tally.census.add(level, assembly)
        if enough and tally.solutions >= enough:
            return
    tally.share_done = 1.0
    tally.finished = True


def _begin_keeping(tally: Tally, placements: Placements, symmetries: Symmetries, keep: int) -> None:
    tally.ranking = Ranking(symmetries, keep) if keep else None
    tally.census = SetCensus(placements, symmetries) if keep and placements.problem.has_ranges else None


def _volumes_can_match(problem: Problem) -> bool:
    """Return False if the pieces have too much or too little wood for the result."""
    least = sum(entry.least * len(entry.cells) for entry in problem.entries)
    most = sum(entry.most * len(entry.cells) for entry in problem.entries)
    return least <= len(problem.result) and most >= len(problem.result) - len(problem.optional)


class _CompiledIsQuicker(Exception):
    """The plain search would take longer than starting the compiled one."""


class _PlainWatch:
    """Reports the progress of a plain search, and ends it when the compiled search would be quicker."""

    def __init__(self, tally: Tally, budget: Budget, may_hand_over: bool) -> None:
        self._may_hand_over = may_hand_over
        self.cover: PlainCover | None = None  # until it is built
        self._tally = tally
        self._budget = budget
        self._elapsed = 0.0
        self._last_check = time.thread_time()  # Other work on a busy machine does not make a problem large.
        self._next_check = 0.0

    def step(self) -> None:
        """Note one step of the work. Raises `GaveUp` and `_CompiledIsQuicker`."""
        now = time.perf_counter()
        if now < self._next_check:
            return
        self._next_check = now + _CHECK_SECONDS
        share = self._tally.share_done = self.cover.share_done() if self.cover else 0.0
        self._budget.spend(0)
        self._elapsed += time.thread_time() - self._last_check
        expected = self._elapsed / max(share, _LEAST_SHARE)
        if self._may_hand_over and compiled_start.try_within(expected, self._budget):
            raise _CompiledIsQuicker
        self._last_check = time.thread_time()
