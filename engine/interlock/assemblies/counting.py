"""Counting the assemblies and solutions of a problem as BurrTools 0.7.1 does.

A count starts in plain Python, which ends a small problem sooner than the compiled search could be loaded.
If the problem proves large, the compiled search starts it again. A problem with very many placements goes
straight to the compiled search if that is on disk. Both give the same results, so it does no harm that the
clock decides between them.
"""

import threading
import time
from contextlib import suppress
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.plain_cover import PlainCover
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.separation import PlacementSeparator
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.assemblies.tally import Ranking, Tally
from burrwood.engine.interlock.free.blocking import TooManyPositions
from burrwood.engine.search import Budget


class _Patience(NamedTuple):
    """How long the plain search may go on, which depends on how long the compiled one takes to start."""

    trial: float  # seconds before its estimate of the time left is believed
    most_left: float  # the most seconds that it may then have left
    most: float  # the most seconds that it may take in all


_IF_LOADED = _Patience(trial=0.002, most_left=0.02, most=0.02)
_IF_CACHED = _Patience(trial=0.015, most_left=0.3, most=0.15)
# Compiling takes about ten seconds, but makes every later count quick.
_IF_NOT_COMPILED = _Patience(trial=2.0, most_left=4.0, most=10.0)

_CHECK_SECONDS = 0.002
_MANY_PLACEMENTS = 2500  # With more, the plain search seldom ends in the time that `_IF_CACHED` gives it.
_MOST_PLAIN_CELLS = 5_000_000  # summed over the placements: more would take too long to set up

_compiled_is_loaded = threading.Event()


def count_assemblies(
    problem: Problem,
    tally: Tally,
    budget: Budget,
    threads: int = 1,
    take_apart: bool = True,
    *,
    keep: int = 0,
    enough: int | None = None,
) -> None:
    """Count into `tally`, which the budget's pulse or another thread may read meanwhile.

    Without `take_apart`, only assemblies are counted. With `keep`, so many of the hardest solutions are
    held in `tally.ranking`; nothing else is held, so memory stays flat. With `enough`, the count may end
    unfinished once it has that many solutions. Time spent waiting for the compiler is not charged.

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

    prefers_compiled = len(placements) > _MANY_PLACEMENTS and _load_cached(budget)
    if not prefers_compiled and _suits_plain_search(placements, symmetries):
        tally.ranking = Ranking(symmetries, keep) if keep else None
        with suppress(_CompiledIsQuicker, TooManyPositions):
            count_plainly(placements, symmetries, tally, budget, take_apart, enough)
            return

    prepare_compiled(budget)
    from burrwood.engine.interlock.assemblies.compiled.workers import count_compiled  # late: numba

    tally.restart()
    tally.ranking = Ranking(symmetries, keep) if keep else None
    count_compiled(placements, symmetries, tally, budget, threads, take_apart, enough)


def prepare_compiled(budget: Budget) -> None:
    """Load the compiled search, compiling it first if need be.

    Raises `GaveUp` if the budget is cancelled.
    """
    from burrwood.engine import jit  # late: numba
    from burrwood.engine.interlock.assemblies.compiled.workers import warm_up

    jit.prepare(warm_up, budget)
    _compiled_is_loaded.set()


def count_plainly(
    placements: Placements,
    symmetries: Symmetries,
    tally: Tally,
    budget: Budget,
    take_apart: bool,
    enough: int | None,
) -> None:
    """Count in plain Python. Raises `GaveUp`, or an exception that asks for the compiled search."""
    problem = placements.problem
    cover = PlainCover(placements, budget)
    rows = cover.rows_up_to_rotation(symmetries)
    watch = _PlainWatch(cover, tally, budget)
    separator = PlacementSeparator(placements, watch.step)
    classes_seen = set()
    for found in cover.search(rows, len(problem.result), watch.step):
        volume = sum(len(problem.entries[placements.entry[placement]].cells) for placement in found)
        assembly = symmetries.representative(found)
        if volume < problem.least_volume or assembly in classes_seen:
            continue
        classes_seen.add(assembly)
        separation = separator.separate(assembly) if take_apart else None
        level = separation.level if separation else 0
        tally.add(1, int(level > 0), level, assembly)
        if level and tally.ranking:
            tally.ranking.add(level, assembly)
        if enough and tally.solutions >= enough:
            return
    tally.share_done = 1.0
    tally.finished = True


def _volumes_can_match(problem: Problem) -> bool:
    """Return False if the pieces have too much or too little wood for the result."""
    least = sum(entry.least * len(entry.cells) for entry in problem.entries)
    most = sum(entry.most * len(entry.cells) for entry in problem.entries)
    return least <= len(problem.result) and most >= len(problem.result) - len(problem.optional)


def _suits_plain_search(placements: Placements, symmetries: Symmetries) -> bool:
    """Return whether the plain search is quick to set up, and sure to agree with the compiled one."""
    cells = sum(len(placements.forms[form].codes) for form in placements.form)
    return cells <= _MOST_PLAIN_CELLS and symmetries.keep_solutions


def _load_cached(budget: Budget) -> bool:
    """Load the compiled search if it is on disk, and return whether it was. The time is not charged."""
    with budget.uncharged():
        from burrwood.engine import jit  # late: numba
        from burrwood.engine.interlock.assemblies.compiled.workers import warm_up

        return jit.load_cached(warm_up)


class _CompiledIsQuicker(Exception):
    """The plain search would take longer than starting the compiled one."""


class _PlainWatch:
    """Reports the progress of a plain search, and ends it when the compiled search would be quicker."""

    def __init__(self, cover: PlainCover, tally: Tally, budget: Budget) -> None:
        self._cover = cover
        self._tally = tally
        self._budget = budget
        self._began = time.thread_time()  # Other work on a busy machine does not make a problem large.
        self._next_check = 0.0
        self._patience = _IF_LOADED if _compiled_is_loaded.is_set() else _IF_CACHED

    def step(self) -> None:
        """Note one step of the search. Raises `GaveUp` and `_CompiledIsQuicker`."""
        now = time.perf_counter()
        if now < self._next_check:
            return
        self._next_check = now + _CHECK_SECONDS
        share = self._tally.share_done = self._cover.share_done()
        self._budget.spend(0)
        elapsed = time.thread_time() - self._began
        seconds_left = elapsed * (1 - share) / max(share, 1e-9)
        trial, most_left, most = self._patience
        if elapsed < trial or (seconds_left < most_left and elapsed < most):
            return
        if self._patience is not _IF_CACHED or _load_cached(self._budget):
            raise _CompiledIsQuicker
        self._patience = _IF_NOT_COMPILED
        self._began = time.thread_time() - elapsed
