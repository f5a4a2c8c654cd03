"""Running the compiled searches: a whole count on any number of threads, or a search for one solution."""

import math
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress

import numpy as np

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.compiled.disassembly import (
    LOCKED,
    UNDECIDED,
    DisassemblyTester,
    pieces_of,
)
from burrwood.engine.interlock.assemblies.compiled.exact_cover import CoverSearch
from burrwood.engine.interlock.assemblies.compiled.graphs import MOST_PIECES
from burrwood.engine.interlock.assemblies.compiled.matrix import Cover
from burrwood.engine.interlock.assemblies.compiled.released_search import ReleasedSearch
from burrwood.engine.interlock.assemblies.compiled.tables import PlacementTables
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import Assembly, PieceEntry, Problem
from burrwood.engine.interlock.assemblies.symmetry import NO_IMAGE, Symmetries
from burrwood.engine.interlock.assemblies.tally import RankedSolution, Ranking, Tally
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.jit import Array
from burrwood.engine.search import Budget, GaveUp

TURN_EFFORT = 2_000_000  # of one thread's turn at a search: some milliseconds
_LARGEST_BATCH = 4096
_BATCH_WORDS = 200_000  # of the positions that testing one batch should search: some milliseconds too
_POLL_SECONDS = 0.05

_FIRST_SOLUTION_EFFORT = 1_500_000_000  # about ten seconds
_FIRST_SOLUTION_BATCH = 16
_COST_OF_POSITION_WORD = 10

_ANY_LEVEL = 1 << 30


def warm_up() -> None:
    """Call each compiled function of a count once, on the smallest problem. It is meant for `jit.prepare`."""
    list(first_assemblies(_smallest_problem(), Budget(math.inf)))


def warm_up_released() -> None:
    """Do as `warm_up` does, for the search of version 0.1.0."""
    list(first_assemblies(_smallest_problem(), Budget(math.inf), as_released=True))


def _smallest_problem() -> Placements:
    cube = {(0, 0, 0): 0}
    return Placements(Problem(cube, [PieceEntry(cube)]), Budget(math.inf))


def count_compiled(
    placements: Placements,
    symmetries: Symmetries,
    tally: Tally,
    budget: Budget,
    threads: int,
    take_apart: bool,
    enough: int | None,
) -> None:
    """Count as `count_assemblies` does, for a problem with at least one placement."""
    count = _SharedCount(_Setup(placements, symmetries, budget), tally, threads, take_apart, enough)
    with ThreadPoolExecutor(threads) as pool:
        try:
            workers = [pool.submit(count.work, tester) for tester in count.testers]
            while wait(workers, _POLL_SECONDS, FIRST_EXCEPTION).not_done:
                budget.spend(0)
            ended_early = count.is_stopped
        finally:
            count.stop()
    for worker in workers:
        worker.result()
    tally.finished = not ended_early


def first_assemblies(placements: Placements, budget: Budget, as_released: bool = False) -> Iterator[Assembly]:
    """Yield the first assembly of all, and then the first that comes apart, if a fixed effort finds one.

    It runs on one thread, so they are always the same. Raises `GaveUp` and `TooLarge`.
    """
    setup = _Setup(placements, Symmetries(placements), budget)
    search = ReleasedSearch(setup.cover) if as_released else setup.cover.search()
    tester = DisassemblyTester(setup.pieces)
    found = np.zeros((_FIRST_SOLUTION_BATCH, setup.cover.most_pieces + 1), np.int32)
    has_first = False
    effort = 0
    while not search.finished:
        if has_first and effort + _COST_OF_POSITION_WORD * tester.effort > _FIRST_SOLUTION_EFFORT:
            break
        count, used = search.advance(found, TURN_EFFORT)
        effort += used
        piece_counts = found[:count, 0]
        playable = found[:count][(piece_counts > 0) & (piece_counts <= limits.BURRTOOLS_PIECES)]
        unlocked = playable[setup.levels(tester, playable, _ANY_LEVEL, True, budget) != LOCKED]
        budget.spend(0)
        if len(playable) and not has_first:
            has_first = True
            yield setup.assembly(playable[0])
        if len(unlocked):
            yield setup.assembly(unlocked[0])
            return


class _Setup:
    """The tables of one problem, which all threads share."""

    def __init__(self, placements: Placements, symmetries: Symmetries, budget: Budget) -> None:
        tables = PlacementTables(placements)
        self._placements = placements
        self.cover = Cover(tables, symmetries, budget)
        self.pieces = pieces_of(tables, self.cover.placement)

    def assembly(self, found: Array) -> Assembly:
        """Return the pieces of an assembly, from the line that a search wrote for it."""
        return self._placements.assembly(self.cover.placements_of(found))

    def levels(
        self,
        tester: DisassemblyTester,
        assemblies: Array,
        exact_above: int,
        only_highest: bool,
        budget: Budget,
    ) -> Array:
        """Return `tester.levels`, with the hint solver's for assemblies of more pieces than a mask holds."""
        levels = tester.levels(assemblies, exact_above, only_highest)
        for line in np.flatnonzero(assemblies[:, 0] > MOST_PIECES):
            with suppress(GaveUp):
                rules = self._placements.problem.rules(self.assembly(assemblies[line]))
                levels[line] = level(rules, budget) or LOCKED
        return levels

    def may_sort_before(self, assemblies: Array, rival: RankedSolution) -> Array:
        """Return a flag for each assembly: whether the sorted placements of some image precede `rival`'s.

        It spares the ranking most of its work in Python when a problem has millions of solutions.
        """
        flags = np.zeros(len(assemblies), np.bool_)
        for count in set(assemblies[:, 0].tolist()):
            lines = np.flatnonzero(assemblies[:, 0] == count)
            placements = self.cover.placement[assemblies[lines, 1 : count + 1]]
            compared = min(count, len(rival.placements))
            for image_of in self.cover.images:
                images = np.sort(image_of[placements])  # [assembly, piece]
                differences = images[:, :compared] - rival.placements[:compared]
                first_difference = differences[np.arange(len(lines)), (differences != 0).argmax(1)]
                flags[lines] |= (first_difference <= 0) & (images[:, 0] != NO_IMAGE)
        return flags


class _SharedCount:
    """One count, shared by threads.

    A thread takes a search, finds a batch of assemblies, puts the search back, and tests the batch. The
    largest idle search is split until there are some to spare, so that no thread has to wait for one.
    """

    def __init__(
        self, setup: _Setup, tally: Tally, threads: int, take_apart: bool, enough: int | None
    ) -> None:
        self.testers = [DisassemblyTester(setup.pieces) for _ in range(threads)]
        self.is_stopped = False
        self._setup = setup
        self._tally = tally
        self._take_apart = take_apart
        self._enough = enough
        self._idle_searches = deque([setup.cover.search()])
        self._shares_left = dict.fromkeys(self._idle_searches, 1.0)  # of each search that is unfinished
        self._changed = threading.Condition()
        self._hint_solver_budget = Budget(math.inf)

    def stop(self) -> None:
        """Make every thread return soon."""
        with self._changed:
            self.is_stopped = True
            self._changed.notify_all()
        self._hint_solver_budget.cancel()
        for tester in self.testers:
            tester.stop()

    def work(self, tester: DisassemblyTester) -> None:
        """Run one thread's part, until the count is finished or stopped."""
        found = np.zeros((_LARGEST_BATCH, self._setup.cover.most_pieces + 1), np.int32)
        batch = 1
        try:
            while search := self._take_search():
                count, _ = search.advance(found[:batch], TURN_EFFORT)
                self._put_back(search)
                if count:
                    before = tester.effort
                    self._record(found[:count], self._levels(tester, found[:count]))
                    # Batches grow only while they are quick to test, so hard assemblies are shared out.
                    affordable = count * _BATCH_WORDS // (tester.effort - before + 1)
                    batch = max(1, min(2 * batch, affordable, _LARGEST_BATCH))
        except BaseException:
            self.stop()
            raise

    def _take_search(self) -> CoverSearch | None:
        """Wait for a search that no thread is running. Returns None when the count is over."""
        with self._changed:
            self._changed.wait_for(lambda: self._idle_searches or not self._shares_left or self.is_stopped)
            # They take turns, because one may go a long way among assemblies that another has counted.
            return self._idle_searches.popleft() if self._idle_searches and not self.is_stopped else None

    def _put_back(self, search: CoverSearch) -> None:
        """Offer a search to the other threads, and update the progress."""
        with self._changed:
            if search.finished:
                del self._shares_left[search]
            else:
                self._offer(search)
            while self._idle_searches and len(self._shares_left) < 2 * len(self.testers) - 1:
                largest = max(self._idle_searches, key=self._shares_left.__getitem__)
                if not (other := largest.split()):
                    break
                self._shares_left[largest] = largest.share_left
                self._offer(other)
            self._tally.share_done = max(0, 1 - sum(self._shares_left.values()))
            self._changed.notify_all()

    def _offer(self, search: CoverSearch) -> None:
        self._idle_searches.append(search)
        self._shares_left[search] = search.share_left

    def _levels(self, tester: DisassemblyTester, assemblies: Array) -> Array:
        """Return the levels of a batch. Those are exact that could be the lowest, the highest or ranked."""
        if not self._take_apart:
            return np.full(len(assemblies), LOCKED)
        ranking = self._tally.ranking
        # Level 1 is never overstated, so once 2 has been seen, no overstated level can be the lowest.
        if self._tally.lowest_level not in (1, 2) or self._tally.census:
            return self._setup.levels(tester, assemblies, 0, False, self._hint_solver_budget)
        if ranking:
            rival = ranking.to_beat()
            exact_above = rival.level - 1 if rival else 0
        else:
            exact_above = self._tally.highest_level or 0
        return self._setup.levels(tester, assemblies, exact_above, not ranking, self._hint_solver_budget)

    def _record(self, assemblies: Array, levels: Array) -> None:
        """Add a batch to the tally."""
        tally = self._tally
        if tally.ranking:
            self._rank(tally.ranking, assemblies, levels)
        if tally.census:
            for line in np.flatnonzero(levels > 0):
                tally.census.add(int(levels[line]), self._setup.cover.placements_of(assemblies[line]))
        decided = levels[levels != UNDECIDED]
        hardest = self._setup.cover.placements_of(assemblies[levels.argmax()])
        with self._changed:
            tally.add(len(decided), decided[decided > 0].tolist(), hardest)
            if not self.is_stopped:  # What a stop cut short is not counted at all.
                tally.assemblies += len(levels) - len(decided)
                tally.undecided += len(levels) - len(decided)
        if self._enough and tally.solutions >= self._enough:
            self.stop()

    def _rank(self, ranking: Ranking, assemblies: Array, levels: Array) -> None:
        """Offer the ranking those solutions of a batch that it may keep."""
        rival = ranking.to_beat()
        offered = levels > (rival.level if rival else LOCKED)
        if rival:
            tied = levels == rival.level
            offered[tied] = self._setup.may_sort_before(assemblies[tied], rival)
        for line in np.flatnonzero(offered):
            ranking.add(int(levels[line]), self._setup.cover.placements_of(assemblies[line]))
