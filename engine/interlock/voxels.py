"""Pieces made of unit cubes. Voxel (x, y, z) fills the cube from there to (x+1, y+1, z+1); z is up."""

from collections.abc import Iterable, Set
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from burrwood.engine.rules import BadMove

Voxel = tuple[int, int, int]
HOME: Voxel = (0, 0, 0)


class NoSuchPiece(BadMove):
    """The move names a piece that the puzzle does not have."""


class Axis(Enum):
    """A signed direction. Its value is the unit step."""

    PLUS_X = (1, 0, 0)
    MINUS_X = (-1, 0, 0)
    PLUS_Y = (0, 1, 0)
    MINUS_Y = (0, -1, 0)
    PLUS_Z = (0, 0, 1)
    MINUS_Z = (0, 0, -1)

    def __str__(self) -> str:
        return "-+"[self.sign > 0] + "xyz"[self.dimension]

    @cached_property
    def dimension(self) -> int:
        return [abs(step) for step in self.value].index(1)

    @cached_property
    def sign(self) -> int:
        return sum(self.value)

    @property
    def opposite(self) -> "Axis":
        return Axis(minus(HOME, self.value))

    def shift(self, voxel: Voxel, distance: int) -> Voxel:
        (x, y, z), (dx, dy, dz) = voxel, self.value
        return x + dx * distance, y + dy * distance, z + dz * distance


AXES = {str(axis): axis for axis in Axis}


def along(dimension: int, way: float) -> Axis:
    """The axis of a dimension that points as the sign of `way` does."""
    return AXES[("+" if way > 0 else "-") + "xyz"[dimension]]


class Piece(NamedTuple):
    voxels: frozenset[Voxel]
    axis: Axis

    def at(self, offset: int) -> set[Voxel]:
        return {self.axis.shift(voxel, offset) for voxel in self.voxels}


def plus(a: Voxel, b: Voxel) -> Voxel:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Voxel, b: Voxel) -> Voxel:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def shifted(voxels: Iterable[Voxel], by: Voxel) -> frozenset[Voxel]:
    return frozenset(plus(voxel, by) for voxel in voxels)


def bounds(voxels: Iterable[Voxel]) -> tuple[Voxel, Voxel]:
    """The low and the high corner of the box that holds them."""
    xs, ys, zs = zip(*voxels, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs) + 1, max(ys) + 1, max(zs) + 1)


def detached(voxels: Set[Voxel]) -> set[Voxel]:
    """The voxels that are not joined face to face with the lowest one: none in a connected solid."""
    frontier = [min(voxels)]
    unreached = set(voxels) - set(frontier)
    while frontier:
        x, y, z = frontier.pop()
        around = (x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1)
        neighbours = unreached.intersection(around)
        unreached -= neighbours
        frontier += neighbours
    return unreached
