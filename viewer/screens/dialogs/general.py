"""Sheets that cover the screen: a question, a choice, a long text, the rules and keys, and the settings."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from burrwood.models.i18n import _, language_name, languages
from burrwood.models.play.profile import Profile
from burrwood.models.storage.settings import QUALITIES, TEXT_SIZES
from burrwood.models.text import plain_text
from burrwood.viewer.kinds.registry import VIEWS
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog
from burrwood.viewer.ui.widgets import HEIGHT, Button, row, row_width

_PADDING = 24
_HEADER = 68
_RULES_PAGES = {view.name: view.rules_page for view in VIEWS}


def sheet(ui: Canvas, title: str, width: float, height: float, close: Action | None) -> Rect:
    """Returns the room under the title."""
    ui.veil()
    width, height = min(width, ui.width - 32), min(height + _HEADER + _PADDING, ui.height - 32)
    panel = Rect((ui.width - width) / 2, (ui.height - height) / 2, width, height)
    ui.panel(panel, theme.SHEET, 16)
    title = theme.HEADING.shortened(title, width - 2 * _PADDING - (110 if close else 0))
    ui.text(title, panel.x + _PADDING, panel.y + 36, theme.HEADING, theme.BRASS)
    if close:
        button = Button("close", _("Close"), close, "close", tip="Esc")
        row(ui, [button], panel.right - _PADDING - button.width, panel.y + 18)
    return Rect(panel.x + _PADDING, panel.y + _HEADER, width - 2 * _PADDING, height - _HEADER - _PADDING)


@dataclass(eq=False)
class Question(Dialog):
    """Asks whether to go ahead with `then`. Without `then` it only tells."""

    title: str
    text: str
    yes: str
    then: Action | None = None

    def build(self, ui: Canvas, close: Action) -> None:
        def agree() -> None:
            close()
            if self.then:
                self.then()

        text = theme.BODY.shortened(self.text, 14 * 440)
        lines = theme.wrapped(text, theme.BODY, 520 - 2 * _PADDING)
        body = sheet(ui, self.title, 520, len(lines) * theme.BODY.line + 20 + HEIGHT, None)
        ui.paragraph(text, body.x, body.y, body.width)
        buttons = [Button("no", _("Cancel"), close, tip="Esc")] if self.then else []
        buttons.append(Button("default", self.yes, agree, primary=True, tip="Enter"))
        row(ui, buttons, body.right - row_width(buttons), body.bottom - HEIGHT)


class Notice(Question):
    """Something that the player must be told. It stays until it is read."""

    outlasts_screen = True

    def __init__(self, text: str) -> None:
        super().__init__(_("Please note"), plain_text(text), _("OK"))


class Choice(Dialog):
    """A list to pick one from."""

    def __init__(self, title: str, options: list[tuple[str, Action]]) -> None:
        self._title, self._options = title, options
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        def pick(action: Action) -> None:
            close()
            action()

        step = HEIGHT + widgets.GAP
        self._scroll.height = len(self._options) * step + 2
        body = sheet(ui, self._title, 560, min(self._scroll.height, 10.5 * step), close)
        with ui.scrolling(self._scroll, body._replace(x=body.x - 4, width=body.width + 22)) as top:
            for index, (text, action) in enumerate(self._options):
                rect = Rect(body.x, top + 4 + index * step, body.width, HEIGHT)
                label = theme.LABEL.shortened(text, body.width - 24) if rect.meets(ui.clip) else ""
                ui.plate(rect, theme.RAISED)
                widgets.button(
                    ui, Button(f"option {index + 1}", label, partial(pick, action)), rect, flat=True
                )


class Reading(Dialog):
    """Text from a file, with its line breaks. It is wrapped only a few pages ahead of the reader."""

    _WIDTH = 640
    _LINES_AHEAD = 150

    def __init__(self, title: str, text: str) -> None:
        self._title = plain_text(title)
        self._unread = self._wrap(text)
        self._lines: list[str] = []
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        line = theme.BODY.line
        first = int(self._scroll.offset // line)
        self._lines += islice(self._unread, max(0, first + self._LINES_AHEAD - len(self._lines)))
        self._scroll.height = len(self._lines) * line
        body = sheet(ui, self._title, self._WIDTH + 2 * _PADDING, min(self._scroll.height, 520), close)
        with ui.scrolling(self._scroll, body._replace(width=body.width + 18)) as top:
            for index, text in enumerate(self._lines[first : first + 30], first):
                ui.text(text, body.x, top + (index + 0.5) * line)

    def _wrap(self, text: str) -> Iterator[str]:
        for paragraph in text.strip().splitlines():
            for stretch in re.findall(r".{1,3000}(?:\s|$)|.{3000}", paragraph) or [""]:
                yield from theme.wrapped(plain_text(stretch), theme.BODY, self._WIDTH) or [""]


class Help(Dialog):
    """A page for each game, with its rules beside its keys, and one for the keys that they share."""

    def __init__(self, kind: str) -> None:
        self._page = kind if kind in _RULES_PAGES else "keys"
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        body = sheet(ui, _("Rules and keys"), 920, 560, close)
        titles = {kind: _(page.title) for kind, page in _RULES_PAGES.items()} | {"keys": _("More keys")}
        tabs = [
            Button(f"tab {page}", text, partial(self._turn_to, page), lit=page == self._page)
            for page, text in titles.items()
        ]
        row(ui, tabs, body.x, body.y)
        window = Rect(body.x, body.y + HEIGHT + 12, body.width + 18, body.height - HEIGHT - 4)
        width = (body.width - 32) / 2
        left, right = body.x, body.right - width
        with ui.scrolling(self._scroll, window) as top:
            if self._page in _RULES_PAGES:
                y = top
                for heading, text in _RULES_PAGES[self._page].sections:
                    y = ui.paragraph(_(heading), left, y + 4, width, theme.LABEL, theme.BRASS)
                    y = ui.paragraph(_(text), left, y + 2, width) + 8
                games = _RULES_PAGES[self._page].key_groups
                rows = [each for game in games for each in keys.help_rows(game)]
                end = _table(ui, _("Keys"), rows, right, self._mouse(ui, right, top, width), width)
            else:
                games = tuple(group for page in _RULES_PAGES.values() for group in page.key_groups)
                ends = {left: top, right: top}
                for group in (group for group in keys.GROUPS if group not in games):
                    x = min(ends, key=ends.__getitem__)
                    ends[x] = _table(ui, _(group), keys.help_rows(group), x, ends[x], width)
                y, end = ends.values()
            self._scroll.height = max(y, end) - top

    def _turn_to(self, page: str) -> None:
        self._page, self._scroll = page, Scroll()

    def _mouse(self, ui: Canvas, x: float, y: float, width: float) -> float:
        rows = [
            (_("Click"), _("Choose a piece, a peg or a hole")),
            (_("Drag the wood"), _("Slide a piece, or carry a peg")),
            (_("Drag elsewhere"), _("Turn the view")),
            (_("Right drag"), _("Pan; Shift and drag does too")),
            (_("Wheel"), _("Zoom toward the pointer")),
        ]
        return _table(ui, _("Mouse"), rows, x, y, width)


def _table(
    ui: Canvas, heading: str, rows: Sequence[tuple[str, str]], x: float, y: float, width: float
) -> float:
    y = ui.paragraph(heading, x, y + 4, width, theme.LABEL, theme.BRASS) + 2
    for key, meaning in rows:
        key_end = ui.paragraph(key, x, y, 136, theme.LABEL)
        y = max(key_end, ui.paragraph(meaning, x + 146, y, width - 146, colour=theme.MUTED)) + 3
    return y + 8


class SettingsDialog(Dialog):
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def build(self, ui: Canvas, close: Action) -> None:
        switch = {False: _("Off"), True: _("On")}
        quality = dict(zip(QUALITIES, (_("Adaptive"), _("Best"), _("Fast")), strict=True))
        rows: list[tuple[str, str, dict[Any, str]]] = [
            (
                "language",
                _("Language"),
                {"system": _("Automatic")} | {tag: language_name(tag) for tag in languages()},
            ),
            ("text_size", _("Text size"), {size: f"{size}%" for size in TEXT_SIZES}),
            ("reduce_motion", _("Reduce motion"), switch),
            ("quality", _("Picture quality"), quality),
            ("confirm_jumps", _("Confirm each peg jump"), switch),
            ("coach", _("Peg coach"), switch),
            ("full_screen", _("Full screen"), switch),
        ]
        lines: list[tuple[str, list[Button]]] = []
        for key, label, choices in rows:
            current = getattr(self._profile.settings, key)
            lines.append((label, []))
            for value, text in choices.items():
                choose: Callable[[], None] = partial(self._profile.change, **{key: value})
                if len(lines[-1][1]) == 3:  # as when more languages are added
                    lines.append(("", []))
                lines[-1][1].append(Button(f"{key} {value}", text, choose, lit=value == current))
        step = min(HEIGHT + 14, (ui.height - 130) / len(lines))
        body = sheet(ui, _("Settings"), 640, len(lines) * step - 8, close)
        for index, (label, buttons) in enumerate(lines):
            y = body.y + 4 + index * step
            ui.text(label, body.x, y + HEIGHT / 2)
            widgets.row(ui, buttons, body.right - row_width(buttons), y)
