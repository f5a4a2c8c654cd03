"""From an id or a path to a game on the table, with any question and any wait on the way."""

import os
from functools import partial
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, loader
from burrwood.models.formats.burrtools.detection import is_burrtools
from burrwood.models.generation import daily
from burrwood.models.i18n import _
from burrwood.models.play.session import Session
from burrwood.models.problems.budget import CountBudget
from burrwood.models.problems.ids import parse_id
from burrwood.models.text import plain_text
from burrwood.viewer.screens.dialogs.general import Choice
from burrwood.viewer.screens.dialogs.new_puzzle import COMPILING
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui.canvas import Action


class Opener:
    def __init__(self, host: Host, library: Library) -> None:
        self._host, self._library = host, library

    def open(self, puzzle_id: str, asks: bool = False) -> None:
        """In the mode in which it was last played. `asks` is whether to offer a choice of problems."""
        title = plain_text(Path(puzzle_id).name)
        try:
            if asks and parse_id(puzzle_id).name == puzzle_id and is_burrtools(Path(puzzle_id)):
                waiting = Waiting(self._host, title, lambda _budget: Status(_("Reading the file.")))
                waiting.begin(
                    partial(_problem_names, puzzle_id), partial(self._ask, puzzle_id, title), self._refuse
                )
            elif puzzle := self._library.at_hand(puzzle_id):
                self._resume(puzzle)
            else:
                day = daily.parse(puzzle_id)
                fitting = _Fitting()
                waiting = Waiting(
                    self._host, _(daily.TITLES[day[0]]) if day else title, _making if day else fitting.status
                )
                job = partial(self._library.load, puzzle_id, watch=fitting.watch)
                waiting.begin(job, self._resume, self._refuse, limits.PATIENT_DESIGN_SECONDS)
        except PuzzleError as error:
            self._refuse(error)

    def _ask(self, path: str, title: str, names: list[str]) -> None:
        path = os.path.realpath(path)
        if len(names) < 2:
            self.open(path)
            return
        options: list[tuple[str, Action]] = [
            (f"{number}. {name}", partial(self.open, f"{path}#{number}" if number > 1 else path))
            for number, name in enumerate(names, 1)
        ]
        self._host.show(Choice(_("Which problem of {file}?", file=title), options), "option 1")

    def _resume(self, puzzle: Puzzle) -> None:
        profile = self._host.profile
        self._host.play(Session(profile, puzzle, profile.progress.last_mode(puzzle)))

    def _refuse(self, error: PuzzleError) -> None:
        self._host.profile.data_dir.notices.append(_("This puzzle cannot be opened") + f": {error}")


def _problem_names(path: str, _budget: Budget) -> list[str]:
    problems = loader.open_source(path).problems
    names = enumerate(problems.names if problems else (), 1)
    return [name or _("Problem {number}", number=number) for number, name in names]


class _Fitting:
    """Carries the progress of a problem's search from its thread to the dialog that waits for it."""

    def __init__(self) -> None:
        self._counting: CountBudget | None = None

    def watch(self, counting: CountBudget) -> None:
        """Note where the search keeps its progress."""
        self._counting = counting

    def status(self, _budget: Budget) -> Status:
        """Return what the dialog shows."""
        counting = self._counting
        if not counting or not counting.tally:
            return Status(_("Fitting the pieces together…"))
        return Status(counting.describe(), counting.tally.share_compiled or counting.tally.share_done or None)


def _making(budget: Budget) -> Status:
    return Status(_("The designer is making it, the same for everyone.") if budget.visited else _(COMPILING))
