"""Finding any puzzle: one of ours or of the day by its id, or a file of either format."""

import os
import re
from pathlib import Path

from burrwood.models import catalogue
from burrwood.models.errors import PuzzleError
from burrwood.models.files import user_path
from burrwood.models.formats import foreign
from burrwood.models.formats.toml import read_puzzle
from burrwood.models.i18n import _
from burrwood.models.puzzle import Puzzle


def load(puzzle: str | os.PathLike[str], problem: int | None = None) -> Puzzle:
    """A puzzle by its id, or from a file. Raises `PuzzleError` with one line that says what is wrong."""
    name, numbered = split_id(os.fspath(puzzle))
    problem = numbered if problem is None else problem
    if is_daily(name):
        from burrwood.models.generation import daily
        from burrwood.models.storage.data_dir import DataDir

        _check_single(problem)
        if not (day := daily.parse(name)):
            raise PuzzleError(_("a puzzle of the day is named like daily-peg or daily-interlock-2027-01-31"))
        return daily.load(*day, DataDir())
    path = user_path(name)
    try:
        is_there = os.access(name, os.F_OK)
    except ValueError:  # no file can have this name
        raise PuzzleError(_("there is no such file")) from None
    if name.lower() not in catalogue.IDS and (path.suffix or path.name != name or is_there):
        return read_file(path, os.path.realpath(path), problem)
    _check_single(problem)
    return catalogue.load(name)


def is_daily(puzzle_id: str) -> bool:
    return bool(re.fullmatch(r"daily[a-z0-9-]*", puzzle_id.lower())) and not os.path.exists(puzzle_id)


def split_id(puzzle_id: str) -> tuple[str, int | None]:
    """The id of a later problem of a BurrTools file is PATH#N."""
    match = re.fullmatch(r"(.+)#([1-9][0-9]{0,5})", puzzle_id)
    return (match[1], int(match[2])) if match and not os.path.exists(puzzle_id) else (puzzle_id, None)


def read_file(path: Path, file_id: str, problem: int | None = None) -> Puzzle:
    from burrwood.models.formats.burrtools.importer import is_burrtools, load_problem

    if is_burrtools(path):
        return load_problem(path, file_id if problem in (None, 1) else f"{file_id}#{problem}", problem)
    _check_single(problem)
    try:
        return read_puzzle(path, file_id)
    except PuzzleError:
        if advice := foreign.advice_on(path):
            raise PuzzleError(f"{path}: {advice}") from None
        raise


def _check_single(problem: int | None) -> None:
    if problem not in (None, 1):
        raise PuzzleError(_("only BurrTools files have more than one problem"))
