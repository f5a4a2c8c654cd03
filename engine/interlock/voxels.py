"""Voxels, directions and pieces.

Voxel (x, y, z) is the unit cube from that point to (x + 1, y + 1, z + 1), and z points up. The same
type of triple also serves for displacements.
"""

from collections.abc import Iterable, Set
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from burrwood.engine.rules import BadMove

Voxel = tuple[int, int, int]

HOME: Voxel = (0, 0, 0)
"""The displacement of a piece that is in its assembled place."""


class NoSuchPiece(BadMove):
    """Raised for a move that names a piece which the puzzle does not have."""

    def __str__(self) -> str:
        return f"{self.text!r} names a piece that this puzzle does not have; pieces are numbered from 1"


class Axis(Enum):
    """One of the six directions. Its value is the unit step, and `str` writes it as "+x" or "-z"."""

    PLUS_X = (1, 0, 0)
    MINUS_X = (-1, 0, 0)
    PLUS_Y = (0, 1, 0)
    MINUS_Y = (0, -1, 0)
    PLUS_Z = (0, 0, 1)
    MINUS_Z = (0, 0, -1)

    def __str__(self) -> str:
        return ("+" if self.sign > 0 else "-") + "xyz"[self.dimension]

    @cached_property
    def dimension(self) -> int:
        """The index of the coordinate that changes: 0 for x, 1 for y and 2 for z."""
        return [abs(step) for step in self.value].index(1)

    @cached_property
    def sign(self) -> int:
        """1 if the coordinate grows in this direction, and -1 if it shrinks."""
        return sum(self.value)

    @property
    def opposite(self) -> "Axis":
        """The direction that points the other way."""
        return Axis(minus(HOME, self.value))

    def shift(self, voxel: Voxel, distance: int) -> Voxel:
        """Return `voxel` moved `distance` units in this direction."""
        x, y, z = voxel
        dx, dy, dz = self.value
        return x + dx * distance, y + dy * distance, z + dz * distance


AXES = {str(axis): axis for axis in Axis}
"""The directions by their written names."""


def along(dimension: int, way: float) -> Axis:
    """Return the positive direction of `dimension` if `way` is positive, and otherwise the negative one."""
    return AXES[("+" if way > 0 else "-") + "xyz"[dimension]]


class Piece(NamedTuple):
    """A piece of a fixed-axis puzzle: its assembled voxels, and the direction of its positive offsets."""

    voxels: frozenset[Voxel]
    axis: Axis

    def at(self, offset: int) -> set[Voxel]:
        """Return the voxels that the piece fills at `offset` along its axis."""
        return {self.axis.shift(voxel, offset) for voxel in self.voxels}


def plus(a: Voxel, b: Voxel) -> Voxel:
    """Return the vector sum of `a` and `b`."""
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Voxel, b: Voxel) -> Voxel:
    """Return the vector from `b` to `a`."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def shifted(voxels: Iterable[Voxel], by: Voxel) -> frozenset[Voxel]:
    """Return `voxels`, each moved by the vector `by`."""
    return frozenset(plus(voxel, by) for voxel in voxels)


def bounds(voxels: Iterable[Voxel]) -> tuple[Voxel, Voxel]:
    """Return the low and the high corner of the smallest box that holds `voxels`, which must not be empty.

    The high corner is exclusive, so the difference of the two is the size of the box.
    """
    xs, ys, zs = zip(*voxels, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs) + 1, max(ys) + 1, max(zs) + 1)


def detached(voxels: Set[Voxel]) -> set[Voxel]:
    """Return the voxels that a flood fill through faces does not reach from `min(voxels)`.

    The result is empty exactly when `voxels` is one connected solid.
    """
    frontier = [min(voxels)]
    unreached = set(voxels) - set(frontier)
    while frontier:
        x, y, z = frontier.pop()
        around = (x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1)
        neighbours = unreached.intersection(around)
        unreached -= neighbours
        frontier += neighbours
    return unreached
