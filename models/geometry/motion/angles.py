"""A direction of view, which the camera and the layout of the table share."""

import math
from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.poses import Array


class Angles(NamedTuple):
    """A direction of view in degrees. Turn 0 looks from -y and 90 from +x; tilt 90 looks straight down."""

    turn: float
    tilt: float

    @property
    def basis(self) -> Array:
        """The unit vectors that point right, up and forward in the picture, as rows."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        x, y = math.sin(turn), -math.cos(turn)
        level, rise = math.cos(tilt), math.sin(tilt)
        return np.array([(-y, x, 0), (-x * rise, -y * rise, level), (-x * level, -y * level, -rise)])
