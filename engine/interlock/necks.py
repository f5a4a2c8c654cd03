"""Where a piece would break. A neck is a single face between two voxels that alone holds a piece together."""

from collections.abc import Set
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel, plus

MOST_LOAD = 20
"""The voxels that a neck may carry. One end of a burr's stick, 2 × 2 × 5 at the most, is just within it."""

_STEPS = tuple(axis.value for axis in Axis)


class Neck(NamedTuple):
    """The two voxels that meet at a neck, and its load: the voxels on its lighter side."""

    load: int
    voxels: frozenset[Voxel]


def weakest_neck(voxels: Set[Voxel]) -> Neck:
    """Return the neck with the greatest load in a connected piece. If it has none, the load is 0.

    Necks are the bridges of the graph of faces, which this finds by Tarjan's depth-first search.
    """
    weakest = Neck(0, frozenset())
    root = min(voxels)
    order = {root: 0}
    lowest = {root: 0}  # the earliest voxel that its branch of the search touches
    path = [(root, root, iter(_STEPS))]
    while path:
        here, parent, steps = path[-1]
        if step := next(steps, None):
            beside = plus(here, step)
            if beside in order and beside != parent:
                lowest[here] = min(lowest[here], order[beside])
            elif beside in voxels and beside not in order:
                order[beside] = lowest[beside] = len(order)
                path.append((beside, here, iter(_STEPS)))
            continue
        path.pop()
        lowest[parent] = min(lowest[parent], lowest[here])
        branch = len(order) - order[here]
        load = min(branch, len(voxels) - branch)
        if lowest[here] > order[parent] and load > weakest.load:
            weakest = Neck(load, frozenset({here, parent}))
    return weakest
