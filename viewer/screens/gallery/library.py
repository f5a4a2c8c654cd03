"""Puzzles by id, for the window: which of them may take a while, and loading each of those only once."""

import os
import threading
from pathlib import Path

from burrwood.engine.search import Budget
from burrwood.models import Puzzle, catalogue, loader
from burrwood.models.formats.burrtools.container import is_burrtools
from burrwood.models.generation import daily
from burrwood.models.play.profile import Profile

_KEPT = 24


class Library:
    def __init__(self, profile: Profile) -> None:
        self._data_dir, self._shelf = profile.data_dir, profile.shelf
        self._slow: dict[object, Puzzle] = {}
        self._loading: dict[object, threading.Lock] = {}

    def at_hand(self, puzzle_id: str) -> Puzzle | None:
        """None if it needs `load`, off the drawing thread. Raises `PuzzleError`."""
        if day := daily.parse(puzzle_id):
            return self._slow.get(day) or daily.ready(*day, self._data_dir)
        if self.is_burrtools(puzzle_id):
            return self._slow.get(_version(puzzle_id))
        return self._shelf.load(puzzle_id)

    def load(self, puzzle_id: str, budget: Budget) -> Puzzle:
        day = daily.parse(puzzle_id)
        key = day or _version(puzzle_id)
        with self._loading.setdefault(key, threading.Lock()):  # its card may be loading it already
            puzzle = self._slow.pop(key, None) or (
                daily.load(*day, self._data_dir, budget) if day else self._shelf.load(puzzle_id)
            )
            self._slow = dict([*list(self._slow.items())[-_KEPT:], (key, puzzle)])
        return puzzle

    @staticmethod
    def is_burrtools(puzzle_id: str) -> bool:
        return puzzle_id not in catalogue.IDS and is_burrtools(Path(loader.split_id(puzzle_id)[0]))


def _version(puzzle_id: str) -> object:
    try:
        file = os.stat(loader.split_id(puzzle_id)[0])  # noqa: PTH116
    except (OSError, ValueError):
        return puzzle_id
    return puzzle_id, file.st_mtime_ns, file.st_size
