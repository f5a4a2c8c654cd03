"""The puzzles that the player has had made, in the folder made/. A file's name holds its share code."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from burrwood.models.kinds import fingerprint
from burrwood.models.language import _
from burrwood.models.puzzle_file import Puzzle, PuzzleError, read
from burrwood.models.puzzle_text import puzzle_text
from burrwood.models.storage.home import Home
from burrwood.models.workshop.orders import Order


def keep(puzzle: Puzzle, code: str | None, home: Home) -> Puzzle:
    """The puzzle with its file's id. The same one made twice has one file, and so one saved game."""
    identity = fingerprint(puzzle)
    path = home.path / "made" / "_".join(filter(None, (code, f"{identity}.toml")))
    puzzle_id = os.path.realpath(path)
    if os.path.exists(path):
        with suppress(PuzzleError):
            if fingerprint(kept := read(path, puzzle_id)) == identity:
                return kept
        home.keep_aside(path, _("The file of this puzzle had been changed."))
    home.write(path, puzzle_text(puzzle).encode())
    return replace(puzzle, id=puzzle_id)


def code_of(puzzle: Puzzle) -> str | None:
    """None too if the file has been edited, as the code would then make another puzzle."""
    code, _bar, identity = Path(puzzle.id).stem.partition("_")
    with suppress(PuzzleError):
        if identity and identity == fingerprint(puzzle):
            return Order.from_code(code).code
    return None
