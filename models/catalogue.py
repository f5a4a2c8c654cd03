"""The puzzles that ship with the game, and finding a puzzle by id or path."""

import difflib
from os import PathLike
from pathlib import Path

from burrwood.models.puzzle_file import Puzzle, PuzzleError, read

_FOLDER = Path(__file__).parent / "puzzles"

INTERLOCKING = ("interlock-3", "interlock-4", "interlock-6")
PEG_STARTS = ("peg-full", "peg-after-8", "peg-after-16", "peg-after-24")
MORE_BOARDS = ("peg-french", "peg-wiegleb", "peg-asymmetric", "peg-diamond", "peg-6x6")
IDS = INTERLOCKING + PEG_STARTS + MORE_BOARDS


def load(puzzle: str | PathLike[str]) -> Puzzle:
    """A puzzle by its id, or from a file. Raises `PuzzleError` with one line that says what is wrong."""
    name = str(puzzle)
    if name.lower() in IDS:
        return read(_FOLDER / f"{name.lower()}.toml", name.lower())
    path = Path(puzzle)
    if path.suffix or path.name != name or _exists(path):
        return read(path, name)
    nearest = difflib.get_close_matches(name.lower(), IDS, n=1, cutoff=0)[0]
    raise PuzzleError(
        f'there is no puzzle "{name[:80]}". The nearest is {nearest}; `burrwood list` shows all.'
    )


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as a name too long for the file system
        return False
