"""The player's shelf: the puzzle files that they have opened."""

import os
from pathlib import Path

from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.api import loading
from burrwood.models.generation import daily
from burrwood.models.i18n import _
from burrwood.models.problems.ids import is_burr_id, parse_id
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir, file_key
from burrwood.models.storage.progress import Progress


class Shelf:
    """Keeps a copy of each file, so that a puzzle still plays when its original has gone."""

    def __init__(self, data_dir: DataDir, progress: Progress) -> None:
        self._data_dir = data_dir
        self._progress = progress

    @property
    def ids(self) -> list[str]:
        """The ids of the puzzles on the shelf, in order: any played that have left a campaign, then files."""
        return [
            *(each for each in catalogue.RETIRED if each in self._progress.modes),
            *self._progress.shelved,
        ]

    @property
    def last_played(self) -> str | None:
        """The id of the last puzzle played that can be opened again. One that came through a pipe cannot."""
        for puzzle_id in reversed(self._progress.modes):
            if puzzle_id in catalogue.IDS or puzzle_id in self._progress.shelved or daily.parse(puzzle_id):
                return puzzle_id
        return None

    def following(self, puzzle_id: str) -> list[str]:
        """Return the ids of our puzzles and the shelf's, from the one after `puzzle_id` round to itself."""
        ids = [*catalogue.RISING, *self.ids]
        first = ids.index(puzzle_id) + 1 if puzzle_id in ids else 0
        return ids[first:] + ids[:first]

    def add(self, puzzle: Puzzle) -> None:
        """Put a puzzle that was read from a file on the shelf, and bring its copy up to date.

        The game's own puzzles are left off, and so is one that came through a pipe.
        """
        if is_burr_id(puzzle.id) and puzzle.id not in self._progress.shelved:  # Its id is all that it needs.
            self._progress.note_shelved(puzzle.id)
        if puzzle.id in catalogue.IDS or loading.is_daily(puzzle.id):
            return
        if not _is_file(puzzle.id) and self._data_dir.unsaved(_file_of(puzzle.id)) is None:
            return
        data = self._data_dir.read(_file_of(puzzle.id))
        copy = self._copy_of(puzzle.id)
        is_copied = data is not None and (
            self._data_dir.read(copy) == data or self._data_dir.try_to_write(copy, data)
        )
        if puzzle.id not in self._progress.shelved:
            self._progress.note_shelved(puzzle.id)
            if is_copied:
                self._forget_old_names(puzzle.id, data)

    def _forget_old_names(self, puzzle_id: str, data: bytes | None) -> None:
        """A file that has gone, and had the same contents as a new one, was renamed or moved."""
        for other in self.ids:
            is_same_problem = parse_id(other)[1:] == parse_id(puzzle_id)[1:]
            if is_same_problem and not _is_file(other) and self._data_dir.read(self._copy_of(other)) == data:
                self._progress.note_unshelved(other)
                self._data_dir.remove(self._copy_of(other))

    def remove(self, puzzle_id: str) -> None:
        """Take a puzzle off the shelf. If the copy is the last one, it is kept aside and not deleted."""
        self._progress.note_unshelved(puzzle_id)
        copy = self._copy_of(puzzle_id)
        if os.path.exists(_file_of(puzzle_id)):
            self._data_dir.remove(copy)
        elif self._data_dir.read(copy):
            self._data_dir.keep_aside(copy, _("The shelf had the last copy of this puzzle."))

    def load(
        self,
        puzzle_id: str,
        problem: int | None = None,
        solution: int | None = None,
        *,
        budget: Budget | None = None,
    ) -> Puzzle:
        """Load a puzzle as `loading.load` does, but read a shelved file that has gone from its copy."""
        return self.open_source(puzzle_id, problem, solution).load(budget)

    def open_source(
        self, puzzle_id: str, problem: int | None = None, solution: int | None = None
    ) -> loading.Source:
        """Read what `load` would, and stop before any search of a problem. Raises `PuzzleError`."""
        parts = parse_id(puzzle_id)
        copy = self._copy_of(puzzle_id)
        if puzzle_id in self._progress.shelved and not os.path.exists(parts.name) and os.path.exists(copy):
            source = loading.open_file(copy, parts.name, problem or parts.problem, solution or parts.solution)
            return source.with_turns(False, parts.play)
        return loading.open_source(puzzle_id, problem, solution)

    def _copy_of(self, puzzle_id: str) -> Path:
        return self._data_dir.path / "shelf" / file_key(puzzle_id) / _file_of(puzzle_id).name


def _is_file(puzzle_id: str) -> bool:
    return os.path.isfile(_file_of(puzzle_id))  # noqa: PTH113 - pathlib raises for an odd path


def _file_of(puzzle_id: str) -> Path:
    return Path(parse_id(puzzle_id).name)
