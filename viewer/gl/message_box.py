"""A box that shows an error to a player who has no terminal. It needs no OpenGL."""

import ctypes
import shutil
import subprocess
import sys
from contextlib import suppress

from burrwood.models.i18n import _

_TITLE = "Burrwood"
_MB_ICONERROR = 0x10
# The text is passed as an argument, so that nothing in it is read as AppleScript.
_APPLESCRIPT = f'on run given\ndisplay alert "{_TITLE}" message (item 1 of given) as critical\nend run'

# The box that is drawn for X11, in pixels.
_WIDTH = 560
_MARGIN = 28
_LINE = 26
_TYPE_SIZE = 18


def show_error(text: str) -> None:
    """Show `text`, and return when the player dismisses it."""
    with suppress(Exception):  # There is no other way left to say that this failed too.
        if sys.platform == "win32":
            ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _MB_ICONERROR)
        elif sys.platform == "darwin":
            subprocess.call(["osascript", "-e", _APPLESCRIPT, text])
        elif shutil.which("zenity"):
            subprocess.call(["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={text}"])
        else:
            _show_on_x11(text)


def _show_on_x11(text: str) -> None:
    """Show `text` in a bare window, as Linux has no program for messages that every desktop installs."""
    from pyglet.libs.x11 import xlib

    pixels, size = _picture(text)
    display = xlib.XOpenDisplay(None)
    if not display:
        return
    screen = xlib.XDefaultScreen(display)
    window = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, *size, 0, 0, 0)
    xlib.XStoreName(display, window, _TITLE.encode())
    closing = xlib.Atom(xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False))
    xlib.XSetWMProtocols(display, window, ctypes.byref(closing), 1)
    xlib.XSelectInput(display, window, xlib.ExposureMask | xlib.KeyPressMask)
    xlib.XMapRaised(display, window)
    visual, depth = xlib.XDefaultVisual(display, screen), xlib.XDefaultDepth(display, screen)
    image = xlib.XCreateImage(display, visual, depth, xlib.ZPixmap, 0, pixels, *size, 32, 0)
    event = xlib.XEvent()
    while event.type not in (xlib.KeyPress, xlib.ClientMessage):
        xlib.XNextEvent(display, ctypes.byref(event))
        xlib.XPutImage(display, window, xlib.XDefaultGC(display, screen), image, 0, 0, 0, 0, *size)
    xlib.XCloseDisplay(display)


def _picture(text: str) -> tuple[bytes, tuple[int, int]]:
    """Return the pixels of `text` in white on black, four bytes each, and their width and height."""
    from PIL import Image, ImageDraw

    from burrwood.viewer.ui import fonts, theme

    wrapped = theme.wrapped(text, theme.Font(_TYPE_SIZE), _WIDTH - 2 * _MARGIN)
    lines = [*wrapped, "", _("Press any key to close this message.")]
    picture = Image.new("L", (_WIDTH, 2 * _MARGIN + _LINE * len(lines)))
    for number, line in enumerate(lines):
        baseline = _MARGIN + _TYPE_SIZE + _LINE * number
        fonts.draw_text(ImageDraw.Draw(picture), (_MARGIN, baseline), line, _TYPE_SIZE, bold=False)
    return picture.convert("RGBX").tobytes(), picture.size
