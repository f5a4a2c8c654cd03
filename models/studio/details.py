"""What a designer may say of a piece besides its voxels. A plain piece has none of it."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.problem import Cells, PieceEntry
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.puzzle import ListedPiece

Colours = frozenset[tuple[Voxel, int]]


class Details(NamedTuple):
    """The details of a piece. A solid's pieces have only a name, and the shape to build has colours too."""

    name: str = ""

    least: int = 1
    most: int = 1

    groups: tuple[tuple[int, int], ...] = ()
    """The groups in which it may stay locked, each with how many copies may be in it."""

    is_distinct: bool = False
    """Whether swapping it with a piece that looks the same makes another assembly."""

    colours: Colours = frozenset()
    """Each voxel that has a colour, with the colour's number from 1."""

    @staticmethod
    def of(piece: ListedPiece) -> "Details":
        """Return the details of a problem's piece."""
        entry = piece.entry
        groups = tuple(sorted(entry.groups.items()))
        return Details(
            piece.name, entry.least, entry.most, groups, piece.is_distinct, colours_of(entry.cells)
        )

    def listed(self, voxels: Iterable[Voxel], number: int) -> ListedPiece:
        """Return a problem's piece that has these details."""
        entry = PieceEntry(self.cells(voxels), self.least, self.most, dict(self.groups))
        return ListedPiece(entry, self.name, self.is_distinct, number)

    def cells(self, voxels: Iterable[Voxel]) -> Cells:
        """Return the piece's voxels with their colours."""
        return dict.fromkeys(sorted(voxels), 0) | dict(self.colours)

    def coloured(self, voxels: Set[Voxel], colour: int) -> "Details":
        """Give some voxels a colour, or none if that is 0."""
        kept = {each for each in self.colours if each[0] not in voxels}
        return self._replace(colours=Colours(kept | {(voxel, colour) for voxel in voxels if colour}))

    def moved(self, move: Callable[[Voxel], Voxel]) -> "Details":
        """Return the details of the piece after each of its voxels has been moved."""
        return self._replace(colours=Colours((move(voxel), colour) for voxel, colour in self.colours))


PLAIN = Details()


def colours_of(cells: Cells) -> Colours:
    """Return the voxels that have a colour."""
    return Colours(each for each in cells.items() if each[1])
