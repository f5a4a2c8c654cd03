"""Quarter turns by dense sampling in floats, as a reference for the exact test."""

from itertools import combinations, product

import numpy as np

from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.voxels import Axis


def deepest_overlap(mover, still, side, angles=1800):
    """Return how deep each square goes into its still one as it turns anticlockwise about the origin.

    The centres are complex numbers. The depth is negative if they never touch.
    """
    angle = np.linspace(0, np.pi / 2, angles + 1)[:, None]
    turn = np.exp(1j * angle)
    apart = mover * turn - still
    reach = side / 2 * (1 + np.cos(angle) + np.sin(angle))
    # Two squares are apart if one of their four edge directions separates them.
    along = [apart.real, apart.imag, (apart / turn).real, (apart / turn).imag]
    return (reach - np.abs(along).max(axis=0)).max(axis=0)


def is_clear(turn, moving, still, play=0.0, shift=(0, 0, 0)):
    """Return whether sampling finds no overlap in a turn of some voxels."""
    dimension = turn.axis.dimension
    first = np.eye(3)[dimension - 2]
    plane = first + 1j * np.cross(turn.axis.value, first)
    pairs = np.array([(a, b) for a in moving for b in still if a[dimension] == b[dimension]])
    if not len(pairs):
        return True
    centres = pairs + 0.5 - np.divide(turn.pivot, 2)
    return deepest_overlap(centres[:, 0] @ plane, (centres[:, 1] - shift) @ plane, 1 - play).max() < 1e-9


def every_turn(rules, state, group):
    """Yield each turn of each part of `group` about each line within its box, clear or not."""
    for size in range(1, len(group)):
        for pieces in combinations(sorted(group), size):
            low, high = rules.extent(state, set(pieces))
            for axis in Axis:
                spans = [range(2 * low[each], 2 * high[each] + 1) for each in range(3)]
                spans[axis.dimension] = [0]
                yield from (Turn(pieces, axis, pivot) for pivot in product(*spans) if sum(pivot) % 2 == 0)
