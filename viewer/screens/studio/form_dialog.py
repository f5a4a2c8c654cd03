"""A dialog of labelled fields, which stays open until what is typed in them is accepted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Item, Label, Padding, Row, Space, button_bar, note
from burrwood.viewer.ui.text_field import TextField
from burrwood.viewer.ui.widgets import HEIGHT, Button

_WIDTH = 660


class FormRow(NamedTuple):
    """A label, what stands beside it, and a line under that. The functions are called for each frame."""

    label: str
    control: Item | Callable[[], Item]
    meaning: str | Callable[[], str] = ""


def filled_field(name: str, text: str, prompt: str = "") -> TextField:
    """Return a field whose text is selected, so that typing replaces it."""
    field = TextField(name, limits.NAME_LENGTH, lambda: prompt)
    field.reset(text)
    field.select_all()
    return field


class FormDialog(Dialog):
    """Shows `rows`, and calls `accept` when the player agrees. If that raises `PuzzleError`, it is shown."""

    def __init__(self, title: str, rows: Sequence[FormRow], accept: Action, yes: str = "") -> None:
        self._title = title
        self._rows = rows
        self._accept = accept
        self._yes = yes or _("OK")
        self._fault = ""

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the rows, any fault, and the buttons."""

        def agree() -> None:
            try:
                self._accept()
            except PuzzleError as error:
                self._fault = str(error)
            else:
                close()

        indent = max(theme.LABEL.width(row.label) for row in self._rows) + 16
        buttons = [
            Button("no", _("Cancel"), close, tip="Esc"),
            Button("default", self._yes, agree, primary=True, tip="Enter"),
        ]
        rows = Column(*(_laid_out(row, indent) for row in self._rows), gap=10)
        body = Column(rows, Space(16), button_bar(buttons, note(self._fault, theme.WARNING, down=0.5)))
        dialog_panel(ui, self._title, _WIDTH, body, None)


def _laid_out(row: FormRow, indent: float) -> Item:
    control = row.control if isinstance(row.control, Item) else row.control()
    meaning = row.meaning if isinstance(row.meaning, str) else row.meaning()
    label = Box(Column(Label(row.label, theme.LABEL, height=HEIGHT)), width=indent)
    under = Box(note(meaning), padding=Padding(left=indent, top=3)) if meaning else None
    return Column(Row(label, control), under)
