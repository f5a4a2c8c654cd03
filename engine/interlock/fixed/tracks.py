"""Collisions between pieces that each slide along one fixed axis.

Whether two such pieces overlap depends only on their two offsets. For a pair of pieces and the offset
of one, the answer is cached as a mask with a bit for each offset of the other: bit `offset + EXIT`.
"""

from collections.abc import Sequence

from burrwood.engine.interlock.sweep import Sweep
from burrwood.engine.interlock.voxels import HOME, Piece, minus

EXIT = 10
"""The largest offset in either direction. A piece at +EXIT or -EXIT is out."""

OFFSETS = range(-EXIT, EXIT + 1)
"""Every offset that a piece can have."""


class Tracks:
    """The collision masks of one fixed-axis puzzle. Pieces are indexed from 0."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.sweep = Sweep([piece.voxels for piece in pieces])
        self._axes = [piece.axis for piece in pieces]
        self._masks: dict[tuple[int, int, int], int] = {}

    def collisions(self, mover: int, other: int, offset: int) -> int:
        """Return the mask of the offsets at which `mover` would overlap `other` standing at `offset`."""
        key = mover, other, offset
        mask = self._masks.get(key)
        if mask is None:
            mask = self._masks[key] = self._find_collisions(mover, other, offset)
        return mask

    def reach(self, offsets: Sequence[int], mover: int, goal: int) -> tuple[int, list[int]]:
        """Return the last free offset of `mover` on its way to `goal`, and the pieces that stop it there.

        The list is empty if `mover` reaches `goal`.
        """
        masks = [
            0 if other == mover else self.collisions(mover, other, offset)
            for other, offset in enumerate(offsets)
        ]
        blocked = 0
        for mask in masks:
            blocked |= mask
        here = offsets[mover]
        step = 1 if goal > here else -1
        for offset in range(here + step, goal + step, step):
            bit = 1 << (offset + EXIT)
            if blocked & bit:
                return offset - step, [other for other, mask in enumerate(masks) if mask & bit]
        return goal, []

    def overlaps(self, offsets: Sequence[int]) -> list[tuple[int, int]]:
        """Return the pairs of pieces that would share a voxel at `offsets`."""
        return [
            (first, second)
            for second in range(len(offsets))
            for first in range(second)
            if self.collisions(first, second, offsets[second]) & (1 << (offsets[first] + EXIT))
        ]

    def _find_collisions(self, mover: int, other: int, other_offset: int) -> int:
        """Renumber the sweep's mask, whose bits follow the coordinate, by the offsets of `mover`."""
        axis = self._axes[mover]
        apart = minus(HOME, self._axes[other].shift(HOME, other_offset))
        sweep = self.sweep
        line, bit_at_zero = sweep.line(sweep.form(mover), sweep.form(other), axis.dimension, apart)
        mask = 0
        if line:
            for offset in OFFSETS:
                bit = bit_at_zero + axis.sign * offset
                if bit >= 0 and (line >> bit) & 1:
                    mask |= 1 << (offset + EXIT)
        return mask
