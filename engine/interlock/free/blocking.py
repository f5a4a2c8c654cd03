"""Which pieces are in the way of which, and so which sets of them can slide or leave.

A set of pieces is a mask with bit 0 for piece 1. A graph is a square of bits, a row for each piece, which
holds the pieces ahead of it. An arrangement has six: those that touch along x, y and z, then those that
lie ahead at any distance. Few different graphs occur in a search, so what follows from each is kept.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.sweep import FOR_EVER, Sweep
from burrwood.engine.interlock.voxels import AXES, Axis, Voxel, along, minus
from burrwood.engine.pace import Pace
from burrwood.engine.search import GaveUp

Arrangement = tuple[int, ...]  # a group's positions from its first piece, each packed into one number

_BASE = 1 << 32
_WAYS_OUT = [AXES[name] for name in ("+x", "-y", "-x", "+y", "+z", "-z")]  # toward the table last


def arrangement(state: Layout, group: Group) -> Arrangement:
    first = state.positions[min(group) - 1]
    return tuple(_packed(minus(state.positions[piece - 1], first)) for piece in sorted(group))


def _packed(voxel: Voxel) -> int:
    return voxel[0] + (voxel[1] + voxel[2] * _BASE) * _BASE


class Slide(NamedTuple):
    rank: tuple[int, ...]  # lightest first
    pieces: tuple[int, ...]
    axis: Axis
    step: Arrangement  # what one unit adds
    stoppers: int  # the bits of the graphs that end it


class Pair(dict[int, int]):
    """What two pieces add to the graphs, by how far apart they are."""

    def __init__(self, sweep: Sweep, first: int, second: int) -> None:
        self._sweep, self._first, self._second = sweep, first, second

    def __missing__(self, apart: int) -> int:
        rest, x = divmod(apart + _packed((_BASE // 2,) * 3), _BASE)
        z, y = divmod(rest, _BASE)
        voxel, count, bits = minus((x, y, z), (_BASE // 2,) * 3), len(self._sweep.shapes), 0
        cells = self._first * count + self._second, self._second * count + self._first
        for dimension in range(3):
            rooms = self._sweep.room(self._first, self._second, dimension, voxel)
            for cell, room in zip(cells, rooms, strict=True):
                bits |= ((room == 0) | (room < FOR_EVER) << 3 * count**2) << dimension * count**2 + cell
        if len(self) > 4 + limits.FREE_SEARCH_BYTES // (count**2 * (count**2 + 200)):  # its share
            self.clear()
        self[apart] = bits
        return bits


class Blocking:
    """Answers for one group. `pairs` may be shared with others."""

    def __init__(self, rules: FreeMoves, group: Group, pairs: dict[tuple[int, int], Pair]) -> None:
        self._members = [piece - 1 for piece in sorted(group)]
        self._volumes = [len(shape) for shape in rules.shapes]
        self._everyone = sum(1 << member for member in self._members)
        self._side = len(rules.shapes)
        self._area = self._side**2
        self._pairs = [
            (i, j, pairs.setdefault((first, second), Pair(rules.sweep, first, second)))
            for (i, first), (j, second) in combinations(enumerate(self._members), 2)
        ]
        self._slides: dict[tuple[int, int], list[Slide]] = {}
        self._slide = cache(self._new_slide)
        self._inseparable: set[int] = set()
        self.size = 8 * len(group) + 200 + self._area  # bytes, roughly, of an arrangement or a slide
        self.held = 0

    def graphs(self, here: Arrangement) -> int:
        graphs = 0
        for i, j, pair in self._pairs:
            graphs |= pair[here[i] - here[j]]
        return graphs

    def way_out(self, graphs: int, welded: Iterable[Group] = ()) -> Shift | None:
        """The lightest set that can go on for ever, and that splits none of `welded`."""
        links = 0
        for chunk in welded:
            mask = sum(1 << piece - 1 for piece in chunk)
            links |= sum(mask << (piece - 1) * self._side for piece in chunk) if mask & self._everyone else 0
        ways = []
        for dimension in range(3):
            graph = graphs >> (3 + dimension) * self._area & (1 << self._area) - 1 | links
            if graph in self._inseparable:
                continue
            ahead = self._carried(graph)
            if set(ahead.values()) == {self._everyone}:
                self._inseparable.add(graph)
                continue
            behind = {sum(1 << other for other in ahead if ahead[other] >> one & 1) for one in ahead}
            for way, sets in ((1, set(ahead.values())), (-1, behind)):
                axis = along(dimension, way)
                ways += [(self._heft(s), _WAYS_OUT.index(axis), s) for s in sets - {self._everyone}]
        if not ways:
            return None
        _, way, movers = min(ways)
        return Shift(self._named(movers), _WAYS_OUT[way])

    def slides(self, graphs: int, pace: Pace) -> list[Slide]:
        """Every set that can move. A set going one way is the rest going the other, so only one is given."""
        slides = []
        for dimension in range(3):
            key = dimension, graphs >> dimension * self._area & (1 << self._area) - 1
            if key not in self._slides:
                self._slides[key] = [self._slide(each, dimension, pace) for each in self._closed(key[1])]
                self.hold(2 + len(self._slides[key]) // 20)
            slides += self._slides[key]
        return sorted(slides)

    def hold(self, count: int) -> None:
        self.held += count * self.size
        if self.held > limits.FREE_SEARCH_BYTES:
            raise GaveUp

    def _closed(self, graph: int) -> set[int]:
        """The sets that push nothing outside themselves, which are the unions of what single pieces carry."""
        closed = {0}
        for carried in set(self._carried(graph).values()):
            closed |= {movers | carried for movers in closed}
            if len(closed) * self.size > limits.FREE_SEARCH_BYTES // 4:
                raise GaveUp
        return closed - {0, self._everyone}

    def _new_slide(self, movers: int, dimension: int, pace: Pace) -> Slide:
        pace.tick()
        self.hold(2)
        rest, unit = self._everyone ^ movers, _BASE**dimension
        stoppers = sum(rest << (piece - 1) * self._side for piece in self._named(movers))
        step = tuple(
            unit * ((movers >> each & 1) - (movers >> self._members[0] & 1)) for each in self._members
        )
        heft, side, way = min((self._heft(movers), movers, 1), (self._heft(rest), rest, -1))
        rank = (*heft, side, dimension, way)
        return Slide(rank, self._named(side), along(dimension, way), step, stoppers << dimension * self._area)

    def _carried(self, graph: int) -> dict[int, int]:
        """For each member, all that it pushes, directly or through others, and itself."""
        carried = {each: graph >> each * self._side & self._everyone | 1 << each for each in self._members}
        for through in self._members:
            bit, further = 1 << through, carried[through]
            for each, pushed in carried.items():
                if pushed & bit:
                    carried[each] = pushed | further
        return carried

    def _named(self, movers: int) -> tuple[int, ...]:
        return tuple(member + 1 for member in self._members if movers >> member & 1)

    def _heft(self, movers: int) -> tuple[int, int]:
        return movers.bit_count(), sum(self._volumes[piece - 1] for piece in self._named(movers))
