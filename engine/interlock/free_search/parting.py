"""The fewest moves that split one group in two, by breadth-first search.

Within this module a set of pieces is a mask, with a bit for each member of the group in rising order.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.free import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.sweep import FOR_EVER
from burrwood.engine.interlock.voxels import AXES, HOME, Axis, Voxel, minus, plus
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp

Arrangement = tuple[Voxel, ...]  # of a group's members, from the first of them
_Gaps = list[tuple[int, int, int]]  # along one dimension: a member, another ahead of it, and the room between

_FORWARD = [AXES[f"+{letter}"] for letter in "xyz"]
_WAYS_OUT = [AXES[name] for name in ("+x", "-y", "-x", "+y", "+z", "-z")]  # toward the table last
_PAIRS_KEPT = 200_000


class Route(NamedTuple):
    """With no `moves` the group is locked, and `came_from` holds every arrangement that it has."""

    moves: tuple[Shift, ...]  # the last sends some pieces away
    came_from: dict[Arrangement, tuple[Arrangement, Shift] | None]


def arrangement(state: Layout, group: Group) -> Arrangement:
    first = state.positions[min(group) - 1]
    return tuple(minus(state.positions[piece - 1], first) for piece in sorted(group))


class Parter:
    def __init__(self, rules: FreeMoves) -> None:
        self._rules = rules
        self._pairs: dict[tuple[int, int, Voxel], list[tuple[int, bool, int]]] = {}
        self._routes: dict[tuple[Group, Arrangement], tuple[Shift, ...]] = {}

    def moves(self, state: Layout, group: Group, pace: Pace) -> tuple[Shift, ...]:
        """Those of `route`, remembered."""
        key = group, arrangement(state, group)
        if key not in self._routes:
            self._routes[key] = self.route(state, group, pace).moves
        return self._routes[key]

    def route(self, state: Layout, group: Group, pace: Pace) -> Route:
        """The order of trying depends on the arrangement alone, so the rest of a route is a route too."""
        members, start = sorted(group), arrangement(state, group)
        came_from: dict[Arrangement, tuple[Arrangement, Shift] | None] = {start: None}
        queue = deque([start] if members[1:] else [])
        while queue:
            here = queue.popleft()
            pace.tick(1)
            gaps = self._gaps(members, here)
            if away := self._way_out(members, gaps):
                moves = [away]
                while step := came_from[here]:
                    here = step[0]
                    moves.append(step[1])
                return Route(tuple(reversed(moves)), came_from)
            for movers, pieces, axis, room in self._slides(members, gaps, pace):
                for distance in range(room, 0, -1):
                    there = _slid(here, movers, axis.shift(HOME, distance))
                    if there not in came_from:
                        came_from[there] = here, Shift(pieces, axis, distance)
                        queue.append(there)
                pace.tick()
                if len(came_from) * (len(members) + 8) > limits.FREE_SEARCH_PLACES:
                    raise GaveUp
        return Route((), came_from)

    def straight_off(self, group: Group, welded: Iterable[Group]) -> Shift | None:
        """A way to split `group`, as assembled, in one move that splits none of `welded`."""
        members = sorted(group)
        links = [
            (members.index(one), members.index(other), 0)
            for chunk in welded
            for piece in chunk & group
            for one, other in ((piece, min(chunk)), (min(chunk), piece))
        ]
        return self._way_out(members, [gaps + links for gaps in self._gaps(members, (HOME,) * len(members))])

    def _gaps(self, members: Sequence[int], here: Arrangement) -> list[_Gaps]:
        gaps: list[_Gaps] = [[], [], []]
        if len(self._pairs) > _PAIRS_KEPT:
            self._pairs.clear()
        for i, j in combinations(range(len(members)), 2):
            key = members[i] - 1, members[j] - 1, minus(here[i], here[j])
            rooms = self._pairs.get(key)
            if rooms is None:
                rooms = self._pairs[key] = [
                    (dimension, bool(backward), room)
                    for dimension in range(3)
                    for backward, room in enumerate(self._rules.sweep.room(*key[:2], dimension, key[2]))
                    if room < FOR_EVER
                ]
            for dimension, backward, room in rooms:
                gaps[dimension].append((j, i, room) if backward else (i, j, room))
        return gaps

    def _way_out(self, members: Sequence[int], gaps: list[_Gaps]) -> Shift | None:
        """The lightest set that can go on for ever."""
        count = len(members)
        everyone, ways = (1 << count) - 1, []
        for forward, along in zip(_FORWARD, gaps, strict=True):
            carried = _carried(count, along)
            for movers in set(carried) - {everyone}:
                ways += [(movers, forward), (everyone ^ movers, forward.opposite)]
            for index in range(count if ways else 0):
                behind = sum(1 << other for other in range(count) if carried[other] >> index & 1)
                ways += [(behind, forward.opposite)] * (behind != everyone)
        if not ways:
            return None
        movers, axis = min(
            ways, key=lambda way: (self._heft(members, way[0]), _WAYS_OUT.index(way[1]), way[0])
        )
        return Shift(_named(members, movers), axis)

    def _slides(
        self, members: Sequence[int], gaps: list[_Gaps], pace: Pace
    ) -> Iterator[tuple[int, tuple[int, ...], Axis, int]]:
        """Every set that can move, with its room. A set going one way is the rest going the other."""
        everyone, found = (1 << len(members)) - 1, []
        for forward, along in zip(_FORWARD, gaps, strict=True):
            closed = {0}
            for carried in set(_carried(len(members), [gap for gap in along if not gap[2]])):
                closed |= {movers | carried for movers in closed}
                if len(closed) * (len(members) + 8) > limits.FREE_SEARCH_PLACES:
                    raise GaveUp
            for movers in closed - {0, everyone}:
                pace.tick()
                room = min(gap for i, j, gap in along if movers >> i & 1 and not movers >> j & 1)
                sides = (movers, forward), (everyone ^ movers, forward.opposite)
                found.append(min((self._heft(members, side), side, str(axis), room) for side, axis in sides))
        for _, movers, name, room in sorted(found):
            yield movers, _named(members, movers), AXES[name], room

    def _heft(self, members: Sequence[int], movers: int) -> tuple[int, int]:
        return movers.bit_count(), sum(len(self._rules.shapes[n - 1]) for n in _named(members, movers))


def _named(members: Sequence[int], movers: int) -> tuple[int, ...]:
    return tuple(piece for index, piece in enumerate(members) if movers >> index & 1)


def _carried(count: int, gaps: _Gaps) -> list[int]:
    """For each member, all that it pushes, directly or through others, and itself."""
    carried = [1 << index for index in range(count)]
    for behind, ahead, _ in gaps:
        carried[behind] |= 1 << ahead
    for through in range(count):
        bit, further = 1 << through, carried[through]
        carried = [pushed | further if pushed & bit else pushed for pushed in carried]
    return carried


def _slid(here: Arrangement, movers: int, by: Voxel) -> Arrangement:
    if movers & 1:  # the first member stays at the origin
        movers, by = ~movers, minus(HOME, by)
    return tuple(plus(at, by) if movers >> index & 1 else at for index, at in enumerate(here))


def splits(rules: FreeMoves, parter: Parter, state: Layout, pace: Pace) -> Iterator[tuple[Shift, ...]]:
    """The moves of each split in turn, the middle group's first. It ends early, with none, at a lock.

    Taking pieces away never makes the rest harder, so a group that is locked here is locked in any order.
    """
    while group := next((group for group in state.groups if not rules.is_finished(group)), None):
        moves = parter.moves(state, group, pace)
        yield moves
        if not moves:
            return
        for move in moves:
            state = rules.apply(state, move)[0]


def level(rules: FreeMoves, budget: Budget) -> int | None:
    """The fewest moves to the first split, if the puzzle comes wholly apart. Raises `GaveUp`."""
    found = list(splits(rules, Parter(rules), rules.whole, Pace(budget)))
    return len(found[0]) if found and found[-1] else None
