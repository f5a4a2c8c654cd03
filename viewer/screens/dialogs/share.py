"""The dialog that presents a new puzzle and its share code."""

from burrwood.models.i18n import _
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Label, Space, Text, button_bar
from burrwood.viewer.ui.widgets import Button


class ShareDialog(Dialog):
    """Shows `text` about a puzzle, and its `code` to copy if it has one."""

    def __init__(self, host: Host, title: str, text: str, code: str | None) -> None:
        self._host = host
        self._title = title
        self._text = text
        self._code = code
        self._is_copied = False

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the text, the code and the buttons."""
        if self._code:
            sharing = _("Anyone who enters this code under New puzzle gets the same puzzle.")
        else:
            sharing = _("No code makes this one again. To share it, export it as a Burrwood file.")
        buttons = [Button("default", _("Play"), close, "play", primary=True, tip="Enter")]
        code = None
        if self._code:
            code = Column(
                Space(14),
                Box(Label(self._code, theme.TITLE, theme.BRASS, 0.5), height=64, colour=theme.PRESSED),
            )
            label, icon = (_("Copied"), "check") if self._is_copied else (_("Copy the code"), "copy")
            buttons.insert(0, Button("copy code", label, self._copy, icon))
        body = Column(Text(f"{self._text} {sharing}"), code, Space(20), button_bar(buttons))
        dialog_panel(ui, self._title, 520, body, None)

    def _copy(self) -> None:
        self._host.copy(self._code or "")
        self._is_copied = True
