"""The one table of the ways to rotate or mirror the grid, and the placement of a piece in space.

An orientation is a number, the same as in BurrTools. Numbers 0 to 23 are the rotations, and a piece in play
has one of those. Number 24 + n negates x and then makes rotation n; only the counting of assemblies mirrors.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, minus, plus, shifted

Matrix = tuple[Voxel, Voxel, Voxel]
"""The rows of a 3 x 3 matrix, which multiplies a column vector."""

UPRIGHT = 0
"""The orientation that a piece has in the assembled puzzle."""

ROTATIONS = 24
"""The number of orientations that do not mirror."""


def rotated(matrix: Matrix, voxels: Iterable[Voxel]) -> list[Voxel]:
    """Return the voxels, in the same order, rotated by `matrix` about the middle of voxel (0, 0, 0)."""
    (a, b, c), (d, e, f), (g, h, i) = matrix
    return [(a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z) for x, y, z in voxels]


def _transposed(rows: Iterable[Voxel]) -> Matrix:
    top, middle, bottom = zip(*rows, strict=True)
    return top, middle, bottom


def _product(first: Matrix, second: Matrix) -> Matrix:
    """Return the matrix that does `first` and then `second`."""
    return _transposed(rotated(second, _transposed(first)))


def _all_matrices() -> tuple[Matrix, ...]:
    """Return the matrices in order. A rotation is some quarter turns about x, then some about y or z."""
    identity: Matrix = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    negate_x: Matrix = ((-1, 0, 0), (0, 1, 0), (0, 0, 1))
    about_x = [identity]
    about_y = [identity]
    for _ in range(3):
        about_x.append(_product(about_x[-1], ((1, 0, 0), (0, 0, -1), (0, 1, 0))))
        about_y.append(_product(about_y[-1], ((0, 0, -1), (0, 1, 0), (1, 0, 0))))
    about_z: list[Matrix] = [((0, -1, 0), (1, 0, 0), (0, 0, 1)), ((0, 1, 0), (-1, 0, 0), (0, 0, 1))]
    rotations = [_product(first, second) for second in about_y + about_z for first in about_x]
    return (*rotations, *(_product(negate_x, rotation) for rotation in rotations))


MATRICES = _all_matrices()
"""The matrix of each orientation."""

AXIS_SOURCES = tuple(
    tuple((abs(row[1]) + 2 * abs(row[2]), sum(row) < 0) for row in matrix) for matrix in MATRICES
)
"""For each orientation and each axis of the turned grid: the axis it came from, and if it is reversed."""

_NUMBERS = {matrix: number for number, matrix in enumerate(MATRICES)}


@cache
def combined(first: int, second: int) -> int:
    """Return the orientation that does `first` and then `second`."""
    return _NUMBERS[_product(MATRICES[first], MATRICES[second])]


@cache
def inverse(orientation: int) -> int:
    """Return the orientation that undoes `orientation`."""
    return _NUMBERS[_transposed(MATRICES[orientation])]


@cache
def quarter_turn(axis: Axis) -> int:
    """Return the orientation of a quarter turn that is anticlockwise as seen from where `axis` points."""
    x, y, z = axis.value
    return _NUMBERS[(x * x, -z, y), (z, y * y, -x), (-y, x, z * z)]


def first_quarter_turn(start: int, goal: int) -> Axis:
    """Return the axis of the first of the fewest quarter turns that lead from one orientation to another."""
    reached = {axis: {combined(start, quarter_turn(axis))} for axis in Axis}
    while True:
        for axis, orientations in reached.items():
            if goal in orientations:
                return axis
            reached[axis] = {combined(each, quarter_turn(way)) for each in orientations for way in Axis}


class Placement(NamedTuple):
    """Where a piece is. `Placement()` is its assembled place.

    The assembled voxels are first rotated about the middle of voxel (0, 0, 0), and then displaced.
    """

    position: Voxel = HOME
    orientation: int = UPRIGHT

    def shifted(self, by: Voxel) -> "Placement":
        """Return this placement after a slide by a vector."""
        return Placement(plus(self.position, by), self.orientation)

    def then(self, second: "Placement") -> "Placement":
        """Return the placement that does this one and then `second`."""
        [turned] = rotated(MATRICES[second.orientation], [self.position])
        return Placement(plus(turned, second.position), combined(self.orientation, second.orientation))

    def inverse(self) -> "Placement":
        """Return the placement that undoes this one."""
        back = inverse(self.orientation)
        [position] = rotated(MATRICES[back], [minus(HOME, self.position)])
        return Placement(position, back)

    def voxels(self, shape: Iterable[Voxel]) -> frozenset[Voxel]:
        """Return the voxels that a piece fills here, given those that it fills when assembled."""
        return shifted(rotated(MATRICES[self.orientation], shape), self.position)

    @property
    def matrix(self) -> list[tuple[int, int, int, int]]:
        """The rows of the 3 x 4 matrix that takes any point of the assembled piece to its place here."""
        # A row of -1 takes the cell from 0 to 1 onto that from -1 to 0, which is one short of its place.
        return [
            (*row, offset + (sum(row) < 0))
            for row, offset in zip(MATRICES[self.orientation], self.position, strict=True)
        ]
