"""The dialog that presents a new puzzle and its share code."""

from burrwood.models.i18n import _
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import DIALOG_PADDING, Dialog, dialog_frame
from burrwood.viewer.ui.widgets import HEIGHT, Button

_WIDTH = 520
_CODE_HEIGHT = 64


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
        text = f"{self._text} {sharing}"
        text_height = len(theme.wrapped(text, theme.BODY, _WIDTH - 2 * DIALOG_PADDING)) * theme.BODY.line
        code_height = _CODE_HEIGHT + 14 if self._code else 0
        body = dialog_frame(ui, self._title, _WIDTH, text_height + code_height + 20 + HEIGHT, None)
        y = ui.paragraph(text, body.x, body.y, body.width) + 14
        buttons = [Button("default", _("Play"), close, "play", primary=True, tip="Enter")]
        if self._code:
            box = Rect(body.x, y, body.width, _CODE_HEIGHT)
            ui.box(box, theme.PRESSED)
            ui.text(self._code, *box.centre, theme.TITLE, theme.BRASS, 0.5)
            label, icon = (_("Copied"), "check") if self._is_copied else (_("Copy the code"), "copy")
            buttons.insert(0, Button("copy code", label, self._copy, icon))
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), body.bottom - HEIGHT)

    def _copy(self) -> None:
        self._host.copy(self._code or "")
        self._is_copied = True
