"""Finding every turn that a group can make, by testing all pivots at once.

For one dimension, a set of turns is one big integer with a bit for each pivot and sense. Which of them make
one voxel hit another depends only on how far apart the two are, and is looked up. The union over two pieces
is cached by their relative pose. A turn's bit in all the pairs is its blocking graph, so Warshall's algorithm
on whole integers closes every graph together, and only the few turns that leave some set free are looked at.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache, reduce
from itertools import permutations, product
from operator import and_, or_

import numpy as np

from burrwood.engine import limits
from burrwood.engine.interlock.free.turn_sweep import EVERY_SHIFT, blocked_shifts, layers_of, swept_squares
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Form, Sweep
from burrwood.engine.interlock.voxels import Axis, Voxel, along, minus, plus, shifted
from burrwood.engine.search import GaveUp

_REACHES = (8, 12, 16, 24, 32, limits.TURNING_SIDE)
_MOST_SETS = 4096  # That can turn about one pivot.

_Placed = tuple[Form, Voxel]
_Tick = Callable[[int], None]


class TooManyTurns(GaveUp):
    """Raised when a group is too large, or too loose, for its turns to be listed."""


class _PivotGrid:
    """The layout of a set of turns, for groups that are at most `reach` voxels across.

    There is a plane of bits for each kind of pivot, each sense and each zone of shifts. In a plane, a bit
    stands for the low corner of a cell or for its centre. Sets are given relative to some cell, which is in
    the middle, and shifting the integer moves that cell. Bits that wrap round never land in the group's box.
    """

    def __init__(self, reach: int, play: float) -> None:
        self.width = width = 2 * reach + 1
        self.middle = reach * (width + 1)
        self.plane = width * width
        self._zones = 9 if play else 1
        self.bytes = self._zones * self.plane // 2 + 1
        if self.plane * self.bytes > limits.FREE_SEARCH_BYTES // 2:
            raise TooManyTurns
        self._within: dict[tuple[int, int], int] = {}
        mover, still, zone = swept_squares(reach, play)
        table = np.zeros((self.plane, self.bytes), np.uint8)
        is_centre = 1 - mover[0] % 2
        for is_clockwise, mirror in enumerate(([[1], [1]], [[1], [-1]])):
            pivot = (1 - mover * mirror) // 2
            apart = (still - mover) * mirror // 2
            kept = (abs(pivot) <= reach).all(axis=0) & (abs(apart) <= reach).all(axis=0)
            zone_u, zone_v = zone * mirror % 3
            plane = 4 * (zone_u + 3 * zone_v) + 2 * is_clockwise + is_centre
            bit = plane * self.plane + self.middle + pivot[0] + width * pivot[1]
            row = self.middle + apart[0] + width * apart[1]
            np.bitwise_or.at(table, (row[kept], bit[kept] // 8), (1 << bit[kept] % 8).astype(np.uint8))
        self.hits = [int.from_bytes(row.tobytes(), "little") for row in table]
        """By the still voxel's cell relative to the mover's: the turns in which they meet."""

    def within(self, length_u: int, length_v: int) -> int:
        """Return the turns whose pivots are in or on a rectangle that starts at the middle cell."""
        key = length_u, length_v
        if key not in self._within:
            corners = sum(((2 << length_u) - 1) << (row * self.width) for row in range(length_v + 1))
            centres = sum(((1 << length_u) - 1) << (row * self.width) for row in range(length_v))
            one_sense = (corners | centres << self.plane) << self.middle
            self._within[key] = sum(one_sense << (2 * self.plane * each) for each in range(2 * self._zones))
        return self._within[key]

    def decoded(self, bit: int, dimension: int, corner: Voxel) -> tuple[Axis, Voxel]:
        """Return the axis and the pivot of a bit, where the middle cell is at `corner`."""
        plane, cell = divmod(bit, self.plane)
        v, u = divmod(cell - self.middle, self.width)
        pivot = [0, 0, 0]
        pivot[dimension - 2] = 2 * (corner[dimension - 2] + u) + plane % 2
        pivot[dimension - 1] = 2 * (corner[dimension - 1] + v) + plane % 2
        x, y, z = pivot
        return along(dimension, -1 if plane % 4 >= 2 else 1), (x, y, z)


_pivot_grid = lru_cache(maxsize=8)(_PivotGrid)


class TurnCache:
    """What the searches of one puzzle have learnt about the turns of pairs of its pieces."""

    def __init__(self, sweep: Sweep, play: float) -> None:
        self.sweep = sweep
        self.play = play
        self._cells: dict[tuple[Form, int, int], dict[int, list[int]]] = {}
        self._fields: dict[tuple[Form, int, int], dict[tuple[int, int], int]] = {}
        self._pairs: dict[tuple[Form, Form, Voxel, int, int], int] = {}
        self._shifts: dict[tuple[Form, Form, Voxel, Turn], int] = {}
        self._bytes_held = 0

    def blocked_turns(self, mover: Form, other: Form, apart: Voxel, dimension: int, grid: _PivotGrid) -> int:
        """Return the turns in which `mover` surely hits `other`, relative to the mover's low corner."""
        key = mover, other, apart, dimension, grid.width
        blocked = self._pairs.get(key)
        if blocked is not None:
            return blocked
        self._make_room(grid.bytes + 200)
        offset = minus(plus(apart, mover.low), other.low)
        start = offset[dimension - 2] + grid.width * offset[dimension - 1]
        others = self._layers(other, dimension, grid.width)
        field = self._fields.setdefault((other, dimension, grid.width), {})
        blocked = 0
        for layer, cells in self._layers(mover, dimension, grid.width).items():
            level = layer + offset[dimension]
            if level not in others:
                continue
            for cell in cells:
                hits = field.get((level, start + cell))
                if hits is None:
                    here = grid.middle - start - cell
                    hits = reduce(or_, [grid.hits[here + each] for each in others[level]])
                    field[level, start + cell] = hits
                    self._bytes_held += grid.bytes + 200
                blocked |= hits << cell
        self._pairs[key] = blocked
        return blocked

    def blocked_shifts(self, mover: _Placed, other: _Placed, turn: Turn) -> int:
        """Return the shifts with which one piece hits another in a turn."""
        (form, position), (other_form, other_position) = mover, other
        apart = minus(other_position, position)
        relative = Turn.about((), turn.axis, minus(turn.pivot, plus(position, position)))
        key = form, other_form, apart, relative
        if key not in self._shifts:
            self._make_room(400)
            still = layers_of(shifted(other_form.voxels, apart), relative)
            self._shifts[key] = blocked_shifts(layers_of(form.voxels, relative), still, self.play)
        return self._shifts[key]

    def _layers(self, form: Form, dimension: int, width: int) -> dict[int, list[int]]:
        """Return the cells of each layer of a form, measured from its low corner."""
        key = form, dimension, width
        if key not in self._cells:
            layers = self._cells[key] = {}
            for voxel in form.voxels:
                cell = minus(voxel, form.low)
                layers.setdefault(cell[dimension], []).append(
                    cell[dimension - 2] + width * cell[dimension - 1]
                )
        return self._cells[key]

    def _make_room(self, needed: int) -> None:
        self._bytes_held += needed
        if self._bytes_held > limits.FREE_SEARCH_BYTES // 2:
            self._bytes_held = 0
            for table in self._fields, self._pairs, self._shifts:
                table.clear()


class TurnFinder:
    """Lists the turns of one group. `members` are its pieces, indexed from 0 and in order."""

    def __init__(self, members: Sequence[int], cache: TurnCache) -> None:
        self._members = members
        self._cache = cache

    def turns(self, placements: Sequence[Placement], tick: _Tick) -> list[Turn]:
        """Return every turn of the group's pieces in these placements, those of the smallest sets first."""
        form = self._cache.sweep.form
        placed = [
            (form(member, orientation), position)
            for member, (position, orientation) in zip(self._members, placements, strict=True)
        ]
        lows = [plus(each.low, position) for each, position in placed]
        highs = [plus(each.high, position) for each, position in placed]
        ranked: list[tuple[int, int, int, Turn]] = []
        for dimension in range(3):
            for axis, pivot, closed_sets in self._open_pivots(placed, lows, highs, dimension, tick):
                for movers in closed_sets:
                    inside = [index for index in range(len(placed)) if (movers >> index) & 1]
                    turn = Turn(tuple([self._members[index] + 1 for index in inside]), axis, pivot)
                    box = _box([lows[index] for index in inside], [highs[index] for index in inside])
                    if turn.is_within(*box) and self._is_clear(placed, inside, turn, tick):
                        volume = sum(len(placed[index][0].voxels) for index in inside)
                        ranked.append((len(inside), volume, len(ranked), turn))
        return [turn for *_rank, turn in sorted(ranked)]

    def _open_pivots(
        self, placed: list[_Placed], lows: list[Voxel], highs: list[Voxel], dimension: int, tick: _Tick
    ) -> Iterator[tuple[Axis, Voxel, list[int]]]:
        """Yield each pivot and sense for which some sets block nothing for sure, with masks of those sets."""
        u, v = dimension - 2, dimension - 1
        corner, far_corner = _box(lows, highs)
        size = minus(far_corner, corner)
        reach = next((each for each in _REACHES if each >= max(size[u], size[v])), None)
        if reach is None:
            raise TooManyTurns
        grid = _pivot_grid(reach, self._cache.play)
        within = grid.within(size[u], size[v])
        count = len(placed)
        starts = [low[u] - corner[u] + grid.width * (low[v] - corner[v]) for low in lows]
        pushes = [[within] * count for _ in placed]
        blocked_turns = self._cache.blocked_turns
        for mover, other in permutations(range(count), 2):
            (form, position), (other_form, other_position) = placed[mover], placed[other]
            blocked = blocked_turns(form, other_form, minus(position, other_position), dimension, grid)
            pushes[mover][other] = (blocked << starts[mover]) & within
        for through in range(count):
            tick(0)
            onward = pushes[through]
            for mover, row in enumerate(pushes):
                if mover != through and (reaching := row[through]):
                    pushes[mover] = [old | (reaching & new) for old, new in zip(row, onward, strict=True)]
        remaining = within ^ reduce(and_, [reduce(and_, row) for row in pushes])
        found: dict[tuple[Axis, Voxel], set[int]] = {}
        while remaining:
            lowest = remaining & -remaining
            remaining ^= lowest
            closed = {0}
            for pushed in {sum([1 << at for at, each in enumerate(row) if each & lowest]) for row in pushes}:
                closed |= {movers | pushed for movers in closed}
                if len(closed) > _MOST_SETS:
                    raise TooManyTurns
            found.setdefault(grid.decoded(lowest.bit_length() - 1, dimension, corner), set()).update(closed)
        for (axis, pivot), closed in found.items():
            yield axis, pivot, sorted(closed)[1:-1]

    def _is_clear(self, placed: list[_Placed], inside: list[int], turn: Turn, tick: _Tick) -> bool:
        """Return whether some shift lets a closed set make its turn. With no play, being closed is enough."""
        if not self._cache.play:
            return True
        blocked = 0
        outside = [index for index in range(len(placed)) if index not in inside]
        for mover, other in product(inside, outside):
            tick(0)
            blocked |= self._cache.blocked_shifts(placed[mover], placed[other], turn)
            if blocked == EVERY_SHIFT:
                return False
        return True


def legal_turns(sweep: Sweep, play: float, placements: Sequence[Placement], group: Set[int]) -> list[Turn]:
    """Return every turn of some of `group`, or none if it is too large to search. Pieces count from 1."""
    members = [piece - 1 for piece in sorted(group)]
    finder = TurnFinder(members, TurnCache(sweep, play))
    try:
        return finder.turns([placements[member] for member in members], lambda _examined: None)
    except TooManyTurns:
        return []


def _box(lows: list[Voxel], highs: list[Voxel]) -> tuple[Voxel, Voxel]:
    """Return the corners of the box round some boxes."""
    left, front, bottom = map(min, zip(*lows, strict=True))
    right, back, top = map(max, zip(*highs, strict=True))
    return (left, front, bottom), (right, back, top)
