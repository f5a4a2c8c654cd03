"""Repairs to pyglet 2.1 on X11. On other systems they do nothing.

pyglet has no public way in to these faults, so the repairs use its private names. That is why
pyproject.toml bounds its version. If a name is missing the repair is left out, and a test fails.
"""

import time
from typing import Any

DROP_NAMES = ("_xdnd_atoms", "_event_drag_enter", "_event_drag_drop", "_x_display", "get_single_property")
_PASTE_SECONDS = 1.0


def forget_held_keys(window: Any) -> None:
    """Clear pyglet's held keys. It keeps one whose Shift is let go first, and drops its next press."""
    getattr(window, "pressed_keys", set()).clear()


def read_clipboard(window: Any) -> str:
    """Return the clipboard's text, or nothing if the program that owns it does not answer in time."""
    deadline = time.perf_counter() + _PASTE_SECONDS

    def pause(_no_event: object) -> None:
        if time.perf_counter() > deadline:
            raise TimeoutError
        time.sleep(0.002)

    # On X11, pyglet calls this method in a tight loop for as long as it waits for the owner.
    window.dispatch_platform_event = pause
    try:
        return str(window.get_clipboard_text() or "")
    except (TimeoutError, UnicodeError):
        return ""
    finally:
        del window.dispatch_platform_event


def mend_file_drops(window: Any) -> None:
    """Repair four faults in pyglet's side of the XDND protocol for dropping files.

    It raises when a drag offers three types or fewer, and when what is dropped is not a file. It reads
    nothing if the source labels the paths as plain text. It never tells the source that the drop is done.
    """
    if not all(hasattr(window, name) for name in DROP_NAMES):
        return
    from pyglet.libs.x11 import xlib

    atoms = window._xdnd_atoms
    usual_enter = window._event_drag_enter
    usual_drop = window._event_drag_drop
    usual_read = window.get_single_property

    def enter(event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        # The lowest bit says that there are more than three types, and the top byte is the version.
        if flags & 1:
            usual_enter(event)
        else:
            files = atoms["text/uri-list"]
            window._xdnd_source = source
            window._xdnd_version = flags >> 24
            window._xdnd_format = files if files in types else None

    def read_and_finish(owner: int, name: int, kind: int) -> Any:
        if name != atoms["XdndSelection"]:
            return usual_read(owner, name, kind)
        paths = usual_read(owner, name, xlib.AnyPropertyType)
        finished: Any = xlib.XEvent()
        finished.xclient.type = xlib.ClientMessage
        finished.xclient.format = 32
        finished.xclient.window = window._xdnd_source
        finished.xclient.message_type = atoms["XdndFinished"]
        finished.xclient.data.l[:3] = owner, 1, atoms["XdndActionCopy"]
        xlib.XSendEvent(window._x_display, window._xdnd_source, False, xlib.NoEventMask, finished)
        return paths

    window._event_drag_enter = enter
    window._event_drag_drop = lambda event: window._xdnd_format and usual_drop(event)
    window.get_single_property = read_and_finish
