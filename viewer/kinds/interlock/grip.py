"""Turns the pointer's travel on screen into a distance along an axis."""

import numpy as np

from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, unit

PUSH = 0.15
"""How many voxels the pointer must go past a stop before the block is shown."""

_END_ON = 0.12  # An axis that is foreshortened to less than this shows no direction on screen.
_SHORTEST = 0.35  # A steeper axis moves as if it were this long, or a twitch would throw the piece.
_MOST_LEAN = 0.22  # In voxels.


class Grip:
    """The pointer's hold on a `point` of a piece that slides along `axis`, as seen in `view`."""

    def __init__(self, view: View, point: Array, axis: Array) -> None:
        self._basis = view.basis
        self._start = view.project(point)
        self._depth = float((point - view.eye) @ view.basis[2])
        self._points_per_voxel = view.focal / self._depth
        on_screen = (view.project(point + axis * 1e-4) - self._start) / 1e-4
        length = float(np.linalg.norm(on_screen))
        recession = float(axis @ view.basis[2])
        if length < _END_ON * self._points_per_voxel:
            # Pulling down draws the piece toward the eye.
            self._heading = np.array([0, -np.sign(recession)])
            self._rate = 0.7 * self._points_per_voxel
        else:
            self._heading = on_screen / length
            self._rate = max(length, _SHORTEST * self._points_per_voxel)
        self._recession = recession if self._rate == length else 0.0

    def alignment(self, x: float, y: float) -> float:
        """Return how well the pointer has kept to the axis, from 0 to 1."""
        return abs(float(unit((x, y) - self._start) @ self._heading))

    def pull(self, x: float, y: float) -> float:
        """Return the voxels along the axis that keep the grabbed point under the pointer, in perspective."""
        points = float(((x, y) - self._start) @ self._heading)
        return points * self._depth / max(self._rate * self._depth - points * self._recession, 1e-6)

    def stray(self, x: float, y: float) -> Array:
        """Return how far the pointer has gone across the axis, as a vector of screen points."""
        travel = (x, y) - self._start
        return np.asarray(travel - self._heading * (travel @ self._heading))

    def lean(self, x: float, y: float) -> Array:
        """Return how far the puzzle gives to a pull across the axis. It resists like a stiff spring."""
        right, down = self.stray(x, y) / self._points_per_voxel
        pull = right * self._basis[0] - down * self._basis[1]
        pull[2] = max(0.0, pull[2])  # The table does not give.
        return np.asarray(unit(pull) * _MOST_LEAN * np.tanh(np.linalg.norm(pull)))
