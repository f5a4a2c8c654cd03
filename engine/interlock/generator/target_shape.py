"""The shape that a new puzzle fills, and rough first cuts of it into pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple, TypeVar

from burrwood.engine.interlock.voxels import Axis, Voxel, detached, minus, plus

SIDE = 8  # so a layer is one 64-bit word, and a piece at an exit is clear of the others' tracks
PIECES = range(3, 9)
DRIFT = 4  # the farthest that a piece may go while none is free to leave
TOP_LEVEL = 250

_Item = TypeVar("_Item")


class SplitMix64:
    """Random numbers that are the same on every machine and in every version of Python (SplitMix64)."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        return (mixed ^ mixed >> 31) % limit

    def take(self, items: list[_Item]) -> _Item:
        return items.pop(self.below(len(items)))


class Cut(NamedTuple):
    """The piece that owns each filled voxel, and the dimension along which each piece slides."""

    owners: dict[Voxel, int]
    dimensions: tuple[int, ...]


@dataclass(frozen=True)
class TargetShape:
    """Connected voxels from 0 to SIDE - 1 along each axis."""

    voxels: frozenset[Voxel]
    blocks: tuple[frozenset[Voxel], ...] = ()  # parts that stay whole, each in one piece
    cores: tuple[frozenset[Voxel], ...] = ()  # if given, what each piece grows from

    @cached_property
    def neighbours(self) -> dict[Voxel, list[Voxel]]:
        around = {voxel: [axis.shift(voxel, 1) for axis in Axis] for voxel in sorted(self.voxels)}
        return {voxel: [each for each in near if each in around] for voxel, near in around.items()}

    @cached_property
    def skin(self) -> frozenset[Voxel]:
        """The voxels that show from outside."""
        return frozenset(voxel for voxel, near in self.neighbours.items() if len(near) < len(Axis))

    @cached_property
    def rind(self) -> frozenset[Voxel]:
        """The skin, and the voxels in its hollow edges, which join one step of a slope to the next."""
        return self.skin | {
            voxel
            for voxel, near in self.neighbours.items()
            if any(plus(a, minus(b, voxel)) not in self.voxels for a, b in combinations(near, 2))
        }

    @property
    def most_gaps(self) -> int:
        return len(self.voxels) // 5

    def least_size(self, pieces: int) -> int:
        """A third of an equal share, rounded up."""
        return -(-len(self.voxels) // (3 * pieces))

    def rough_cut(self, pieces: int, rng: SplitMix64) -> Cut:
        """Connected pieces that fill the mould and use every dimension. Some may be too small."""
        spare = [0, 1, 2, *(rng.below(3) for _ in range(3, pieces))]
        dimensions = tuple(rng.take(spare) for _ in range(pieces))
        cores = self.cores if self.blocks else self._slabs(dimensions, rng)
        owners: dict[Voxel, int] = {}
        sizes = [0] * pieces
        edges: list[list[Voxel]] = [[] for _ in sizes]
        whole = {voxel: sorted(block) for block in self.blocks for voxel in block}

        def claim(piece: int, voxels: Sequence[Voxel]) -> None:
            owners.update(dict.fromkeys(voxels, piece))
            sizes[piece] += len(voxels)
            edges[piece] += [
                near for voxel in voxels for near in self.neighbours[voxel] if near not in owners
            ]

        for piece, core in enumerate(cores):
            claim(piece, sorted(core))
        for piece in range(len(cores), pieces):
            voxel = rng.take([each for each in self.neighbours if each not in owners])
            claim(piece, whole.get(voxel, [voxel]))
        while growing := [piece for piece in range(pieces) if edges[piece]]:
            piece = min(growing, key=sizes.__getitem__)
            if (voxel := rng.take(edges[piece])) not in owners:
                claim(piece, whole.get(voxel, [voxel]))
        return Cut(owners, dimensions)

    def _slabs(self, dimensions: Sequence[int], rng: SplitMix64) -> tuple[frozenset[Voxel], ...]:
        """Equal shares cut off one after another. They come apart, which a tangle seldom learns to do."""
        left, slabs = list(self.neighbours), []
        for done, dimension in enumerate(dimensions):
            for each in (dimension - 2, dimension - 1, dimension):
                left.sort(key=itemgetter(each), reverse=bool(rng.below(2)))
            share = len(left) // (len(dimensions) - done)
            slab, left = frozenset(left[:share]), left[share:]
            slabs.append(slab - detached(slab))
        return tuple(slabs)
