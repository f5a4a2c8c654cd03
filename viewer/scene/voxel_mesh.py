"""Turns voxels into a chamfered surface to draw, with array operations alone.

A chamfered solid is a Minkowski sum: shrink the voxel solid to its *core*, then grow the core by a small
octahedron. The surface of that sum has three kinds of polygon, and each is read straight off the core:

- every face of the core, moved outward;
- a strip along every convex edge, which joins the two faces that meet there;
- a triangle at every convex corner, which joins three.

At concave edges these polygons run a little way into the solid, where they are never seen. So the surface
looks exact but is not watertight. models/geometry makes the solids that are printed.

The core is held on a grid with twice as many cells along each axis. A cell at an even index is the middle of
a voxel. A cell at an odd index is the thin slab between two voxels, and is solid only if both of them are.
"""

from collections.abc import Set
from itertools import combinations, product

import numpy as np

from burrwood.engine.interlock.voxels import Voxel
from burrwood.viewer.scene.scene import (
    NO_MESH,
    NORMAL,
    POSITION,
    VERTEX_COLUMNS,
    Array,
    SceneMesh,
    Surface,
    merged,
    unit,
)

INSET = 3 / 256  # how far each face lies inside its voxel, so that the joints between pieces show
CHAMFER = 1 / 16

# Merged rectangles meet in T-junctions, where rounding could open a pinhole. A slight overlap closes it.
_OVERLAP = 1 / 4096
_MOST_COARSE_TRIANGLES = 2000  # a larger mesh loses its chamfers in drafts, where they are under a pixel wide
_AXES = np.eye(3)
_TRIANGLE = np.array([(0, 1, 2)])
_QUAD = np.array([(0, 1, 2), (2, 1, 3)])

Side = tuple[int, int]  # an axis, and 1 or -1 for the way along it


def occupancy(voxels: Set[Voxel] | Array) -> tuple[Array, Array]:
    """Returns a boolean grid of `voxels` with one empty cell all round, and the voxel at its index 0."""
    cells = voxels if isinstance(voxels, np.ndarray) else np.array(list(voxels))
    origin = cells.min(axis=0) - 1
    grid = np.zeros(cells.max(axis=0) - origin + 2, dtype=bool)
    grid[tuple((cells - origin).T)] = True
    return grid, origin


def voxel_mesh(voxels: Set[Voxel] | Array, inset: float = INSET) -> SceneMesh:
    """Returns the mesh of a set of voxels, or of an n x 3 array of them. There must be at least one."""
    grid, origin = occupancy(voxels)
    fine = voxel_surface(grid, origin, inset)
    if len(fine.faces) <= _MOST_COARSE_TRIANGLES:
        return SceneMesh(fine, fine)
    return SceneMesh(fine, voxel_surface(grid, origin, inset, chamfer=0))


def voxel_surface(grid: Array, origin: Array, inset: float = INSET, chamfer: float = CHAMFER) -> Surface:
    """Returns the surface of the voxels in a grid that `occupancy` made."""
    core = _core(grid)
    exposed = {(axis, way): core & ~np.roll(core, -way, axis) for axis in range(3) for way in (-1, 1)}
    surfaces = []
    # A cell that is exposed on one side has a face there, on two sides an edge, and on three a corner.
    for count in (1, 2, 3) if chamfer else (1,):
        for axes, ways in product(combinations(range(3), count), product((-1, 1), repeat=count)):
            sides = list(zip(axes, ways, strict=True))
            cells = np.flatnonzero(np.logical_and.reduce([exposed[side] for side in sides]))
            if not len(cells):
                continue
            low = np.column_stack(np.unravel_index(cells, core.shape))
            boxes = np.stack([low, low + 1], axis=1)
            for axis in sorted(set(range(3)) - set(axes)):
                boxes = _merge_along(boxes, axis)
            surfaces.append(_polygons(origin + _coordinates(boxes, inset + chamfer), sides, chamfer))
    return merged(surfaces)


def sawn_mesh(cells: Array, axis: int, at: float, side: int) -> SceneMesh:
    """Returns the mesh of what is left of `cells` after sawing off all beyond `at` on the `side` (1 or -1).

    The layer that the saw passes through is meshed whole, and then pressed flat against the cut.
    """
    kept = cells[(cells[:, axis] + 0.5 - at) * side < 0.5 - INSET]
    if not len(kept):
        return NO_MESH
    surface = voxel_surface(*occupancy(kept))
    vertices, faces = surface
    beyond = (vertices[:, axis] - at) * side >= 0
    vertices[beyond, axis] = at
    vertices[faces[beyond[faces].all(axis=1)], NORMAL] = side * _AXES[axis]
    return SceneMesh(surface, surface)  # a coarse one would hold up the slider of a large puzzle


def _core(grid: Array) -> Array:
    """Returns the doubled grid that the module's docstring describes."""
    for axis in range(3):
        doubled = grid.repeat(2, axis)
        grid = doubled & np.roll(doubled, -1, axis)
    return grid


def _coordinates(indices: Array, margin: float) -> Array:
    """Returns where the cells with these indices begin, if the core lies `margin` inside the voxels."""
    coordinates: Array = (indices + 1) // 2 + np.where(indices % 2, -margin, margin)
    return coordinates


def _merge_along(boxes: Array, axis: int) -> Array:
    """Joins boxes (n x 2 x 3, low and high corner) that have one cross-section and abut along `axis`."""
    sections = np.delete(boxes, axis, axis=2).reshape(-1, 4)
    order = np.lexsort([boxes[:, 0, axis], *sections.T])
    boxes = boxes[order]
    sections = sections[order]
    is_break = (sections[1:] != sections[:-1]).any(axis=1) | (boxes[1:, 0, axis] != boxes[:-1, 1, axis])
    firsts = np.concatenate([[True], is_break])
    lasts = np.concatenate([is_break, [True]])
    return np.stack([boxes[firsts, 0], boxes[lasts, 1]], axis=1)


def _polygons(boxes: Array, sides: list[Side], chamfer: float) -> Surface:
    """Returns the face, the strip or the triangle for each box of the core that is exposed on `sides`."""
    ways = dict(sides)
    # Along an exposed axis the polygon is at one end of the box. Along the others it spans both.
    ends = [[ways[axis] > 0] if axis in ways else [False, True] for axis in range(3)]
    corners = [(is_high, way * _AXES[axis]) for is_high in product(*ends) for axis, way in sides]
    is_high, outward = (np.array(column) for column in zip(*corners, strict=True))
    overlap = np.where(is_high, _OVERLAP, -_OVERLAP) * [axis not in ways for axis in range(3)]
    points = np.where(is_high, boxes[:, 1:], boxes[:, :1]) + chamfer * outward + overlap

    # A chamfer's normals lean toward the faces beside it, so that it looks rounded.
    facing = unit(outward.sum(axis=0))
    vertices = np.zeros((len(boxes), len(corners), VERTEX_COLUMNS), np.float32)
    vertices[..., POSITION] = points
    vertices[..., NORMAL] = unit(facing + outward)

    triangles = _QUAD if len(corners) == 4 else _TRIANGLE
    if np.linalg.det([points[0, 1] - points[0, 0], points[0, 2] - points[0, 0], facing]) < 0:
        triangles = triangles[:, ::-1]
    faces = triangles + len(corners) * np.arange(len(boxes))[:, None, None]
    return Surface(vertices.reshape(-1, VERTEX_COLUMNS), faces.reshape(-1, 3))
