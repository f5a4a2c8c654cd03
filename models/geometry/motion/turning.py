"""The poses on the way through a quarter turn. They follow the very motion that the engine checked."""

import math

import numpy as np

from burrwood.engine.interlock.free.turns import Point, Turn
from burrwood.models.geometry.motion.poses import ANCHOR, LIFT, PLACE, POSITION, ROTATION, Array
from burrwood.models.geometry.motion.solids import rotation_matrices

TURN_SECONDS = 0.5
_SHIFTING = 0.15  # The share of a turn with play that each of its two shifts takes.


def turned(pose: Array, middles: Array, turn: Turn, shift: Point, share: float) -> Array:
    """Return `pose` after a `share` of `turn`. `middles` are those of the assembled pieces' boxes.

    If there is a `shift`, the pieces make it, then turn, and then take it back.
    """
    shifted = 0.0
    if any(shift):
        shifted = min(1.0, min(share, 1 - share) / _SHIFTING)
        share = min(1.0, max(0.0, (share - _SHIFTING) / (1 - 2 * _SHIFTING)))
    half_angle = share * math.pi / 4
    cosine, sine = math.cos(half_angle), math.sin(half_angle) * np.array(turn.axis.value)
    rows = np.array(turn.pieces) - 1
    from_pivot = middles[rows] + pose[rows, POSITION] - np.divide(turn.pivot, 2)
    rotation = rotation_matrices(np.array([cosine, *sine]))
    displacements = from_pivot @ rotation.T - from_pivot + np.multiply(shift, shifted)

    moved = pose.copy()
    moved[rows, POSITION] += displacements
    moved[rows, PLACE] += displacements
    real, imaginary = pose[rows, ROTATION][:, :1], pose[rows, ROTATION][:, 1:]
    moved[rows, ROTATION] = np.hstack(
        [
            cosine * real - imaginary @ sine[:, None],
            cosine * imaginary + real * sine + np.cross(sine, imaginary),
        ]
    )
    return moved


def as_drawn(points: Array, pose: Array) -> Array:
    """Return where points of the engine's space are drawn, among the held pieces of `pose`."""
    return np.asarray(points - pose[0, ANCHOR] + (0, 0, pose[0, LIFT]))
