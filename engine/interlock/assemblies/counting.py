"""Counting the assemblies and solutions of a problem as BurrTools does, on any number of threads."""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress

import numpy as np

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.disassembly import (
    LOCKED,
    MOST_PIECES,
    UNDECIDED,
    DisassemblyTester,
    pieces_of,
)
from burrwood.engine.interlock.assemblies.exact_cover import CoverState
from burrwood.engine.interlock.assemblies.matrix import Cover
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import Assembly, PieceEntry, Problem, Tally
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.voxels import HOME
from burrwood.engine.jit import Array, on_compiling
from burrwood.engine.search import Budget, GaveUp

_EFFORT = 1_000_000  # of one turn at a search: some milliseconds
_FINDING_EFFORT = 1_500_000_000  # some ten seconds
_FINDING_BATCH = 16
_ANY_LEVEL = 1 << 30
_LARGEST_BATCH = 1024
_BEAT_SECONDS = 0.05


def compile_counter(notify: Callable[[], None]) -> None:
    """Loads the compiled loops. `notify` is called if they must be compiled first, which takes seconds."""
    cube = {HOME: 0}
    with on_compiling(notify):
        count_assemblies(Problem(cube, [PieceEntry(cube)]), Tally(), Budget(math.inf))


def count_assemblies(
    problem: Problem, tally: Tally, budget: Budget, threads: int = 1, take_apart: bool = True
) -> None:
    """Raises `GaveUp` when the budget ends, and `TooLarge`. No assembly is kept once it is counted."""
    placements = Placements(problem, budget)
    if not len(placements):  # though no piece at all may be an assembly
        tally.assemblies, tally.finished = int(problem.is_built_by(()) and problem.least_volume <= 0), True
        return
    census = _Count(Cover(placements, budget), tally, threads, take_apart)
    with ThreadPoolExecutor(threads) as pool:
        try:
            workers = [pool.submit(census.work, tester) for tester in census.testers]
            while wait(workers, _BEAT_SECONDS, FIRST_EXCEPTION).not_done:
                budget.spend(0)
        finally:
            census.stop()
    for worker in workers:
        worker.result()
    tally.finished = True


def first_solution(placements: Placements, budget: Budget) -> Assembly | None:
    """The first that comes apart within a fixed effort, else the first of all. One thread keeps order."""
    cover = Cover(placements, budget)
    search, tester = cover.search(), DisassemblyTester(pieces_of(placements, cover.placement))
    found = np.zeros((_FINDING_BATCH, cover.most_pieces + 1), np.int32)
    first, effort = None, 0
    while not search.finished and not (first and effort + 10 * tester.effort > _FINDING_EFFORT):
        count, used = search.advance(found, _EFFORT)
        effort += used
        pieces = found[:count, 0]
        playable = found[:count][(pieces > 0) & (pieces <= limits.BURRTOOLS_PIECES)]
        loose = playable[_levels(cover, tester, playable, _ANY_LEVEL, budget) != LOCKED]
        budget.spend(0)
        if len(loose):
            return cover.assembly(loose[0])
        if len(playable):
            first = first or cover.assembly(playable[0])
    return first


def _levels(
    cover: Cover, tester: DisassemblyTester, assemblies: Array, highest: int, budget: Budget
) -> Array:
    """As `DisassemblyTester.levels`, with the plain solver for more pieces than a mask holds."""
    levels = tester.levels(assemblies, highest)
    for one in np.flatnonzero(assemblies[:, 0] > MOST_PIECES):
        with suppress(GaveUp):
            levels[one] = level(cover.placements.problem.rules(cover.assembly(assemblies[one])), budget) or 0
    return levels


class _Count:
    """A thread takes a search, finds a batch of assemblies, puts the search back, and tests the batch."""

    def __init__(self, cover: Cover, tally: Tally, threads: int, take_apart: bool) -> None:
        self._cover, self._tally, self._take_apart = cover, tally, take_apart
        pieces = pieces_of(cover.placements, cover.placement)
        self.testers = [DisassemblyTester(pieces) for _ in range(threads)]
        self._waiting = deque([cover.search()])
        self._unfinished = dict.fromkeys(self._waiting, 1.0)  # each with its share of the work
        self._changed = threading.Condition()
        self._stopped = False
        self._budget = Budget(math.inf)

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()
        self._budget.cancel()
        for tester in self.testers:
            tester.stop()

    def work(self, tester: DisassemblyTester) -> None:
        found = np.zeros((_LARGEST_BATCH, self._cover.most_pieces + 1), np.int32)
        try:
            while search := self._take():
                # Small batches at first, so that a few hard assemblies are shared out too.
                batch = 1 + self._tally.assemblies // (16 * len(self.testers))
                count, _ = search.advance(found[:batch], _EFFORT)
                self._put_back(search)
                if count:
                    self._count(tester, found[:count])
        except BaseException:
            self.stop()
            raise

    def _take(self) -> CoverState | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or not self._unfinished or self._stopped)
            return self._waiting.pop() if self._waiting and not self._stopped else None

    def _put_back(self, search: CoverState) -> None:
        with self._changed:
            if search.finished:
                del self._unfinished[search]
            else:
                if len(self._unfinished) < len(self.testers) and (other := search.split()):
                    self._waiting.append(other)
                    self._unfinished[other] = other.share_left
                self._waiting.append(search)
                self._unfinished[search] = search.share_left
            self._tally.share_done = max(0, 1 - sum(self._unfinished.values()))
            self._changed.notify_all()

    def _count(self, tester: DisassemblyTester, assemblies: Array) -> None:
        tally, levels = self._tally, np.zeros(len(assemblies), np.int64)
        if self._take_apart:
            levels = _levels(self._cover, tester, assemblies, tally.highest_level or 0, self._budget)
        with self._changed:
            if self._stopped:  # what was cut short is not counted at all
                levels = levels[levels != UNDECIDED]
            tally.assemblies += len(levels)
            tally.solutions += int((levels > 0).sum())
            tally.undecided += int((levels == UNDECIDED).sum())
            tally.highest_level = max(tally.highest_level or 0, int(levels.max(initial=0))) or None
