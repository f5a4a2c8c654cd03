"""The dialog that asks what “Make it harder” may change."""

from collections.abc import Callable
from functools import partial

from burrwood.models.i18n import _, _n
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Space, Text, button_bar, button_row, note
from burrwood.viewer.ui.widgets import Button


class HarderDialog(Dialog):
    """Asks what the designer may change, and calls `start` with whether that is only the hidden voxels."""

    def __init__(self, locked: int, start: Callable[[bool], object], lock: Action) -> None:
        self._hidden_only = False
        self._locked = locked
        self._start = start
        self._lock = lock

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the choice, what it means, and the buttons."""

        def close_and(action: Action) -> None:
            close()
            action()

        question = _(
            "The designer moves voxels between your pieces, and keeps the outline. You can undo it. What "
            "may it change?"
        )
        choices = [
            Button(name, label, partial(setattr, self, "_hidden_only", value), lit=value == self._hidden_only)
            for name, label, value in (
                ("any", _("Anything unlocked"), False),
                ("hidden", _("Only what is hidden"), True),
            )
        ]
        if self._hidden_only:
            text = _("The puzzle will look the same from outside.")
        else:
            text = _("The pattern on the outside may change too. This finds higher levels.")
        if self._locked:
            text += " " + _n("{count} voxel is locked.", "{count} voxels are locked.", self._locked)
        start = Button(
            "default",
            _("Make it harder"),
            partial(close_and, partial(self._start, self._hidden_only)),
            primary=True,
        )
        lock = Button("lock", _("Lock voxels"), partial(close_and, self._lock), "lock")
        body = Column(
            Text(question),
            Space(12),
            button_row(choices),
            Space(10),
            Box(note(text), height=65),  # The dialog keeps its size whichever is chosen.
            button_bar([start], button_row([lock])),
        )
        dialog_panel(ui, _("Make it harder"), 600, body, close)
