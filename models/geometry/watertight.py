"""Chamfered, watertight solids from voxels. Lengths are in voxels."""

from collections.abc import Iterator, Set
from functools import cache
from itertools import product

import numpy as np
import trimesh
from manifold3d import Manifold
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.meshing import CHAMFER, occupancy

# The inset is a binary fraction, like the chamfer, so that faces which should be coplanar are so exactly.
_FINEST = 2**-16  # single precision holds this exactly in the largest piece

Box = tuple[list[int], list[int]]  # the low corner and the high corner


def piece_mesh(voxels: Set[Voxel], inset: float) -> trimesh.Trimesh:
    """Return the solid of a piece, with every face moved in by `inset` and every outer edge chamfered.

    It is the union of overlapping chamfered boxes, which leaves no groove inside a flat face.
    """
    corners, faces = _chamfered_cube()
    inset = exact_inset(inset)
    boxes = []
    for low, high in covering_boxes(voxels):
        # Each corner of the cube, which reaches 1 from its centre, is carried to the same corner of the box.
        centres = np.where(corners > 0, np.subtract(high, 1 + inset), np.add(low, 1 + inset))
        boxes.append(trimesh.Trimesh(centres + corners, faces, process=False))
    united: trimesh.Trimesh = trimesh.boolean.union(boxes, engine="manifold", check_volume=False)
    return united


def exact_inset(inset: float) -> float:
    """Return the binary fraction that `piece_mesh` uses for `inset`."""
    return round(inset / _FINEST) * _FINEST


def covering_boxes(voxels: Set[Voxel]) -> Iterator[Box]:
    """Yield maximal boxes, such that every solid block of up to 2 × 2 × 2 lies whole in one of them.

    Such a block is all the voxels round one face, edge or corner. So when the boxes shrink, no gap opens
    between them inside the piece.
    """
    grid, origin = occupancy(voxels)
    blocks = sorted(product((1, 2), repeat=3), key=sum, reverse=True)
    # For each size of block: the low corners of the solid blocks that no box holds yet.
    uncovered: dict[tuple[int, ...], NDArray[np.bool_]] = {
        block: np.asarray(np.lib.stride_tricks.sliding_window_view(grid, block).all(axis=(3, 4, 5)))
        for block in blocks
    }
    for block in blocks:
        for corner in np.argwhere(uncovered[block]):
            if uncovered[block][tuple(corner)]:
                low, high = _grown(grid, corner.tolist(), (corner + block).tolist())
                for size, corners in uncovered.items():
                    corners[tuple(map(slice, low, np.subtract(high, size) + 1))] = False
                yield (origin + low).tolist(), (origin + high).tolist()


def _grown(grid: NDArray[np.bool_], low: list[int], high: list[int]) -> Box:
    """Move each side of a solid box outward for as long as the box stays solid."""
    for dimension, (corner, step) in product(range(3), ((high, 1), (low, -1))):
        while grid[tuple(map(slice, low, high))].all():
            corner[dimension] += step
        corner[dimension] -= step
    return low, high


@cache
def _chamfered_cube() -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
    """Return the vertices and the faces of a chamfered cube from -1 to 1."""
    signs = np.array(list(product((-1, 1), repeat=3)))
    points = np.concatenate([signs * (1 - CHAMFER + CHAMFER * normal) for normal in np.eye(3)])
    hull = Manifold.hull_points(points).to_mesh()
    return np.array(hull.vert_properties), np.array(hull.tri_verts)
