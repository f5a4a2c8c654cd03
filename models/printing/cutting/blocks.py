"""Divides a piece into few rectangular blocks, for a woodworker to saw and glue."""

import heapq
from collections.abc import Iterator, Set

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.printing.cutting.grid import Grid, Mask, lowest_cell

_MOST_BEAM_WIDTH = 60
_BEAM_VOXELS = 6000  # the width of the beam times the size of the piece, so a large piece has a narrow beam


def glue_blocks(voxels: Set[Voxel]) -> list[frozenset[Voxel]]:
    """Return boxes that together are exactly `voxels`, the largest first.

    Finding the fewest is NP-hard, so this is a beam search. The lowest cell that is left must be the low
    corner of its box, so each step tries all such boxes, and keeps the remainders that have the fewest
    corners.
    """
    grid = Grid(voxels)
    width = max(2, min(_MOST_BEAM_WIDTH, _BEAM_VOXELS // len(voxels)))
    beam: dict[Mask, list[Mask]] = {grid.mask(voxels): []}  # by what is left: the boxes that were taken
    while 0 not in beam:
        following = {left ^ box: [*taken, box] for left, taken in beam.items() for box in _boxes(grid, left)}
        best = heapq.nsmallest(width, following, key=lambda left: (grid.corner_count(left), left.bit_count()))
        beam = {left: following[left] for left in best}
    return [frozenset(grid.voxels(box)) for box in sorted(beam[0], key=int.bit_count, reverse=True)]


def _boxes(grid: Grid, within: Mask) -> Iterator[Mask]:
    """Yield every box inside `within` whose low corner is its lowest cell."""
    for rod in _stretched(grid, lowest_cell(within), Axis.PLUS_X, within):
        for slab in _stretched(grid, rod, Axis.PLUS_Y, within):
            yield from _stretched(grid, slab, Axis.PLUS_Z, within)


def _stretched(grid: Grid, end: Mask, axis: Axis, within: Mask) -> Iterator[Mask]:
    """Yield `end` drawn out along `axis` to every length at which it stays `within`."""
    box = 0
    while end and not end & ~within:
        box |= end
        yield box
        end = grid.step(end, axis)
