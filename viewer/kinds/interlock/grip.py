"""Turns the pointer's travel on screen into a distance along an axis."""

import math

import numpy as np

from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, unit

PUSH = 0.15
"""How many voxels the pointer must go past a stop before the block is shown."""

_END_ON = 0.12  # An axis that is foreshortened to less than this shows no direction on screen.
_SHORTEST = 0.35  # A steeper axis moves as if it were this long, or a twitch would throw the piece.


class Grip:
    """The pointer's hold on a `point` of a piece that slides along `axis`, as seen in `view`.

    `start` is where the point shows, and `is_end_on` says whether the axis points almost at the eye.
    """

    def __init__(self, view: View, point: Array, axis: Array) -> None:
        self.start, ahead = view.project(np.array([point, point + axis * 1e-4]))
        self._depth = float((point - view.eye) @ view.basis[2])
        points_per_voxel = view.points_per_unit(point)
        on_screen = (ahead - self.start) / 1e-4
        length = math.hypot(*on_screen)
        recession = float(axis @ view.basis[2])
        self.is_end_on = length < _END_ON * points_per_voxel
        if self.is_end_on:
            # Pulling down draws the piece toward the eye.
            self._heading = np.array([0, -np.sign(recession)])
            self._rate = 0.7 * points_per_voxel
        else:
            self._heading = on_screen / length
            self._rate = max(length, _SHORTEST * points_per_voxel)
        self._recession = recession if self._rate == length else 0.0

    def degrees_off(self, travel: Array) -> float:
        """Return the angle between the axis and a vector on the screen, from 0 to 180."""
        return math.degrees(math.acos(min(1.0, max(-1.0, float(unit(travel) @ self._heading)))))

    def pull(self, pointer: Array) -> float:
        """Return the voxels along the axis that keep the grabbed point under the pointer, in perspective."""
        points = float((pointer - self.start) @ self._heading)
        return points * self._depth / max(self._rate * self._depth - points * self._recession, 1e-6)
