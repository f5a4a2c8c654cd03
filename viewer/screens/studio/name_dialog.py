"""The dialog that asks for a design's name."""

from collections.abc import Callable

from burrwood.engine import limits
from burrwood.models.i18n import _
from burrwood.models.text import plain_text
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Column, Space, button_bar, note
from burrwood.viewer.ui.text_field import TextField
from burrwood.viewer.ui.widgets import Button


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
