"""From an id or a path to a game on the table, with any question and any wait on the way.

Reading, searching and carving happen on another thread, behind a `Waiting` dialog.
"""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.search import Budget, Compiling, GaveUp
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.api import loading
from burrwood.models.formats.table import reader_of
from burrwood.models.generation import daily
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.session import Session
from burrwood.models.problems.budget import Counting, describe_progress
from burrwood.models.problems.ids import PuzzleId, parse_id
from burrwood.models.text import plain_text
from burrwood.viewer.kinds.registry import presenter_for, view_of
from burrwood.viewer.screens.dialogs.general import problem_choice
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.screen import Host

if TYPE_CHECKING:  # It is slow to load, and most games never need it.
    from burrwood.models.problems.solutions import Solutions

_HIDDEN_SECONDS = 0.2


class Opener:
    """Opens puzzles for `host`. What cannot be opened is explained in a notice."""

    def __init__(self, host: Host, library: Library) -> None:
        self._host = host
        self._library = library

    def open(self, puzzle_id: str, asks: bool = False) -> None:
        """Open a puzzle in the mode in which it was last played.

        With `asks`, the player chooses among the problems of a BurrTools file that has several.
        """
        title = plain_text(Path(puzzle_id).name)
        if puzzle_id in catalogue.IDS:  # These are small enough to open at once.
            try:
                self._resume(catalogue.load(puzzle_id))
            except PuzzleError as error:
                self._refuse(error)
        elif asks and parse_id(puzzle_id).name == puzzle_id and reader_of(Path(puzzle_id)).holds_several:
            waiting = self._waiting(title, lambda _budget: Status(_("Reading the file.")))
            waiting.begin(
                partial(_problem_names, puzzle_id), partial(self._ask, puzzle_id, title), self._refuse
            )
        else:
            day = daily.parse(puzzle_id)
            title = _(catalogue.DAILY_TITLES[day[0]]) if day else title
            self._begin(partial(self._library.load, puzzle_id), title, self._resume, is_daily=bool(day))

    def carve(self, puzzle: Puzzle, then: Callable[[Puzzle], object] | None = None) -> None:
        """Carve a puzzle that is already loaded. Then open it, or else pass it to `then`."""
        self._begin(lambda _budget: puzzle, catalogue.title(puzzle), then or self._resume)

    def switch_problem(self, puzzle: Puzzle, then: Callable[[Puzzle], object] | None = None) -> None:
        """Ask for another problem of the file that `puzzle` came from. Open it, or else pass it to `then`."""
        assert puzzle.origin
        problems = puzzle.origin.problems

        def choose(number: int) -> None:
            load = partial(self._library.load, str(PuzzleId(parse_id(puzzle.id).name, number)))
            self._begin(load, problems.title, then or self._resume)

        self._host.show(
            problem_choice(problems.title, problems.names, choose), f"option {puzzle.origin.problem}"
        )

    def find_solutions(self, puzzle: Puzzle, then: Callable[["Solutions"], object]) -> None:
        """Find the solutions of the problem that `puzzle` came from, with no time limit, and pass them on."""

        def find(budget: Budget) -> "Solutions":
            from burrwood.models.problems.solutions import Solutions  # It is slow to load.

            problems = self._host.profile.shelf.open_source(puzzle.id).problems
            if not (problems and puzzle.origin):
                raise PuzzleError(
                    _("only BurrTools files, problem files and burr ids have a list of solutions")
                )
            problems.numbers(puzzle.origin.problem)  # The file may have been changed since it was opened.
            solutions = Solutions(problems, puzzle.origin.problem)
            solutions.find(budget)
            solutions.level(1)  # This raises, with the reason, if there is no solution.
            return solutions

        def refuse(error: PuzzleError) -> None:
            self._host.profile.data_dir.notices.append(str(error))

        waiting = self._waiting(
            _("Finding every solution"),
            lambda budget: _counting_status(budget) or Status(_("Fitting the pieces together…")),
        )
        waiting.begin(find, then, refuse, math.inf)

    def _begin(
        self,
        load: Callable[[Budget], Puzzle],
        title: str,
        then: Callable[[Puzzle], object],
        is_daily: bool = False,
    ) -> None:
        waiting = self._waiting(title, partial(_opening_status, is_daily))
        waiting.begin(partial(_load_and_carve, load), then, self._refuse, limits.PATIENT_DESIGN_SECONDS)

    def _waiting(self, title: str, status: Callable[[Budget], Status]) -> Waiting:
        return Waiting(self._host, title, status, _HIDDEN_SECONDS)

    def _ask(self, path: str, title: str, names: list[str]) -> None:
        path = os.path.realpath(path)
        if len(names) < 2:
            self.open(path)
            return
        choice = problem_choice(title, names, lambda number: self.open(str(PuzzleId(path, number))))
        self._host.show(choice, "option 1")

    def _resume(self, puzzle: Puzzle) -> None:
        profile = self._host.profile
        self._host.play(Session(profile, puzzle, profile.progress.last_mode(puzzle)))

    def _refuse(self, error: PuzzleError) -> None:
        self._host.profile.data_dir.notices.append(_("This puzzle cannot be opened") + f": {error}")


@dataclass(frozen=True)
class _Carving:
    """The progress of a puzzle that has been loaded, and whose meshes are being made."""


def _load_and_carve(load: Callable[[Budget], Puzzle], budget: Budget) -> Puzzle:
    """Return the puzzle, with its meshes in the presenter's cache. Raise `PuzzleError` if it cannot load."""
    try:
        puzzle = load(budget)
    except GaveUp:
        raise PuzzleError(_("the puzzle of the day was not found in time; try again")) from None
    budget.report(_Carving())
    # Each of these is cached, so the drawing thread finds it done when it starts the game.
    presenter_for(puzzle.rules)
    view_of(puzzle.rules).controller_class()
    import filelock  # noqa: F401 - the first save needs it

    fingerprint(puzzle)
    return puzzle


def _opening_status(is_daily: bool, budget: Budget) -> Status:
    if budget.progress(_Carving):
        return Status(_("Carving the pieces."))
    if not is_daily:
        return _counting_status(budget) or Status(_("Reading the file."))
    if budget.progress(Compiling):
        return Status(_("Getting the designer ready for this computer. This is needed only once."))
    return Status(_("The designer is making it, the same for everyone."))


def _counting_status(budget: Budget) -> Status | None:
    """Return how far a problem's search has got, or None if none has begun."""
    counting = budget.progress(Counting)
    return Status(describe_progress(budget), counting.tally.share_done or None) if counting else None


def _problem_names(path: str, _budget: Budget) -> list[str]:
    problems = loading.open_source(path).problems
    return list(problems.names) if problems else []
