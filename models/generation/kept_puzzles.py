"""The puzzles that the player has had made, in the folder made/. A file's name holds its share code."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from burrwood.models.errors import PuzzleError
from burrwood.models.formats.toml import puzzle_text, read_puzzle
from burrwood.models.generation.orders import Order
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir


def keep(puzzle: Puzzle, code: str | None, data_dir: DataDir) -> Puzzle:
    """Write a new puzzle to the player's folder, and return it with the id of its file.

    The same puzzle made twice has one file, and so one saved game.
    """
    identity = fingerprint(puzzle)
    path = data_dir.path / "made" / "_".join(filter(None, (code, f"{identity}.toml")))
    puzzle_id = os.path.realpath(path)
    if os.path.exists(path):
        with suppress(PuzzleError):
            if fingerprint(kept := read_puzzle(path, puzzle_id)) == identity:
                return kept
        data_dir.keep_aside(path, _("The file of this puzzle had been changed."))
    data_dir.write(path, puzzle_text(puzzle).encode())
    return replace(puzzle, id=puzzle_id)


def code_of(puzzle: Puzzle) -> str | None:
    """Return the share code of a kept puzzle, or None if it has none or its file has been edited."""
    code, _bar, identity = Path(puzzle.id).stem.partition("_")
    with suppress(PuzzleError):
        if identity and identity == fingerprint(puzzle):
            return Order.from_code(code).code
    return None
