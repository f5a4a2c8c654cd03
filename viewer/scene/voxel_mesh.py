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

from collections.abc import Sequence, Set
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.meshing import CHAMFER, occupancy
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

# Merged rectangles meet in T-junctions, where rounding could open a pinhole. A slight overlap closes it.
_OVERLAP = 1 / 4096
_MOST_COARSE_TRIANGLES = 2000  # a larger mesh loses its chamfers in drafts, where they are under a pixel wide
_AXES = np.eye(3)
_TRIANGLE = np.array([(0, 1, 2)])
_QUAD = np.array([(0, 1, 2), (2, 1, 3)])
_KEY_DIGITS = 4096 ** np.arange(5, dtype=np.int64)  # pack five indices of the core into one sort key

Side = tuple[int, int]  # an axis, and 1 or -1 for the way along it
Exposure = tuple[Side, ...]  # the sides on which a cell of the core is open to the air

# A cell that is exposed on one side has a face there, on two sides an edge, and on three a corner.
_EXPOSURES: list[Exposure] = [
    tuple(zip(axes, ways, strict=True))
    for count in (1, 2, 3)
    for axes in combinations(range(3), count)
    for ways in product((-1, 1), repeat=count)
]
_FACES = [sides for sides in _EXPOSURES if len(sides) == 1]


class _Template(NamedTuple):
    """What all the polygons of one exposure have in common. The first three have a row for each corner."""

    is_high: Array  # whether the corner is at the high end of its box, along each axis
    offsets: Array  # from that corner of the box
    normals: Array
    triangles: Array


def voxel_mesh(voxels: Set[Voxel] | Array, inset: float = INSET) -> SceneMesh:
    """Return the mesh of a set of voxels, or of an n x 3 array of them. There must be at least one."""
    grid, origin = occupancy(voxels)
    fine = _surface(grid, origin, _EXPOSURES, inset, CHAMFER)
    if len(fine.faces) <= _MOST_COARSE_TRIANGLES:
        return SceneMesh(fine, fine)
    return SceneMesh(fine, _surface(grid, origin, _FACES, inset, chamfer=0))


def sharp_mesh(voxels: Set[Voxel]) -> SceneMesh:
    """Return a mesh with no chamfers. Nothing of it runs into the solid, so it suits a translucent shape."""
    surface = _surface(*occupancy(voxels), _FACES, INSET, chamfer=0)
    return SceneMesh(surface, surface)


def sawn_mesh(
    mesh: SceneMesh, cells: Array, axis: int, at: float, side: int, inset: float = INSET
) -> SceneMesh:
    """Return what is left of `mesh` after sawing off all beyond `at` on the `side` (1 or -1).

    The mesh is the one that `voxel_mesh` made of `cells` and `inset`. It is trimmed and not made again, so
    that the saw of a large puzzle follows its slider. Only the layer that the saw passes through is meshed,
    and pressed flat to close the cut.
    """
    fine = _trimmed(mesh.fine, axis, at, side)
    if not len(fine.faces):
        return NO_MESH
    coarse = fine if mesh.coarse is mesh.fine else _trimmed(mesh.coarse, axis, at, side)
    depths = (at - cells[:, axis] - 0.5) * side + 0.5  # how far the saw is past each cell's near face
    layer = cells[(depths > inset) & (depths <= 1 + inset)]
    if not len(layer):
        return SceneMesh(fine, coarse)
    facing_the_saw = [sides for sides in _EXPOSURES if (axis, side) in sides]
    cap = _surface(*occupancy(layer), facing_the_saw, inset, CHAMFER)
    cap.vertices[:, axis] = at
    cap.vertices[:, NORMAL] = side * _AXES[axis]
    closed = fine + cap
    return SceneMesh(closed, closed if coarse is fine else coarse + cap)


def _trimmed(surface: Surface, axis: int, at: float, side: int) -> Surface:
    """Return `surface` without what lies beyond a plane. A rectangle that crosses it is shortened."""
    vertices = surface.vertices.copy()
    is_beyond = (vertices[:, axis] - at) * side >= 0
    vertices[is_beyond, axis] = at
    return Surface(vertices, surface.faces[~is_beyond[surface.faces].all(axis=1)])


def _surface(
    grid: Array, origin: Array, exposures: Sequence[Exposure], inset: float, chamfer: float
) -> Surface:
    """Return the polygons of the given `exposures`, for the voxels in a grid that `occupancy` made."""
    core = _core(grid)
    exposed = {(axis, way): core & ~np.roll(core, -way, axis) for axis in range(3) for way in (-1, 1)}
    surfaces = []
    for sides in exposures:
        cells = np.flatnonzero(np.logical_and.reduce([exposed[side] for side in sides]))
        if not len(cells):
            continue
        low = np.column_stack(np.unravel_index(cells, core.shape))
        boxes = low[:, None] + np.array([[0], [1]])
        for axis in sorted(set(range(3)) - dict(sides).keys()):
            boxes = _merge_along(boxes, axis)
        surfaces.append(_polygons(origin + _coordinates(boxes, inset + chamfer), _template(sides, chamfer)))
    return merged(surfaces)


def _core(grid: Array) -> Array:
    """Return the doubled grid that the module's docstring describes."""
    for axis in range(3):
        doubled = grid.repeat(2, axis)
        grid = doubled & np.roll(doubled, -1, axis)
    return grid


def _coordinates(indices: Array, margin: float) -> Array:
    """Return where the cells with these indices begin, if the core lies `margin` inside the voxels."""
    coordinates: Array = (indices + 1) // 2 + np.where(indices % 2, -margin, margin)
    return coordinates


def _merge_along(boxes: Array, axis: int) -> Array:
    """Join boxes (n x 2 x 3, low and high corner) that have one cross-section and abut along `axis`."""
    across = [other for other in range(3) if other != axis]
    sections = boxes[:, :, across].reshape(-1, 4) @ _KEY_DIGITS[1:]
    order = np.argsort(sections + boxes[:, 0, axis])
    boxes = boxes[order]
    starts, ends = sections[order] + boxes[:, :, axis].T
    is_first = np.ones(len(boxes) + 1, dtype=bool)  # the last of a run comes just before the next first
    is_first[1:-1] = starts[1:] != ends[:-1]
    joined: Array = boxes[is_first[:-1]]
    joined[:, 1] = boxes[is_first[1:], 1]
    return joined


@cache
def _template(sides: Exposure, chamfer: float) -> _Template:
    """Return the face, the strip or the triangle of a box of the core that is exposed on `sides`."""
    ways = dict(sides)
    # Along an exposed axis the polygon is at one end of the box. Along the others it spans both.
    ends = [[ways[axis] > 0] if axis in ways else [False, True] for axis in range(3)]
    corners = [(is_high, way * _AXES[axis]) for is_high in product(*ends) for axis, way in sides]
    is_high, outward = (np.array(column) for column in zip(*corners, strict=True))
    overlap = np.where(is_high, _OVERLAP, -_OVERLAP) * [axis not in ways for axis in range(3)]
    facing = unit(outward.sum(axis=0))
    triangles = _QUAD if len(corners) == 4 else _TRIANGLE
    example = is_high + outward
    if np.linalg.det([example[1] - example[0], example[2] - example[0], facing]) < 0:
        triangles = triangles[:, ::-1]
    # A chamfer's normals lean toward the faces beside it, so that it looks rounded.
    return _Template(is_high, chamfer * outward + overlap, unit(facing + outward), triangles)


def _polygons(boxes: Array, template: _Template) -> Surface:
    """Return one polygon for each of `boxes`."""
    corners = len(template.offsets)
    vertices = np.zeros((len(boxes), corners, VERTEX_COLUMNS), np.float32)
    vertices[..., POSITION] = np.where(template.is_high, boxes[:, 1:], boxes[:, :1]) + template.offsets
    vertices[..., NORMAL] = template.normals
    faces = template.triangles + corners * np.arange(len(boxes))[:, None, None]
    return Surface(vertices.reshape(-1, VERTEX_COLUMNS), faces.reshape(-1, 3))
