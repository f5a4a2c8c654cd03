"""A shape to build, and the pieces to build it from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from burrwood.engine.interlock.free.rules import Bundle, FreeMoves, Group
from burrwood.engine.interlock.voxels import Voxel

Cells = Mapping[Voxel, int]  # each with its colour, up to 255; 0 goes with any


class TooLarge(Exception):
    """The pieces fit in more places than memory allows a search."""


@dataclass(frozen=True)
class PieceEntry:
    """From `least` to `most` interchangeable copies of one piece."""

    cells: Cells
    least: int = 1
    most: int = 1
    groups: Mapping[int, int] = field(default_factory=dict)  # how many copies may stay locked in each


class PlacedPiece(NamedTuple):
    entry: int
    cells: Cells


Assembly = Sequence[PlacedPiece]


@dataclass(frozen=True)
class Problem:
    result: Cells
    entries: Sequence[PieceEntry]
    optional: frozenset[Voxel] = frozenset()  # the cells of the result that may stay empty
    colour_pairs: frozenset[tuple[int, int]] = frozenset()  # a piece's colour, and one that it may lie on
    most_holes: int | None = None

    def allows(self, colour: int, under: int) -> bool:
        return not colour or not under or (colour, under) in self.colour_pairs

    @property
    def least_volume(self) -> int:
        """The fewest cells that the cap on holes lets an assembly cover. Only ranges make it count."""
        if self.most_holes is None or all(entry.least == entry.most for entry in self.entries):
            return 0
        return len(self.result) - self.most_holes

    def is_built_by(self, assembly: Assembly) -> bool:
        """Whether the pieces fit. The cap on holes only narrows a search, so it plays no part."""
        used = Counter(piece.entry for piece in assembly)
        covered = {voxel: colour for piece in assembly for voxel, colour in piece.cells.items()}
        return (
            all(entry.least <= used[index] <= entry.most for index, entry in enumerate(self.entries))
            and len(covered) == sum(len(piece.cells) for piece in assembly)
            and covered.keys() <= self.result.keys()
            and len(covered.keys() - self.optional) == len(self.result) - len(self.optional)
            and all(self.allows(colour, self.result[voxel]) for voxel, colour in covered.items() if colour)
        )

    def allowances(self) -> list[dict[int, int]]:
        """For each way that pieces may stay locked together, the most copies of each entry."""
        counted: dict[int, dict[int, int]] = {}
        whole: dict[int, dict[int, int]] = {}  # entries that name one group alone are not held to its counts
        for index, entry in enumerate(self.entries):
            for group, count in entry.groups.items():
                counted.setdefault(group, {})[index] = min(count, entry.most)
                if len(entry.groups) == 1:
                    whole.setdefault(group, {})[index] = entry.most
        wider = [
            whole[group] for group in sorted(whole) if not whole[group].items() <= counted[group].items()
        ]
        return [counted[group] for group in sorted(counted)] + wider

    def rules(self, assembly: Assembly) -> FreeMoves:
        copies: dict[int, Group] = {}
        for number, piece in enumerate(assembly, 1):
            copies[piece.entry] = copies.get(piece.entry, Group()) | {number}
        bundles: list[Bundle] = [
            tuple((copies[e], min(most, len(copies[e]))) for e, most in allowance.items() if e in copies)
            for allowance in self.allowances()
        ]
        useful = (bundle for bundle in bundles if sum(most for _, most in bundle) > 1)
        return FreeMoves([piece.cells.keys() for piece in assembly], dict.fromkeys(useful))


@dataclass
class Tally:
    """It grows while a census runs, so it can be shown then, and kept if the census is stopped."""

    assemblies: int = 0
    solutions: int = 0
    highest_level: int | None = None
    undecided: int = 0  # assemblies with more positions than memory holds
    finished: bool = False
    share_done: float = 0.0  # a rough guess
