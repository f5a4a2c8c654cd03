"""Draws the shape that is to be built, and the colours that say where a piece may lie."""

from collections.abc import Iterable, Mapping, Set
from functools import lru_cache

import numpy as np

from burrwood.engine.interlock.building.goal import Goal
from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.geometry.meshing import occupancy
from burrwood.models.geometry.motion.angles import Angles
from burrwood.viewer.kinds.interlock.piece_model import voxel_lines
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array, SceneMesh
from burrwood.viewer.scene.voxel_mesh import sharp_mesh

_EDGE_COLOUR = (255, 250, 240, 255)
_EDGE_SHADE = (30, 24, 18, 200)  # Without it, the edges are lost on a pale table.
_FAR_EDGE_COLOUR = (255, 250, 240, 70)
_FLOOR_COLOUR = (60, 44, 30, 110)
_SQUARE = np.array(
    [[(0, 0, 0), (1, 0, 0)], [(0, 1, 0), (1, 1, 0)], [(0, 0, 0), (0, 1, 0)], [(1, 0, 0), (1, 1, 0)]]
)
_SPOT = 0.34  # The side of a spot of colour, in voxels.
_SPOT_COLOURS = ((220, 40, 40), (30, 160, 60), (40, 90, 230), (245, 205, 30), (200, 60, 200), (20, 190, 200))


class Outline:
    """The cells that the loose pieces of `goal` may fill."""

    def __init__(self, goal: Goal) -> None:
        problem = goal.problem
        container = goal.pieces[goal.container - 1].cells if goal.container else {}
        self.cells = frozenset(problem.result.keys() - container.keys())
        self._optional = problem.optional
        self._solid, self._origin = occupancy(self.cells)
        self._edges, _grid = voxel_lines(self._solid, self._origin)
        floor = [(x, y, z) for x, y, z in self.cells if z == goal.low[2] or (x, y, z - 1) in container]
        squares = (np.reshape(floor, (-1, 1, 1, 3)) + _SQUARE).reshape(-1, 2, 3)
        self._floor = marks.lines(np.unique(squares, axis=0) + np.array([0, 0, 0.01]), _FLOOR_COLOUR, 1.2)
        self._colours = {voxel: problem.result[voxel] for voxel in self.cells}
        self.lines = lru_cache(maxsize=1)(self._lines)
        """Returns the edges and the grid on the floor, as they are drawn for a view from some angles."""
        self.unfilled = lru_cache(maxsize=4)(self._unfilled)
        """Returns, for the voxels that are filled, the meshes of what must and of what may still be."""

    def holds(self, voxels: Set[Voxel]) -> bool:
        """Return whether `voxels` are all inside."""
        return self.cells >= voxels

    def _lines(self, angles: Angles) -> Array:
        """Only a plain block shows its far edges. Any other shape would look like a tangle of wire."""
        steps = np.arange(0.3, np.linalg.norm(self._solid.shape), 0.35)
        rays = self._edges.mean(axis=1)[:, None] - np.outer(steps, angles.basis[2]) - self._origin
        # The grid has a margin of empty cells, in which a ray stays once it has left.
        cells = np.floor(rays).astype(int).clip(0, np.subtract(self._solid.shape, 1))
        is_behind = self._solid[*np.moveaxis(cells, -1, 0)].any(axis=1)
        near, far = self._edges[~is_behind], self._edges[is_behind & self._solid[1:-1, 1:-1, 1:-1].all()]
        drawn = [(far, _FAR_EDGE_COLOUR, 1.0), (near, _EDGE_SHADE, 4.0), (near, _EDGE_COLOUR, 1.6)]
        spots = colour_spots(self._colours, [side for side in Axis if angles.basis[2] @ side.value < 0])
        return marks.joined([self._floor, spots, *(marks.lines(*each) for each in drawn)])

    def _unfilled(self, filled: Set[Voxel]) -> tuple[SceneMesh | None, SceneMesh | None]:
        left = self.cells - filled
        # An optional cell inside the shape is drawn with the rest, as a hollow would give the inside away.
        showing = {
            cell
            for cell in left & self._optional
            if any(axis.shift(cell, 1) not in self.cells for axis in Axis)
        }
        must, may = (sharp_mesh(cells) if cells else None for cells in (left - showing, showing))
        return must, may


def colour_spots(cells: Mapping[Voxel, int], sides: Iterable[Axis] = Axis) -> Array:
    """Return a spot on each outer face of the voxels that have a colour, if it faces one of `sides`."""
    spots = []
    for axis in sides:
        first, second = np.delete(np.eye(3), axis.dimension, axis=0) * _SPOT
        offset = 0.5 + np.multiply(axis.value, 0.51) - (first + second) / 2
        for colour in set(cells.values()) - {0}:
            faces = [
                cell for cell, own in cells.items() if own == colour and axis.shift(cell, 1) not in cells
            ]
            ink = (*_SPOT_COLOURS[(colour - 1) % len(_SPOT_COLOURS)], 235)
            spots.append(marks.patches(np.reshape(faces, (-1, 3)) + offset, first, second, ink, hidden=0))
    return marks.joined(spots)


def placed_marks(drawn: Array, matrix: Array) -> Array:
    """Return marks after they have been turned and shifted by a 3 x 4 matrix."""
    placed = drawn.copy()
    for field in ("start", "end", "side"):
        placed[field] = drawn[field] @ matrix[:, :3].T + matrix[:, 3] * (field != "side")
    return placed
