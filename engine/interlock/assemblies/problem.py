"""A problem in BurrTools' sense: a shape to build, and the pieces to build it from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from operator import eq
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.solids import hidden_cells, standard_form
from burrwood.engine.interlock.free.rules import Bundle, FreeMoves, Group
from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, Placement, rotated
from burrwood.engine.interlock.voxels import Voxel, minus, plus

# Voxels, each with its colour. Colours go up to 255 and restrict where a piece may lie; 0 goes with any.
Cells = Mapping[Voxel, int]


class TooLarge(Exception):
    """The pieces fit in more places than a search has memory for."""


@dataclass(frozen=True)
class PieceEntry:
    """One kind of piece, of which an assembly uses from `least` to `most` interchangeable copies."""

    cells: Cells
    least: int = 1
    most: int = 1
    # Pieces of one group may stay locked together. For each group, this holds how many copies may be in it.
    groups: Mapping[int, int] = field(default_factory=dict)


class PlacedPiece(NamedTuple):
    """A copy of the problem's entry number `entry`, as it lies in the result."""

    entry: int
    cells: Cells


Assembly = Sequence[PlacedPiece]


def place_of(piece: Cells, target: Cells) -> Placement:
    """Return the rotation and the shift that take a piece, with its colours, onto `target`."""
    for turn in range(ROTATIONS):
        turned = rotated(MATRICES[turn], piece)
        shift = minus(min(target), min(turned))
        colours = (target.get(plus(voxel, shift)) for voxel in turned)
        if all(map(eq, colours, piece.values())):
            return Placement(shift, turn)
    raise ValueError("the assembly has a piece that is not its entry's")


def cells_at(piece: Cells, place: Placement) -> Cells:
    """Return a piece's voxels, with their colours, after a rotation and a shift."""
    turned = rotated(MATRICES[place.orientation], piece)
    return {plus(voxel, place.position): colour for voxel, colour in zip(turned, piece.values(), strict=True)}


@dataclass(frozen=True)
class Problem:
    """The shape to build, which is called the result, and the entries that list the pieces."""

    result: Cells
    entries: Sequence[PieceEntry]
    optional: frozenset[Voxel] = frozenset()  # the cells of the result that may stay empty
    colour_pairs: frozenset[tuple[int, int]] = frozenset()  # a piece's colour, and one that it may lie on
    most_holes: int | None = None  # how many optional cells may stay empty, if entries have ranges
    may_flip: bool = True  # Otherwise every piece stays face up, and turns only about z.

    def allows(self, colour: int, under: int) -> bool:
        """Return whether a piece's voxel of `colour` may lie on a cell of the result of colour `under`."""
        return not colour or not under or (colour, under) in self.colour_pairs

    @property
    def has_ranges(self) -> bool:
        """Whether assemblies may differ in the pieces that they use."""
        return any(entry.least != entry.most for entry in self.entries)

    @cached_property
    def least_volume(self) -> int:
        """The fewest cells that the cap on holes lets an assembly cover."""
        if self.most_holes is None or not self.has_ranges:
            return 0
        return len(self.result) - self.most_holes

    def essence(self) -> tuple[object, ...]:
        """Return all that bears on the solutions and their numbers. Stored hashes are of its `repr`."""
        entries = [
            (sorted(entry.cells.items()), entry.least, entry.most, sorted(entry.groups.items()))
            for entry in self.entries
        ]
        result = sorted(self.result.items()), sorted(self.optional), sorted(self.colour_pairs)
        return result, self.most_holes, entries, *([] if self.may_flip else ["face up"])

    def is_built_by(self, assembly: Assembly) -> bool:
        """Return whether the pieces fit. The cap on holes only narrows a search, so it plays no part."""
        copies = Counter(piece.entry for piece in assembly)
        covered = {voxel: colour for piece in assembly for voxel, colour in piece.cells.items()}
        return (
            all(entry.least <= copies[number] <= entry.most for number, entry in enumerate(self.entries))
            and len(covered) == sum(len(piece.cells) for piece in assembly)
            and covered.keys() <= self.result.keys()
            and len(covered.keys() - self.optional) == len(self.result) - len(self.optional)
            and all(self.allows(colour, self.result[voxel]) for voxel, colour in covered.items() if colour)
        )

    @cached_property
    def allowances(self) -> list[dict[int, int]]:
        """For each way in which pieces may stay locked together, the most copies of each entry.

        Each group gives one way. As in BurrTools, entries that name that group alone give another, in
        which they are not held to the group's counts.
        """
        counted: dict[int, dict[int, int]] = {}
        uncounted: dict[int, dict[int, int]] = {}
        for number, entry in enumerate(self.entries):
            for group, count in entry.groups.items():
                counted.setdefault(group, {})[number] = min(count, entry.most)
                if len(entry.groups) == 1:
                    uncounted.setdefault(group, {})[number] = entry.most
        ways = [counted[group] for group in sorted(counted)]
        for group in sorted(uncounted):
            if not uncounted[group].items() <= counted[group].items():
                ways.append(uncounted[group])
        return ways

    def may_stay_locked(self, entries: Iterable[int]) -> bool:
        """Return whether a solution may leave some pieces together, given the entry of each."""
        if not self.allowances:
            return False
        copies = Counter(entries).items()
        return any(all(count <= way.get(entry, 0) for entry, count in copies) for way in self.allowances)

    def rules(self, assembly: Assembly) -> FreeMoves:
        """Return the rules for playing an assembly, whose pieces are numbered from 1 in its order."""
        copies: dict[int, Group] = {}
        for number, piece in enumerate(assembly, 1):
            copies[piece.entry] = copies.get(piece.entry, Group()) | {number}
        bundles: list[Bundle] = []
        for way in self.allowances:
            bundle = tuple(
                (copies[entry], min(most, len(copies[entry])))
                for entry, most in way.items()
                if entry in copies
            )
            if sum(most for _, most in bundle) > 1 and bundle not in bundles:
                bundles.append(bundle)
        return FreeMoves([piece.cells.keys() for piece in assembly], bundles)

    @staticmethod
    def from_assembled(shapes: Sequence[Set[Voxel]], bundles: Sequence[Bundle] = ()) -> "Problem":
        """Return the problem that `assembled_problem` gives."""
        return assembled_problem(shapes, bundles)[0]


def assembled_problem(
    shapes: Sequence[Set[Voxel]], bundles: Sequence[Bundle] = ()
) -> tuple[Problem, Assembly]:
    """Return the problem of building a puzzle's outer form from its pieces, and the puzzle as its assembly.

    Only what can be seen is fixed: hidden voxels and enclosed gaps are optional. Pieces of the same shape
    become copies, unless they differ in how `bundles` let them stay locked.
    """
    alike: dict[tuple[object, tuple[tuple[int, Group, int], ...]], list[Set[Voxel]]] = {}
    for piece, shape in enumerate(shapes, 1):
        memberships = tuple(
            (group, copies, most)
            for group, bundle in enumerate(bundles, 1)
            for copies, most in bundle
            if piece in copies
        )
        alike.setdefault((standard_form(shape), memberships), []).append(shape)
    entries: list[PieceEntry] = []
    assembly = []
    for (_, memberships), members in alike.items():
        assembly += [PlacedPiece(len(entries), dict.fromkeys(sorted(shape), 0)) for shape in members]
        groups = {group: min(most, len(members)) for group, _, most in memberships}
        entries.append(PieceEntry(dict.fromkeys(sorted(members[0]), 0), len(members), len(members), groups))
    solid = frozenset().union(*shapes)
    hidden = hidden_cells(solid)
    return Problem(dict.fromkeys(sorted(solid | hidden), 0), entries, hidden), assembly
