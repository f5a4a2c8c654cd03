"""Finds straight pushes that put a piece together from its parts, and a place for each joint.

This is assembly by disassembly. The parts are split into two connected groups that slide apart along an
axis, with a joint on a face across that axis, and each group is split in turn. Read backward, the splits
are the pushes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.printing.cutting.effort import Effort
from burrwood.models.printing.cutting.grid import UP, Grid, HeightField, Mask

# A plug that points up is a full prism. One that points sideways loses its underside to a slope, so it
# holds less.
_SIDE_PLUG_COST = 6
_LOW_SIDE_PLUG_COST = 9  # its socket makes it lie on its side, where the slope takes the most
_ROOFED_SOCKET_COST = 1

_STEPS_A_SPLIT = 3
_REMEMBERED = 8192  # answers of each kind
_OPPOSITES = tuple(UP.items())

Group = tuple[int, ...]  # indices of parts


class Push(NamedTuple):
    """One group of parts pushed onto another, which closes one joint."""

    cost: int
    moving: Group
    still: Group
    axis: Axis  # the way that `moving` goes
    plug: int  # the part that has the plug
    socket: int  # the part that has the socket
    contact: Mask  # the cells of the socket's part that the joint may go into


class Joining(NamedTuple):
    """A push, with the cell that its plug enters."""

    push: Push
    cell: Mask


class _Split(NamedTuple):
    """Two groups that slide together along `axis`, with a push for each joint that they could have."""

    moving: Group
    still: Group
    axis: Axis
    pushes: list[Push]


class Joiner:
    """Finds orders of joining for the partitions of one piece. No socket goes in a `reserved` cell.

    Its partitions have much in common, so what was worked out for one is remembered for the next.
    """

    def __init__(self, grid: Grid, reserved: Mask = 0) -> None:
        self._grid = grid
        self._reserved = reserved
        self._ways_on = lru_cache(_REMEMBERED)(self._find_ways_on)
        self._middle_cell = lru_cache(_REMEMBERED)(partial(middle_cell, grid))

    def order(
        self, parts: Sequence[HeightField], effort: Effort, hints: Sequence[Mask] = ()
    ) -> list[Joining] | None:
        """Return the pushes that join `parts`, in order, or None if there are none. Raises `OutOfSteps`.

        `hints` are sets of cells that are likely to come off together, which are tried first, in their order.
        """
        cells = [part.cells for part in parts]
        hinted = [tuple(index for index, own in enumerate(cells) if own & hint) for hint in hints]

        @cache
        def splits(group: Group, size: int) -> list[_Split]:
            """Return the ways to split a group that are free before any plug is added."""
            return list(self._splits(parts, group, combinations(group, size)))

        def choices(group: Group) -> Iterator[list[_Split]]:
            for moving in hinted:
                if set(moving) < set(group):
                    effort.spend(_STEPS_A_SPLIT)
                    yield list(self._splits(parts, group, [moving]))
            for size in range(1, len(group) // 2 + 1):
                effort.spend(_STEPS_A_SPLIT * comb(len(group), size))
                yield splits(group, size)

        def join(group: Group, bodies: list[Mask], sockets: Mask) -> list[Joining] | None:
            """Join one group. `bodies` include the plugs of later pushes, which enter the cells `sockets`."""
            if len(group) == 1:
                return []
            for choice in choices(group):
                for push in sorted(self._pushes(choice, bodies, sockets), key=_rank):
                    cell = self._middle_cell(push.contact & ~sockets)
                    with_plug = bodies.copy()
                    with_plug[push.plug] |= cell
                    first = join(push.still, with_plug, sockets | cell)
                    second = None if first is None else join(push.moving, with_plug, sockets | cell)
                    if first is not None and second is not None:
                        return [*first, *second, Joining(push, cell)]
            return None

        return join(tuple(range(len(parts))), cells, self._reserved)

    def _splits(
        self, parts: Sequence[HeightField], group: Group, movers: Iterable[Group]
    ) -> Iterator[_Split]:
        """Yield each way in which one of `movers` goes onto the rest of `group`, if no plug is in the way."""
        whole = sum(parts[part].cells for part in group)
        for moving in movers:
            cells = sum([parts[part].cells for part in moving])
            for axis in self._ways_on(cells, whole ^ cells):
                still = tuple(part for part in group if part not in moving)
                if pushes := list(self._joints(parts, moving, still, axis)):
                    yield _Split(moving, still, axis, pushes)

    def _find_ways_on(self, moving: Mask, still: Mask) -> list[Axis]:
        """Return the ways in which `moving` can be pushed against `still`, if each is connected."""
        grid = self._grid
        ways = [
            axis
            for axis, back in _OPPOSITES
            if grid.step(moving, axis) & still and not grid.sweep(moving, back) & still
        ]
        return ways if ways and grid.is_connected(moving) and grid.is_connected(still) else []

    def _joints(
        self, parts: Sequence[HeightField], moving: Group, still: Group, axis: Axis
    ) -> Iterator[Push]:
        """Yield a push for each pair of parts that could carry the joint, with either as the plug."""
        back = UP[axis]
        for mover, stayer in product(moving, still):
            ahead = self._grid.step(parts[mover].cells, axis) & parts[stayer].cells
            if not ahead:
                continue
            behind = self._grid.step(ahead, back)
            for plug, socket, way, contact in ((mover, stayer, axis, ahead), (stayer, mover, back, behind)):
                if way is not parts[plug].down:  # A plug cannot grow from the face that lies on the bed.
                    cost = joint_cost(way, parts[plug].down, parts[socket].down)
                    yield Push(cost, moving, still, axis, plug, socket, contact)

    def _pushes(self, splits: Iterable[_Split], bodies: list[Mask], sockets: Mask) -> Iterator[Push]:
        """Yield the pushes of `splits` that the plugs so far let pass, and that have a cell for a socket."""
        for moving, still, axis, pushes in splits:
            # The plugs so far enter parts outside the group, so its bodies are disjoint and add up as sets.
            moving_body = sum([bodies[part] for part in moving])
            still_body = sum([bodies[part] for part in still])
            if not self._grid.sweep(moving_body, UP[axis]) & still_body:
                yield from (push for push in pushes if push.contact & ~sockets)


def _rank(push: Push) -> tuple[int, int]:
    """Prefer a sound joint, and then to move the later part, which is the smaller."""
    return push.cost, -push.moving[0]


def joint_cost(way: Axis, plug_down: Axis, socket_down: Axis) -> int:
    """Return how much worse than the best a joint prints, whose plug points along `way`."""
    cost = 0 if way is socket_down else _ROOFED_SOCKET_COST
    if way is UP[plug_down]:
        return cost
    lies_on_its_side = socket_down.dimension not in (way.dimension, plug_down.dimension)
    return cost + (_LOW_SIDE_PLUG_COST if lies_on_its_side else _SIDE_PLUG_COST)


def middle_cell(grid: Grid, contact: Mask) -> Mask:
    """Return the cell of `contact` that is nearest to its centre."""
    voxels = grid.voxels(contact)
    # Whole numbers throughout, so that ties fall the same way on every machine.
    total = [sum(coordinates) for coordinates in zip(*voxels, strict=True)]

    def distance(voxel: Voxel) -> int:
        return sum((len(voxels) * at - summed) ** 2 for at, summed in zip(voxel, total, strict=True))

    return grid.mask([min(voxels, key=distance)])
