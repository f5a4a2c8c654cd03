"""Playing a design to try it. A trial leaves nothing in the player's saves, progress or shelf."""

import copy
from collections.abc import Callable

from burrwood.models import Puzzle
from burrwood.models.kinds.registry import first_mode
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.play.shelf import Shelf
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.progress import Progress
from burrwood.viewer.screens.play import PlayScreen
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.ui.canvas import Action


def trial_session(profile: Profile, puzzle: Puzzle) -> Session:
    """Return a session with the player's settings and lessons, which stores nothing."""
    visitor = copy.copy(profile)
    visitor.data_dir = DataDir(profile.data_dir.path, read_only=True)
    visitor.progress = Progress(visitor.data_dir)
    visitor.shelf = Shelf(visitor.data_dir, visitor.progress)
    return Session(visitor, puzzle, first_mode(puzzle))


class TrialScreen(PlayScreen):
    """The playing screen, whose ways out all call `go_back`. `switch_to` shows another screen."""

    def __init__(
        self, host: Host, session: Session, switch_to: Callable[[Screen], None], go_back: Action
    ) -> None:
        super().__init__(host, session)
        self._switch_to = switch_to
        self._go_back = go_back

    def commands(self) -> dict[str, Action]:
        """Return the commands of the game, with those that would leave it leading to the editor."""
        ways_out = (
            "try",
            "edit",
            "gallery",
            "next puzzle",
            *(["solutions"] if self.context.session.puzzle.origin else []),
        )
        return super().commands() | dict.fromkeys(ways_out, self._go_back)

    def _open_puzzle(self, puzzle: Puzzle) -> None:
        session = trial_session(self._host.profile, puzzle)
        self._switch_to(TrialScreen(self._host, session, self._switch_to, self._go_back))

    def _switch(self, mode: str) -> None:
        session = self.context.session.switched(mode)
        self._switch_to(TrialScreen(self._host, session, self._switch_to, self._go_back))
