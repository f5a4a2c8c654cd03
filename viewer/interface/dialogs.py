"""Sheets that cover the screen: a question, the rules and keys, and the settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from burrwood.models.language import _, language_name, languages
from burrwood.models.storage.settings import QUALITIES, TEXT_SIZES
from burrwood.viewer.interface import keys, theme, widgets
from burrwood.viewer.interface.canvas import Action, Canvas, Scroll
from burrwood.viewer.interface.theme import Rect
from burrwood.viewer.interface.widgets import HEIGHT, Button, row, row_width
from burrwood.viewer.rulebook import RULEBOOK
from burrwood.viewer.session import Player

_PADDING = 24
_HEADER = 68


def _sheet(ui: Canvas, title: str, width: float, height: float, close: Action | None) -> Rect:
    """Returns the room under the title."""
    ui.veil()
    width, height = min(width, ui.width - 32), min(height + _HEADER + _PADDING, ui.height - 32)
    sheet = Rect((ui.width - width) / 2, (ui.height - height) / 2, width, height)
    ui.panel(sheet, theme.SHEET, 16)
    ui.text(title, sheet.x + _PADDING, sheet.y + 36, theme.HEADING, theme.BRASS)
    if close:
        button = Button("close", _("Close"), close, "close", tip="Esc")
        row(ui, [button], sheet.right - _PADDING - button.width, sheet.y + 18)
    return Rect(sheet.x + _PADDING, sheet.y + _HEADER, width - 2 * _PADDING, height - _HEADER - _PADDING)


class Question(NamedTuple):
    """Without `then` it only tells."""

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
        body = _sheet(ui, self.title, 520, len(lines) * theme.BODY.line + 20 + HEIGHT, None)
        ui.paragraph(text, body.x, body.y, body.width)
        buttons = [Button("no", _("Cancel"), close, tip="Esc")] if self.then else []
        buttons.append(Button("default", self.yes, agree, primary=True, tip="Enter"))
        row(ui, buttons, body.right - row_width(buttons), body.bottom - HEIGHT)


class Help:
    """A page for each game, with its rules beside its keys, and one for the keys that they share."""

    def __init__(self, kind: str) -> None:
        self._page = kind
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        body = _sheet(ui, _("Rules and keys"), 920, 560, close)
        titles = {kind: _(page[0]) for kind, page in RULEBOOK.items()} | {"keys": _("More keys")}
        tabs = [
            Button(f"tab {page}", text, partial(self._turn_to, page), lit=page == self._page)
            for page, text in titles.items()
        ]
        row(ui, tabs, body.x, body.y)
        window = Rect(body.x, body.y + HEIGHT + 12, body.width + 18, body.height - HEIGHT - 4)
        width = (body.width - 32) / 2
        left, right = body.x, body.right - width
        with ui.scrolling(self._scroll, window) as top:
            if self._page in RULEBOOK:
                game, *sections = RULEBOOK[self._page]
                y = top
                for heading, text in sections:
                    y = ui.paragraph(_(heading), left, y + 4, width, theme.LABEL, theme.BRASS)
                    y = ui.paragraph(_(text), left, y + 2, width) + 8
                end = self._keys(ui, game, _("Keys"), right, self._mouse(ui, right, top, width), width)
            else:
                general, view, inside, window_keys = list(keys.GROUPS)[len(RULEBOOK) :]
                y = end = top
                for group in (general, window_keys):
                    y = self._keys(ui, group, _(group), left, y, width)
                for group in (view, inside):
                    end = self._keys(ui, group, _(group), right, end, width)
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

    def _keys(self, ui: Canvas, group: str, heading: str, x: float, y: float, width: float) -> float:
        return _table(ui, heading, keys.help_rows(group), x, y, width)


def _table(
    ui: Canvas, heading: str, rows: Sequence[tuple[str, str]], x: float, y: float, width: float
) -> float:
    y = ui.paragraph(heading, x, y + 4, width, theme.LABEL, theme.BRASS) + 2
    for key, meaning in rows:
        key_end = ui.paragraph(key, x, y, 136, theme.LABEL)
        y = max(key_end, ui.paragraph(meaning, x + 146, y, width - 146, colour=theme.MUTED)) + 3
    return y + 8


class SettingsSheet:
    def __init__(self, player: Player) -> None:
        self._player = player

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
            current = getattr(self._player.settings, key)
            lines.append((label, []))
            for value, text in choices.items():
                choose: Callable[[], None] = partial(self._player.change, **{key: value})
                if len(lines[-1][1]) == 3:  # as when more languages are added
                    lines.append(("", []))
                lines[-1][1].append(Button(f"{key} {value}", text, choose, lit=value == current))
        step = min(HEIGHT + 14, (ui.height - 130) / len(lines))
        body = _sheet(ui, _("Settings"), 640, len(lines) * step - 8, close)
        for index, (label, buttons) in enumerate(lines):
            y = body.y + 4 + index * step
            ui.text(label, body.x, y + HEIGHT / 2)
            widgets.row(ui, buttons, body.right - row_width(buttons), y)
