"""Finds straight pushes that put a piece together from its parts, and a place for each joint.

This is assembly by disassembly. The parts are split into two connected groups that slide apart along an
axis, with a joint on a face across that axis, and each group is split in turn. Read backward, the splits
are the pushes.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.printing.cutting.effort import Effort
from burrwood.models.printing.cutting.grid import AXES, UP, Grid, HeightField, Mask

# A plug that points up is a full prism. One that points sideways loses its underside to a slope, so it
# holds less.
_SIDE_PLUG_COST = 6
_LOW_SIDE_PLUG_COST = 9  # its socket makes it lie on its side, where the slope takes the most
_ROOFED_SOCKET_COST = 1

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


def join_order(
    grid: Grid, parts: Sequence[HeightField], effort: Effort, hints: Sequence[Mask] = ()
) -> list[Joining] | None:
    """Return the pushes that join `parts`, in order, or None if there are none. Raises `OutOfSteps`.

    `hints` are sets of cells that are likely to come off together, which are tried first, in their order.
    """
    hinted = [tuple(index for index, part in enumerate(parts) if part.cells & hint) for hint in hints]

    def join(group: Group, bodies: list[Mask], sockets: Mask) -> list[Joining] | None:
        """Join one group. `bodies` include the plugs of later pushes, which enter the cells `sockets`."""
        if len(group) == 1:
            return []
        likely = ([moving] for moving in hinted if set(moving) < set(group))
        by_size = (combinations(group, size) for size in range(1, len(group) // 2 + 1))
        for movers in chain(likely, by_size):
            pushes = sorted(_pushes(grid, parts, group, movers, bodies, sockets, effort), key=_rank)
            for push in pushes:
                cell = _middle_cell(grid, push.contact)
                with_plug = [body | cell if part == push.plug else body for part, body in enumerate(bodies)]
                first = join(push.still, with_plug, sockets | cell)
                second = None if first is None else join(push.moving, with_plug, sockets | cell)
                if first is not None and second is not None:
                    return [*first, *second, Joining(push, cell)]
        return None

    return join(tuple(range(len(parts))), [part.cells for part in parts], 0)


def _rank(push: Push) -> tuple[int, int]:
    """Prefer a sound joint, and then to move the later part, which is the smaller."""
    return push.cost, -push.moving[0]


def _pushes(
    grid: Grid,
    parts: Sequence[HeightField],
    group: Group,
    movers: Iterable[Group],
    bodies: list[Mask],
    sockets: Mask,
    effort: Effort,
) -> Iterator[Push]:
    """Yield each last push that completes `group` by moving one of `movers`."""
    whole = sum(parts[part].cells for part in group)
    for moving in movers:
        effort.spend(3)
        cells = sum(parts[part].cells for part in moving)
        if not grid.is_connected(cells) or not grid.is_connected(whole ^ cells):
            continue
        still = tuple(part for part in group if part not in moving)
        # The plugs so far enter parts outside the group, so its bodies are disjoint and add up as sets.
        moving_body = sum(bodies[part] for part in moving)
        still_body = sum(bodies[part] for part in still)
        for axis in AXES:
            if not grid.step(cells, axis) & still_body or grid.sweep(moving_body, UP[axis]) & still_body:
                continue
            for mover, stayer in product(moving, still):
                for plug, socket, way in ((mover, stayer, axis), (stayer, mover, UP[axis])):
                    contact = grid.step(parts[plug].cells, way) & parts[socket].cells & ~sockets
                    # A plug cannot grow from the face that lies on the bed.
                    if contact and way is not parts[plug].down:
                        cost = _joint_cost(way, parts[plug].down, parts[socket].down)
                        yield Push(cost, moving, still, axis, plug, socket, contact)


def _joint_cost(way: Axis, plug_down: Axis, socket_down: Axis) -> int:
    """Return how much worse than the best a joint prints, whose plug points along `way`."""
    cost = 0 if way is socket_down else _ROOFED_SOCKET_COST
    if way is UP[plug_down]:
        return cost
    lies_on_its_side = socket_down.dimension not in (way.dimension, plug_down.dimension)
    return cost + (_LOW_SIDE_PLUG_COST if lies_on_its_side else _SIDE_PLUG_COST)


def _middle_cell(grid: Grid, contact: Mask) -> Mask:
    """Return the cell of `contact` that is nearest to its centre."""
    voxels = grid.voxels(contact)
    # Whole numbers throughout, so that ties fall the same way on every machine.
    total = [sum(coordinates) for coordinates in zip(*voxels, strict=True)]

    def distance(voxel: Voxel) -> int:
        return sum((len(voxels) * at - summed) ** 2 for at, summed in zip(voxel, total, strict=True))

    return grid.mask([min(voxels, key=distance)])
