"""How far one piece can slide toward another. It depends only on their forms and how far apart they are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.assemblies.placements import Form
from burrwood.engine.jit import Array, inner, lowest_bit

# A position, or the difference of two, is one integer with this many bits for each of x, y and z.
AXIS_BITS = 20
# The gaps from one piece to another are one integer too: a field for each of +x, +y and +z, and then six
# flags. Three say that the other touches it that way, and three that the other is somewhere ahead.
GAP_BITS = 16
NO_GAP = (1 << GAP_BITS) - 1
FLAGS = 3 * GAP_BITS
_HALF = 1 << AXIS_BITS - 1


class Solids(NamedTuple):
    sizes: Array  # [form, axis]
    starts: Array  # [form, axis]: where its lines along that axis begin
    lines: Array  # a bit for each voxel of a line of cells


def solids(forms: Sequence[Form]) -> Solids:
    sizes = np.array([form.voxels.max(0) + 1 for form in forms])
    areas = sizes.prod(1, keepdims=True) // sizes
    starts = areas.cumsum().reshape(-1, 3) - areas
    lines = np.zeros(areas.sum(), np.int64)
    voxels = np.concatenate([form.voxels for form in forms])
    owner = np.repeat(np.arange(len(forms)), [len(form.voxels) for form in forms])
    for axis in range(3):
        line = starts[owner, axis] + voxels[:, axis - 2] * sizes[owner, axis - 1] + voxels[:, axis - 1]
        np.bitwise_or.at(lines, line, 1 << voxels[:, axis])
    return Solids(sizes, starts, lines)


@inner
def gaps_between(shapes: Solids, mover: int, other: int, apart: int) -> int:
    sizes, starts, lines = shapes
    biased = apart + _HALF + (_HALF << AXIS_BITS) + (_HALF << 2 * AXIS_BITS)
    gaps = 0
    for axis in range(3):
        across, up = (axis + 1) % 3, (axis + 2) % 3
        along = (biased >> AXIS_BITS * axis & 2 * _HALF - 1) - _HALF
        aside = (biased >> AXIS_BITS * across & 2 * _HALF - 1) - _HALF
        above = (biased >> AXIS_BITS * up & 2 * _HALF - 1) - _HALF
        gap = NO_GAP
        for u in range(max(0, -aside), min(sizes[mover, across], sizes[other, across] - aside)):
            for v in range(max(0, -above), min(sizes[mover, up], sizes[other, up] - above)):
                line = lines[starts[mover, axis] + u * sizes[mover, up] + v]
                solid = lines[starts[other, axis] + (u + aside) * sizes[other, up] + v + above]
                fronts = line & ~(line >> 1 & (1 << 63) - 1)
                while fronts and solid:
                    ahead = lowest_bit(fronts) + along + 1
                    fronts &= fronts - 1
                    if ahead < 64 and solid >> max(ahead, 0):
                        gap = min(gap, lowest_bit(solid >> max(ahead, 0)) - min(ahead, 0))
        gaps |= gap << GAP_BITS * axis | (gap == 0) << FLAGS + axis | (gap != NO_GAP) << FLAGS + 3 + axis
    return gaps
