"""A fixed-axis puzzle to be made, whose model moves along the axes."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget
from burrwood.models.geometry.motion.easing import sliding_seconds, smooth
from burrwood.models.printing.kinds.interlock import PrintablePieces
from burrwood.models.printing.parts import Array


class _AxisMotion:
    """The `Motion` of a model, which has no table, so its pieces only slide. A pose is their positions."""

    def __init__(self, rules: FixedAxes) -> None:
        self._rules = rules

    def pose(self, states: Sequence[Offsets]) -> Array:
        """Return the position of each piece in the last of `states`."""
        return np.array(self._rules.positions(states[-1]), dtype=float)

    def between(self, start: Array, end: Array, share: float) -> Array:
        """Return the positions when `share` of a slide's time has passed."""
        return np.asarray(start + (end - start) * smooth(share))

    def seconds(self, start: Array, end: Array) -> float:
        """Return how long a slide takes."""
        return sliding_seconds(np.abs(end - start).max())

    def placements(self, pose: Array) -> Array:
        """Return a 3 × 4 matrix for each piece."""
        return np.array([np.column_stack([np.eye(3), position]) for position in pose])


def printable_fixed(rules: FixedAxes) -> PrintablePieces:
    """Return the pieces of the puzzle. Its level in the game is that along the axes."""

    def level(budget: Budget) -> int | None:
        return FixedAxesSolver(rules).analyse(budget).level

    return PrintablePieces(FreeMoves(rules.shapes), lambda: _AxisMotion(rules), level)
