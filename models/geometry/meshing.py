"""What the meshes that are drawn share with those that are printed. It is quick to load."""

from collections.abc import Set

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel

CHAMFER = 1 / 16  # of a voxel; a binary fraction, so that faces which should be coplanar are so exactly


def occupancy(voxels: Set[Voxel] | NDArray[np.int_]) -> tuple[NDArray[np.bool_], NDArray[np.int_]]:
    """Return the voxels as a grid with one empty cell all round, and the voxel at its index (0, 0, 0)."""
    cells = voxels if isinstance(voxels, np.ndarray) else np.array(list(voxels))
    origin = cells.min(axis=0) - 1
    grid = np.zeros(cells.max(axis=0) - origin + 2, dtype=bool)
    grid[tuple((cells - origin).T)] = True
    return grid, origin
