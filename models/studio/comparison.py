"""A solution of a design with its pieces in place, and how it differs from the one that the designer intends.

A solution is held as the place of each of the design's pieces. So it can still be drawn after a piece has
been changed, and a change that is made to it in place can be carried back to the piece.
"""

from contextlib import suppress
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.problem import Assembly, Cells, PlacedPiece, cells_at, place_of
from burrwood.engine.interlock.assemblies.solids import coloured_form
from burrwood.engine.interlock.orientations import ROTATIONS, Placement
from burrwood.engine.interlock.voxels import minus
from burrwood.models.formats.piece_list import numbers_of_copies
from burrwood.models.problems.solutions import Solutions
from burrwood.models.puzzle import Origin
from burrwood.models.studio.design import Design


class PlacedCopy(NamedTuple):
    """A copy of one of the design's pieces, in a solution."""

    piece: int
    place: Placement

    cells: Cells
    """What it filled when the solution was found."""

    differs: bool = False
    """Whether it lies otherwise in the intended solution, or is not used there."""


Copies = tuple[PlacedCopy, ...]


class Comparison(NamedTuple):
    """One solution, turned as a whole to match the intended one as well as it can."""

    number: int
    """Its number in the list, or 0 if it is not known to be there."""

    copies: Copies

    @property
    def differing(self) -> list[int]:
        """The numbers of the pieces that differ, each once."""
        return sorted({copy.piece for copy in self.copies if copy.differs})


def as_played(design: Design, origin: Origin) -> Comparison:
    """Return the assembly of a puzzle, in terms of the design that was made from the puzzle's problem."""
    spare = numbers_of_copies(origin.source)
    copies = []
    for placed in origin.assembly:
        piece = spare[placed.entry].pop(0)
        copies.append(PlacedCopy(piece, place_of(design.cells_of(piece), placed.cells), placed.cells))
    return Comparison(0, tuple(copies))


class Comparer:
    """Compares the `solutions` of a design, once they are counted. One thread uses it at a time."""

    def __init__(self, design: Design, solutions: Solutions) -> None:
        self._design = design
        self._solutions = solutions
        self._numbers = numbers_of_copies(solutions.source)
        self._entries = {piece: entry for entry, pieces in enumerate(self._numbers) for piece in pieces}

    def as_drawn(self) -> Comparison:
        """Return each piece just where it is drawn, which need not be a solution."""
        copies = tuple(
            PlacedCopy(piece, Placement(), self._design.cells_of(piece)) for piece in sorted(self._entries)
        )
        return Comparison(self._solutions.number_of(self._assembly(copies)) or 0, copies)

    def found_again(self, earlier: Copies) -> Comparison | None:
        """Return a solution of an earlier state of the design as it is now, or None if it is not listed.

        Its pieces may have been carved where they lay. Or they may have been turned or renumbered.
        """
        if all(copy.piece in self._entries for copy in earlier):
            carved = self._carved(earlier)
            if number := self._solutions.number_of(self._assembly(carved)):
                return Comparison(number, carved)
        problem = self._solutions.source.problem
        looks = {
            coloured_form(entry.cells): index for index, entry in enumerate(problem.entries) if entry.most
        }
        assembly = [
            PlacedPiece(looks[look], copy.cells)
            for copy in earlier
            if copy.cells and (look := coloured_form(copy.cells)) in looks
        ]
        number = self._solutions.number_of(assembly) if len(assembly) == len(earlier) else None
        return Comparison(number, self._copies(assembly, ())) if number else None

    def fitted(self, earlier: Copies) -> Assembly | None:
        """Return the present pieces in the places of an earlier solution, or None if they do not fit."""
        if not all(copy.piece in self._entries for copy in earlier):
            return None
        assembly = sorted(self._assembly(self._carved(earlier)), key=lambda placed: placed.entry)
        return assembly if self._solutions.source.problem.is_built_by(assembly) else None

    def compare(self, number: int, intended: Comparison | None) -> Comparison:
        """Return a solution with its differences from `intended`, which this comparer must have given."""
        if not intended:
            return Comparison(number, self._copies(self._solutions.assembly(number), ()))
        if number == intended.number:
            return intended
        assembly = self._solutions.nearest_to(number, self._assembly(intended.copies))
        return Comparison(
            number, _with_fewest_differences(self._copies(assembly, intended.copies), intended.copies)
        )

    def _carved(self, earlier: Copies) -> Copies:
        return tuple(
            PlacedCopy(copy.piece, copy.place, cells_at(self._design.cells_of(copy.piece), copy.place))
            for copy in earlier
        )

    def _assembly(self, copies: Copies) -> Assembly:
        return [PlacedPiece(self._entries[copy.piece], copy.cells) for copy in copies]

    def _copies(self, assembly: Assembly, intended: Copies) -> Copies:
        """Return an assembly's pieces. A copy that lies where an intended one does keeps its number."""
        same = [
            copy
            for copy, placed in zip(intended, self._assembly(intended), strict=True)
            if placed in assembly
        ]
        spare = [list(pieces) for pieces in self._numbers]
        for copy in same:
            with suppress(ValueError):
                spare[self._entries[copy.piece]].remove(copy.piece)
        unmoved = self._assembly(tuple(same))
        moved = []
        for placed in assembly:
            if placed not in unmoved:
                piece = spare[placed.entry].pop(0)
                place = place_of(self._design.cells_of(piece), placed.cells)
                moved.append(PlacedCopy(piece, place, placed.cells, differs=bool(intended)))
        return tuple(sorted(same + moved, key=lambda copy: copy.piece))


def _with_fewest_differences(copies: Copies, intended: Copies) -> Copies:
    """Mark fewer pieces as differing, if most have only turned or shifted together within the shape.

    That happens where one piece, such as a key that sticks out, is all that spoils the shape's symmetry.
    """
    anchor = max(copies, key=lambda copy: len(copy.cells))
    wanted = {(copy.piece, frozenset(copy.cells.items())) for copy in intended}
    best = copies
    to_beat = sum(copy.differs for copy in copies) / 2  # Only a far simpler account is worth the turn.
    for match in (copy for copy in intended if copy.piece == anchor.piece):
        for turn in range(ROTATIONS):
            shift = minus(min(match.cells), min(Placement(orientation=turn).voxels(anchor.cells)))
            motion = Placement(shift, turn)
            if cells_at(anchor.cells, motion) != match.cells:
                continue
            marked = tuple(
                copy._replace(
                    differs=(copy.piece, frozenset(cells_at(copy.cells, motion).items())) not in wanted
                )
                for copy in copies
            )
            if 0 < (differing := sum(copy.differs for copy in marked)) < to_beat:
                best, to_beat = marked, differing
    return best
