"""One run of “Make it harder”, behind a dialog that shows how far it has got."""

import math
import random
from collections.abc import Callable

from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.studio.design import Design
from burrwood.models.studio.harder import made_harder
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.studio.editor import Editor
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Button, Message

SECONDS = 10.0


class HarderRun:
    """Searches for a harder version of a solid `design`, and makes it the editor's next step.

    `level` is the present level, or 0 if there is none.
    """

    def __init__(self, host: Host, editor: Editor, design: Design, hidden_only: bool, level: int) -> None:
        self._host = host
        self._editor = editor
        self._design = design
        self._hidden_only = hidden_only
        self._level = level
        self._best = 0
        self._share_compiled: float | None = None
        self._search: Budget | None = None

    def start(self, failed: Callable[[PuzzleError], object]) -> None:
        """Show the dialog and begin. `failed` is called if the designer cannot take the design."""
        Waiting(self._host, _("Make it harder"), self._status).begin(
            self._work, self._finish, failed, math.inf
        )

    def _work(self, dialog_budget: Budget) -> tuple[Design, int] | None:
        # The search has a budget of its own, so that it can be stopped without giving up its result.
        self._search = Budget(SECONDS, lambda _own: dialog_budget.spend(0))
        seed = random.getrandbits(32)  # Asking again must try something new.
        return made_harder(
            self._design, self._hidden_only, self._search, seed, self._on_level, self._on_compiling
        )

    def _on_level(self, level: int) -> None:
        self._share_compiled = None
        self._best = max(self._best, level)

    def _on_compiling(self, share: float) -> None:
        self._share_compiled = share if share < 1 else None

    def _status(self, _budget: Budget) -> Status:
        search = self._search
        if (share := self._share_compiled) is not None:
            text = _("Compiling the search, which is needed only once: {percent}%…", percent=int(100 * share))
            return Status(text, share)
        done = 1 - (search.seconds - search.elapsed) / SECONDS if search else 0
        if not search or self._best <= self._level:
            return Status(_("Looking for a higher level…"), done)
        stop = Button("default", _("Keep this one"), search.cancel, primary=True, tip="Enter")
        return Status(_("Level {level} so far. Looking for a higher one…", level=self._best), done, (stop,))

    def _finish(self, found: tuple[Design, int] | None) -> None:
        editor = self._editor
        if found is None:
            advice = _("Try again, or let it change more voxels.")
            editor.remark = Message(_("No higher level was found.") + " " + advice, icon="info")
        elif editor.edit(found[0]):
            text = _("It is level {level} now. Undo brings your design back.", level=found[1])
            editor.remark = Message(text, theme.BRASS, "star")
