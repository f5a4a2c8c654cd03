"""The editor's small dialogs: the design's name, “Make it harder”, and the help."""

from collections.abc import Callable
from functools import partial

from burrwood.engine import limits
from burrwood.models.i18n import N_, _, _n
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.help import key_table
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import HEIGHT, Button

_HELP_SECTIONS = (
    (
        N_("Dividing a solid"),
        N_(
            "Choose a piece on the left, and paint its voxels. Layers reaches the inside. A gap hidden "
            "there gives the pieces room to move."
        ),
    ),
    (
        N_("Drawing loose pieces"),
        N_(
            "Draw each piece any way round, and the shape that they must build. Its blue voxels may stay "
            "empty."
        ),
    ),
    (
        N_("The verdict"),
        N_(
            "The panel on the right follows every change. The level is the fewest moves that free the first "
            "piece. An assembly is a way to build the shape, and a solution is one that comes apart."
        ),
    ),
    (N_("Saving"), N_("Every change is saved as you work, and can be undone even after you quit.")),
)
_GUTTER = 32


class NameDialog(Dialog):
    """Asks for the design's name, and calls `then` with it. `note` gives a line to show for any name."""

    def __init__(
        self,
        host: Host,
        title: str,
        name: str,
        yes: str,
        then: Callable[[str], object],
        note: Callable[[str], str],
    ) -> None:
        self._host = host
        self._title = title
        self._name = name
        self._yes = yes
        self._then = then
        self._note = note

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the field, the note and the buttons."""
        width = 560
        note = self._note(plain_text(self._name))
        note_height = len(theme.wrapped(note, theme.SMALL, width - 48)) * theme.SMALL.line
        body = dialog_frame(ui, self._title, width, 2 * HEIGHT + note_height + 28, None)
        shown = self._name
        while theme.LABEL.width(shown) > body.width - 30:
            shown = shown[1:]
        widgets.field(ui, "name", body._replace(height=HEIGHT), shown, _("The puzzle's name"), self._type)
        ui.paragraph(note, body.x, body.y + HEIGHT + 10, body.width, theme.SMALL, theme.MUTED)
        buttons = [
            Button("no", _("Cancel"), close, tip="Esc"),
            Button("default", self._yes, self._accept, primary=True, tip="Enter"),
        ]
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), body.bottom - HEIGHT)

    def _accept(self) -> None:
        self._host.dialogs.close(self)
        self._then(plain_text(self._name))

    def _type(self, key: str) -> bool:
        """Handle a key in the field, and return whether it was used."""
        character = " " if key == "space" else key.removeprefix("shift+")
        if key == "enter":
            self._accept()
        elif key == "backspace":
            self._name = self._name[:-1]
        elif key == "ctrl+v":
            self._name += plain_text(self._host.read_clipboard()[: limits.NAME_LENGTH])
        elif len(character) == 1:
            self._name += character.upper() if key.startswith("shift+") else character
        else:
            return False
        self._name = self._name[: limits.NAME_LENGTH]
        return True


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

        body = dialog_frame(ui, _("Make it harder"), 600, 2 * HEIGHT + 5 * theme.BODY.line + 24, close)
        text = _(
            "The designer moves voxels between your pieces, and keeps the outline. You can undo it. What "
            "may it change?"
        )
        y = ui.paragraph(text, body.x, body.y, body.width) + 12
        choices = [
            Button(name, label, partial(setattr, self, "_hidden_only", value), lit=value == self._hidden_only)
            for name, label, value in (
                ("any", _("Anything unlocked"), False),
                ("hidden", _("Only what is hidden"), True),
            )
        ]
        widgets.row(ui, choices, body.x, y)
        if self._hidden_only:
            text = _("The puzzle will look the same from outside.")
        else:
            text = _("The pattern on the outside may change too. This finds higher levels.")
        if self._locked:
            text += " " + _n("{count} voxel is locked.", "{count} voxels are locked.", self._locked)
        ui.paragraph(text, body.x, y + HEIGHT + 10, body.width, theme.SMALL, theme.MUTED)
        start = Button(
            "default",
            _("Make it harder"),
            partial(close_and, partial(self._start, self._hidden_only)),
            primary=True,
        )
        widgets.row(
            ui,
            [Button("lock", _("Lock voxels"), partial(close_and, self._lock), "lock")],
            body.x,
            body.bottom - HEIGHT,
        )
        widgets.row(ui, [start], body.right - start.width, body.bottom - HEIGHT)


class StudioHelp(Dialog):
    """How the studio works, beside its keys."""

    def __init__(self) -> None:
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the explanations and the mouse in one column, and the keys in the other."""
        body = dialog_frame(ui, _("Studio"), 920, 560, close)
        width = (body.width - _GUTTER) / 2
        with ui.scrolling(self._scroll, body._replace(width=body.width + 18)) as top:
            y = top
            for heading, text in _HELP_SECTIONS:
                y = ui.paragraph(_(heading), body.x, y + 4, width, theme.LABEL, theme.BRASS)
                y = ui.paragraph(_(text), body.x, y + 2, width) + 8
            mouse_rows = [
                (_("Click"), _("Use the tool on one voxel")),
                (_("Drag the wood"), _("Use the tool on many")),
                (_("Drag elsewhere"), _("Turn the view")),
                (_("Right drag"), _("Pan; Shift and drag does too")),
                (_("Wheel"), _("Zoom toward the pointer")),
            ]
            left = key_table(ui, _("Mouse"), mouse_rows, Rect(body.x, y, width, 0))
            shared = [
                ("1 … 9 / Tab", _("Select a piece")),
                *((keys.shortcut(name), _(keys.BINDINGS[name].meaning)) for name in ("undo", "redo", "menu")),
                ("W A S D", _("Turn the view")),
            ]
            right = key_table(
                ui, _("Keys"), [*keys.help_rows("Studio"), *shared], Rect(body.right - width, top, width, 0)
            )
            self._scroll.height = max(left.y, right.y) - top
