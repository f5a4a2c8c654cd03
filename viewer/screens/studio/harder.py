"""“Make it harder”: the dialog that asks what may change, and the search behind a waiting dialog."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from burrwood.engine.search import Budget, Compiling
from burrwood.models import PuzzleError
from burrwood.models.generation.orders import LevelReached
from burrwood.models.i18n import _, _n
from burrwood.models.studio.design import Design
from burrwood.models.studio.harder import made_harder
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.studio.editor import Editor
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Space, Text, button_bar, button_row, note
from burrwood.viewer.ui.widgets import Button, Message

SECONDS = 10.0


class Limits(NamedTuple):
    """What the designer must keep to, as `made_harder` takes it."""

    hidden_only: bool = True
    saw: bool = False


class HarderDialog(Dialog):
    """Asks what the designer may change, and calls `start` with the `Limits`."""

    def __init__(self, locked: int, start: Callable[[Limits], object], lock: Action) -> None:
        self._limits = Limits()
        self._locked = locked
        self._start = start
        self._lock = lock

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the choice, what it means, and the buttons."""

        def close_and(action: Action) -> None:
            close()
            action()

        def change(**limits: bool) -> None:
            self._limits = self._limits._replace(**limits)

        hidden_only, saw = self._limits
        question = _(
            "The designer moves voxels between your pieces, and keeps the outline. You can undo it. What "
            "may it change?"
        )
        choices = [
            Button(name, label, partial(change, hidden_only=value), lit=value == hidden_only)
            for name, label, value in (
                ("hidden", _("Only what is hidden"), True),
                ("any", _("Anything unlocked"), False),
            )
        ]
        sign = "check" if saw else "close"
        saw_choice = Button("saw", _("Can be cut with a saw"), partial(change, saw=not saw), sign, lit=saw)
        saw_meaning = _("Sticks get only notches that go right across. A frame is still glued up.")
        if hidden_only:
            text = _("The puzzle will look the same from outside, and each piece stays inside its own stock.")
        else:
            text = _("The pattern on the outside may change too. This finds higher levels.")
        if self._locked:
            text += " " + _n("{count} voxel is locked.", "{count} voxels are locked.", self._locked)
        start = Button(
            "default",
            _("Make it harder"),
            partial(close_and, partial(self._start, self._limits)),
            primary=True,
        )
        lock = Button("lock", _("Lock voxels"), partial(close_and, self._lock), "lock")
        body = Column(
            Text(question),
            Space(12),
            button_row(choices),
            Space(10),
            Box(note(text), height=54),  # The dialog keeps its size whichever is chosen.
            button_row([saw_choice]),
            Space(10),
            Box(note(saw_meaning), height=46),
            button_bar([start], button_row([lock])),
        )
        dialog_panel(ui, _("Make it harder"), 600, body, close)


def make_harder(
    host: Host,
    editor: Editor,
    design: Design,
    limits: Limits,
    level: int,
    failed: Callable[[PuzzleError], object],
) -> None:
    """Search for a harder version of a solid `design`, and make it the editor's next step.

    `level` is the present level, or 0 if there is none. `failed` is called if the designer cannot take the
    design.
    """
    seed = random.getrandbits(32)  # Asking again must try something new.
    work = partial(made_harder, design, limits.hidden_only, seed=seed, saw=limits.saw)
    waiting = Waiting(host, _("Make it harder"), partial(_status, level))
    waiting.begin(work, partial(_take, editor), failed, SECONDS)


def _status(present_level: int, budget: Budget) -> Status:
    if budget.progress(Compiling):
        return Status(_("Compiling the search, which is needed only once…"))
    done = min(1, 1 - budget.seconds_left / budget.seconds)
    best = budget.progress(LevelReached)
    if not best or best.level <= present_level:
        return Status(_("Looking for a higher level…"), done)
    stop = Button("default", _("Keep this one"), budget.cancel, primary=True, tip="Enter")
    return Status(_("Level {level} so far. Looking for a higher one…", level=best.level), done, (stop,))


def _take(editor: Editor, found: tuple[Design, int] | None) -> None:
    if found is None:
        advice = _("Try again, or let it change more voxels.")
        editor.remark = Message(_("No higher level was found.") + " " + advice, icon="info")
    elif editor.edit(found[0]):
        text = _("It is level {level} now. Undo brings your design back.", level=found[1])
        editor.remark = Message(text, theme.BRASS, "star")
