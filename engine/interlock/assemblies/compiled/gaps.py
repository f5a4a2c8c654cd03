"""How far one piece can slide toward another, which depends only on their forms and how far apart they are.

A form is held as lines of cells along each axis, with one 64-bit mask for each line. The gap along an axis
is the least, over the lines that the two pieces share, from a voxel of the mover to the next of the other.
"""

from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.assemblies.compiled.tables import PlacementTables
from burrwood.engine.jit import Array, inner, lowest_bit

# A position is the one integer x + (y << AXIS_BITS) + (z << 2 * AXIS_BITS), where any of the three may be
# negative. Positions are added and subtracted as plain integers.
AXIS_BITS = 20
_AXIS_MASK = (1 << AXIS_BITS) - 1
_BIAS = 1 << (AXIS_BITS - 1)  # Added to each field, it makes all three positive, so that they can be read.
_ALL_BIASES = _BIAS + (_BIAS << AXIS_BITS) + (_BIAS << (2 * AXIS_BITS))

# The gaps from a mover to another piece are one integer too. From the lowest bit, it holds:
#   three fields of GAP_BITS: how far the mover can go toward +x, +y and +z, or NO_GAP if for ever;
#   three flags from bit FLAGS_SHIFT: whether the other piece touches it on each of those sides;
#   three more flags: whether the other piece is somewhere ahead that way.
GAP_BITS = 16
NO_GAP = (1 << GAP_BITS) - 1
FLAGS_SHIFT = 3 * GAP_BITS

_ALL_BUT_SIGN = (1 << 63) - 1


class Solids(NamedTuple):
    """Every form of a problem, as lines of cells."""

    sizes: Array  # [form, axis]
    starts: Array  # [form, axis]: where its lines along that axis begin in `lines`
    lines: Array  # a mask for each line; the lines along x are ordered by y and then z, and so on cyclically


def solids_of(tables: PlacementTables) -> Solids:
    """Return the lines of all the forms."""
    sizes = tables.form_sizes
    line_counts = sizes.prod(1, keepdims=True) // sizes
    starts = line_counts.cumsum().reshape(-1, 3) - line_counts
    lines = np.zeros(line_counts.sum(), np.int64)
    voxels = np.concatenate(tables.form_voxels)
    form = np.repeat(np.arange(len(sizes)), [len(each) for each in tables.form_voxels])
    for axis in range(3):
        across = (axis + 1) % 3
        up = (axis + 2) % 3
        line = starts[form, axis] + voxels[:, across] * sizes[form, up] + voxels[:, up]
        np.bitwise_or.at(lines, line, 1 << voxels[:, axis])
    return Solids(sizes, starts, lines)


@inner
def gaps_between(solids: Solids, mover: int, other: int, apart: int) -> int:
    """Return the packed gaps from form `mover` to form `other`. `apart` is its position less the other's."""
    sizes, starts, lines = solids
    biased = apart + _ALL_BIASES
    gaps = 0
    for axis in range(3):
        across = (axis + 1) % 3
        up = (axis + 2) % 3
        apart_along = ((biased >> (AXIS_BITS * axis)) & _AXIS_MASK) - _BIAS
        apart_across = ((biased >> (AXIS_BITS * across)) & _AXIS_MASK) - _BIAS
        apart_up = ((biased >> (AXIS_BITS * up)) & _AXIS_MASK) - _BIAS
        gap = NO_GAP
        for u in range(max(0, -apart_across), min(sizes[mover, across], sizes[other, across] - apart_across)):
            for v in range(max(0, -apart_up), min(sizes[mover, up], sizes[other, up] - apart_up)):
                line = lines[starts[mover, axis] + u * sizes[mover, up] + v]
                other_line = lines[starts[other, axis] + (u + apart_across) * sizes[other, up] + v + apart_up]
                # Only the front voxel of each run can hit anything. The mask undoes the shift's sign bit.
                fronts = line & ~((line >> 1) & _ALL_BUT_SIGN)
                while fronts and other_line:
                    ahead = lowest_bit(fronts) + apart_along + 1  # the next cell, as a bit of `other_line`
                    fronts &= fronts - 1  # This clears the lowest bit that is set.
                    if ahead < 64 and other_line >> max(ahead, 0):
                        gap = min(gap, lowest_bit(other_line >> max(ahead, 0)) - min(ahead, 0))
        gaps |= gap << (GAP_BITS * axis)
        gaps |= (gap == 0) << (FLAGS_SHIFT + axis)
        gaps |= (gap != NO_GAP) << (FLAGS_SHIFT + 3 + axis)
    return gaps
