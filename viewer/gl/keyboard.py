"""From pyglet's key and text events to text for a field, or names of keys such as "shift+e".

While a text field has the focus, what is typed goes to it as it is. Otherwise it becomes a name that
`keys.BINDINGS` uses. Printable keys are read as text, so that they work on any layout. The systems differ:

- X11 and Windows send a key press and then its text. macOS sends the text first, and the press that
  tells whether Shift is down comes after it, or not at all when the key repeats.
- For a key that pyglet does not know, such as a dead accent or "ç", macOS gives the symbol None,
  and the others give a code for its place on the keyboard.
- Windows sends a rare character, such as an emoji, as the two halves of a surrogate pair.
"""

import codecs
import sys
import unicodedata
from collections.abc import Callable
from typing import Protocol

from pyglet.window import key

_NAMED_KEYS = {
    key.ENTER: "enter",
    key.NUM_ENTER: "enter",
    key.HOME: "home",
    key.NUM_HOME: "home",
    key.ESCAPE: "escape",
    key.DELETE: "delete",
    **{getattr(key, f"F{number}"): f"f{number}" for number in range(1, 13)},
}
# These come as text motions, which repeat while the key is held.
_MOTIONS = {
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_PREVIOUS_PAGE: "pageup",
    key.MOTION_NEXT_PAGE: "pagedown",
    key.MOTION_BACKSPACE: "backspace",
    # Only a text field answers to the rest.
    key.MOTION_DELETE: "delete next",
    key.MOTION_PREVIOUS_WORD: "word left",
    key.MOTION_NEXT_WORD: "word right",
    key.MOTION_BEGINNING_OF_LINE: "line start",
    key.MOTION_BEGINNING_OF_FILE: "line start",
    key.MOTION_END_OF_LINE: "line end",
    key.MOTION_END_OF_FILE: "line end",
}
# With Cmd these go to the ends of a line on macOS, for which pyglet has no motion.
_MACOS_LINE_ENDS = {key.LEFT: "line start", key.RIGHT: "line end"}
_LAST_LATIN_LETTER = "\u024f"

# On X11, pyglet has no symbol for Shift+Tab or for the letters of other alphabets. This gives what an
# English keyboard has in each place, by the code of the first key of each row.
_X11_ROWS = {23: "\tqwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_X11_PLACES = {
    key.user_key(first + index): character
    for first, row in _X11_ROWS.items()
    for index, character in enumerate(row)
}


class Typist(Protocol):
    """The application, as the keyboard sees it."""

    @property
    def is_typing(self) -> bool:
        """Whether a text field has the focus."""

    def type(self, text: str) -> None:
        """Take text for that field."""

    def key(self, key: str) -> None:
        """Take the name of a key."""


class Keyboard:
    """Passes keys and text to the application that `wake` returns. `platform` is as `sys.platform`."""

    def __init__(self, wake: Callable[[], Typist], platform: str = sys.platform) -> None:
        self._wake = wake
        self._is_macos = platform == "darwin"
        self._shortcut_modifier = key.MOD_COMMAND if self._is_macos else key.MOD_CTRL
        self._word_modifier = key.MOD_OPTION if self._is_macos else key.MOD_CTRL
        self._places = _X11_PLACES if platform == "linux" else {}
        self._shift = ""  # "shift+" if Shift was down at the last press.
        self._english = ""  # The last key pressed, as an English keyboard names it.
        self._waiting_text = ""
        self._has_typed = False  # On macOS, whether the press that comes next has already typed something.
        self._pairs = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def press(self, symbol: int | None, modifiers: int) -> None:
        """Take pyglet's `on_key_press`."""
        symbol = symbol or 0
        self._shift = "shift+" if modifiers & key.MOD_SHIFT else ""
        self._english = chr(symbol) if 0 < symbol < 128 else self._places.get(symbol, "")
        # The Enter that confirms a word of an input method must not also confirm the dialog.
        if not self._has_typed and (name := self._name_of_press(symbol, modifiers)):
            self._wake().key(name)
        self.flush()

    def text(self, text: str) -> None:
        """Take pyglet's `on_text`. On macOS a key's name waits for the next `press` or `flush`."""
        whole = self._pairs.decode(text.encode("utf-16-le", "surrogatepass"))
        text = "".join(character for character in whole if unicodedata.category(character) != "Cc")
        app = self._wake()
        if text and app.is_typing:
            app.type(text)
            self._has_typed = self._is_macos
            return
        self._waiting_text += text
        if not self._is_macos:
            self.flush()

    def motion(self, motion: int, selects: bool = False) -> None:
        """Take pyglet's `on_text_motion`, or with `selects` its `on_text_motion_select`."""
        if motion in _MOTIONS:
            self._wake().key(("shift+" if selects else "") + _MOTIONS[motion])

    def flush(self) -> None:
        """Send the names of any keys that are still waiting. Call this before each frame."""
        text = self._waiting_text
        self._waiting_text = ""
        self._has_typed = False
        for character in filter(str.isprintable, text):
            if name := self._name_of(character):
                self._wake().key(name)

    def _name_of_press(self, symbol: int, modifiers: int) -> str:
        """Return the name of a key that comes as neither text nor a motion, or "" for any other."""
        if symbol == key.TAB or self._english == "\t":
            return f"{self._shift}tab"
        if symbol in _NAMED_KEYS:
            return _NAMED_KEYS[symbol]
        if symbol == key.BACKSPACE and modifiers & self._word_modifier:
            return "delete word"
        # Windows reports AltGr, which types "/" and "?" on a Brazilian keyboard, as Ctrl+Alt.
        if not modifiers & self._shortcut_modifier or modifiers & key.MOD_ALT:
            return ""
        if self._is_macos and symbol in _MACOS_LINE_ENDS:
            return self._shift + _MACOS_LINE_ENDS[symbol]
        control = "control+" if self._is_macos and modifiers & key.MOD_CTRL else ""
        return self._english and f"{control}ctrl+{self._shift}{self._english}"

    def _name_of(self, character: str) -> str:
        if character == " ":
            return "space"
        if not character.isalpha():
            return character
        # Case follows Shift alone, so Caps Lock changes nothing. Other alphabets go by the key's place.
        letter = character.lower() if character <= _LAST_LATIN_LETTER else self._english
        return letter and self._shift + letter
