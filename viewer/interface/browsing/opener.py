"""From an id or a path to a game on the table, with any question and any wait on the way."""

import os
from functools import partial
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, finding
from burrwood.models.language import _
from burrwood.models.puzzle_file import plain_text
from burrwood.models.workshop import daily
from burrwood.viewer.interface.browsing.library import Library
from burrwood.viewer.interface.kit.canvas import Action
from burrwood.viewer.interface.screen import Host
from burrwood.viewer.interface.sheets.dialogs import Choice, Question
from burrwood.viewer.interface.sheets.new_puzzle import COMPILING
from burrwood.viewer.interface.sheets.waiting import Status, Waiting
from burrwood.viewer.session import Session


class Opener:
    def __init__(self, host: Host, library: Library) -> None:
        self._host, self._library = host, library

    def open(self, puzzle_id: str, asks: bool = False) -> None:
        """In the mode in which it was last played. `asks` is whether to offer a choice of problems."""
        title = plain_text(Path(puzzle_id).name)
        try:
            if asks and Library.is_burrtools(puzzle_id) and not finding.split_id(puzzle_id)[1]:
                waiting = Waiting(self._host, title, lambda _budget: Status(_("Reading the file.")))
                waiting.begin(
                    partial(_problem_names, puzzle_id), partial(self._ask, puzzle_id, title), self._refuse
                )
            elif puzzle := self._library.at_hand(puzzle_id):
                self._resume(puzzle)
            else:
                day = daily.parse(puzzle_id)
                waiting = Waiting(
                    self._host, _(daily.TITLES[day[0]]) if day else title, _making if day else _fitting
                )
                job = partial(self._library.load, puzzle_id)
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
        player = self._host.player
        self._host.play(Session(player, puzzle, player.progress.last_mode(puzzle)))

    def _refuse(self, error: PuzzleError) -> None:
        self._host.player.home.notices.append(_("This puzzle cannot be opened") + f": {error}")
        if not isinstance(self._host.dialog, Question | Waiting):  # another sheet would hold the notice back
            self._host.show(None)


def _problem_names(path: str, _budget: Budget) -> list[str]:
    from burrwood.models.burrtools.playing import problem_names

    return problem_names(Path(path))


def _fitting(_budget: Budget) -> Status:
    return Status(_("Fitting the pieces together. A file that stores no assembly needs a search."))


def _making(budget: Budget) -> Status:
    return Status(_("The designer is making it, the same for everyone.") if budget.visited else _(COMPILING))
