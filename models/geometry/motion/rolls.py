"""Chooses the side on which each piece lies on the table, and rolls it over onto that side.

A piece rolls about the middle of its box, round one axis. How far it has rolled is a share, which is 0
for a piece that is upright as in the puzzle, and 1 for one that is as it lies on the table.
"""

from collections.abc import Sequence, Set
from itertools import product

import numpy as np

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.motion.poses import Array, enclosing

_LEAST_MARGIN = 0.2  # A piece is steady if its centre of mass is this many voxels inside its footing.
_HEIGHT_TOLERANCE = 1.1  # A piece is not rolled just to lower its centre of mass by less than this factor.
_DIRECTIONS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.radians(np.arange(0, 360, 7.5))])

# The 24 rotations of a cube, the smallest first, as an axis and an angle. An axis through faces has one
# part that is not zero, an axis through edges two, and an axis through corners three.
_CUBE_ROTATIONS = [((0, 0, 1), 0)] + [
    (axis, degrees)
    for parts, degrees in ((1, 90), (3, 120), (1, 180), (2, 180))
    for axis in product((1, 0, -1), repeat=3)
    if np.count_nonzero(axis) == parts and (degrees < 180 or axis > (0, 0, 0))
]
_AXES = np.array([np.divide(axis, np.linalg.norm(axis)) for axis, _degrees in _CUBE_ROTATIONS])
_CROSS_MATRICES = np.cross(np.eye(3), _AXES[:, None])  # Each takes the cross product with its axis.
_ANGLES = np.radians([degrees for _axis, degrees in _CUBE_ROTATIONS])


class Rolls:
    """The roll of each of `shapes`, whose boxes are `bounds`."""

    def __init__(self, shapes: Sequence[Set[Voxel]], bounds: Array) -> None:
        self._bounds = bounds
        self._middles = bounds.mean(axis=1)
        self._half_sizes = np.ptp(bounds, axis=1) / 2
        is_outside = (bounds == enclosing(bounds)).reshape(-1, 6)
        chosen = [
            _resting_rotation(np.array(list(shape)) + 0.5 - middle, numbered)
            for shape, middle, numbered in zip(shapes, self._middles, is_outside, strict=True)
        ]
        self._cross_matrices = _CROSS_MATRICES[chosen]
        self._angles = _ANGLES[chosen]
        self.is_needed: Array = self._angles > 0
        """Whether each piece lies otherwise than it stands in the puzzle."""

    def placements(self, shares: Array) -> Array:
        """Return a 3 x 4 matrix for each piece, which rolls it by its share."""
        rotations = _rotations(self._cross_matrices, self._angles * shares)
        shifts = self._middles - np.einsum("nij,nj->ni", rotations, self._middles)
        return np.concatenate([rotations, shifts[:, :, None]], axis=2)

    def bounds(self, shares: Array) -> Array:
        """Return the box round each piece when it has rolled by its share."""
        if not shares.any():
            return self._bounds
        rotations = _rotations(self._cross_matrices, self._angles * shares)
        half_sizes = np.einsum("nij,nj->ni", np.abs(rotations), self._half_sizes)
        return np.stack([self._middles - half_sizes, self._middles + half_sizes], axis=1)

    def half_sizes(self, row: int, shares: Array) -> Array:
        """Return half the size of the box round one piece, at each of `shares`."""
        return np.asarray(
            np.abs(_rotations(self._cross_matrices[row], self._angles[row] * shares)) @ self._half_sizes[row]
        )


def _rotations(cross: Array, angles: Array) -> Array:
    """Return the matrices of rotations by Rodrigues' formula. Rounding makes those of a cube exact."""
    angles = angles[..., None, None]
    return np.asarray((np.eye(3) + np.sin(angles) * cross + (1 - np.cos(angles)) * (cross @ cross)).round(12))


_MATRICES = _rotations(_CROSS_MATRICES, _ANGLES)


def _legibility() -> Array:
    """Return how well a number on each face of a box reads from the usual view, after each rotation.

    It is 1 if upright, -1 if upside down, and otherwise 0. The faces are the three low and the three high.
    """
    normals = np.concatenate([-np.eye(3), np.eye(3)])
    tops = np.eye(3)[[2, 2, 1] * 2]  # A number's top points up, or along y on a level face.
    turned_normals, turned_tops = (vectors @ _MATRICES.swapaxes(1, 2) for vectors in (normals, tops))
    is_seen = turned_normals @ (1, -1, 1) > 0
    return np.asarray(is_seen * np.where(turned_normals[..., 2], turned_tops[..., 1], turned_tops[..., 2]))


_LEGIBILITY = _legibility()


def _resting_rotation(cells: Array, numbered: Array) -> int:
    """Return the index of the rotation that lays a piece down, given the middles of its voxels.

    The piece lies steady and low, and its longer side runs along y, so that a row of pieces is tidy.
    If it has to roll for that, its `numbered` faces read as well as they can, lest a 6 look like a 9.
    """
    sides: dict[bytes, tuple[float, float]] = {}  # Four rotations share each side that can face down.
    for matrix in _MATRICES:
        if (up := (matrix[2] + 0.0).tobytes()) not in sides:
            sides[up] = _footing(cells @ matrix.T)
    margins, heights = np.array([sides[(matrix[2] + 0.0).tobytes()] for matrix in _MATRICES]).T
    is_steady = margins >= min(_LEAST_MARGIN, margins.max())
    is_low = heights <= heights[is_steady].min() * _HEIGHT_TOLERANCE
    sizes = np.abs(_MATRICES) @ np.ptp(cells, axis=0)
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
