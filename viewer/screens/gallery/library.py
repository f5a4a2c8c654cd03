"""Loads puzzles by id for the window, keeps the latest, and has the puzzle of the day made ahead."""

import os
import threading
from collections.abc import Callable
from datetime import date

from burrwood.engine.search import Budget, Compiling
from burrwood.models import Puzzle
from burrwood.models.generation import daily
from burrwood.models.play.profile import Profile
from burrwood.models.problems.ids import parse_id
from burrwood.viewer.jobs import Jobs
from burrwood.viewer.screens.gallery.work_ahead import AheadTask

_MOST_KEPT = 24
_SPEND_SECONDS = 0.05  # between looks at the budget, while another process does the work
_QUIET_SECONDS = 1.0  # in the gallery before another process is started, so that it never slows the start


class Library:
    """With `works_ahead`, a day's interlocking puzzle is made in another process before it is opened."""

    def __init__(self, profile: Profile, jobs: Jobs, works_ahead: bool) -> None:
        self._data_dir = profile.data_dir
        self._shelf = profile.shelf
        self._jobs = jobs
        self._works_ahead = works_ahead
        self._kept: dict[object, Puzzle] = {}  # The one that was used last comes last.
        self._locks: dict[object, threading.Lock] = {}
        self._daily_tasks: dict[date, AheadTask] = {}

    def load(self, puzzle_id: str, budget: Budget) -> Puzzle:
        """Return any puzzle. This may take long, so call it off the drawing thread. Raises `PuzzleError`."""
        if day := daily.parse(puzzle_id):
            return self._once(puzzle_id, lambda: self._load_daily(*day, budget))
        return self._once(puzzle_id, lambda: self._shelf.load(puzzle_id, budget=budget))

    def stored_daily(self, game: str, day: date) -> Puzzle | None:
        """Return a puzzle of the day, or None if the designer has yet to make it."""
        if puzzle := daily.ready(game, day, self._data_dir):
            self._keep((game, day), puzzle)
        return puzzle

    def prepare_daily(self, day: date) -> None:
        """Have a day's interlocking puzzle made ahead. Each day is tried once, and one at a time."""
        is_idle = all(task.ended.is_set() for task in self._daily_tasks.values())
        if self._works_ahead and is_idle and day not in self._daily_tasks:
            delay = 0 if self._daily_tasks else _QUIET_SECONDS
            self._daily_tasks[day] = AheadTask(
                self._data_dir, "daily", day.isoformat(), delay, on_end=lambda: self._jobs.wake(0)
            )

    def daily_task(self, day: date) -> AheadTask | None:
        """Return the task that is making a day's puzzle, if one is."""
        task = self._daily_tasks.get(day)
        return task if task and not task.ended.is_set() else None

    def pause(self) -> None:
        """Stop working ahead until `resume`, so that a game has the machine to itself."""
        for task in self._daily_tasks.values():
            task.pause()

    def resume(self) -> None:
        """Go on working ahead."""
        for task in self._daily_tasks.values():
            task.resume()

    def close(self) -> None:
        """End the work for good."""
        for task in self._daily_tasks.values():
            task.stop()

    def _load_daily(self, game: str, day: date, budget: Budget) -> Puzzle:
        if puzzle := daily.ready(game, day, self._data_dir):
            return puzzle
        if task := self.daily_task(day):
            task.resume()
            while not task.ended.wait(_SPEND_SECONDS):
                if task.report.get("compiling"):
                    budget.report(Compiling())
                else:
                    budget.withdraw(Compiling)
                budget.spend(0)
            budget.withdraw(Compiling)
        return daily.load(game, day, self._data_dir, budget)

    def _once(self, puzzle_id: str, load: Callable[[], Puzzle]) -> Puzzle:
        """Return a kept puzzle or else `load` it. If its card is loading it already, wait for that."""
        key = _version(puzzle_id)
        with self._locks.setdefault(key, threading.Lock()):
            puzzle = self._kept.get(key) or load()
            self._keep(key, puzzle)
        return puzzle

    def _keep(self, key: object, puzzle: Puzzle) -> None:
        # The dictionary is replaced and never changed, so that no thread needs a lock to read it.
        others = [item for item in self._kept.items() if item[0] != key]
        self._kept = dict([*others[-_MOST_KEPT:], (key, puzzle)])


def _version(puzzle_id: str) -> object:
    """Return a key for a puzzle that changes when its file does."""
    if day := daily.parse(puzzle_id):
        return day
    try:
        file = os.stat(parse_id(puzzle_id).name)  # noqa: PTH116 - pathlib raises more for an odd path
    except (OSError, ValueError):
        return puzzle_id
    return puzzle_id, file.st_mtime_ns, file.st_size
