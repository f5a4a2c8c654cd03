"""Divides a piece into few rectangular blocks, for a woodworker to saw and glue."""

import heapq
from collections.abc import Iterator, Set
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.printing.cutting.grid import Grid, Mask, lowest_cell

_MOST_BEAM_WIDTH = 60
_BEAM_VOXELS = 6000  # the width of the beam times the size of the piece, so a large piece has a narrow beam


class _Taken(NamedTuple):
    """Some boxes. Of equally many, long ones are better, as glue holds along the grain and not on its end."""

    strength: int  # the sum of the squares of their lengths
    boxes: tuple[Mask, ...]


def glue_blocks(voxels: Set[Voxel]) -> list[frozenset[Voxel]]:
    """Return boxes that together are exactly `voxels`, the largest first.

    Finding the fewest is NP-hard, so this is a beam search. The lowest cell that is left must be the low
    corner of its box, so each step tries all such boxes, and keeps the remainders that have the fewest
    corners.
    """
    grid = Grid(voxels)
    width = max(2, min(_MOST_BEAM_WIDTH, _BEAM_VOXELS // len(voxels)))
    beam = {grid.mask(voxels): _Taken(0, ())}  # by what is left
    while 0 not in beam:
        following: dict[Mask, _Taken] = {}
        for left, taken in beam.items():
            for box, length in _boxes(grid, left):
                more = _Taken(taken.strength + length**2, (*taken.boxes, box))
                following[left ^ box] = max(more, following.get(left ^ box, more))
        best = heapq.nsmallest(width, following, key=lambda left: (grid.corner_count(left), left.bit_count()))
        beam = {left: following[left] for left in best}
    return [frozenset(grid.voxels(box)) for box in sorted(beam[0].boxes, key=int.bit_count, reverse=True)]


def _boxes(grid: Grid, within: Mask) -> Iterator[tuple[Mask, int]]:
    """Yield every box inside `within` whose low corner is its lowest cell, with its longest side."""
    for x, rod in enumerate(_stretched(grid, lowest_cell(within), Axis.PLUS_X, within), 1):
        for y, slab in enumerate(_stretched(grid, rod, Axis.PLUS_Y, within), 1):
            for z, box in enumerate(_stretched(grid, slab, Axis.PLUS_Z, within), 1):
                yield box, max(x, y, z)


def _stretched(grid: Grid, end: Mask, axis: Axis, within: Mask) -> Iterator[Mask]:
    """Yield `end` drawn out along `axis` to every length at which it stays `within`."""
    box = 0
    while end and not end & ~within:
        box |= end
        yield box
        end = grid.step(end, axis)
