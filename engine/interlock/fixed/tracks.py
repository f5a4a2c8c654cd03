"""The sweep along fixed axes, where a collision depends on two offsets alone.

Each answer is kept as a mask with a bit for each offset: bit 0 is -EXIT.
"""

from collections.abc import Sequence

from burrwood.engine.interlock.sweep import Sweep
from burrwood.engine.interlock.voxels import HOME, Piece, minus

EXIT = 10
OFFSETS = range(-EXIT, EXIT + 1)


class Tracks:
    """Pieces are indexed from 0 here."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.sweep = Sweep([piece.voxels for piece in pieces])
        self._axes = [piece.axis for piece in pieces]
        self._masks: dict[tuple[int, int, int], int] = {}

    def collisions(self, mover: int, other: int, offset: int) -> int:
        """The mask of the offsets at which `mover` would overlap `other` standing at `offset`."""
        key = mover, other, offset
        mask = self._masks.get(key)
        if mask is None:
            axis, apart = self._axes[mover], minus(HOME, self._axes[other].shift(HOME, offset))
            line, here = self.sweep.line(mover, other, axis.dimension, apart)
            places = enumerate(here + axis.sign * at for at in OFFSETS) if line else ()
            mask = sum(1 << bit for bit, place in places if place >= 0 and line >> place & 1)
            self._masks[key] = mask
        return mask

    def reach(self, offsets: Sequence[int], mover: int, goal: int) -> tuple[int, list[int]]:
        """The last free offset on the way to `goal`, and the pieces that stop `mover` short of it."""
        here = offsets[mover]
        masks = [0 if i == mover else self.collisions(mover, i, at) for i, at in enumerate(offsets)]
        taken = 0
        for mask in masks:
            taken |= mask
        step = 1 if goal > here else -1
        for at in range(here + step, goal + step, step):
            if taken >> at + EXIT & 1:
                return at - step, [i for i, mask in enumerate(masks) if mask >> at + EXIT & 1]
        return goal, []

    def overlaps(self, offsets: Sequence[int]) -> list[tuple[int, int]]:
        """The pairs of pieces that would share a voxel."""
        pairs = ((i, j) for j in range(len(offsets)) for i in range(j))
        return [(i, j) for i, j in pairs if self.collisions(i, j, offsets[j]) >> offsets[i] + EXIT & 1]
