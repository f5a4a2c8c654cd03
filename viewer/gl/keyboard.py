"""From pyglet's key and text events to the names of keys that `keys.BINDINGS` uses, such as "shift+e".

Printable keys are read as text, so that they work on any keyboard layout. The systems differ:

- X11 and Windows send a key press and then its text. macOS sends the text first, and the press that
  tells whether Shift is down comes after it, or not at all when the key repeats.
- For a key that pyglet does not know, such as a dead accent or "ç", macOS gives the symbol None,
  and the others give a code for its place on the keyboard.
"""

import sys
from collections.abc import Callable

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
}
_LAST_LATIN_LETTER = "\u024f"

# On X11, pyglet has no symbol for Shift+Tab or for the letters of other alphabets. This gives what an
# English keyboard has in each place, by the code of the first key of each row.
_X11_ROWS = {23: "\tqwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_X11_PLACES = {
    key.user_key(first + index): character
    for first, row in _X11_ROWS.items()
    for index, character in enumerate(row)
}


class Keyboard:
    """Calls `send` with the name of each key that is pressed. `platform` is a value of `sys.platform`."""

    def __init__(self, send: Callable[[str], None], platform: str = sys.platform) -> None:
        self._send = send
        self._text_comes_first = platform == "darwin"
        self._shortcut_modifier = key.MOD_COMMAND if platform == "darwin" else key.MOD_CTRL
        self._places = _X11_PLACES if platform == "linux" else {}
        self._shift = ""  # "shift+" if Shift was down at the last press.
        self._english = ""  # The last key pressed, as an English keyboard names it.
        self._waiting_text = ""

    def press(self, symbol: int | None, modifiers: int) -> None:
        """Take pyglet's `on_key_press`."""
        symbol = symbol or 0
        self._shift = "shift+" if modifiers & key.MOD_SHIFT else ""
        self._english = chr(symbol) if 0 < symbol < 128 else self._places.get(symbol, "")
        # Windows reports AltGr, which types "/" and "?" on a Brazilian keyboard, as Ctrl+Alt.
        is_shortcut = (modifiers & self._shortcut_modifier) and not (modifiers & key.MOD_ALT)
        if symbol == key.TAB or self._english == "\t":
            self._send(f"{self._shift}tab")
        elif symbol in _NAMED_KEYS:
            self._send(_NAMED_KEYS[symbol])
        elif is_shortcut and self._english:
            control = "control+" if modifiers & key.MOD_CTRL & ~self._shortcut_modifier else ""  # beside Cmd
            self._send(f"{control}ctrl+{self._shift}{self._english}")
        self.flush()

    def text(self, text: str) -> None:
        """Take pyglet's `on_text`. On macOS the text waits for the next `press` or `flush`."""
        self._waiting_text += text
        if not self._text_comes_first:
            self.flush()

    def motion(self, motion: int) -> None:
        """Take pyglet's `on_text_motion`."""
        if motion in _MOTIONS:
            self._send(_MOTIONS[motion])

    def flush(self) -> None:
        """Send any text that is still waiting. Call this before each frame."""
        text = self._waiting_text
        self._waiting_text = ""
        for character in filter(str.isprintable, text):
            if name := self._name_of(character):
                self._send(name)

    def _name_of(self, character: str) -> str:
        if character == " ":
            return "space"
        if not character.isalpha():
            return character
        # Case follows Shift alone, so Caps Lock changes nothing. Other alphabets go by the key's place.
        letter = character.lower() if character <= _LAST_LATIN_LETTER else self._english
        return letter and self._shift + letter
