"""One interlocking piece as it is drawn: its mesh with its number stamped on, its wood, and its lines."""

from collections.abc import Sequence, Set
from functools import cached_property, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from burrwood.engine.interlock.voxels import Voxel, bounds
from burrwood.models.geometry.meshing import occupancy
from burrwood.models.geometry.species import wood_of
from burrwood.viewer.scene import surfaces, woods
from burrwood.viewer.scene.scene import NORMAL, POSITION, Array, SceneMesh, Surface, merged
from burrwood.viewer.scene.voxel_mesh import INSET, sawn_mesh, voxel_mesh

_AXES = np.eye(3)
_STAMP_SIZE = 0.8
_GRID_LINE_ENDS = np.array([[0.97, 0.03], [0.03, 0.97]])  # they stop short, as the wood does at a chamfer


class PieceModel:
    """What is needed to draw one piece, in the coordinates of the assembled puzzle.

    `assembled` is the low and the high corner of the whole puzzle. Making a model needs no OpenGL, so it may
    be done on any thread.
    """

    def __init__(self, number: int, voxels: Set[Voxel], assembled: Array) -> None:
        self.number = number
        self._grid, self._origin = occupancy(voxels)
        self.cells = np.argwhere(self._grid) + self._origin
        self.bounds = np.array([self.cells.min(axis=0), self.cells.max(axis=0) + 1])
        self.centre = self.cells.mean(axis=0) + 0.5
        # The lattice points that just one voxel touches. The piece lies within their convex hull.
        touching = sliding_window_view(self._grid, (2, 2, 2)).sum(axis=(3, 4, 5))
        self.corners = np.argwhere(touching == 1) + self._origin + 1.0

        longest = _AXES[np.argmax(self.cells.var(axis=0))]
        self.wood = woods.material(wood_of(number), number, self.centre, longest)[None]

        # Stamp the faces that show when the puzzle is whole, or every side of a piece that hides inside.
        showing = np.argwhere(self.bounds == assembled).tolist() or np.ndindex(2, 3)
        self._stamps = [self._outer_stamp(axis, end) for end, axis in showing]
        self.landmarks = np.array([stamp.vertices.mean(axis=0) for stamp in self._stamps])
        self._bare_shape = voxel_mesh(self.cells)
        self.shape = _with_stamps(self._bare_shape, self._stamps)
        self.cut = lru_cache(maxsize=4)(self._cut)

    @property
    def edges(self) -> Array:
        """The convex and concave edges, as an n x 2 x 3 array of segments one voxel long."""
        return self._lines[0]

    @property
    def grid_lines(self) -> Array:
        """The lines between voxels on flat faces, in the same form as `edges`."""
        return self._lines[1]

    def landmark(self, forward: Array) -> tuple[Array, Array]:
        """Returns the place and the normal of the stamped number that best faces an eye looking `forward`."""
        landmark = self.landmarks[(self.landmarks[:, NORMAL] @ forward).argmin()]
        return landmark[POSITION], landmark[NORMAL]

    def _cut(self, axis: int, at: float, side: int) -> SceneMesh:
        """Returns the mesh that is left after sawing off all beyond `at` on the `side` (1 or -1)."""
        kept = [stamp for stamp in self._stamps if ((stamp.vertices[:, axis] - at) * side < 0).all()]
        return _with_stamps(sawn_mesh(self._bare_shape, self.cells, axis, at, side), kept)

    def _outer_stamp(self, axis: int, end: int) -> Surface:
        """Returns a stamp on the lowest (`end` 0) or highest (1) layer along an axis.

        It lies in the most central of the widest squares of faces that the layer has, up to 3 voxels a side.
        """
        layer = self._grid.take(self.bounds[end, axis] - end - self._origin[axis], axis=axis)
        for side in (3, 2, 1):
            middles = np.argwhere(sliding_window_view(layer, (side, side)).all(axis=(2, 3))) + side / 2
            if len(middles):
                break
        centroid = np.argwhere(layer).mean(axis=0) + 0.5
        middle = middles[np.linalg.norm(middles - centroid, axis=1).argmin()]
        centre = np.insert(middle + np.delete(self._origin, axis), axis, self.bounds[end, axis])
        return _face_stamp(self.number, centre, axis, 2 * end - 1)

    @cached_property
    def _lines(self) -> tuple[Array, Array]:
        return voxel_lines(self._grid, self._origin)


@lru_cache(maxsize=2)
def carve(shapes: tuple[frozenset[Voxel], ...]) -> tuple[PieceModel, ...]:
    """Returns the models of a puzzle's pieces, numbered from 1.

    The last results are kept. So a large puzzle can be carved on another thread before it is opened, and
    is not carved again when its mode changes.
    """
    boxes = np.array([bounds(shape) for shape in shapes])
    assembled = np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])
    return tuple(PieceModel(number, shape, assembled) for number, shape in enumerate(shapes, 1))


def voxel_lines(grid: Array, origin: Array) -> tuple[Array, Array]:
    """Returns the edges and the grid lines of an `occupancy` grid, judged by the four voxels round each."""
    edges = []
    grid_lines = []
    for along in _AXES.astype(int):
        windows = sliding_window_view(grid, tuple(2 - along))
        around = windows.reshape((*windows.shape[:3], 4))
        solid = around.sum(axis=3)
        is_flat = (solid == 2) & (around[..., 0] != around[..., 3])  # two voxels, and not diagonal ones
        is_edge = (solid > 0) & (solid < 4) & ~is_flat
        first = origin + 1 - along
        ends = np.array([first, first + along], dtype=float)
        edges.append(np.argwhere(is_edge)[:, None] + ends)
        grid_lines.append(np.argwhere(is_flat)[:, None] + ends)
    return np.concatenate(edges), _GRID_LINE_ENDS @ np.concatenate(grid_lines)


def _face_stamp(number: int, centre: Array, axis: int, way: int) -> Surface:
    """Returns an upright number at `centre`, on a voxel face that looks along `axis` toward `way`."""
    outward = _AXES[axis] * way
    up = _AXES[1 if axis == 2 else 2] * _STAMP_SIZE
    return surfaces.stamp(number, centre - INSET * outward, np.cross(up, outward), up)


def _with_stamps(mesh: SceneMesh, stamps: Sequence[Surface]) -> SceneMesh:
    """Returns the mesh with `stamps` added to both of its levels of detail."""
    if not stamps:
        return mesh
    fine = merged([mesh.fine, *stamps])
    return SceneMesh(fine, fine if mesh.coarse is mesh.fine else merged([mesh.coarse, *stamps]))
