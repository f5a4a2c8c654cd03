"""Which way up a piece prints best."""

from collections.abc import Set

import numpy as np

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.geometry.meshing import occupancy
from burrwood.models.printing.parts import UPRIGHT, Array

QUARTER_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])  # about the upright axis
_ROTATIONS = [
    np.diag([1, flip, flip]) @ np.roll(UPRIGHT, shift, axis=0) for shift in range(3) for flip in (1, -1)
]
# For each side, a rotation that puts it on the bed. The last row of a rotation is the way that it turns
# to be up.
TURNS: dict[Axis, Array] = {Axis(tuple(-turn[2].astype(int))): turn for turn in _ROTATIONS}


def best_side_down(voxels: Set[Voxel]) -> Axis:
    """Return the side to lay on the bed for the least overhang.

    Ties go to the least support under the overhang, and then to the widest foot.
    """
    grid = occupancy(voxels)[0][1:-1, 1:-1, 1:-1]

    def cost(down: Axis) -> tuple[int, int, int]:
        top_first = np.moveaxis(grid, down.dimension, 0)[:: down.sign]
        overhang = top_first[:-1] & ~top_first[1:]
        roofed = np.logical_or.accumulate(top_first) & ~top_first
        return int(overhang.sum()), int(roofed.sum()), -int(top_first[-1].sum())

    return min(TURNS, key=cost)
