"""The 48 ways to turn or mirror the grid, numbered as BurrTools numbers them."""

from collections.abc import Iterable

from burrwood.engine.interlock.voxels import Voxel

Turn = tuple[Voxel, Voxel, Voxel]  # the rows of its matrix

ROTATIONS = 24  # the turns after these mirror as well


def rotated(turn: Turn, voxels: Iterable[Voxel]) -> list[Voxel]:
    (a, b, c), (d, e, f), (g, h, i) = turn
    return [(a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z) for x, y, z in voxels]


def _after(first: Turn, then: Turn) -> Turn:
    columns = rotated(then, zip(*first, strict=True))
    top, middle, bottom = zip(*columns, strict=True)
    return top, middle, bottom


def _all_turns() -> tuple[Turn, ...]:
    """Quarter turns about x, each then about y or, for the last eight, about z."""
    still: Turn = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    about_x, about_y = [still], [still]
    for _ in range(3):
        about_x.append(_after(about_x[-1], ((1, 0, 0), (0, 0, -1), (0, 1, 0))))
        about_y.append(_after(about_y[-1], ((0, 0, -1), (0, 1, 0), (1, 0, 0))))
    about_z: list[Turn] = [((0, -1, 0), (1, 0, 0), (0, 0, 1)), ((0, 1, 0), (-1, 0, 0), (0, 0, 1))]
    rotations = [_after(first, then) for then in about_y + about_z for first in about_x]
    return (*rotations, *(_after(((-1, 0, 0), (0, 1, 0), (0, 0, 1)), then) for then in rotations))


TURNS = _all_turns()
