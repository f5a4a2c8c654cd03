"""A field for one line of text, with a caret, a selection, the clipboard and undo."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import fonts, theme
from burrwood.viewer.ui.canvas import Canvas, Clipboard
from burrwood.viewer.ui.layout import Item
from burrwood.viewer.ui.widgets import HEIGHT

_FONT = theme.LABEL
_MARGIN = 12
_CARET_HEIGHT = 18
_SELECTION = theme.faded(theme.CHOSEN, 0.35)
_JOINER = "\N{ZERO WIDTH JOINER}"
_LONGEST_PASTE = 4096  # Only this much of the clipboard is looked at.
_ERASERS = {"backspace": "back", "delete next": "on", "delete word": "word back"}


class _Snapshot(NamedTuple):
    text: str
    caret: int


class TextField(Item):
    """Holds up to `limit` characters. Its owner keeps it between frames, and lays it out like any item.

    It shows `prompt` while it is empty. `tidy` changes whatever is typed or pasted, and `on_change` is called
    after each edit. `on_key` sees each key first, and returns whether it used it. Enter presses the dialog's
    default button.
    """

    def __init__(
        self,
        name: str,
        limit: int,
        prompt: Callable[[], str] = str,
        *,
        tidy: Callable[[str], str] = str,
        on_change: Callable[[], object] = str,
        on_key: Callable[[str], bool] = lambda _key: False,
    ) -> None:
        self.name = name
        self._limit = limit
        self._prompt = prompt
        self._tidy = tidy
        self._on_change = on_change
        self._on_key = on_key
        self._left = 0.0  # Where the text began in the last frame.
        self.reset()

    @property
    def selected(self) -> str:
        """The text that is selected."""
        return self.text[slice(*self._selection)]

    def reset(self, text: str = "", caret: int | None = None) -> None:
        """Start again with `text`, and the caret at its end unless given. `on_change` is not called."""
        self.text = text[: self._limit]
        self._caret = self._anchor = len(self.text) if caret is None else caret  # The selection is between.
        self._scrolled = 0.0
        self._undone: list[_Snapshot] = []
        self._earlier: list[_Snapshot] = []
        self._is_typing_on = False  # Whether more typing belongs to the same step of undo.

    def select_all(self) -> None:
        """Select the whole text, so that typing replaces it."""
        self._move(0)
        self._move(len(self.text), selects=True)

    def type(self, text: str) -> None:
        """Put typed text in place of the selection."""
        safe = "".join(" " if character.isspace() else plain_text(character) for character in text)
        if safe := self._tidy(safe):
            self._replace(safe, continues=self._is_typing_on)
            self._is_typing_on = True

    def key(self, key: str, clipboard: Clipboard) -> bool:
        """Handle a key that is not text, and return whether it was used."""
        if self._on_key(key):
            return True
        motion = key.removeprefix("shift+")
        if motion in ("left", "right") and not self.text:
            return False  # The focus moves on instead.
        if motion in _ERASERS:
            if not self.selected:
                self._anchor = self._place_after(_ERASERS[motion])
            self._replace("")
        elif way := self._way_of(motion):
            selects = motion != key
            if self.selected and not selects and way in ("back", "on"):
                self._move(self._selection[way == "on"])
            else:
                self._move(self._place_after(way), selects)
        else:
            return self._shortcut(key, clipboard)
        return True

    def point(self, x: float, clicks: int) -> None:
        """Take the pointer at `x`. One click puts the caret there, two select a word and three the line.

        With no clicks, as in a drag, the selection reaches to it.
        """
        place = min(self._stops(), key=lambda stop: abs(self._left + self._offset(stop) - x))
        if clicks < 2:
            self._move(place, selects=not clicks)
            return
        words = (word for word in re.finditer(r"\S+", self.text) if word.start() <= place <= word.end())
        if clicks == 2 and (word := next(words, None)):
            self._move(word.start())
            self._move(word.end(), selects=True)
        else:
            self.select_all()

    def height(self, width: float) -> float:
        """Return the height of a button."""
        return HEIGHT

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the field. A long text scrolls sideways to keep the caret in sight."""
        has_focus = ui.input_state.focus == self.name
        ui.box(rect, theme.PRESSED)
        ui.box(rect, theme.HOVER if ui.input_state.hover == self.name else theme.EDGE, outline=1)
        room = rect.trimmed(left=_MARGIN, right=_MARGIN)
        caret = self._offset(self._caret)
        furthest = max(0, _FONT.width(self.text) - room.width)
        self._scrolled = min(max(self._scrolled, caret - room.width), caret, furthest)
        self._left = room.x - self._scrolled
        middle = rect.centre[1]
        line = Rect(self._left, middle - _CARET_HEIGHT / 2, 0, _CARET_HEIGHT)
        with ui.clipped(room.inset(-4)):
            if has_focus and self.selected:
                start, end = sorted(map(self._offset, self._selection))
                ui.box(line._replace(x=line.x + start, width=end - start).inset(-1), _SELECTION, 2)
            ui.text(self.text, self._left, middle, _FONT)
            if not self.text:
                ui.text(self._prompt(), room.x + 4, middle, colour=theme.DISABLED)
            if has_focus:
                ui.box(line._replace(x=line.x + caret + 1, width=1.5), theme.TEXT, 0)
        ui.control(self.name, rect)
        ui.update_last_control(field=self)

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def _shortcut(self, key: str, clipboard: Clipboard) -> bool:
        match key:
            case "ctrl+a":
                self.select_all()
            case "ctrl+c" | "ctrl+x":
                if self.selected:
                    clipboard.copy(self.selected)
                if key == "ctrl+x":
                    self._replace("")
            case "ctrl+v":
                if text := self._tidy(plain_text(clipboard.read_clipboard()[:_LONGEST_PASTE])):
                    self._replace(text)
            case "ctrl+z":
                self._restore(self._earlier, self._undone)
            case "ctrl+y" | "ctrl+shift+z":
                self._restore(self._undone, self._earlier)
            case _:
                return False
        return True

    def _way_of(self, motion: str) -> str | None:
        """Return which way through the text a key moves the caret, or None if it is not such a key."""
        if motion in ("line start", "line end"):
            return motion
        if motion not in ("left", "right", "word left", "word right"):
            return None
        goes_back = motion.endswith("left") != fonts.is_right_to_left(self.text)
        return ("word " if motion.startswith("word") else "") + ("back" if goes_back else "on")

    def _place_after(self, way: str) -> int:
        """Return where the caret would go."""
        if way.startswith("line"):
            stops = []
        elif way.startswith("word"):
            words = re.finditer(r"\S+", self.text)
            stops = [word.start() if way == "word back" else word.end() for word in words]
        else:
            stops = self._stops()
        if way.endswith(("back", "start")):
            return max((stop for stop in stops if stop < self._caret), default=0)
        return min((stop for stop in stops if stop > self._caret), default=len(self.text))

    def _stops(self) -> list[int]:
        """Return the places where the caret may stand. It never parts a letter from its accents."""
        text = self.text
        inner = [
            place
            for place in range(1, len(text))
            if not unicodedata.category(text[place]).startswith("M")
            and _JOINER not in text[place - 1 : place + 1]
        ]
        return [0, *inner, len(text)]

    def _offset(self, place: int) -> float:
        """Return how far a place in the text is from its left end."""
        before = _FONT.width(self.text[:place])
        return _FONT.width(self.text) - before if fonts.is_right_to_left(self.text) else before

    def _move(self, place: int, selects: bool = False) -> None:
        self._caret = place
        if not selects:
            self._anchor = place
        self._is_typing_on = False

    def _replace(self, new: str, continues: bool = False) -> None:
        """Put as much of `new` as fits in place of the selection."""
        start, end = self._selection
        after = self.text[end:]
        # An accent may arrive on its own, after its letter.
        before = unicodedata.normalize("NFC", self.text[:start] + new)[: self._limit - len(after)]
        was = _Snapshot(self.text, self._caret)
        self.text = before + after
        self._move(len(before))
        if self.text != was.text:
            if not continues:
                self._earlier.append(was)
            self._undone.clear()
            self._on_change()

    def _restore(self, source: list[_Snapshot], keep_in: list[_Snapshot]) -> None:
        if source:
            keep_in.append(_Snapshot(self.text, self._caret))
            self.text, caret = source.pop()
            self._move(caret)
            self._on_change()
