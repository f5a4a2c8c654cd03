"""Lower bounds on the moves to a goal, from small groups of pieces solved on their own.

Taking pieces away never makes the rest harder, and a move slides one piece. So the moves that
separate groups need add up to no more than the whole puzzle needs.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from burrwood.engine.interlock.boxes import ANYWHERE, PLACES, WIDTH, Box, Space, bits, field
from burrwood.engine.interlock.pace import Pace

Group = tuple[int, ...]

NEVER = 1 << 30  # the distance to a goal that cannot be reached
_ANSWERS_KEPT = 100_000  # over all the tables that one bound reads
_TABLES_READ = 30  # for one bound, at most: each costs time at every box


def _grid(fields: Sequence[int]) -> int:
    """A box of a few pieces as a bit for each of its positions."""
    cells, stride = fields[0], PLACES
    for places in fields[1:]:
        cells = sum(cells << stride * place for place in bits(places))
        stride *= PLACES
    return cells


def _free_cells(space: Space, group: Group, pace: Pace) -> int:
    free = _grid([ANYWHERE] * len(group))
    for first, second in combinations(range(len(group)), 2):
        pace.tick()
        fields = [ANYWHERE] * len(group)
        for place, hits in enumerate(space.hits[group[second]]):
            if taken := field(hits, group[first]):
                fields[first], fields[second] = taken, 1 << place
                free &= ~_grid(fields)
    return free


def _leaps(free: int, size: int) -> list[list[tuple[int, int]]]:
    """For each piece, slides of 1, 2, 4... places: the shift, and the cells with a clear way up."""
    ladders = []
    for piece in range(size):
        shift = PLACES**piece
        below_top = _grid([ANYWHERE >> (other == piece) for other in range(size)])
        clear = free & free >> shift & below_top
        ladder = []
        while clear:
            ladder.append((shift, clear))
            clear &= clear >> shift
            shift *= 2
        ladders.append(ladder)
    return ladders


class _Table(dict[Box, int]):
    """The fewest moves that take a group to the goal, from the best position in a box."""

    def __init__(self, space: Space, group: Group, goal: Box, pace: Pace) -> None:
        self.group = group
        self.mask = sum(ANYWHERE << WIDTH * piece for piece in group)
        free = _free_cells(space, group, pace)
        ladders = _leaps(free, len(group))
        self._within: list[int] = []  # the cells within 0, 1, 2... moves
        known, reached = 0, self._cells(goal) & free
        while reached != known:
            pace.tick((reached ^ known).bit_count())
            self._within.append(known := reached)
            for ladder in ladders:
                slid = known
                for shift, clear in ladder:
                    slid |= (slid & clear) << shift | slid >> shift & clear
                reached |= slid

    def __missing__(self, box: Box) -> int:
        if len(self) >= _ANSWERS_KEPT // _TABLES_READ:
            self.clear()
        cells = self._cells(box)
        moves = bisect_left(self._within, True, key=lambda within: bool(within & cells))
        self[box] = moves = moves if moves < len(self._within) else NEVER
        return moves

    def _cells(self, box: Box) -> int:
        return _grid([field(box, piece) for piece in self.group])


class LowerBound:
    """No position in a box is nearer to `goal` than this says. It says 0 only where they share one."""

    def __init__(self, space: Space, start: Box, goal: Box, pace: Pace) -> None:
        self._space, self._start, self._goal, self._pace = space, start, goal, pace
        self._tables: dict[Group, _Table] = {}
        self._excess: dict[Group, int] = {}  # moves from `start`, beyond one for each piece astray
        self._partitions: list[list[_Table]] = []
        self._size = 0

    def __call__(self, box: Box) -> int:
        best = 0
        for partition in self._partitions:
            moves = 0
            for table in partition:
                moves += table[box & table.mask]
            if moves > best:
                best = moves
        return best

    def sharpen(self, size: int) -> None:
        """Solve the groups of up to `size` pieces, and choose how to share the pieces among them."""
        while self._size < size:
            self._size += 1
            for group in self._linked_groups(self._size):
                self._tables[group] = table = _Table(self._space, group, self._goal, self._pace)
                astray = sum(not field(self._start & self._goal, piece) for piece in group)
                self._excess[group] = table[self._start & table.mask] - astray
        ranked = sorted(self._excess, key=lambda group: (-self._excess[group], -len(group)))
        partitions = dict.fromkeys(self._partition(first, ranked) for first in ranked[:_TABLES_READ])
        wanted = max(1, _TABLES_READ * size // len(self._space.pieces) // (3 if size == 2 else 1))
        self._partitions = [
            [self._tables[group] for group in groups] for groups in islice(partitions, wanted)
        ]

    def _linked_groups(self, size: int) -> Iterator[Group]:
        """A group that falls into parts that never meet would say no more than its parts."""
        for group in combinations(self._space.pieces, size):
            self._pace.tick()
            if sum(pair in self._space.meeting for pair in combinations(group, 2)) >= size - 1:
                yield group

    def _partition(self, first: Group, ranked: list[Group]) -> frozenset[Group]:
        self._pace.tick()
        groups, left = [], set(self._space.pieces)
        for group in (first, *ranked):
            if left.issuperset(group):
                groups.append(group)
                left.difference_update(group)
        return frozenset(groups)
