"""A sheet that stands in front while work is done off the drawing thread."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.general import sheet
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog
from burrwood.viewer.ui.widgets import HEIGHT, Button

Answer = TypeVar("Answer")

_FRAME_SECONDS = 0.06
_UNNOTICED = 0.1  # seconds; work that ends within them shows no sheet


class Status(NamedTuple):
    text: str
    share: float | None = None  # of the work, where that is known
    buttons: tuple[Button, ...] = ()


class Waiting(Dialog):
    """When it ends or is cancelled, the sheet that was there before comes back."""

    is_busy = True

    def __init__(self, host: Host, title: str, status: Callable[[Budget], Status]) -> None:
        self._host, self._title, self._status = host, title, status
        self.searches = Searches()

    def begin(
        self,
        work: Callable[[Budget], Answer],
        then: Callable[[Answer], object],
        failed: Callable[[PuzzleError], object],
        seconds: float = limits.SEARCH_SECONDS,
    ) -> None:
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
        self.searches.wait(_UNNOTICED)

    @property
    def due_in(self) -> float:
        return _FRAME_SECONDS

    def on_close(self) -> None:
        self.searches.close()

    def advance(self, seconds: float) -> None:
        self.searches.wait(0.01)  # which also gives the work a turn

    def build(self, ui: Canvas, close: Action) -> None:
        budget = self.searches.budget
        assert budget
        text, share, buttons = self._status(budget)
        body = sheet(ui, self._title, 560, 3 * theme.BODY.line + 40 + HEIGHT, None)
        bar = Rect(body.x, body.y, body.width, 6)
        if share is not None:
            widgets.progress_bar(ui, bar, share)
        elif self._host.profile.settings.reduce_motion:
            widgets.progress_bar(ui, bar, 0)
        else:
            start = 0.375 * (1 - math.cos(2 * budget.elapsed))
            widgets.progress_bar(ui, bar, start + 0.25, start)
        ui.paragraph(text, body.x, bar.bottom + 16, body.width)
        y = body.bottom - HEIGHT
        ui.text(_("{count} s", count=int(budget.elapsed)), body.x, y + HEIGHT / 2, colour=theme.MUTED)
        buttons += (Button("no", _("Cancel"), close, tip="Esc"),)
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), y)
