"""Where pieces on fixed axes are drawn. A piece's rail is the line along which it slides."""

from collections.abc import Sequence, Set

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.models.geometry.motion.poses import POSITION, Array, have_slid, is_held


class FixedMotion(PieceMotion):
    """A piece at either end of its rail lies on the table, unless it is `raised`.

    `axes` holds each piece's direction. `raised` holds the numbers of the pieces that are to be shown on
    their rails in any case, because they are in the way there.
    """

    def __init__(self, rules: FixedAxes) -> None:
        self.axes = np.array([piece.axis.value for piece in rules.pieces], dtype=float)
        self.raised: Set[int] = frozenset()
        self._rules = rules
        super().__init__(rules.tracks.sweep, rules.assembling, np.abs(self.axes))

    def pose(self, states: Sequence[Offsets]) -> Array:
        """Return the pose at rest in the last of `states`."""
        offsets = np.array(states[-1])
        numbers = np.arange(1, len(offsets) + 1)
        is_out = np.abs(offsets) == EXIT
        pose = self._all_held(self._rules.placements(states[-1]), numbers, np.zeros(3))
        loose = [[row] for row in np.flatnonzero(is_out).tolist()]
        held = ~is_out | np.isin(numbers, list(self.raised))
        is_won = not self.assembling and self._rules.won(states[-1])
        return self._set_down(pose, loose, held, self.boxes(pose)[held, :, :2], is_won)

    def offsets(self, pose: Array) -> Array:
        """Return each piece's offset along its axis. It is fractional during a slide or a drag."""
        return np.asarray((pose[:, POSITION] * self.axes).sum(axis=1))

    def _sliding_pieces(self, start: Array, end: Array) -> Array | None:
        moved = have_slid(start, end)
        return moved | is_held(start) | is_held(end) if moved.any() else None
