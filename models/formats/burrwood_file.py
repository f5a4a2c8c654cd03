"""Burrwood's own files, which hold either an assembled puzzle or a problem of loose pieces."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.rules import tidy
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_start
from burrwood.models.formats.record import Request
from burrwood.models.formats.toml import parse_puzzle, puzzle_text
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.puzzle import NamedProblem, Puzzle
from burrwood.models.text import listed

if TYPE_CHECKING:
    from burrwood.engine.interlock.assemblies.problem import Problem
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


def write_puzzle(request: Request, result: "ExportResult") -> bytes:
    """Return the file of an assembled puzzle. Raises `PuzzleError` if the format cannot hold it."""
    puzzle = request.puzzle
    text = puzzle_text(puzzle)
    if puzzle.origin:
        result.notes.append(_("The file holds this one assembly, and not the problem that it comes from."))
        _warn_of_losses(puzzle.origin.source, result, keeps_names=False)
    return text.encode()


def write_problem(problems: "ProblemSet", number: int, result: "ExportResult") -> bytes:
    """Return the file of a whole problem. Raises `PuzzleError` if it would have other solutions there."""
    from burrwood.models.formats.problem_toml import parse_problem, problem_text  # It is slow to load.

    source = problems.read(number)
    if rules := _rules_beyond_the_format(source.problem):
        cause = _("a .toml file cannot hold this problem's {rules}; write a .xmpuzzle", rules=listed(rules))
        if not source.problem.allowances:  # A puzzle file has no groups either.
            cause = _("{advice}, or one assembly with --solution", advice=cause)
        raise problems.error(cause, number)
    text = problem_text(replace(source, name=source.name or problems.title))
    try:  # The reader knows the limits, and whatever we write must open again.
        if len(text.encode()) > limits.FILE_BYTES:
            raise PuzzleError(
                _("the file is larger than the limit of {limit} bytes", limit=limits.FILE_BYTES)
            )
        read_back = parse_problem(Document(Path(ENDING), text), "").read(1).problem
    except PuzzleError as error:
        cause = _("a .toml file cannot hold this problem; write a .xmpuzzle ({cause})", cause=error)
        raise problems.error(cause, number) from None
    if len(read_back.entries) < len(source.problem.entries):
        result.warnings.append(_("Pieces of one shape become copies there, so swapping them is not counted."))
    _warn_of_losses(source, result, keeps_names=True)
    return text.encode()


def _rules_beyond_the_format(problem: "Problem") -> list[str]:
    """Return the names of whatever bears on a problem's solutions and has no key in our file."""
    pairs = product(_piece_colours(problem), set(problem.result.values()))
    is_used = {
        _("ranges"): any(entry.least != entry.most for entry in problem.entries),
        _("colours"): not all(problem.allows(*pair) for pair in pairs),
        _("groups"): any(entry.groups for entry in problem.entries),
    }
    return [name for name in is_used if is_used[name]]


def _warn_of_losses(source: NamedProblem, result: "ExportResult", keeps_names: bool) -> None:
    """Say what else a problem's own file has, and ours lacks."""
    is_lost = {
        _("the comment"): source.comment,
        _("the names of the pieces"): any(source.piece_names) and not keeps_names,
        _("the name of the shape"): source.result_name,
        _("the colours"): any(_piece_colours(source.problem)) or any(source.problem.result.values()),
        _("the stored rotations"): source.has_rotations,
    }
    if lost := [name for name in is_lost if is_lost[name]]:
        result.warnings.append(_("A .toml file has no place for {things}.", things=listed(lost)))


def _piece_colours(problem: "Problem") -> set[int]:
    return {colour for entry in problem.entries for colour in entry.cells.values()}


def _is_problem(document: Document) -> bool:
    """Return whether a document says that it is a problem, or has loose pieces and no drawing of a puzzle."""
    values = document.values
    has_only_loose_pieces = "piece" in values and not {"layers", "board"} & values.keys()
    return has_only_loose_pieces or tidy(str(values.get("kind", ""))) == "problem"
