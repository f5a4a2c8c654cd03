"""Pieces made of unit cubes. Voxel (x, y, z) fills the cube from there to (x+1, y+1, z+1); z is up."""

from collections.abc import Set
from enum import Enum
from typing import NamedTuple

Voxel = tuple[int, int, int]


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

    @property
    def dimension(self) -> int:
        return [abs(step) for step in self.value].index(1)

    @property
    def sign(self) -> int:
        return sum(self.value)

    def shift(self, voxel: Voxel, distance: int) -> Voxel:
        (x, y, z), (dx, dy, dz) = voxel, self.value
        return x + dx * distance, y + dy * distance, z + dz * distance


class Piece(NamedTuple):
    voxels: frozenset[Voxel]
    axis: Axis

    def at(self, offset: int) -> set[Voxel]:
        return {self.axis.shift(voxel, offset) for voxel in self.voxels}


def detached(voxels: Set[Voxel]) -> set[Voxel]:
    """The voxels that are not joined face to face with the lowest one: none in a connected solid."""
    frontier = [min(voxels)]
    unreached = set(voxels) - set(frontier)
    while frontier:
        voxel = frontier.pop()
        neighbours = {axis.shift(voxel, 1) for axis in Axis} & unreached
        unreached -= neighbours
        frontier += neighbours
    return unreached
