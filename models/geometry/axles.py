"""The lines that draw a turn: its axle, and an arrow that curves round it."""

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.voxels import Axis

Points = NDArray[np.float64]

_ARC = np.radians(np.linspace(0, 270, 37))


def axle(turn: Turn, start: float, end: float) -> Points:
    """Return the two points of a turn's line that are at these coordinates along it."""
    ends = np.tile(np.divide(turn.pivot, 2), (2, 1))
    ends[:, turn.axis.dimension] = start, end
    return ends


def arc_round(centre: Points, axis: Axis, radius: float) -> Points:
    """Return points on three quarters of a circle, in the order in which a turn about `axis` passes them."""
    first = np.eye(3)[axis.dimension - 2]
    second = np.cross(axis.value, first)
    return np.asarray(centre + radius * (np.outer(np.cos(_ARC), first) + np.outer(np.sin(_ARC), second)))
