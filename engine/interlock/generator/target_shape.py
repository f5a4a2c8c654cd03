"""The shape that a new puzzle fills, and the rough first cuts from which the search starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.voxels import Axis, Voxel, detached, minus, plus

PIECES = range(3, 9)
TOP_LEVEL = 250  # the highest level that can be asked for

# The longest side under fixed axes: a layer is one 64-bit word, and a piece at an exit is clear of the rest.
SIDE = 8
# The longest side and the most voxels under free moves.
FREE_SIDE = 20
FREE_VOXELS = 2_000


class Cut(NamedTuple):
    """A division of a target shape into pieces, which are numbered from 0."""

    owners: dict[Voxel, int]  # the piece of each filled voxel; gaps are left out
    dimensions: tuple[int, ...]  # along which each piece slides under fixed axes: 0, 1 or 2 for x, y or z

    def shapes(self) -> list[frozenset[Voxel]]:
        """Return the voxels of each piece."""
        return [
            frozenset(voxel for voxel, owner in self.owners.items() if owner == piece)
            for piece in range(len(self.dimensions))
        ]


@dataclass(frozen=True)
class TargetShape:
    """Connected voxels to be cut into pieces. No coordinate is negative."""

    voxels: frozenset[Voxel]
    blocks: tuple[frozenset[Voxel], ...] = ()  # parts that stay whole, each within one piece
    cores: tuple[frozenset[Voxel], ...] = ()  # if given, the part from which each piece grows

    @cached_property
    def neighbours(self) -> dict[Voxel, list[Voxel]]:
        """For each voxel, in sorted order, the voxels of the shape that share a face with it."""
        around = {voxel: [axis.shift(voxel, 1) for axis in Axis] for voxel in sorted(self.voxels)}
        return {voxel: [each for each in near if each in around] for voxel, near in around.items()}

    @cached_property
    def surface(self) -> frozenset[Voxel]:
        """The voxels that show from outside."""
        return frozenset(voxel for voxel, near in self.neighbours.items() if len(near) < len(Axis))

    @cached_property
    def hidden(self) -> frozenset[Voxel]:
        """The voxels that do not show from outside."""
        return self.voxels - self.surface

    @cached_property
    def outer_layer(self) -> frozenset[Voxel]:
        """The surface, and the voxels in its concave edges, which join one step of a slope to the next."""
        in_concave_edges = {
            voxel
            for voxel, near in self.neighbours.items()
            if any(plus(a, minus(b, voxel)) not in self.voxels for a, b in combinations(near, 2))
        }
        return self.surface | in_concave_edges

    def rough_cut(self, pieces: int, rng: SplitMix64) -> Cut:
        """Return connected pieces that fill the shape and use every dimension. Some may be too small.

        Each piece starts from a core, a slab or a random voxel. Then the smallest piece that can still
        grow takes a random voxel beside it, until none is left.
        """
        unused = [0, 1, 2, *(rng.below(3) for _ in range(3, pieces))]
        dimensions = tuple(rng.take(unused) for _ in range(pieces))
        cores = self.cores if self.blocks else self._slabs(dimensions, rng)
        owners: dict[Voxel, int] = {}
        sizes = [0] * pieces
        frontiers: list[list[Voxel]] = [[] for _ in sizes]
        block_of = {voxel: sorted(block) for block in self.blocks for voxel in block}

        def claim(piece: int, voxels: Sequence[Voxel]) -> None:
            owners.update(dict.fromkeys(voxels, piece))
            sizes[piece] += len(voxels)
            frontiers[piece] += [
                near for voxel in voxels for near in self.neighbours[voxel] if near not in owners
            ]

        for piece, core in enumerate(cores):
            claim(piece, sorted(core))
        for piece in range(len(cores), pieces):
            voxel = rng.take([each for each in self.neighbours if each not in owners])
            claim(piece, block_of.get(voxel, [voxel]))
        while growing := [piece for piece in range(pieces) if frontiers[piece]]:
            piece = min(growing, key=sizes.__getitem__)
            voxel = rng.take(frontiers[piece])
            if voxel not in owners:
                claim(piece, block_of.get(voxel, [voxel]))
        return Cut(owners, dimensions)

    def _slabs(self, dimensions: Sequence[int], rng: SplitMix64) -> tuple[frozenset[Voxel], ...]:
        """Cut off equal shares one after another. Slabs come apart, which a random tangle seldom does."""
        remaining = list(self.neighbours)
        slabs = []
        for done, dimension in enumerate(dimensions):
            for each in (dimension - 2, dimension - 1, dimension):
                remaining.sort(key=itemgetter(each), reverse=bool(rng.below(2)))
            share = len(remaining) // (len(dimensions) - done)
            slab = frozenset(remaining[:share])
            remaining = remaining[share:]
            slabs.append(slab - detached(slab))
        return tuple(slabs)
