"""Chooses the side on which each piece lies on the table."""

from collections.abc import Sequence, Set

import numpy as np

from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.motion.poses import Array, enclosing

_LEAST_MARGIN = 0.2  # A piece is steady if its centre of mass is this many voxels inside its footing.
_HEIGHT_TOLERANCE = 1.1  # A piece is not rolled just to lower its centre of mass by less than this factor.
_DIRECTIONS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.radians(np.arange(0, 360, 7.5))])

# The rotations, the smallest first. The larger the angle of a rotation, the lower its trace.
_BY_ANGLE = sorted(range(ROTATIONS), key=lambda orientation: -np.trace(MATRICES[orientation]))
_TURNS = np.array([MATRICES[orientation] for orientation in _BY_ANGLE], dtype=float)


def _legibility() -> Array:
    """Return how well a number on each face of a box reads from the usual view, after each rotation.

    It is 1 if upright, -1 if upside down, and otherwise 0. The faces are the three low and the three high.
    """
    normals = np.concatenate([-np.eye(3), np.eye(3)])
    tops = np.eye(3)[[2, 2, 1] * 2]  # A number's top points up, or along y on a level face.
    turned_normals, turned_tops = (vectors @ _TURNS.swapaxes(1, 2) for vectors in (normals, tops))
    is_seen = turned_normals @ (1, -1, 1) > 0
    return np.asarray(is_seen * np.where(turned_normals[..., 2], turned_tops[..., 1], turned_tops[..., 2]))


_LEGIBILITY = _legibility()


def resting_orientations(shapes: Sequence[Set[Voxel]], bounds: Array) -> list[int]:
    """Return the orientation in which each of `shapes`, whose boxes are `bounds`, lies on the table."""
    is_outside = (bounds == enclosing(bounds)).reshape(-1, 6)
    return [
        _BY_ANGLE[_resting_turn(np.array(list(shape)) + 0.5 - box.mean(axis=0), numbered)]
        for shape, box, numbered in zip(shapes, bounds, is_outside, strict=True)
    ]


def _resting_turn(cells: Array, numbered: Array) -> int:
    """Return the index in `_TURNS` that lays a piece down, given the middles of its voxels.

    The piece lies steady and low, and its longer side runs along y, so that a row of pieces is tidy.
    If it has to roll for that, its `numbered` faces read as well as they can, lest a 6 look like a 9.
    """
    sides: dict[bytes, tuple[float, float]] = {}  # Four rotations share each side that can face down.
    for matrix in _TURNS:
        if (up := (matrix[2] + 0.0).tobytes()) not in sides:
            sides[up] = _footing(cells @ matrix.T)
    margins, heights = np.array([sides[(matrix[2] + 0.0).tobytes()] for matrix in _TURNS]).T
    is_steady = margins >= min(_LEAST_MARGIN, margins.max())
    is_low = heights <= heights[is_steady].min() * _HEIGHT_TOLERANCE
    sizes = np.abs(_TURNS) @ np.ptp(cells, axis=0)
    suits = is_steady & is_low & (sizes[:, 1] >= sizes[:, 0])
    return 0 if suits[0] else int(np.where(suits, _LEGIBILITY @ numbered, -np.inf).argmax())


def _footing(cells: Array) -> tuple[float, float]:
    """Return how far a piece's centre of mass is inside its footing, and how high it is above the table.

    The footing is the convex hull of the lowest voxels. The distance to its edge is the least that it
    reaches beyond the centre in any direction, and is negative if the piece would topple.
    """
    centre = cells.mean(axis=0)
    lowest = cells[:, 2].min()
    feet = cells[cells[:, 2] < lowest + 0.5, :2] - centre[:2]
    reaches = (feet @ _DIRECTIONS.T).max(axis=0) + np.abs(_DIRECTIONS).sum(axis=1) / 2
    return float(reaches.min()), float(centre[2] - lowest + 0.5)
