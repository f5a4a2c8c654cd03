"""The 48 ways to rotate or mirror the grid, which are called turns and numbered as BurrTools numbers them."""

from collections.abc import Iterable
from functools import cache

from burrwood.engine.interlock.voxels import Voxel

Turn = tuple[Voxel, Voxel, Voxel]  # the rows of its matrix

ROTATIONS = 24  # Turns 0 to 23 are the rotations. Turn 24 + n negates x and then makes turn n.


def rotated(turn: Turn, voxels: Iterable[Voxel]) -> list[Voxel]:
    """Return the voxels, in the same order, after `turn` about the origin."""
    (a, b, c), (d, e, f), (g, h, i) = turn
    return [(a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z) for x, y, z in voxels]


def _product(first: Turn, second: Turn) -> Turn:
    """Return the turn that does `first` and then `second`."""
    columns = rotated(second, zip(*first, strict=True))
    top, middle, bottom = zip(*columns, strict=True)
    return top, middle, bottom


def _all_turns() -> tuple[Turn, ...]:
    """Return the turns in order. A rotation is some quarter turns about x, then some about y or z."""
    identity: Turn = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    negate_x: Turn = ((-1, 0, 0), (0, 1, 0), (0, 0, 1))
    about_x = [identity]
    about_y = [identity]
    for _ in range(3):
        about_x.append(_product(about_x[-1], ((1, 0, 0), (0, 0, -1), (0, 1, 0))))
        about_y.append(_product(about_y[-1], ((0, 0, -1), (0, 1, 0), (1, 0, 0))))
    about_z: list[Turn] = [((0, -1, 0), (1, 0, 0), (0, 0, 1)), ((0, 1, 0), (-1, 0, 0), (0, 0, 1))]
    rotations = [_product(first, second) for second in about_y + about_z for first in about_x]
    return (*rotations, *(_product(negate_x, rotation) for rotation in rotations))


TURNS = _all_turns()

# For each turn and each axis of the turned grid: the axis that it came from, and whether it is reversed.
AXIS_SOURCES = tuple(tuple((abs(row[1]) + 2 * abs(row[2]), sum(row) < 0) for row in turn) for turn in TURNS)

_NUMBERS = {turn: number for number, turn in enumerate(TURNS)}


@cache
def combined(first: int, second: int) -> int:
    """Return the number of the turn that does turn `first` and then turn `second`."""
    return _NUMBERS[_product(TURNS[first], TURNS[second])]
