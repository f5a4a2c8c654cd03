"""Typing on X11: the system's input method, and keys that type more than one character.

pyglet 2.1 turns input methods off, so that Chinese or Japanese cannot be typed, and it raises when one key
gives several characters, as one of the Arabic keyboard does. Like the repairs in `x11.py`, this uses its
private names, and is left out if one is missing.
"""

import ctypes
import os
from typing import Any

from pyglet.window import Window, key

NAMES = ("_event_text_symbol", "_x_ic", "_x_display", "_window")
_LONGEST_TEXT = 4096  # bytes
_FUNCTION_KEYS = range(0xFF00, 0x10000)  # The symbols of Enter, the arrows and their like.
_Notify = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)


class _Callback(ctypes.Structure):
    """Xlib's `XIMCallback`."""

    _fields_ = (("client_data", ctypes.c_void_p), ("callback", _Notify))


class X11Typing:
    """Reads the keys of `window` in pyglet's place. On other systems it does nothing.

    The input method is on only while a text field has the focus, as it would swallow the game's keys.
    """

    def __init__(self, window: Window) -> None:
        self._window: Any = window  # Its private names have no types.
        self._is_x11 = all(hasattr(window, name) for name in NAMES)
        self._is_typing = False
        if self._is_x11:
            from pyglet.libs.x11 import xlib  # It loads a library that only X11 has.

            self._xlib: Any = xlib
            self._plain = self._window._x_ic  # An input context that knows only dead keys.
            self._with_method = None
            self._on_method_lost = _Callback(None, _Notify(self._forget_method))
            self._window._event_text_symbol = self._read

    def follow(self, is_typing: bool) -> None:
        """Turn the input method on or off, as a text field gains or loses the focus."""
        if not self._is_x11 or is_typing == self._is_typing:
            return
        self._is_typing = is_typing
        if is_typing and not self._with_method:
            self._connect()
        if self._with_method:
            self._xlib.XUnsetICFocus(self._window._x_ic)
            self._use(self._with_method if is_typing else self._plain)

    def _use(self, context: object) -> None:
        self._window._x_ic = context
        self._xlib.XSetICFocus(context)

    def _connect(self) -> None:
        """Make an input context for the method that XMODIFIERS names, if it is running."""
        xlib = self._xlib
        if not os.environ.get("XMODIFIERS"):
            return
        xlib.XSetLocaleModifiers(b"")
        if method := xlib.XOpenIM(self._window._x_display, None, None, None):
            xlib.XSetIMValues(method, b"destroyCallback", ctypes.byref(self._on_method_lost), None)
            style = xlib.XIMPreeditNothing | xlib.XIMStatusNothing  # It shows the unfinished word itself.
            owner = self._window._window
            self._with_method = xlib.XCreateIC(
                method, b"inputStyle", style, b"clientWindow", owner, b"focusWindow", owner, None
            )

    def _forget_method(self, *_details: object) -> None:
        """Go back to plain typing. Xlib frees the context of an input method that has quit."""
        self._with_method = None
        self._use(self._plain)

    def _read(self, event: Any) -> tuple[str | None, int | None]:
        """Return the text and the symbol of a key event. A key that the input method takes has neither."""
        xlib = self._xlib
        buffer = ctypes.create_string_buffer(_LONGEST_TEXT)
        symbol = xlib.KeySym()
        xlib.XLookupString(event.xkey, buffer, len(buffer), ctypes.byref(symbol), None)
        is_taken = xlib.XFilterEvent(event, self._window._window)
        if event.type != xlib.KeyPress:
            return None, _pyglet_symbol(symbol.value, event.xkey.keycode)
        if is_taken:
            return None, None
        status = ctypes.c_int()
        length = xlib.Xutf8LookupString(
            self._window._x_ic, event.xkey, buffer, len(buffer), None, ctypes.byref(status)
        )
        has_text = status.value in (xlib.XLookupChars, xlib.XLookupBoth)
        text = buffer.raw[:length].decode("utf-8", "ignore") if has_text else None
        return text, _pyglet_symbol(symbol.value, event.xkey.keycode)


def _pyglet_symbol(symbol: int, place: int) -> int | None:
    """Return pyglet's symbol for a key. Composed text has no place on the keyboard, and no symbol."""
    if not place:
        return None
    if 0 < symbol < 128:
        return ord(chr(symbol).lower())
    return symbol if symbol in _FUNCTION_KEYS else key.user_key(place)
