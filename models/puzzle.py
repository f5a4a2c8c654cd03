"""A puzzle: its rules, what it is called, and the problem that it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.rules import Rules

AnyRules = Rules[Any, Any]
"""The rules of whichever kind a file turns out to hold. With `object`, mypy would rule every kind out."""

if TYPE_CHECKING:  # Every puzzle's record names these types, and few puzzles need their modules.
    from burrwood.engine.interlock.assemblies.problem import Assembly, PieceEntry, Problem


class ListedPiece(NamedTuple):
    """A piece as a designer lists it. Several that look the same make one entry of the problem."""

    entry: "PieceEntry"
    name: str = ""

    is_distinct: bool = False
    """Whether it is an entry of its own, even if another piece looks the same."""

    number: int = 0
    """The number by which the designer knows it, if that is not its place in the list."""


@dataclass(frozen=True)
class NamedProblem:
    """The engine's problem, with all that its file says about it besides."""

    problem: "Problem"

    name: str = ""
    """Empty if the designer gave none."""

    comment: str = ""

    piece_names: tuple[str, ...] = ()
    """The name of each entry, where it has one. Later entries may be left out."""

    listed: tuple[ListedPiece, ...] = ()
    """The pieces from which the entries were made, for a format that merges those that look the same."""

    piece_numbers: tuple[int, ...] = ()
    """The place of each entry in the file's list, from 1. It may be left out if no pieces were merged."""

    result_name: str = ""

    palette: tuple[tuple[int, int, int], ...] = ()
    """The red, green and blue of colours 1, 2 and so on."""

    has_rotations: bool = False
    """Whether the file stores solutions in which pieces turn, which Burrwood does not search for."""

    solutions: Sequence[Sequence[int]] = field(default=(), compare=False, repr=False)
    """The placements of every solution in order, for a problem that comes with the game."""

    def piece_name(self, entry: int) -> str:
        """Return the name of an entry, counted from 0, or an empty text."""
        return self.piece_names[entry] if entry < len(self.piece_names) else ""

    def piece_number(self, entry: int) -> int:
        """Return the number by which the designer knows an entry, which is counted from 0."""
        return self.piece_numbers[entry] if self.piece_numbers else entry + 1


class ProblemFile(Protocol):
    """What a puzzle needs of the `ProblemSet` that it came from, which describes these."""

    title: str
    names: Sequence[str]

    def read_all(self, notices: list[str]) -> dict[int, NamedProblem]:
        """Return every sound problem by its number."""

    def stored_assemblies(self, number: int) -> "Iterable[Assembly] | None":
        """Return the assemblies that are stored with a problem."""


class Origin(NamedTuple):
    """Where a puzzle came from, if it is one assembly of a problem."""

    source: NamedProblem

    assembly: "Assembly"

    problem: int
    """The problem's number in its file, from 1."""

    solution: int | None
    """Its number in the problem's list of solutions, or None if it was not taken from that list."""

    problems: ProblemFile
    """All the problems of that file."""

    by_chance: bool = False
    """Whether a search settled for it, so that only its save is sure to bring it back."""


@dataclass(frozen=True)
class Puzzle:
    """A puzzle as `load` returns it. Pass it, or its `rules`, to `Game` to play it."""

    id: str
    """The id of a puzzle that comes with the game, or else the full path of the puzzle's file."""

    kind: str
    """The `kind` key of its file: "interlock" or "peg"."""

    name: str
    """Its name. Those of the puzzles that come with the game are in English."""

    rules: AnyRules
    """The engine's rules for it, which hold its pieces or its board."""

    comment: str = ""
    """The designer's comment, as plain text."""

    collection: str = ""
    """The name of the file that it came from, where that says more than `name` does."""

    origin: Origin | None = field(default=None, compare=False, repr=False)
    """The problem of which it is one assembly, if it was loaded from one."""

    @property
    def voxels(self) -> list[list[Voxel]]:
        """The (x, y, z) cells of each assembled piece, as `from_voxels` takes them. A peg board has none."""
        return [sorted(shape) for shape in getattr(self.rules, "shapes", ())]

    def _repr_png_(self) -> bytes:
        """Return a picture for a notebook to show."""
        from burrwood.engine.pegs.rules import PegSolitaire  # These are slow to load.
        from burrwood.models.geometry.sketches import board_png, notebook_png

        if isinstance(self.rules, PegSolitaire):
            return board_png(self.rules)
        return notebook_png(list(map(set, self.voxels)))
