"""Burrwood's own files, which hold either an assembled puzzle or a problem of loose pieces."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.rules import tidy
from burrwood.models.files import read_start
from burrwood.models.formats.record import Request, WholeProblems
from burrwood.models.formats.toml import commented_text, parse_puzzle
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.puzzle import Puzzle

if TYPE_CHECKING:
    from burrwood.models.formats.problem_set import ProblemSet
    from burrwood.models.printing.results import ExportResult

ENDING = ".toml"


def read(path: Path, file_id: str) -> "Puzzle | ProblemSet":
    """Return the puzzle or the problem in a file. Raises `PuzzleError`, which names the line."""
    document = Document.read(path)
    if not _is_problem(document):
        return parse_puzzle(document, file_id)
    from burrwood.models.formats.problem_toml import parse_problems  # It is slow to load.

    return parse_problems(document, file_id)


def may_hold_problem(path: Path) -> bool:
    """Return whether a file may be a problem, without parsing it."""
    with suppress(OSError):
        # Dropping the null bytes lets the same pattern serve for UTF-16.
        data = read_start(path, limits.FILE_BYTES).replace(b"\0", b"")
        return bool(re.search(rb"(?i)kind\W{1,40}problem|\[\W{0,40}p(iece|roblem)|piece\W{0,40}=", data))
    return False


def write_puzzle(request: Request, result: "ExportResult") -> bytes:
    """Return the file of an assembled puzzle. Raises `PuzzleError` if the format cannot hold it."""
    puzzle = request.puzzle
    text = commented_text(puzzle)
    if puzzle.origin:
        result.notes.append(_("The file holds this one assembly, and not the problem that it comes from."))
        if puzzle.origin.source.problem.allowances:
            result.warnings.append(_("Its groups are left out, so every piece there must come free."))
    return text.encode()


def write_problems(whole: WholeProblems, result: "ExportResult") -> bytes:
    """Return the file of whole problems. Raises `PuzzleError` if they are over one of its limits."""
    from burrwood.models.formats.writers.problem_file import problems_text  # It is slow to load.

    if any(source.has_rotations for source in whole.sources):
        result.warnings.append(_("A .toml file has no place for the stored rotations."))
    return problems_text(whole.title, whole.sources).encode()


def _is_problem(document: Document) -> bool:
    """Return whether a document says that it is a problem, or has loose pieces and no drawing of a puzzle."""
    values = document.values
    has_only_loose_pieces = (
        bool({"piece", "problem"} & values.keys()) and not {"layers", "board"} & values.keys()
    )
    return has_only_loose_pieces or tidy(str(values.get("kind", ""))) == "problem"
