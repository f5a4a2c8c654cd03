"""Additive pattern databases: lower bounds on the moves to a goal, from small groups of pieces.

A *pattern* is a group of up to four pieces, solved exactly with the other pieces removed. Removing
pieces never makes the rest harder, and a move slides only one piece. The distances of disjoint
patterns therefore add up to a lower bound for the whole puzzle.

The positions of a pattern are the *cells* of a grid with one dimension of PLACES for each member. The
cell in which member `m` is at place `p[m]` has the index `sum(p[m] * PLACES**m)`. A set of cells is
an integer with a bit for each, so shifting it by `PLACES**m` moves member `m` one step in every
position at once, and breadth-first search handles a whole layer in a few operations.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from burrwood.engine.interlock.fixed.boxes import (
    ANYWHERE,
    PLACES,
    WIDTH,
    Box,
    SearchSpace,
    bits,
    field,
    field_mask,
)
from burrwood.engine.pace import Pace

Pattern = tuple[int, ...]

NEVER = 1 << 30
"""The distance to a goal that cannot be reached."""

_MAX_CACHED_ANSWERS = 3_000  # For each table.
_MAX_PATTERNS = 2_000  # Of each size, which keeps the largest puzzles within memory.
_SEED_PATTERNS = 30  # Partitions are built around this many of the hardest patterns.
_LOOKUPS_PER_BOX = {2: 9, 3: 20, 4: 24}  # Roughly, by the size of the patterns.


def first_intersecting(nested_sets: list[int], wanted: int) -> int:
    """Return the index of the first bit set that intersects `wanted`, or NEVER.

    Each set must contain the one before it, which is what allows a binary search.
    """
    index = bisect_left(nested_sets, 1, key=wanted.__and__)
    return index if index < len(nested_sets) else NEVER


@lru_cache(maxsize=2048)
def _cells_where(size: int, member: int, places: int) -> int:
    """Return the cells of a pattern of `size` pieces in which `member` is at one of `places`."""
    stride: int = PLACES**member
    if places.bit_count() > 1:
        at_place_zero = _cells_where(size, member, 1)
        return sum(at_place_zero << (stride * place) for place in bits(places))
    # The earlier members range over a run of `stride` cells. Each later member repeats the whole.
    place = places.bit_length() - 1
    cells = ((1 << stride) - 1) << (stride * place)
    for later in range(member + 1, size):
        cells = sum(cells << (PLACES**later * later_place) for later_place in range(PLACES))
    return cells


class _PatternGrid:
    """The cells of one pattern, and the moves between them."""

    def __init__(self, space: SearchSpace, pattern: Pattern, pace: Pace) -> None:
        size = len(pattern)
        self._size = size
        self._field_shifts = [(member, WIDTH * piece) for member, piece in enumerate(pattern)]
        self._free = _cells_where(size, 0, ANYWHERE)  # The cells in which no two members overlap.
        for first, second in combinations(range(size), 2):
            for place, collisions in enumerate(space.collisions[pattern[second]]):
                if blocked := field(collisions, pattern[first]):
                    pace.tick()
                    self._free &= ~(
                        _cells_where(size, first, blocked) & _cells_where(size, second, 1 << place)
                    )
        self._fill_steps = [self._doubling_steps(member) for member in range(size)]

    def cells(self, box: Box) -> int:
        """Return the free cells that `box` holds."""
        cells = self._free
        size = self._size
        for member, shift in self._field_shifts:
            cells &= _cells_where(size, member, (box >> shift) & ANYWHERE)
        return cells

    def within_one_move(self, cells: int) -> int:
        """Return `cells` and every cell that is one move from them.

        This is the Kogge-Stone fill that chess programs use for sliding pieces. Steps of 1, 2, 4, 8
        and 16 places, each taken or not, add up to a slide of any length.
        """
        reached = cells
        for steps in self._fill_steps:
            slid = cells
            for shift, clear in steps:
                slid |= ((slid & clear) << shift) | ((slid >> shift) & clear)
            reached |= slid
        return reached

    def _doubling_steps(self, member: int) -> list[tuple[int, int]]:
        """Return, for steps of 1, 2, 4... places, the shift and the cells whose way up is clear that far."""
        shift = PLACES**member
        below_top = _cells_where(self._size, member, ANYWHERE >> 1)
        clear = self._free & (self._free >> shift) & below_top
        steps = []
        while clear:
            steps.append((shift, clear))
            clear &= clear >> shift  # A double step is clear if both its halves are.
            shift *= 2
        return steps


class _DistanceTable(dict[Box, int]):
    """The fewest moves that take one pattern to the goal from the best position in a box.

    Look a box up as `table[box & table.mask]`. The table is a dictionary that fills itself, because a
    hit then costs no Python call.
    """

    def __init__(self, space: SearchSpace, pattern: Pattern, goal: Box, pace: Pace) -> None:
        self.mask = sum(map(field_mask, pattern))
        self._grid = _PatternGrid(space, pattern, pace)
        self._within: list[int] = []  # The cells within 0, 1, 2... moves of the goal.
        known = 0
        reached = self._grid.cells(goal)
        while reached != known:
            pace.tick()
            self._within.append(reached)
            known = reached
            reached = self._grid.within_one_move(known)
        pace.tick(known.bit_count())

    def __missing__(self, box: Box) -> int:
        if len(self) >= _MAX_CACHED_ANSWERS:
            self.clear()
        moves = first_intersecting(self._within, self._grid.cells(box))
        self[box] = moves
        return moves


class PatternDatabase:
    """A heuristic for searches from `start` to `goal`. Call `extend` before using it."""

    def __init__(self, space: SearchSpace, start: Box, goal: Box, pace: Pace) -> None:
        self._space = space
        self._start = start
        self._goal = goal
        self._pace = pace
        self._tables: dict[Pattern, _DistanceTable] = {}
        # A pattern's moves from `start`, less the one that each piece outside the goal needs anyway.
        self._extra_moves: dict[Pattern, int] = {}
        self._partitions: list[list[_DistanceTable]] = []
        self._pattern_size = 0

    def __call__(self, box: Box) -> int:
        """Return a lower bound on the moves from `box` to the goal, which is 0 only if they intersect.

        It is the largest sum of distances over several partitions of the pieces into patterns.
        """
        best = 0
        for partition in self._partitions:
            moves = 0
            for table in partition:
                moves += table[box & table.mask]
            if moves > best:
                best = moves
        return best

    def extend(self, size: int) -> None:
        """Solve the patterns of up to `size` pieces, and choose partitions that use the hardest ones."""
        while self._pattern_size < size:
            self._pattern_size += 1
            for pattern in islice(self._useful_patterns(self._pattern_size), _MAX_PATTERNS):
                table = _DistanceTable(self._space, pattern, self._goal, self._pace)
                must_move = sum(not field(self._start & self._goal, piece) for piece in pattern)
                self._tables[pattern] = table
                self._extra_moves[pattern] = table[self._start & table.mask] - must_move
        ranked = sorted(self._extra_moves, key=lambda pattern: (-self._extra_moves[pattern], -len(pattern)))
        partitions = dict.fromkeys(self._partition(seed, ranked) for seed in ranked[:_SEED_PATTERNS])
        count = max(1, _LOOKUPS_PER_BOX[size] * size // len(self._space.pieces))
        self._partitions = [
            [self._tables[pattern] for pattern in partition] for partition in islice(partitions, count)
        ]

    def _useful_patterns(self, size: int) -> Iterator[Pattern]:
        """Yield the patterns with enough colliding pairs to connect their members.

        Any other pattern falls into parts that never meet, and gives no better bound than they do.
        """
        for pattern in combinations(self._space.pieces, size):
            self._pace.tick()
            if len(self._space.colliding_pairs.intersection(combinations(pattern, 2))) >= size - 1:
                yield pattern

    def _partition(self, seed: Pattern, ranked: list[Pattern]) -> frozenset[Pattern]:
        """Cover the pieces greedily with disjoint patterns, beginning with `seed`."""
        self._pace.tick()
        partition = []
        uncovered = set(self._space.pieces)
        for pattern in (seed, *ranked):
            if uncovered.issuperset(pattern):
                partition.append(pattern)
                uncovered.difference_update(pattern)
        return frozenset(partition)
