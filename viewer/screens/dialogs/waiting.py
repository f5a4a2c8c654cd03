"""The dialog that stands in front while work is done off the drawing thread."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Drawn, Label, Text, button_bar
from burrwood.viewer.ui.widgets import Button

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
        self._queue = host.jobs.queue(self)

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
        self._queue.start(attempt, finish, seconds)
        self._queue.wait(_FIRST_WAIT_SECONDS)

    @property
    def due_in(self) -> float:
        """The seconds until the dialog appears, or its bar and its clock move on."""
        return self._hidden_seconds if self._is_hidden else _FRAME_SECONDS

    def advance(self, seconds: float) -> None:
        """Count down to showing the dialog."""
        self._hidden_seconds -= seconds

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the bar, the status, the time so far and the buttons."""
        budget = self._queue.budget
        assert budget
        if self._is_hidden:
            ui.controls.clear()
            return
        text, share, buttons = self._status(budget)
        start = 0.0
        if share is None and not self._host.profile.settings.reduce_motion:
            start = (1 - _SWEEP_SHARE) * (1 - math.cos(2 * budget.elapsed)) / 2
            share = start + _SWEEP_SHARE
        elapsed = Label(_("{count} s", count=int(budget.elapsed)), colour=theme.MUTED)
        body = Column(
            Drawn(partial(widgets.progress_bar, share=share or 0, start=start), 6),
            Box(Text(text), height=3 * theme.BODY.line + 2),  # The dialog keeps its size as the text changes.
            button_bar([*buttons, Button("no", _("Cancel"), close, tip="Esc")], elapsed),
            gap=16,
        )
        dialog_panel(ui, self._title, 560, body, None)

    @property
    def _is_hidden(self) -> bool:
        return self._hidden_seconds > 0
