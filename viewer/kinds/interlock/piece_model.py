"""One piece as it is drawn: its solid with its number stamped on, its wood, its edges and its grid."""

from collections.abc import Set
from functools import cached_property, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.pieces import INSET, cut_mesh, occupancy, piece_mesh
from burrwood.viewer.scene import surfaces, woods
from burrwood.viewer.scene.scene import Array, SceneMesh, Surface

_EYE = np.eye(3)
_STAMP_SIZE = 0.8


class PieceModel:
    def __init__(self, number: int, voxels: Set[Voxel], assembled: Array) -> None:
        """`assembled` is the low and high corner of the whole puzzle."""
        self._cells = np.array(sorted(voxels))
        self._grid, self._origin = occupancy(voxels)
        self._mesh = piece_mesh(voxels)
        self.bounds = np.array([self._cells.min(axis=0), self._cells.max(axis=0) + 1])
        self.centre = self._cells.mean(axis=0) + 0.5
        self.corners = np.unique(self._mesh.vertices.round(), axis=0)
        along = _EYE[np.argmax(self._cells.var(axis=0))]
        self.wood = woods.cut(woods.wood_of(number), number, self.centre, along)[None]
        # Stamp the faces that show when the puzzle is whole, or every side of a piece that hides inside.
        showing = np.argwhere(self.bounds == assembled).tolist() or np.ndindex(2, 3)
        self._stamps = [self._stamp(number, dimension, end) for end, dimension in showing]
        self.landmarks = np.array([stamp.vertices.mean(axis=0) for stamp in self._stamps])
        self.shape = self._shape(surfaces.planed(self._mesh), self._stamps)
        self.cut = lru_cache(maxsize=4)(self._cut)

    @property
    def edges(self) -> Array:
        return self._lines[0]

    @property
    def grid_lines(self) -> Array:
        """The lines between voxels on flat faces."""
        return self._lines[1]

    def landmark(self, forward: Array) -> tuple[Array, Array]:
        """The place and the normal of the stamped number that best faces an eye looking `forward`."""
        landmark = self.landmarks[(self.landmarks[:, 3:6] @ forward).argmin()]
        return landmark[:3], landmark[3:6]

    def _cut(self, dimension: int, at: float, side: int) -> SceneMesh:
        kept = [stamp for stamp in self._stamps if ((stamp.vertices[:, dimension] - at) * side < 0).all()]
        return self._shape(surfaces.planed(cut_mesh(self._mesh, dimension, at, side)), kept)

    @staticmethod
    def _shape(solid: Surface, stamps: list[Surface]) -> SceneMesh:
        whole = sum(stamps, solid)
        return SceneMesh(whole, whole)

    def _stamp(self, number: int, dimension: int, end: int) -> Surface:
        """On the outermost layer, amid the most central of its widest squares of faces."""
        layer = self._cells[self._cells[:, dimension] == self.bounds[end, dimension] - end]
        flat = [axis for axis in range(3) if axis != dimension]
        faces = self._grid.take(layer[0, dimension] - self._origin[dimension], axis=dimension)
        squares = (
            np.argwhere(sliding_window_view(faces, (side, side)).all(axis=(2, 3))) + side / 2
            for side in (3, 2, 1)
        )
        places = next(found for found in squares if len(found)) + self._origin[flat]
        centre = np.full(3, self.bounds[end, dimension] + INSET * (1 - 2 * end))
        centre[flat] = places[np.linalg.norm(places - layer[:, flat].mean(axis=0) - 0.5, axis=1).argmin()]
        up = _EYE[1 if dimension == 2 else 2] * _STAMP_SIZE
        return surfaces.stamp(number, centre, np.cross(up, _EYE[dimension] * (2 * end - 1)), up)

    @cached_property
    def _lines(self) -> tuple[Array, Array]:
        edges: list[Array] = []
        flats: list[Array] = []
        for dimension, along in enumerate(_EYE.astype(int)):
            around = sliding_window_view(self._grid, tuple(2 - along)).reshape(
                (*(np.array(self._grid.shape) - 1 + along), 4)
            )
            solid = around.sum(axis=3)
            flat = (solid == 2) & (around[..., 0] != around[..., 3])
            for found, mask in ((edges, (solid % 4 > 0) & ~flat), (flats, flat)):
                starts = np.argwhere(mask) + self._origin + 1 - along
                found.append(np.stack([starts, starts + _EYE[dimension]], axis=1))
        # Grid lines stop a little short, as the wood does at a chamfer.
        return np.concatenate(edges), np.array([[0.97, 0.03], [0.03, 0.97]]) @ np.concatenate(flats)
