"""How far along its axis the pointer has pulled a piece."""

import numpy as np

from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, unit

PUSH = 0.15  # how far the pointer must go past a stop before the block is shown
_END_ON = 0.12  # an axis foreshortened to less than this shows no direction on screen
_SLOWEST = 0.35  # a steeper axis moves as if it were this long, or a twitch would throw the piece


class Grip:
    def __init__(self, view: View, point: Array, axis: Array) -> None:
        self._start = view.project(point)
        self._depth = float((point - view.eye) @ view.basis[2])
        self._recession = float(axis @ view.basis[2])
        full = view.focal / self._depth
        along = (view.project(point + axis * 1e-4) - self._start) / 1e-4
        length = float(np.linalg.norm(along))
        if length < _END_ON * full:  # pulling down draws the piece toward the eye
            self._heading, self._rate = np.array([0, -np.sign(self._recession)]), 0.7 * full
        else:
            self._heading, self._rate = along / length, max(length, _SLOWEST * full)
        if self._rate != length:
            self._recession = 0.0

    def alignment(self, x: float, y: float) -> float:
        """How well the pointer has kept to the axis, from 0 to 1."""
        return abs(float(unit((x, y) - self._start) @ self._heading))

    def pull(self, x: float, y: float) -> float:
        """In voxels. It allows for perspective, so the point that was grabbed stays under the pointer."""
        points = float(((x, y) - self._start) @ self._heading)
        return points * self._depth / max(self._rate * self._depth - points * self._recession, 1e-6)
