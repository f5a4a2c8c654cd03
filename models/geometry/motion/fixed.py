"""Pieces on fixed axes. A pose is their offsets."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets
from burrwood.models.geometry.motion.easing import sliding_seconds, smooth
from burrwood.models.geometry.motion.pieces import Array, PieceMotion


class FixedMotion(PieceMotion):
    def __init__(self, rules: FixedAxes) -> None:
        super().__init__(rules.shapes)
        self.axes = np.array([piece.axis.value for piece in rules.pieces], dtype=float)

    def pose(self, states: Sequence[Offsets]) -> Array:
        return np.array(states[-1], dtype=float)

    def between(self, start: Array, end: Array, share: float) -> Array:
        return np.asarray(start + (end - start) * smooth(share))

    def seconds(self, start: Array, end: Array) -> float:
        return sliding_seconds(np.abs(end - start).max())

    def places(self, pose: Array) -> Array:
        places: Array = self.axes * pose[:, None]
        return places
