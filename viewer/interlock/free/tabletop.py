"""Where things are set down. Each piece has a place of its own, and groups go beyond those.

A plot is the low and the high corner of a rectangle, measured from the middle of the assembled puzzle.
"""

from collections.abc import Sequence

import numpy as np

from burrwood.viewer.space.camera import Angles
from burrwood.viewer.space.scene import Array

_GAP = 1.2
_STEPS = 40  # spots from the middle to the edge of the table
_FAR = 1e6


class Tabletop:
    def __init__(self, whole: Array, pieces: Array, home: Angles) -> None:
        """`whole` and each of `pieces` is a width and a depth."""
        # Lanes along x and y stay empty, as pieces slide out there.
        x, y = whole / 2 - _GAP / 2
        self._taken = [np.array([(-_FAR, -y), (_FAR, y)]), np.array([(-x, -_FAR), (x, _FAR)])]
        reach = whole.max() * 2 + 1.5 * np.sqrt(((pieces + _GAP + 6) ** 2).max(axis=1).sum())
        steps = np.linspace(-1, 1, 2 * _STEPS + 1)
        spots = np.stack(np.meshgrid(*[np.sign(steps) * np.abs(steps) ** 1.5 * reach] * 2), -1).reshape(-1, 2)
        # Beside the puzzle is best: in front a piece would hide it, and right behind it would be hidden.
        right, back = np.array([home.basis[0, :2], Angles(home.turn, 0).basis[2, :2]]) @ spots.T
        self._spots = spots[np.argsort(np.hypot(right, back * np.where(back < 0, 1.5, 1.15)), kind="stable")]
        self.own = np.array([self._claim(size, self._taken) for size in pieces])

    def for_groups(self, sizes: Sequence[Array]) -> list[Array]:
        taken = list(self._taken)
        return [self._claim(size, taken) for size in sizes]

    def _claim(self, size: Array, taken: list[Array]) -> Array:
        """The middle of the best free plot, which is added to `taken`."""
        plots, half = np.array(taken), size / 2 + _GAP
        meets = (self._spots[:, None] + half > plots[:, 0]) & (self._spots[:, None] - half < plots[:, 1])
        free = self._spots[~meets.all(axis=2).any(axis=1)]
        spot: Array = free[0] if len(free) else plots[plots[:, 1].max(axis=1) < _FAR, 1].max(axis=0) + half
        taken.append(np.array([spot - size / 2, spot + size / 2]))
        return spot
