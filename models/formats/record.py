"""The record that says what Burrwood does with one format of file. `table.py` has one for each format."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from burrwood.engine.search import Budget
from burrwood.models.puzzle import NamedProblem, Puzzle

if TYPE_CHECKING:  # Every command reads the table, and few need these modules.
    from burrwood.engine.interlock.assemblies.problem import Assembly
    from burrwood.models.formats.model_files.contents import ModelFile
    from burrwood.models.formats.problem_set import ProblemSet
    from burrwood.models.printing.kinds.printable import Printable
    from burrwood.models.printing.options import ExportOptions
    from burrwood.models.printing.plates import Plate
    from burrwood.models.printing.results import ExportResult

Contents = bytes | Sequence[bytes] | Mapping[str, bytes]
"""The bytes of one file, of a file for each of several plates, or of the files in a folder by name."""


class PuzzleReader(NamedTuple):
    """How a file of puzzles is read."""

    read: Callable[[Path, str], "Puzzle | ProblemSet"]
    """Takes a path and the id that its puzzles begin with. Raises `PuzzleError`, which names the file."""

    may_hold_problems: Callable[[Path], bool] = lambda _path: True
    """Says quickly whether opening a file may need a search, and so belongs off the drawing thread."""

    recognises: Callable[[bytes], bool] = lambda _start: False
    """Says whether a file's first bytes mark it as of this format, whatever its name."""

    holds_several: bool = False
    """Whether a file can hold several problems, among which the window lets the player choose."""


class Request(NamedTuple):
    """A puzzle to be written, and how."""

    puzzle: Puzzle
    printable: "Printable"
    options: "ExportOptions"
    budget: Budget

    cover_lines: Sequence[str] = ()
    """What a format with pages says about the problem that the puzzle comes from."""


class WholeProblems(NamedTuple):
    """Problems to be written as they stand."""

    title: str
    sources: Sequence[NamedProblem]

    assemblies: Sequence["Assembly | None"]
    """An assembly of each, where one is known."""


class KitWriter(NamedTuple):
    """How parts are written for a printer. Such a format takes joints, numbers, a bed and the test print."""

    label: str
    """The name of its button in the export dialog."""

    purpose: str
    """What the dialog says of it, before translation."""

    write: Callable[[str, Sequence["Plate"], "ExportOptions", "ExportResult"], Contents]
    """Takes the title and the plates. It touches no disk, and adds what it has to say to the result."""

    is_ours: Callable[[Path], bool]
    """Says whether an export wrote a file, so that a new kit may take its place."""

    is_folder: bool = False


class PuzzleWriter(NamedTuple):
    """How a whole puzzle is written to one file. What it shares with `KitWriter` means the same."""

    label: str
    purpose: str
    write: Callable[[Request, "ExportResult"], bytes]

    write_problems: Callable[[WholeProblems, "ExportResult"], bytes] | None = None
    """Writes problems as they stand. Without this, one assembly of one of them is written."""

    stores_assemblies: bool = False
    """Whether `write_problems` has a use for an assembly, which is then searched for."""

    shows_solution: bool = False
    """Whether it shows the puzzle at a real size, with a solution that must be searched for."""

    has_pages: bool = False
    needs_pieces: bool = False


class Format(NamedTuple):
    """One format of file."""

    endings: tuple[str, ...]
    """In lower case and with the dot. The first is the one that is written."""

    reader: PuzzleReader | None = None
    """Reads a file as a puzzle or as problems."""

    model: Callable[[bytes], "ModelFile"] | None = None
    """Reads a file's bytes as a 3D model, to be the shape of a new puzzle."""

    writer: KitWriter | PuzzleWriter | None = None

    @property
    def name(self) -> str:
        """What the JSON of an export calls it."""
        return self.endings[0].removeprefix(".")

    @property
    def is_folder(self) -> bool:
        """Whether an export is a folder of such files."""
        return isinstance(self.writer, KitWriter) and self.writer.is_folder
