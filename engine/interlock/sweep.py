"""The voxel sweep: how far a piece can go along its axis before it meets another.

Each piece is one big integer with a bit for each cell of a padded grid, so sliding is a shift and
touching is an `and`. Whether two pieces collide depends on their two offsets alone, so each answer
is kept as a mask with a bit for each offset: bit 0 is -EXIT.
"""

from collections.abc import Sequence

from burrwood.engine.interlock.voxels import Piece

EXIT = 10
OFFSETS = range(-EXIT, EXIT + 1)


class Sweep:
    """Pieces are indexed from 0 here."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        columns = list(zip(*(voxel for piece in pieces for voxel in piece.voxels), strict=True))
        low = [min(column) - EXIT for column in columns]
        width, depth, _ = (max(column) + EXIT + 1 - edge for column, edge in zip(columns, low, strict=True))
        strides = (1, width, width * depth)
        self._bits = [
            sum(
                1 << x - low[0] + (y - low[1]) * width + (z - low[2]) * strides[2] for x, y, z in piece.voxels
            )
            for piece in pieces
        ]
        self._steps = [piece.axis.sign * strides[piece.axis.dimension] for piece in pieces]
        self._masks: dict[tuple[int, int, int], int] = {}

    def collisions(self, mover: int, other: int, offset: int) -> int:
        """The mask of the offsets at which `mover` would overlap `other` standing at `offset`."""
        key = mover, other, offset
        mask = self._masks.get(key)
        if mask is None:
            solid = self._placed(other, offset)
            mask = sum(1 << at + EXIT for at in OFFSETS if self._placed(mover, at) & solid)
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
        placed = [self._placed(i, at) for i, at in enumerate(offsets)]
        return [(i, j) for j, solid in enumerate(placed) for i in range(j) if placed[i] & solid]

    def _placed(self, piece: int, offset: int) -> int:
        shift = self._steps[piece] * offset
        return self._bits[piece] << shift if shift >= 0 else self._bits[piece] >> -shift
