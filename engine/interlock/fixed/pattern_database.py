"""Lower bounds on the moves to a goal, from small groups of pieces solved on their own.

Taking pieces away never makes the rest harder, and a move slides one piece. So the moves that
separate groups need add up to no more than the whole puzzle needs.

A set of a group's positions is an integer with a bit for each, a cell in a grid of PLACES a side.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from burrwood.engine.interlock.fixed.boxes import ANYWHERE, PLACES, WIDTH, Box, Space, bits, field
from burrwood.engine.pace import Pace

Members = tuple[int, ...]

NEVER = 1 << 30  # the distance to a goal that cannot be reached
_ANSWERS_KEPT = 3_000  # by each table
_MOST_GROUPS = 2_000  # of one size, which keeps the tables of the largest puzzles within memory
_FIRST_CHOICES = 30  # the hardest groups, around which partitions are built
_TABLES_READ = {2: 9, 3: 20, 4: 24}  # about how many for one box, by group size


def first_sharing(growing_sets: list[int], wanted: int) -> int:
    """The index of the first set that has a bit of `wanted`, or NEVER."""
    index = bisect_left(growing_sets, 1, key=wanted.__and__)
    return index if index < len(growing_sets) else NEVER


@lru_cache(maxsize=2048)
def _slab(size: int, member: int, places: int) -> int:
    """The cells of a group of `size` where one member is at one of `places`."""
    if places & places - 1:
        lowest = _slab(size, member, 1)
        return sum(lowest << PLACES**member * place for place in bits(places))
    cells: int = (1 << PLACES**member) - 1 << PLACES**member * (places.bit_length() - 1)
    for other in range(member + 1, size):
        cells = sum(cells << PLACES**other * place for place in range(PLACES))
    return cells


class _Group:
    """A few pieces with the others taken away."""

    def __init__(self, space: Space, members: Members, pace: Pace) -> None:
        size = len(members)
        self._fields = [(size, member, WIDTH * piece) for member, piece in enumerate(members)]
        self._free = _slab(size, 0, ANYWHERE)
        for first, second in combinations(range(size), 2):
            for place, hits in enumerate(space.hits[members[second]]):
                if taken := field(hits, members[first]):
                    pace.tick()
                    self._free &= ~(_slab(size, first, taken) & _slab(size, second, 1 << place))
        self._ladders = [self._ladder(size, member) for member in range(size)]

    def cells(self, box: Box) -> int:
        cells = self._free
        for size, member, shift in self._fields:
            cells &= _slab(size, member, box >> shift & ANYWHERE)
        return cells

    def spread(self, cells: int) -> int:
        """`cells` and all that are one move from them."""
        reached = cells
        for ladder in self._ladders:
            slid = cells
            for shift, clear in ladder:
                slid |= (slid & clear) << shift | slid >> shift & clear
            reached |= slid
        return reached

    def _ladder(self, size: int, member: int) -> list[tuple[int, int]]:
        """Slides of 1, 2, 4... places: the shift, and the cells with a clear way up."""
        shift = PLACES**member
        clear = self._free & self._free >> shift & _slab(size, member, ANYWHERE >> 1)
        ladder = []
        while clear:
            ladder.append((shift, clear))
            clear &= clear >> shift
            shift *= 2
        return ladder


class _Table(dict[Box, int]):
    """The fewest moves that take a group to the goal, from the best position in a box."""

    def __init__(self, space: Space, members: Members, goal: Box, pace: Pace) -> None:
        self.mask = sum(ANYWHERE << WIDTH * piece for piece in members)
        self._group = group = _Group(space, members, pace)
        self._within: list[int] = []  # the cells within 0, 1, 2... moves
        known, reached = 0, group.cells(goal)
        while reached != known:
            pace.tick()
            self._within.append(reached)
            known, reached = reached, group.spread(reached)
        pace.tick(known.bit_count())

    def __missing__(self, box: Box) -> int:
        if len(self) >= _ANSWERS_KEPT:
            self.clear()
        moves = first_sharing(self._within, self._group.cells(box))
        self[box] = moves
        return moves


class PatternDatabase:
    """No position in a box is nearer to `goal` than this says. It says 0 only where they share one."""

    def __init__(self, space: Space, start: Box, goal: Box, pace: Pace) -> None:
        self._space, self._start, self._goal, self._pace = space, start, goal, pace
        self._tables: dict[Members, _Table] = {}
        self._excess: dict[Members, int] = {}  # moves from `start`, beyond one for each piece astray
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
            for members in islice(self._linked(self._size), _MOST_GROUPS):
                self._tables[members] = table = _Table(self._space, members, self._goal, self._pace)
                astray = sum(not field(self._start & self._goal, piece) for piece in members)
                self._excess[members] = table[self._start & table.mask] - astray
        ranked = sorted(self._excess, key=lambda members: (-self._excess[members], -len(members)))
        partitions = dict.fromkeys(self._partition(first, ranked) for first in ranked[:_FIRST_CHOICES])
        wanted = max(1, _TABLES_READ[size] * size // len(self._space.pieces))
        self._partitions = [[self._tables[part] for part in parts] for parts in islice(partitions, wanted)]

    def _linked(self, size: int) -> Iterator[Members]:
        """With fewer links a group falls into parts that never meet, and says no more than they do."""
        for members in combinations(self._space.pieces, size):
            self._pace.tick()
            if len(self._space.meeting.intersection(combinations(members, 2))) >= size - 1:
                yield members

    def _partition(self, first: Members, ranked: list[Members]) -> frozenset[Members]:
        self._pace.tick()
        parts, left = [], set(self._space.pieces)
        for members in (first, *ranked):
            if left.issuperset(members):
                parts.append(members)
                left.difference_update(members)
        return frozenset(parts)
