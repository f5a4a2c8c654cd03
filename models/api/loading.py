"""Finding any puzzle: one of ours or of the day by its id, a burr by its numbers, or a file."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.api.turning import under_turns
from burrwood.models.errors import PuzzleError
from burrwood.models.files import user_path
from burrwood.models.formats import foreign, table
from burrwood.models.i18n import _
from burrwood.models.kinds.free.file import checked_play
from burrwood.models.problems.ids import is_burr_id, parse_id
from burrwood.models.puzzle import Puzzle

# The modules that read and solve problems are slow to load, so they are imported where they are needed.
if TYPE_CHECKING:
    from burrwood.models.formats.problem_set import ProblemSet

Loadable: TypeAlias = "str | os.PathLike[str] | Puzzle | ProblemSet"
"""An id, a path, a problem in memory, or a puzzle that is loaded already."""


@dataclass(frozen=True)
class Source:
    """What an id or a file holds, before any search: one puzzle, some problems, or both for a packing."""

    puzzle: Puzzle | None = None
    problems: "ProblemSet | None" = None

    problem: int | None = None
    """The problem that was asked for, if any."""

    solution: int | None = None
    """The solution that was asked for, if any."""

    turns: bool = False
    """Whether turning rules were asked for, with `play` if that was given."""

    play: float | None = None

    def __post_init__(self) -> None:
        if self.puzzle and self.problem not in (None, 1):
            raise PuzzleError(_("only BurrTools files have more than one problem"))
        if self.puzzle and self.solution not in (None, 1):
            raise PuzzleError(_("only BurrTools files, problem files and burr ids have a list of solutions"))

    @property
    def is_counted(self) -> bool:
        """Whether `analyse` counts its problems, as against giving the facts about one puzzle."""
        return self.problems is not None and self.solution is None

    def load(self, budget: Budget | None = None) -> Puzzle:
        """Return the puzzle, searching within `budget` if it comes from a problem. Raises `PuzzleError`."""
        puzzle = self.puzzle
        if not puzzle:
            from burrwood.models.problems.puzzles import load_problem

            assert self.problems
            puzzle = load_problem(self.problems, self.problem, self.solution, budget, self.play_in_counts)
        return under_turns(puzzle, self.play) if self.turns else puzzle

    @property
    def play_in_counts(self) -> float | None:
        """The play with which its problems are taken apart, or None if they are by slides alone."""
        return (self.play or 0.0) if self.turns else None

    def with_turns(self, turns: bool, play: float | None) -> "Source":
        """Return this source with these options. A `play` implies turns. Raises `PuzzleError`."""
        if play is not None:
            return replace(self, turns=True, play=checked_play(play))
        return replace(self, turns=True) if turns else self


def load(
    puzzle: Loadable,
    problem: int | None = None,
    solution: int | None = None,
    *,
    turns: bool = False,
    play: float | None = None,
    budget: Budget | None = None,
) -> Puzzle:
    """Return a puzzle from an id, a file or a problem. Raises `PuzzleError` with a line on what is wrong.

    `problem` chooses among the problems of a BurrTools file, and `solution` among the solutions that
    `analyse` lists. Both count from 1. A problem may need a search, which `budget` can watch and cancel.
    `turns` puts an interlocking puzzle under turning rules, with the tolerance `play`.

    >>> load("interlock-3").kind
    'interlock'
    """
    return open_source(puzzle, problem, solution).with_turns(turns, play).load(budget)


def open_source(puzzle: Loadable, problem: int | None = None, solution: int | None = None) -> Source:
    """Read what `load` would, and stop before any search of a problem. Raises `PuzzleError`."""
    if not isinstance(puzzle, str | os.PathLike):
        return _in_memory(puzzle, problem, solution)
    parts = parse_id(os.fspath(puzzle))
    problem = parts.problem if problem is None else problem
    solution = parts.solution if solution is None else solution
    return _open_named(parts.name, problem, solution).with_turns(False, parts.play)


def _open_named(name: str, problem: int | None, solution: int | None) -> Source:
    if is_daily(name):
        return Source(_load_daily(name), None, problem, solution)
    if is_burr_id(name):
        from burrwood.models.formats.burr_id import read_burr

        return Source(None, read_burr(name), problem, solution)
    path = user_path(name)
    try:
        is_there = os.access(name, os.F_OK)
    except ValueError:  # No file can have this name.
        raise PuzzleError(_("there is no such file")) from None
    if name.lower() not in catalogue.IDS and (path.suffix or path.name != name or is_there):
        return open_file(path, os.path.realpath(path), problem, solution)
    if name.lower() in catalogue.PACKING.ids:
        from burrwood.models.catalogue import packings

        return Source(
            None if solution else packings.load(name.lower()),
            packings.read_problems(name.lower()),
            problem,
            solution,
        )
    return Source(catalogue.load(name), None, problem, solution)


def open_file(path: Path, file_id: str, problem: int | None = None, solution: int | None = None) -> Source:
    """Do as `open_source` does for a file, whose puzzles get ids that begin with `file_id`."""
    try:
        found = table.reader_of(path).read(path, file_id)
    except PuzzleError:
        if advice := foreign.advice_on(path):
            raise PuzzleError(f"{path}: {advice}") from None
        raise
    if isinstance(found, Puzzle):
        return Source(found, None, problem, solution)
    return Source(None, found, problem, solution)


def is_daily(puzzle_id: str) -> bool:
    """Return whether an id is meant for a puzzle of the day, whether or not it is well formed."""
    return bool(re.fullmatch(r"daily[a-z0-9-]*", puzzle_id.lower())) and not os.path.exists(puzzle_id)


def may_need_search(puzzle_id: str) -> bool:
    """Return whether an id may be that of a problem, so that `load` could take long. This is quick."""
    name = parse_id(puzzle_id).name
    if name.lower() in catalogue.IDS:
        return False
    path = user_path(name)
    return is_burr_id(name) or table.reader_of(path).may_hold_problems(path)


def _in_memory(given: object, problem: int | None, solution: int | None) -> Source:
    """Do as `open_source` does for a puzzle or a problem, and refuse anything else."""
    if isinstance(given, Puzzle):
        return Source(given, None, problem, solution)
    from burrwood.models.formats.problem_set import ProblemSet

    if isinstance(given, ProblemSet):
        return Source(None, given, problem, solution)
    cause = _(
        "give a puzzle, a problem, an id or a path, and not a {type}; "
        "from_voxels and problem_from_voxels make one from cells",
        type=type(given).__name__,
    )
    raise PuzzleError(cause)


def _load_daily(name: str) -> Puzzle:
    """Return a puzzle of the day, which is made if it has not been."""
    from burrwood.models.generation import daily
    from burrwood.models.storage.data_dir import DataDir

    if not (day := daily.parse(name)):
        raise PuzzleError(_("a puzzle of the day is named like daily-peg or daily-interlock-2027-01-31"))
    return daily.load(*day, DataDir())
