"""The shape that a new puzzle fills, and rough first cuts of it into pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from burrwood.engine.interlock.voxels import Axis, Voxel

SIDE = 8  # so a layer is one 64-bit word, and a piece at an exit is clear of the others' tracks
PIECES = range(3, 9)
DRIFT = 4  # the farthest that a piece may go while none is free to leave
TOP_LEVEL = 250

_Item = TypeVar("_Item")


class Dice:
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
class Mould:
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

    @property
    def most_gaps(self) -> int:
        return len(self.voxels) // 5

    def least_size(self, pieces: int) -> int:
        """A third of an equal share, rounded up."""
        return -(-len(self.voxels) // (3 * pieces))

    def rough_cut(self, pieces: int, dice: Dice) -> Cut:
        """Connected pieces that fill the mould and use every dimension. Some may be too small."""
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

        for piece, core in enumerate(self.cores):
            claim(piece, sorted(core))
        for piece in range(len(self.cores), pieces):
            voxel = dice.take([each for each in self.neighbours if each not in owners])
            claim(piece, whole.get(voxel, [voxel]))
        while growing := [piece for piece in range(pieces) if edges[piece]]:
            piece = min(growing, key=sizes.__getitem__)
            if (voxel := dice.take(edges[piece])) not in owners:
                claim(piece, whole.get(voxel, [voxel]))
        dimensions = [0, 1, 2, *(dice.below(3) for _ in range(3, pieces))]
        return Cut(owners, tuple(dice.take(dimensions) for _ in range(pieces)))
