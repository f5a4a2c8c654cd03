"""The editor's small dialogs: the design's name, “Make it harder”, and the help."""

from collections.abc import Callable
from functools import partial

from burrwood.engine import limits
from burrwood.models.i18n import N_, _, _n
from burrwood.models.text import plain_text
from burrwood.viewer.screens.dialogs import help as help_pages
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Scrolling, Space, Text, button_bar, button_row, note
from burrwood.viewer.ui.text_field import TextField
from burrwood.viewer.ui.widgets import Button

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


class NameDialog(Dialog):
    """Asks for the design's name, and calls `then` with it. `remark` gives a line to show for any name."""

    def __init__(
        self,
        host: Host,
        title: str,
        name: str,
        yes: str,
        then: Callable[[str], object],
        remark: Callable[[str], str],
    ) -> None:
        self._host = host
        self._title = title
        self._name = TextField("name", limits.NAME_LENGTH, lambda: _("The puzzle's name"))
        self._name.reset(name)
        self._name.select_all()
        self._yes = yes
        self._then = then
        self._remark = remark

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the field, the note and the buttons."""
        buttons = [
            Button("no", _("Cancel"), close, tip="Esc"),
            Button("default", self._yes, self._accept, primary=True, tip="Enter"),
        ]
        remark = note(self._remark(plain_text(self._name.text)))
        body = Column(self._name, Space(10), remark, Space(18), button_bar(buttons))
        dialog_panel(ui, self._title, 560, body, None)

    def _accept(self) -> None:
        self._host.dialogs.close(self)
        self._then(plain_text(self._name.text))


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


class StudioHelp(Dialog):
    """How the studio works, beside its keys."""

    def __init__(self) -> None:
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the explanations and the mouse in one column, and the keys in the other."""
        mouse = help_pages.mouse_table(_("Use the tool on one voxel"), _("Use the tool on many"))
        key_rows = [
            *keys.help_rows("Studio"),
            ("1 … 9 / Tab", _("Select a piece")),
            *((keys.shortcut(name), _(keys.BINDINGS[name].meaning)) for name in ("undo", "redo", "menu")),
            ("W A S D", _("Turn the view")),
        ]
        page = help_pages.two_columns(
            [*help_pages.sections(_HELP_SECTIONS), mouse], [help_pages.key_table(_("Keys"), key_rows)]
        )
        body = Scrolling(self._scroll, page)
        dialog_panel(ui, _("Studio"), help_pages.DIALOG_WIDTH, body, close, help_pages.DIALOG_HEIGHT)
