"""The voxel sweep, which judges every slide under both sets of rules.

Each piece is one big integer with a bit for each cell of a padded grid, so sliding is a shift and
touching is an `and`. Whether two pieces collide depends only on how far apart they are, so the answers
along each line are worked out once and kept as a mask.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, shifted

FOR_EVER = 1 << 30  # the room ahead of a piece that nothing is in the way of


class Sweep:
    """Pieces are indexed from 0 here. `apart` is the mover's position less the other's."""

    def __init__(self, shapes: Sequence[Set[Voxel]]) -> None:
        self.shapes = tuple(map(frozenset, shapes))
        self.bounds = [bounds(shape) for shape in shapes]
        # Twice the largest piece, so that no shift wraps a row round onto the next.
        width, depth = (2 * max(high[d] - low[d] for low, high in self.bounds) for d in (0, 1))
        self._strides = (1, width, width * depth)
        self._bits = [self._packed(shape, low) for shape, (low, _) in zip(shapes, self.bounds, strict=True)]
        self._lines: dict[tuple[int, ...], int] = {}

    def line(self, mover: int, other: int, dimension: int, apart: Voxel) -> tuple[int, int]:
        """Where `mover` would overlap `other` as it slides: a mask, and the bit of its present place."""
        (low, high), (other_low, other_high) = self.bounds[mover], self.bounds[other]
        shift = 0
        for across in (dimension - 1, dimension - 2):
            if high[across] + apart[across] <= other_low[across]:
                return 0, 0
            if low[across] + apart[across] >= other_high[across]:
                return 0, 0
            shift += (low[across] + apart[across] - other_low[across]) * self._strides[across]
        key = mover, other, dimension, shift
        mask = self._lines.get(key)
        if mask is None:
            bits, solid, stride = self._bits[mover], self._bits[other], self._strides[dimension]
            steps = range(1 + low[dimension] - high[dimension], other_high[dimension] - other_low[dimension])
            shifts = (shift + step * stride for step in steps)
            mask = self._lines[key] = sum(
                1 << bit for bit, by in enumerate(shifts) if (bits << by if by > 0 else bits >> -by) & solid
            )
        return mask, apart[dimension] + high[dimension] - 1 - other_low[dimension]

    def room(self, mover: int, other: int, dimension: int, apart: Voxel) -> tuple[int, int]:
        """How far `mover` can go toward + and toward - before it meets `other`."""
        mask, here = self.line(mover, other, dimension, apart)
        behind = mask & (1 << max(0, min(here, mask.bit_length()))) - 1
        ahead = mask ^ behind
        return (
            (ahead & -ahead).bit_length() - here - 2 if ahead else FOR_EVER,
            here - behind.bit_length() if behind else FOR_EVER,
        )

    def _packed(self, shape: Set[Voxel], low: Voxel) -> int:
        _, row, layer = self._strides
        cells = [x - low[0] + (y - low[1]) * row + (z - low[2]) * layer for x, y, z in shape]
        octets = bytearray(max(cells) // 8 + 1)
        for cell in cells:
            octets[cell >> 3] |= 1 << (cell & 7)
        return int.from_bytes(octets, "little")


class Contact(NamedTuple):
    """A face where two pieces meet: a voxel of a mover, and the blocker's voxel just ahead of it."""

    blocker: int
    voxel: Voxel
    ahead: Voxel


@dataclass(frozen=True)
class Blocked:
    """`movers`, going along `axis`, get as far as `positions` shows. There `blockers` stop them."""

    movers: tuple[int, ...]
    axis: Axis
    blockers: tuple[int, ...]
    positions: tuple[Voxel, ...]
    _sweep: Sweep = field(repr=False, compare=False)

    @cached_property
    def contacts(self) -> list[Contact]:
        solids = {
            piece: shifted(self._sweep.shapes[piece - 1], self.positions[piece - 1])
            for piece in self.movers + self.blockers
        }
        voxels = sorted(voxel for mover in self.movers for voxel in solids[mover])
        return [
            Contact(blocker, voxel, ahead)
            for blocker in self.blockers
            for voxel in voxels
            if (ahead := self.axis.shift(voxel, 1)) in solids[blocker]
        ]
