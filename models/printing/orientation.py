"""Which way up a piece prints best, and where each part goes on the plate."""

import math
from collections.abc import Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.pieces import occupancy

SPACING = 5.0  # millimetres between parts, and from the plate's edge
UPRIGHT = np.eye(3)
# A rotation that puts each of the six sides down. None is a reflection.
_TURNS = [
    np.diag([1, flip, flip]) @ np.roll(UPRIGHT, shift, axis=0) for shift in range(3) for flip in (1, -1)
]


def least_support(voxels: Set[Voxel]) -> NDArray[Any]:
    """The turn with the least overhang; then the least support under it, and the widest foot."""
    grid = occupancy(voxels)[0][1:-1, 1:-1, 1:-1]

    def cost(turn: NDArray[Any]) -> tuple[int, int, int]:
        up = int(np.flatnonzero(turn[2])[0])
        downward = np.moveaxis(grid, up, 0)[:: -int(turn[2, up])]
        overhang = downward[:-1] & ~downward[1:]
        roofed = np.logical_or.accumulate(downward) & ~downward
        return int(overhang.sum()), int(roofed.sum()), -int(downward[-1].sum())

    return min(_TURNS, key=cost)


def plate_places(footprints: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """The low corner of each, in rows from the deepest, on as small a square as rows allow."""
    order = sorted(range(len(footprints)), key=lambda index: -footprints[index][1])

    def in_rows(width: float) -> tuple[float, list[tuple[float, float]]]:
        places = [(0.0, 0.0)] * len(footprints)
        x = y = next_row = side = SPACING
        for index in order:
            across, deep = footprints[index]
            if x > SPACING and x + across > width:
                x, y = SPACING, next_row
            places[index] = x, y
            x, next_row = x + across + SPACING, max(next_row, y + deep + SPACING)
            side = max(side, x, next_row)
        return side, places

    least = math.sqrt(sum((across + SPACING) * (deep + SPACING) for across, deep in footprints))
    return min(in_rows(least * (1 + step / 20)) for step in range(16))[1]
