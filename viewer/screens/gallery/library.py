"""Puzzles by id, for the window: which of them may take a while, and loading each of those only once."""

import os
import threading
from collections.abc import Callable

from burrwood.engine.search import Budget
from burrwood.models import Puzzle, loader
from burrwood.models.generation import daily
from burrwood.models.play.profile import Profile
from burrwood.models.problems.budget import CountBudget
from burrwood.models.problems.ids import parse_id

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
        if loader.may_need_search(puzzle_id):
            return self._slow.get(_version(puzzle_id))
        return self._shelf.load(puzzle_id)

    def load(
        self, puzzle_id: str, budget: Budget, watch: Callable[[CountBudget], None] | None = None
    ) -> Puzzle:
        """Return a puzzle that may take long to load. `watch` is shown the progress of a problem's search."""

        def on_progress(counting: CountBudget) -> None:
            if watch:
                watch(counting)
            budget.seconds = counting.seconds + budget.elapsed - counting.elapsed  # Compiling is not charged.
            budget.spend(0)

        day = daily.parse(puzzle_id)
        key = day or _version(puzzle_id)
        with self._loading.setdefault(key, threading.Lock()):  # its card may be loading it already
            puzzle = self._slow.pop(key, None) or (
                daily.load(*day, self._data_dir, budget)
                if day
                else self._shelf.load(puzzle_id, budget=CountBudget(budget.seconds, on_progress))
            )
            self._slow = dict([*list(self._slow.items())[-_KEPT:], (key, puzzle)])
        return puzzle


def _version(puzzle_id: str) -> object:
    try:
        file = os.stat(parse_id(puzzle_id).name)  # noqa: PTH116
    except (OSError, ValueError):
        return puzzle_id
    return puzzle_id, file.st_mtime_ns, file.st_size
