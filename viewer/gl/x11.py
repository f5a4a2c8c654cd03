"""What pyglet 2.1 gets wrong or leaves out on X11. On other systems all of this does nothing."""

import sys
from typing import Any

from pyglet.window import key

_ROWS = ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"), (23, "\t"))

# pyglet has no symbol for Shift+Tab, or for letters of other alphabets, and passes on the key's position.
# This gives what an English keyboard has there.
BY_POSITION = {
    key.user_key(first + index): character
    for first, row in _ROWS
    for index, character in enumerate(row)
    if sys.platform == "linux"
}


def forget_held_keys(window: Any) -> None:
    """A key whose Shift is let go first is taken to be held still, and its next press would be dropped."""
    getattr(window, "pressed_keys", set()).clear()


def mend_file_drops(window: Any) -> None:
    """Four faults: pyglet raises when a drag offers three types or fewer, and when what is dropped is no
    file; it reads nothing if the source labels the paths as plain text; and it never tells the source
    that the drop is done.
    """
    if not hasattr(window, "_xdnd_atoms"):
        return
    from pyglet.libs.x11 import xlib

    atoms = window._xdnd_atoms
    enter, drop, read = window._event_drag_enter, window._event_drag_drop, window.get_single_property

    def enter_safely(event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # a longer list, kept elsewhere
            enter(event)
        else:
            files = atoms["text/uri-list"]
            window._xdnd_source, window._xdnd_version = source, flags >> 24
            window._xdnd_format = files if files in types else None

    def read_and_finish(owner: int, name: int, kind: int) -> Any:
        if name != atoms["XdndSelection"]:
            return read(owner, name, kind)
        paths = read(owner, name, xlib.AnyPropertyType)
        done: Any = xlib.XEvent()
        done.xclient.type, done.xclient.format = xlib.ClientMessage, 32
        done.xclient.window, done.xclient.message_type = window._xdnd_source, atoms["XdndFinished"]
        done.xclient.data.l[:3] = owner, 1, atoms["XdndActionCopy"]
        xlib.XSendEvent(window._x_display, window._xdnd_source, False, xlib.NoEventMask, done)
        return paths

    window._event_drag_enter, window.get_single_property = enter_safely, read_and_finish
    window._event_drag_drop = lambda event: window._xdnd_format and drop(event)
