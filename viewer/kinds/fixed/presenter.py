"""Pieces on fixed axes. A pose is their offsets."""

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.models.geometry.motion.fixed import FixedMotion
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.scene.scene import Array


class FixedPresenter(PiecePresenter):
    def __init__(self, rules: FixedAxes) -> None:
        motion = FixedMotion(rules)
        self.axes = motion.axes
        super().__init__(rules.shapes, motion, self.axes)
        self.kept_in_view = [np.zeros(len(self.axes))] if rules.assembling else []

    def clear_pieces(self, pose: Array) -> list[int]:
        """Those that reach into no other piece's bounding box."""
        low, high = (self.bounds + self.places(pose)[:, None]).transpose(1, 0, 2)
        meets = ((low[:, None] < high[None]) & (low[None] < high[:, None])).all(axis=2)
        return [int(index) + 1 for index in np.flatnonzero(meets.sum(axis=1) == 1)]
