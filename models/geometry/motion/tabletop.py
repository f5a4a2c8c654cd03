"""Where things are set down. Each takes the best place that those before it have left.

A plot is the low and the high corner of a rectangle, measured from the middle of the assembled puzzle.
"""

from collections.abc import Sequence

import numpy as np

from burrwood.models.geometry.motion.pieces import Array

_GAP = 1.2
_STEPS = 40  # spots from the middle to the edge of the table
_FAR = 1e6


class Tabletop:
    def __init__(self, whole: Array, pieces: Array) -> None:
        """`whole` and each of `pieces` is a width and a depth."""
        # Lanes along x and y stay empty, as pieces slide out there.
        x, y = whole / 2 - _GAP / 2
        self._lanes = [np.array([(-_FAR, -y), (_FAR, y)]), np.array([(-x, -_FAR), (x, _FAR)])]
        reach = whole.max() * 2 + 1.5 * np.sqrt(((pieces + _GAP + 6) ** 2).max(axis=1).sum())
        steps = np.linspace(-1, 1, 2 * _STEPS + 1)
        spots = np.stack(np.meshgrid(*[np.sign(steps) * np.abs(steps) ** 1.5 * reach] * 2), -1).reshape(-1, 2)
        # Beside the puzzle is best: in front a piece would hide it, and right behind it would be hidden.
        right, back = np.array([(0.848, 0.53), (-0.53, 0.848)]) @ spots.T
        self._spots = spots[np.argsort(np.hypot(right, back * np.where(back < 0, 1.5, 1.15)), kind="stable")]
        self._laid: list[tuple[Array, Array]] = []  # the last answer, which the next seldom differs much from

    def lay_out(self, sizes: Sequence[Array], in_hand: Array) -> list[Array]:
        """The middle of a plot for each size. One gives way to a plot `in_hand` that comes over it."""
        for index, size in enumerate(sizes):
            if index == len(self._laid) or not np.array_equal(size, self._laid[index][0]):
                self._laid[index:] = [(size, self._free_spot(size, self._laid[:index]))]
        laid = self._laid[: len(sizes)] + [(high - low, (low + high) / 2) for low, high in in_hand]
        for index, (size, spot) in enumerate(laid[: len(sizes)]):
            if ((spot + size / 2 > in_hand[:, 0]) & (spot - size / 2 < in_hand[:, 1])).all(axis=1).any():
                laid[index] = size, self._free_spot(size, laid)
        return [spot for _size, spot in laid[: len(sizes)]]

    def _free_spot(self, size: Array, laid: list[tuple[Array, Array]]) -> Array:
        plots = np.array([*self._lanes, *([spot - each / 2, spot + each / 2] for each, spot in laid)])
        half = size / 2 + _GAP
        for spots in np.array_split(self._spots, 20):
            meets = (spots[:, None] + half > plots[:, 0]) & (spots[:, None] - half < plots[:, 1])
            if len(free := spots[~meets.all(axis=2).any(axis=1)]):
                return np.asarray(free[0])
        return np.asarray(np.where(plots[:, 1] < _FAR, plots[:, 1], 0).max(axis=0) + half)
