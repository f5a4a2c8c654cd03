"""Dialogs that any screen can use: a question, a notice, a list to choose from and a long text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from burrwood.models.i18n import _
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import DIALOG_PADDING, Dialog, dialog_frame
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

_QUESTION_WIDTH = 520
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

        text = theme.BODY.shortened(self.text, _LONGEST_QUESTION)
        lines = theme.wrapped(text, theme.BODY, _QUESTION_WIDTH - 2 * DIALOG_PADDING)
        body = dialog_frame(ui, self.title, _QUESTION_WIDTH, len(lines) * theme.BODY.line + 20 + HEIGHT, None)
        ui.paragraph(text, body.x, body.y, body.width)
        buttons = [Button("no", _("Cancel"), close, tip="Esc")] if self.then else []
        buttons.append(Button("default", self.yes, agree, primary=True, tip="Enter"))
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), body.bottom - HEIGHT)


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

        step = HEIGHT + GAP
        self._scroll.height = len(self._options) * step + 2
        body = dialog_frame(ui, self._title, 560, min(self._scroll.height, 10.5 * step), close)
        with ui.scrolling(self._scroll, body._replace(x=body.x - 4, width=body.width + 22)) as top:
            for index, (text, action) in enumerate(self._options):
                rect = Rect(body.x, top + 4 + index * step, body.width, HEIGHT)
                label = theme.LABEL.shortened(text, body.width - 24) if rect.meets(ui.clip) else ""
                ui.box(rect, theme.RAISED)
                option = Button(f"option {index + 1}", label, partial(pick, action))
                widgets.button(ui, option, rect, flat=True)


class Reading(Dialog):
    """A long text, shown with its own line breaks. It is wrapped only a few pages ahead of the reader."""

    _WIDTH = 640
    _LINES_IN_SIGHT = 30
    _LINES_AHEAD = 150

    def __init__(self, title: str, text: str) -> None:
        self._title = plain_text(title)
        self._unwrapped = self._wrap(text)
        self._lines: list[str] = []
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the lines that are in sight."""
        line_height = theme.BODY.line
        first = int(self._scroll.offset // line_height)
        self._lines += islice(self._unwrapped, max(0, first + self._LINES_AHEAD - len(self._lines)))
        self._scroll.height = len(self._lines) * line_height
        width = self._WIDTH + 2 * DIALOG_PADDING
        body = dialog_frame(ui, self._title, width, min(self._scroll.height, 520), close)
        with ui.scrolling(self._scroll, body._replace(width=body.width + 18)) as top:
            for index, text in enumerate(self._lines[first : first + self._LINES_IN_SIGHT], first):
                ui.text(text, body.x, top + (index + 0.5) * line_height)

    def _wrap(self, text: str) -> Iterator[str]:
        for paragraph in text.strip().splitlines():
            # A huge paragraph is taken 3,000 characters at a time, ending at a space where there is one.
            for stretch in re.findall(r".{1,3000}(?:\s|$)|.{3000}", paragraph) or [""]:
                yield from theme.wrapped(plain_text(stretch), theme.BODY, self._WIDTH) or [""]
