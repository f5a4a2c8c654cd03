"""Shows pieces under free moves."""

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.scene.camera import Angles


class FreePresenter(PiecePresenter):
    """The presenter of a free-move puzzle."""

    default_angles = Angles(32, 30)
    motion: FreeMotion

    def __init__(self, rules: FreeMoves) -> None:
        super().__init__(rules.shapes, FreeMotion(rules), np.zeros((len(rules.shapes), 3)))
