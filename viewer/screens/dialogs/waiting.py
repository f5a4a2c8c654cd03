"""The dialog that stands in front while work is done off the drawing thread."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import HEIGHT, Button

Answer = TypeVar("Answer")

_FRAME_SECONDS = 0.06
_FIRST_WAIT_SECONDS = 0.02  # Work that ends within this is finished before `begin` returns.
_SWEEP_SHARE = 0.25  # The length of the bar that sweeps to and fro while the progress is unknown.


class Status(NamedTuple):
    """What the dialog says about the work."""

    text: str

    share: float | None = None
    """How much is done, from 0 to 1, where that is known."""

    buttons: tuple[Button, ...] = ()
    """Any that go beside Cancel."""


class Waiting(Dialog):
    """Shows the `status` of some work, and lets the player cancel it.

    For its first `hidden_seconds` it holds back input but shows nothing, so quick work causes no flash.
    """

    is_busy = True

    def __init__(
        self, host: Host, title: str, status: Callable[[Budget], Status], hidden_seconds: float = 0
    ) -> None:
        self._host = host
        self._title = title
        self._status = status
        self._hidden_seconds = hidden_seconds
        self.searches = Searches()

    def begin(
        self,
        work: Callable[[Budget], Answer],
        then: Callable[[Answer], object],
        failed: Callable[[PuzzleError], object],
        seconds: float = limits.SEARCH_SECONDS,
    ) -> None:
        """Show the dialog and start `work`. Afterwards it closes, and calls `then` with the answer.

        If either raises `PuzzleError`, `failed` is called with it. Neither is called after Cancel.
        """

        def attempt(budget: Budget) -> Answer | PuzzleError:
            try:
                return work(budget)
            except PuzzleError as error:
                return error

        def finish(answer: Answer | PuzzleError) -> None:
            self._host.dialogs.close(self)
            if isinstance(answer, PuzzleError):
                failed(answer)
                return
            try:
                then(answer)
            except PuzzleError as error:
                failed(error)

        self._host.show(self)
        self.searches.ask(attempt, finish, seconds)
        self.searches.wait(_FIRST_WAIT_SECONDS)

    @property
    def due_in(self) -> float:
        """The seconds until the progress is shown again."""
        return 0 if self._is_hidden else _FRAME_SECONDS

    def on_close(self) -> None:
        """Cancel the work."""
        self.searches.cancel()

    def advance(self, seconds: float) -> None:
        """Give the work a turn, and take its answer if it has one."""
        self._hidden_seconds -= seconds
        self.searches.wait(0.01)

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the bar, the status, the time so far and the buttons."""
        budget = self.searches.budget
        assert budget
        if self._is_hidden:
            ui.controls.clear()
            return
        text, share, buttons = self._status(budget)
        body = dialog_frame(ui, self._title, 560, 3 * theme.BODY.line + 40 + HEIGHT, None)
        bar = Rect(body.x, body.y, body.width, 6)
        if share is not None or self._host.profile.settings.reduce_motion:
            widgets.progress_bar(ui, bar, share or 0)
        else:
            start = (1 - _SWEEP_SHARE) * (1 - math.cos(2 * budget.elapsed)) / 2
            widgets.progress_bar(ui, bar, start + _SWEEP_SHARE, start)
        ui.paragraph(text, body.x, bar.bottom + 16, body.width)
        y = body.bottom - HEIGHT
        ui.text(_("{count} s", count=int(budget.elapsed)), body.x, y + HEIGHT / 2, colour=theme.MUTED)
        buttons += (Button("no", _("Cancel"), close, tip="Esc"),)
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), y)

    @property
    def _is_hidden(self) -> bool:
        return self._hidden_seconds > 0
