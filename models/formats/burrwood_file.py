"""Burrwood's own files, which hold either an assembled puzzle or a problem of loose pieces."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.rules import tidy
from burrwood.models.files import read_start
from burrwood.models.formats.record import Request
from burrwood.models.formats.toml import parse_puzzle, puzzle_text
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
    from burrwood.models.formats.problem_toml import parse_problem  # It is slow to load.

    return parse_problem(document, file_id)


def may_hold_problem(path: Path) -> bool:
    """Return whether a file may be a problem, without parsing it."""
    with suppress(OSError):
        # Dropping the null bytes lets the same pattern serve for UTF-16.
        data = read_start(path, limits.FILE_BYTES).replace(b"\0", b"")
        return bool(re.search(rb"(?i)kind\W{1,40}problem|\[\W{0,40}piece|piece\W{0,40}=", data))
    return False


def write_puzzle(request: Request, _result: "ExportResult") -> bytes:
    """Return the file of an assembled puzzle. Raises `PuzzleError` if the format cannot hold it."""
    return puzzle_text(request.puzzle).encode()


def _is_problem(document: Document) -> bool:
    """Return whether a document says that it is a problem, or has loose pieces and no drawing of a puzzle."""
    values = document.values
    has_only_loose_pieces = "piece" in values and not {"layers", "board"} & values.keys()
    return has_only_loose_pieces or tidy(str(values.get("kind", ""))) == "problem"
