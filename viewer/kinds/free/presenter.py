"""Pieces under free moves, with what has come away lying round the middle."""

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models.geometry.motion.free import GROUP, FreeMotion
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.scene import Array


class FreePresenter(PiecePresenter):
    default_angles = Angles(32, 30)

    def __init__(self, rules: FreeMoves) -> None:
        super().__init__(rules.shapes, FreeMotion(rules), np.zeros((len(rules.shapes), 3)))
        self.kept_in_view = [self.pose([rules.whole])] if rules.assembling else []

    def corners(self, pose: Array) -> Array:
        """A player who has zoomed in on a group is not pulled back for the sake of pieces that are out."""
        groups = pose[:, GROUP]
        in_play = (groups[:, None] == groups).sum(axis=1) > 1
        if self.inspection.alone or not in_play.any():
            return super().corners(pose)
        return np.asarray((self.bounds + self.shifts(pose)[:, None])[in_play].reshape(-1, 3))
