"""Draws the shape that is to be built, and the colours that say where a piece may lie."""

from collections.abc import Mapping, Set
from functools import lru_cache

import numpy as np

from burrwood.engine.interlock.building.goal import Goal
from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.geometry.meshing import occupancy
from burrwood.viewer.kinds.interlock.piece_model import voxel_lines
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array, SceneMesh
from burrwood.viewer.scene.voxel_mesh import voxel_mesh

_EDGE_COLOUR = (255, 250, 240, 215)
_EDGE_SHADE = (30, 24, 18, 60)  # Without it, the edges are lost on a pale table.
_FLOOR_COLOUR = (60, 44, 30, 110)
_SQUARE = np.array(
    [[(0, 0, 0), (1, 0, 0)], [(0, 1, 0), (1, 1, 0)], [(0, 0, 0), (0, 1, 0)], [(1, 0, 0), (1, 1, 0)]]
)
_SPOT = 0.34  # The side of a spot of colour, in voxels.
_SPOT_COLOURS = ((220, 40, 40), (30, 160, 60), (40, 90, 230), (245, 205, 30), (200, 60, 200), (20, 190, 200))


class Outline:
    """The cells that the loose pieces of `goal` may fill. `lines` are its edges and the grid on its floor."""

    def __init__(self, goal: Goal) -> None:
        problem = goal.problem
        container = goal.pieces[goal.container - 1].cells if goal.container else {}
        self.cells = frozenset(problem.result.keys() - container.keys())
        self._optional = problem.optional
        edges, _grid = voxel_lines(*occupancy(self.cells))
        floor = [(x, y, z) for x, y, z in self.cells if z == goal.low[2] or (x, y, z - 1) in container]
        squares = (np.reshape(floor, (-1, 1, 1, 3)) + _SQUARE).reshape(-1, 2, 3)
        self.lines = marks.joined(
            [
                marks.lines(np.unique(squares, axis=0) + np.array([0, 0, 0.01]), _FLOOR_COLOUR, 1.2),
                marks.lines(edges, _EDGE_SHADE, 3.4),
                marks.lines(edges, _EDGE_COLOUR, 1.4),
                colour_spots({voxel: problem.result[voxel] for voxel in self.cells}),
            ]
        )
        self.unfilled = lru_cache(maxsize=4)(self._unfilled)
        """Returns, for the voxels that are filled, the meshes of what must and of what may still be."""

    def _unfilled(self, filled: Set[Voxel]) -> tuple[SceneMesh | None, SceneMesh | None]:
        left = self.cells - filled
        # An optional cell inside the shape is drawn with the rest, as a hollow would give the inside away.
        showing = {
            cell
            for cell in left & self._optional
            if any(axis.shift(cell, 1) not in self.cells for axis in Axis)
        }
        must, may = (
            voxel_mesh(np.array(sorted(cells))) if cells else None for cells in (left - showing, showing)
        )
        return must, may


def colour_spots(cells: Mapping[Voxel, int]) -> Array:
    """Return a spot on each outer face of the voxels that have a colour."""
    spots = []
    for axis in Axis:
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
