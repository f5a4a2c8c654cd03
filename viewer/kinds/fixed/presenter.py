"""Pieces on fixed axes. A pose is their offsets."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter, sliding_seconds
from burrwood.viewer.scene.motion import smooth
from burrwood.viewer.scene.scene import Array


class FixedPresenter(PiecePresenter):
    def __init__(self, rules: FixedAxes) -> None:
        self.axes = np.array([piece.axis.value for piece in rules.pieces], dtype=float)
        super().__init__(rules.shapes, self.axes)
        self.kept_in_view = [np.zeros(len(self.axes))] if rules.assembling else []

    def pose(self, states: Sequence[Offsets]) -> Array:
        return np.array(states[-1], dtype=float)

    def between(self, start: Array, end: Array, share: float) -> Array:
        return np.asarray(start + (end - start) * smooth(share))

    def seconds(self, start: Array, end: Array) -> float:
        return sliding_seconds(np.abs(end - start).max())

    def places(self, pose: Array) -> Array:
        places: Array = self.axes * pose[:, None]
        return places

    def clear_pieces(self, pose: Array) -> list[int]:
        """Those that reach into no other piece's bounding box."""
        low, high = (self.bounds + self.places(pose)[:, None]).transpose(1, 0, 2)
        meets = ((low[:, None] < high[None]) & (low[None] < high[:, None])).all(axis=2)
        return [int(index) + 1 for index in np.flatnonzero(meets.sum(axis=1) == 1)]
