"""Sets of voxels as bitboards, and the height fields among them.

A part prints without supports exactly when it is a height field (a "pyramidal shape" in the literature on
printing): it has one flat base, and every voxel stands on the base or on another voxel of the part.
"""

import re
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, minus, plus

Mask = int  # a set of voxels, with one bit for each cell of a `Grid`


class HeightField(NamedTuple):
    """Voxels that stand in unbroken columns on one layer."""

    cells: Mask
    layer: Mask  # the whole layer of the grid that holds the base
    down: Axis


class Grid:
    """The box round one piece, with a bit for each cell.

    Cell (x, y, z) of the box is bit `x + y * row + z * sheet`, so moving a set by one cell is one shift. Each
    row and each sheet ends in spare bits. A cell that is shifted over a side of the box lands on those, or
    beyond the ends of the number, and masking with the box drops it.
    """

    def __init__(self, voxels: Set[Voxel]) -> None:
        self._low, high = bounds(voxels)
        size = minus(high, self._low)
        self._row = size[0] + 1
        self._sheet = self._row * (size[1] + 1)
        self._strides = (1, self._row, self._sheet)
        runs = [sum(1 << (at * self._strides[d]) for at in range(size[d])) for d in range(3)]
        # No two products of these runs' bits coincide, so multiplying the runs fills a rectangle or a box.
        self.box = runs[0] * runs[1] * runs[2]
        self._layers = [
            [(runs[d - 1] * runs[d - 2]) << (at * self._strides[d]) for at in range(size[d])]
            for d in range(3)
        ]
        # For each way along each dimension: leaps of 1, 2, 4 and so on, with the cells where they can land.
        self._leaps = [
            [
                [
                    (stride << power, sum(layers[::sign][1 << power :]))
                    for power in range(len(layers).bit_length())
                ]
                for sign in (-1, 1)
            ]
            for stride, layers in zip(self._strides, self._layers, strict=True)
        ]

    def mask(self, voxels: Iterable[Voxel]) -> Mask:
        """Return the bitboard of some voxels of the box."""
        offsets = (minus(voxel, self._low) for voxel in voxels)
        return sum(1 << (x + y * self._row + z * self._sheet) for x, y, z in offsets)

    def voxels(self, mask: Mask) -> list[Voxel]:
        """Return the voxels of a bitboard, lowest bit first."""
        found = []
        # Reading the binary digits takes linear time, where clearing one bit after another would be
        # quadratic.
        for digit in re.finditer("1", f"{mask:b}"[::-1]):
            z, rest = divmod(digit.start(), self._sheet)
            y, x = divmod(rest, self._row)
            found.append(plus((x, y, z), self._low))
        return found

    def layers(self, axis: Axis) -> list[Mask]:
        """Return the layers of the box that lie across `axis`."""
        return self._layers[axis.dimension]

    def step(self, mask: Mask, axis: Axis) -> Mask:
        """Return the cells moved by one along `axis`, without those that leave the box."""
        stride = self._strides[axis.dimension]
        return (mask << stride if axis.sign > 0 else mask >> stride) & self.box

    def sweep(self, mask: Mask, axis: Axis) -> Mask:
        """Return every cell that `mask` covers on its way out of the box along `axis`."""
        backward, forward = self._leaps[axis.dimension]
        if axis.sign > 0:
            for leap, landings in forward:
                mask |= (mask << leap) & landings
        else:
            for leap, landings in backward:
                mask |= (mask >> leap) & landings
        return mask

    def neighbours(self, mask: Mask) -> Mask:
        """Return the cells that share a face with one of `mask`."""
        row, sheet = self._row, self._sheet
        forward = (mask << 1) | (mask << row) | (mask << sheet)
        backward = (mask >> 1) | (mask >> row) | (mask >> sheet)
        return (forward | backward) & self.box

    def component(self, mask: Mask, seed: Mask) -> Mask:
        """Return the cells of `mask` that are joined face to face with the lowest cell of `seed`."""
        row, sheet = self._row, self._sheet
        reached = 0
        grown = lowest_cell(seed)
        while grown != reached and grown != mask:
            reached = grown
            # Each line builds on the one before, which takes fewer rounds than adding `neighbours` would.
            grown |= (grown << 1 | grown >> 1) & mask
            grown |= (grown << row | grown >> row) & mask
            grown |= (grown << sheet | grown >> sheet) & mask
        return grown

    def components(self, mask: Mask) -> Iterator[Mask]:
        """Yield the connected sets that make up `mask`."""
        while mask:
            found = self.component(mask, mask)
            yield found
            mask &= ~found

    def is_connected(self, mask: Mask) -> bool:
        """Return whether the cells are all joined face to face."""
        return self.component(mask, mask) == mask

    def columns(self, base: Mask, down: Axis, within: Mask) -> Mask:
        """Return `base` and the unbroken columns of `within` that stand on it."""
        stride = self._strides[down.dimension]
        is_rising = down.sign < 0
        cells = 0
        while base:
            cells |= base
            base = (base << stride if is_rising else base >> stride) & within
        return cells

    def maximal_height_fields(self, mask: Mask) -> Iterator[HeightField]:
        """Yield the height field on each connected patch of each layer, both ways up.

        Every connected height field inside `mask` is a subset of one of these, with the same layer and
        way up.
        """
        for dimension, layers in enumerate(self._layers):
            for layer in layers:
                for base in self.components(mask & layer):
                    for down in _ALONG[dimension]:
                        yield HeightField(self.columns(base, down, mask), layer, down)

    def corner_count(self, mask: Mask) -> int:
        """Return the number of grid points that touch an odd number of cells. A box has 8, its corners.

        An exclusive or with a shifted copy leaves the ends of each run, so three of them leave the
        corners. The spare bits hold those on the far sides.
        """
        for stride in self._strides:
            mask ^= mask << stride
        return mask.bit_count()

    def ways_to_stand(self, mask: Mask) -> list[HeightField]:
        """Return each way in which the connected set `mask` is itself a height field."""
        ways = []
        for down in AXES:
            unsupported = mask & ~self.step(mask, UP[down])
            layer = next(layer for layer in self._layers[down.dimension] if layer & unsupported)
            if not unsupported & ~layer:
                ways.append(HeightField(mask, layer, down))
        return ways


# Tables, because iterating over an enum and `Axis.opposite` are slow for an inner loop.
AXES = tuple(Axis)
UP = {axis: axis.opposite for axis in AXES}
_ALONG = [[axis for axis in AXES if axis.dimension == dimension] for dimension in range(3)]


def lowest_cell(mask: Mask) -> Mask:
    """Return the lowest set bit. Negation flips every bit above it, so it is all that the two share."""
    return mask & -mask


def single_cells(mask: Mask) -> Iterator[Mask]:
    """Yield each set bit as a mask of its own, lowest first."""
    while mask:
        cell = lowest_cell(mask)
        yield cell
        mask ^= cell
