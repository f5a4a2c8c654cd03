"""The shapes that a new puzzle can fill. Share codes depend on their order and their voxels."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.i18n import N_


class Shape(NamedTuple):
    """A built-in shape. Its title is translated when it is shown."""

    title: str
    voxels: frozenset[Voxel]


def _carved(size: Voxel, keeps: Callable[[int, int, int], bool] = lambda *_: True) -> frozenset[Voxel]:
    """Return the voxels of a box that `keeps` accepts.

    It is given a voxel's distances from the middle along x and y, in half units, and its layer.
    """
    width, depth, _height = size
    box = product(*map(range, size))
    return frozenset((x, y, z) for x, y, z in box if keeps(abs(2 * x + 1 - width), abs(2 * y + 1 - depth), z))


def _on_each_axis(voxels: list[Voxel]) -> list[frozenset[Voxel]]:
    """Return some voxels of a bar along x, and their images in the bars along y and z."""
    return [frozenset((each[turn], each[turn - 2], each[turn - 1]) for each in voxels) for turn in range(3)]


def _of_each_bar(keeps: Callable[[int, bool], bool]) -> tuple[frozenset[Voxel], ...]:
    """Return the part of each of the burr's six bars that `keeps` accepts.

    It is given a voxel's place along its bar, and whether the voxel faces away from the parallel bar.
    """
    parts = []
    for rows in ((2, 3), (4, 5)):
        bar = product(range(8), rows, (3, 4))
        parts += _on_each_axis([(x, y, z) for x, y, z in bar if keeps(x, y in (2, 5))])
    return tuple(parts)


_BARS = _of_each_bar(lambda _along, _outer: True)

SHAPES = {
    "cube4": Shape(N_("Small cube"), _carved((4, 4, 4))),
    "cube5": Shape(N_("Cube"), _carved((5, 5, 5))),
    "cube6": Shape(N_("Large cube"), _carved((6, 6, 6))),
    "burr": Shape(N_("Six-bar burr"), frozenset[Voxel]().union(*_BARS)),
    "ball": Shape(N_("Ball"), _carved((7, 7, 7), lambda x, y, z: x * x + y * y + (2 * z - 6) ** 2 <= 44)),
    "barrel": Shape(N_("Barrel"), _carved((6, 6, 7), lambda x, y, z: x + y <= (8 if 1 < z < 5 else 6))),
    "gem": Shape(N_("Gem"), _carved((7, 7, 7), lambda x, y, z: x + y + abs(2 * z - 6) <= 8)),
    "pyramid": Shape(N_("Step pyramid"), _carved((7, 7, 6), lambda x, y, z: max(x, y) <= 6 - z // 2 * 2)),
    "tower": Shape(
        N_("Tower"), _carved((5, 5, 7), lambda x, y, z: z < 6 or (x + y) % 4 == 0 < max(x, y) - 2)
    ),
    "cottage": Shape(N_("Cottage"), _carved((7, 5, 7), lambda x, _y, z: x <= (4 if z < 3 else 12 - 2 * z))),
    "cross": Shape(N_("Cross"), _carved((7, 7, 7), lambda x, y, z: sorted((x, y, abs(2 * z - 6)))[1] <= 2)),
}


def target_shape_of(name: str, pieces: int) -> TargetShape:
    """Return a built-in shape as the designer takes it.

    In the burr, six pieces are its six bars. With any other number, each end of a bar stays in one piece.
    """
    voxels = SHAPES[name].voxels
    if name != "burr":
        return TargetShape(voxels)
    if pieces != len(_BARS):
        near_ends = _of_each_bar(lambda along, _outer: along < 2)
        far_ends = _of_each_bar(lambda along, _outer: along > 5)
        return TargetShape(voxels, blocks=near_ends + far_ends)
    visible = _of_each_bar(lambda along, outer: along not in ((3, 4) if outer else (2, 3, 4, 5)))
    joined = _of_each_bar(lambda along, outer: outer or along not in (2, 3, 4, 5))
    return TargetShape(voxels, blocks=visible, cores=joined)
