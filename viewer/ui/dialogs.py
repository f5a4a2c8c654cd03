"""Dialogs, and the stack in which they stand in front of a screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from burrwood.models.i18n import _
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.layout import Box, Column, Item, Label, Padding, Row, Space, button_row
from burrwood.viewer.ui.widgets import Button

DIALOG_PADDING = 24


def dialog_panel(
    ui: Canvas, title: str, width: float, body: Item, close: Action | None, height: float | None = None
) -> None:
    """Cover the screen, and add a panel in its middle with a title and then `body`.

    `width` is that of the panel. The body gets the height that it needs, or else `height`. Both shrink to fit
    the window. There is a Close button unless `close` is None.
    """
    room = ui.whole.inset(16)
    width = min(width, room.width)
    inside = width - 2 * DIALOG_PADDING
    title = theme.HEADING.shortened(title, inside - (110 if close else 0))
    closing = [Button("close", _("Close"), close, "close", tip="Esc")] if close else []
    heading = Row(Label(title, theme.HEADING, theme.BRASS), Space(), button_row(closing))
    contents = Box(
        Column(heading, Space(14), Box(body, height=height, stretches=True)),
        padding=Padding.all_round(DIALOG_PADDING)._replace(top=18),
    )
    panel = room.place(width, min(contents.height(width), room.height))
    ui.cover()
    ui.panel(panel, theme.DIALOG, 16)
    contents.build(ui, panel)


class Dialog(ABC):
    """A panel in front of the screen. While it is on top of the stack, it gets all the input."""

    is_busy = False
    """Whether it waits for work to finish. No key opens another dialog over a busy one."""

    outlasts_screen = False
    """Whether it stays open when the screen behind it changes."""

    @abstractmethod
    def build(self, ui: Canvas, close: Action) -> None:
        """Lay the dialog out on `ui`. Calling `close` takes it off the stack."""

    @property
    def due_in(self) -> float | None:
        """The seconds until `advance` has work, or None at rest."""
        return None

    def advance(self, seconds: float) -> None:
        """Let time pass. This is called only for the dialog on top."""
        return

    def commands(self) -> dict[str, Action]:
        """Return the commands of `keys.BINDINGS` that this dialog answers."""
        return {}


_Kind = TypeVar("_Kind", bound=Dialog)


class DialogStack:
    """The open dialogs. Only the top one is shown, and closing it brings back the one beneath."""

    def __init__(self, on_change: Action, on_close: Callable[[Dialog], object]) -> None:
        self._dialogs: list[Dialog] = []
        self._on_change = on_change
        self._on_close = on_close

    @property
    def top(self) -> Dialog | None:
        """The dialog that is showing, if there is one."""
        return self._dialogs[-1] if self._dialogs else None

    def find(self, dialog_type: type[_Kind]) -> _Kind | None:
        """Return the open dialog of this class, if there is one."""
        return next((dialog for dialog in self._dialogs if isinstance(dialog, dialog_type)), None)

    def push(self, dialog: Dialog) -> None:
        """Show `dialog` on top. It replaces any open dialog of its class, so the stack stays short."""
        for other in [other for other in self._dialogs if type(other) is type(dialog)]:
            self._dialogs.remove(other)
            if other is not dialog:
                self._on_close(other)
        self._dialogs.append(dialog)
        self._on_change()

    def close(self, dialog: Dialog | None) -> None:
        """Take `dialog` off the stack, wherever it stands. Nothing happens if it is not open."""
        if dialog in self._dialogs:
            self._dialogs.remove(dialog)
            self._on_close(dialog)
        self._on_change()

    def close_for_new_screen(self) -> None:
        """Close every dialog but those that outlast a screen."""
        for dialog in [dialog for dialog in self._dialogs if not dialog.outlasts_screen]:
            self.close(dialog)
