"""Shows pieces on fixed axes."""

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.models.geometry.motion.fixed import FixedMotion
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter


class FixedPresenter(PiecePresenter):
    """The presenter of a fixed-axis puzzle."""

    motion: FixedMotion

    def __init__(self, rules: FixedAxes) -> None:
        motion = FixedMotion(rules)
        super().__init__(rules.shapes, motion, motion.axes)
