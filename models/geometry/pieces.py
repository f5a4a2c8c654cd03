"""Chamfered, watertight solids from voxels."""

from collections.abc import Iterator, Set
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import trimesh
from manifold3d import Manifold
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel

# Binary fractions, so that faces which should be coplanar are so exactly.
INSET = 3 / 256
CHAMFER = 1 / 16
_FINEST = 2**-16  # single precision holds this exactly in the largest piece

Box = tuple[list[int], list[int]]


def piece_mesh(voxels: Set[Voxel], inset: float = INSET) -> trimesh.Trimesh:
    """The union of overlapping chamfered boxes, which leaves no groove inside a flat face."""
    corners, faces = _chamfered_box()
    inset = round(inset / _FINEST) * _FINEST
    boxes = []
    for low, high in covering_boxes(voxels):
        vertices = np.where(corners > 0, np.subtract(high, 1 + inset), np.add(low, 1 + inset)) + corners
        boxes.append(trimesh.Trimesh(vertices, faces, process=False))
    united: trimesh.Trimesh = trimesh.boolean.union(boxes, engine="manifold", check_volume=False)
    return united


def cut_mesh(mesh: trimesh.Trimesh, dimension: int, at: float, side: int) -> trimesh.Trimesh:
    """What is left, with a solid face, after sawing off all beyond `at` on the `side` (1 or -1)."""
    bounds = mesh.bounds + np.array([[-1], [1]])
    bounds[int(side > 0), dimension] = at
    kept = trimesh.creation.box(bounds=bounds)
    left: trimesh.Trimesh = trimesh.boolean.intersection([mesh, kept], engine="manifold", check_volume=False)
    return left


def occupancy(voxels: Set[Voxel]) -> tuple[NDArray[np.bool_], NDArray[np.int_]]:
    """A grid with one empty cell all round, and the voxel at its index (0, 0, 0)."""
    cells = np.array(list(voxels))
    origin = cells.min(axis=0) - 1
    grid = np.zeros(cells.max(axis=0) - origin + 2, dtype=bool)
    grid[tuple((cells - origin).T)] = True
    return grid, origin


def covering_boxes(voxels: Set[Voxel]) -> Iterator[Box]:
    """Maximal boxes such that every solid block of up to 2 x 2 x 2 lies whole in one of them."""
    grid, origin = occupancy(voxels)
    blocks = sorted(product((1, 2), repeat=3), key=sum, reverse=True)
    uncovered: dict[tuple[int, ...], Any] = {
        block: np.lib.stride_tricks.sliding_window_view(grid, block).all(axis=(3, 4, 5)) for block in blocks
    }
    for block in blocks:
        for corner in np.argwhere(uncovered[block]):
            if uncovered[block][tuple(corner)]:
                low, high = _grown(grid, corner.tolist(), (corner + block).tolist())
                for size, places in uncovered.items():
                    places[tuple(map(slice, low, np.subtract(high, size) + 1))] = False
                yield (origin + low).tolist(), (origin + high).tolist()


def _grown(grid: NDArray[np.bool_], low: list[int], high: list[int]) -> Box:
    for dimension, (edge, step) in product(range(3), ((high, 1), (low, -1))):
        while grid[tuple(map(slice, low, high))].all():
            edge[dimension] += step
        edge[dimension] -= step
    return low, high


@cache
def _chamfered_box() -> tuple[NDArray[Any], NDArray[Any]]:
    """The vertices and faces of a chamfered cube from -1 to 1."""
    signs = np.array(list(product((-1, 1), repeat=3)))
    points = np.concatenate([signs * (1 - CHAMFER + CHAMFER * face) for face in np.eye(3)])
    hull = Manifold.hull_points(points).to_mesh()
    return np.array(hull.vert_properties), np.array(hull.tri_verts)
