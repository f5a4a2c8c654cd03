"""Dialogs that any screen can use: a question, a notice, a list to choose from and a long text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from burrwood.models.i18n import _
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import DIALOG_PADDING, Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Grid, Label, LongList, Padding, Scrolling, Text, button_bar
from burrwood.viewer.ui.widgets import HEIGHT, Button

_TALLEST_CHOICE = 441  # This cuts a row in half, to show that there are more.
_LONGEST_QUESTION = 14 * 440  # In points. This fills about fourteen lines, which fit the smallest window.


@dataclass(eq=False)
class Question(Dialog):
    """Asks whether to go ahead, and calls `then` if the player presses `yes`. With none it only tells."""

    title: str
    text: str
    yes: str
    then: Action | None = None

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the text, with the buttons under it."""

        def agree() -> None:
            close()
            if self.then:
                self.then()

        buttons = [Button("no", _("Cancel"), close, tip="Esc")] if self.then else []
        buttons.append(Button("default", self.yes, agree, primary=True, tip="Enter"))
        text = Text(theme.BODY.shortened(self.text, _LONGEST_QUESTION))
        dialog_panel(ui, self.title, 520, Column(text, button_bar(buttons), gap=20), None)


class Notice(Question):
    """Something that the player must be told. It stays until it is dismissed, even if the screen changes."""

    outlasts_screen = True

    def __init__(self, text: str) -> None:
        super().__init__(_("Please note"), plain_text(text), _("OK"))


class Choice(Dialog):
    """A list of options, each a text and what to do if the player picks it."""

    def __init__(self, title: str, options: list[tuple[str, Action]]) -> None:
        self._title = title
        self._options = options
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the options, which scroll if there are many."""

        def pick(action: Action) -> None:
            close()
            action()

        rows = [
            partial(_option, Button(f"option {number}", text, partial(pick, action)))
            for number, (text, action) in enumerate(self._options, 1)
        ]
        options = Box(Grid(rows, 1, HEIGHT), padding=Padding(top=4, bottom=4))
        dialog_panel(ui, self._title, 560, Scrolling(self._scroll, options, _TALLEST_CHOICE), close)


def problem_choice(title: str, names: Sequence[str], choose: Callable[[int], object]) -> Choice:
    """Return the dialog that asks for one of a file's problems, and calls `choose` with its number."""
    options: list[tuple[str, Action]] = [
        (f"{number}. {name or _('Problem {number}', number=number)}", partial(choose, number))
        for number, name in enumerate(names, 1)
    ]
    return Choice(_("Which problem of {file}?", file=title), options)


def _option(button: Button, ui: Canvas, rect: Rect) -> None:
    label = theme.LABEL.shortened(button.label, rect.width - 24) if rect.meets(ui.clip) else ""
    ui.box(rect, theme.RAISED)
    widgets.button(ui, button._replace(label=label), rect, flat=True)


class Reading(Dialog):
    """A long text, shown with its own line breaks. It is wrapped only a few pages ahead of the reader."""

    _WIDTH = 640
    _LINES_AHEAD = 150

    def __init__(self, title: str, text: str) -> None:
        self._title = plain_text(title)
        self._unwrapped = self._wrap(text)
        self._lines: list[str] = []
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the lines that are in sight."""
        first = int(self._scroll.offset // theme.BODY.line)
        self._lines += islice(self._unwrapped, max(0, first + self._LINES_AHEAD - len(self._lines)))
        lines = Scrolling(self._scroll, LongList(len(self._lines), theme.BODY.line, self._line), 520)
        dialog_panel(ui, self._title, self._WIDTH + 2 * DIALOG_PADDING, lines, close)

    def _line(self, index: int, ui: Canvas, rect: Rect) -> None:
        Label(self._lines[index]).build(ui, rect)

    def _wrap(self, text: str) -> Iterator[str]:
        for paragraph in text.strip().splitlines():
            # A huge paragraph is taken 3,000 characters at a time, ending at a space where there is one.
            for stretch in re.findall(r".{1,3000}(?:\s|$)|.{3000}", paragraph) or [""]:
                yield from theme.wrapped(plain_text(stretch), theme.BODY, self._WIDTH) or [""]
