"""Opening a window with an OpenGL 3.3 core context, or saying what is missing.

Import this before anything else of pyglet's, as it sets pyglet's options.
"""

import os
import signal
import sys
from contextlib import closing
from typing import Any

import pyglet

from burrwood.models.i18n import _
from burrwood.viewer.primitives import Rect

# Windows gives a core context only to a program that already has a context, which the hidden "shadow"
# window provides. Elsewhere that window would only slow the start.
pyglet.options["shadow_window"] = sys.platform == "win32"
pyglet.options["dpi_scaling"] = "platform"  # Window sizes are in points on macOS, and in pixels elsewhere.
pyglet.options["debug_gl"] = bool(os.environ.get("BURRWOOD_DEBUG_GL"))

_DEBIAN_PACKAGES = "libgl1 libgl1-mesa-dri libegl1 libx11-6 libxrender1 libfreetype6 libfontconfig1"
# The room to leave for a window's frame on Windows, in points.
_TITLE_BAR = 32
_BORDER = 8


class NoGraphics(Exception):
    """There is no display or no OpenGL 3.3. The message says what is missing and how to get it."""


def open_window(size: tuple[int, int] = (16, 16), on_desktop: bool = False, **options: Any) -> Any:
    """Return a pyglet window of `size` points, or as much of that as fits. Raises `NoGraphics`.

    `options` go to pyglet. On Linux a hidden window needs only EGL and no display, unless `on_desktop`.
    """
    if sys.platform == "linux":
        if not (on_desktop or options.get("visible", True)):
            pyglet.options["headless"] = True
        elif not os.environ.get("DISPLAY"):
            raise NoGraphics(_no_display())
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        window = _create_window(size, options)
    except Exception as error:  # A missing library or driver fails in many ways, all with the same cure.
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoGraphics(_no_display()) from error
        raise NoGraphics(_no_opengl(" ".join(str(error).split()) or type(error).__name__)) from error
    for number, handler in handlers.items():
        if signal.getsignal(number) != handler:  # pyglet's own, for macOS, end the process without saving.
            signal.signal(number, handler)
    return window


def describe_opengl(on_desktop: bool) -> dict[str, object]:
    """Return the version and the renderer that a hidden window gets. Raises `NoGraphics`."""
    with closing(open_window(visible=False, on_desktop=on_desktop)):
        from pyglet.gl import gl_info

        return {"version": gl_info.get_version_string(), "renderer": gl_info.get_renderer()}


def place_in(work_area: Rect, size: tuple[int, int], density: float) -> Rect:
    """Return where a window of `size` points goes, in pixels, with its frame centred inside `work_area`."""
    room = work_area.inset(_BORDER * density)
    room = Rect(room.x, room.y + _TITLE_BAR * density, room.width, room.height - _TITLE_BAR * density)
    width = min(size[0] * density, room.width)
    height = min(size[1] * density, room.height)
    x, y = room.centre
    return Rect(x - width / 2, y - height / 2, width, height)


def _create_window(size: tuple[int, int], options: dict[str, Any]) -> Any:
    from pyglet import gl  # Importing this loads the system's OpenGL library, which may be missing.

    options["config"] = gl.Config(  # type: ignore[abstract]
        major_version=3,
        minor_version=3,
        forward_compatible=True,
        double_buffer=True,
        red_size=8,
        green_size=8,
        blue_size=8,
    )
    screen = pyglet.display.get_display().get_default_screen()
    density = screen.get_scale() if sys.platform != "darwin" and options.get("visible", True) else 1
    if sys.platform == "win32":
        from burrwood.viewer.gl import win32

        # Windows itself would let the bottom of the window hide behind the task bar.
        x, y, width, height = map(round, place_in(win32.work_area(), size, density))
        window = win32.SidewaysWheelWindow(width, height, **options | {"visible": False})
        window.set_location(x, y)
        window.set_visible(options.get("visible", True))
    else:
        width = min(round(size[0] * density), screen.width)
        height = min(round(size[1] * density), screen.height)
        window = pyglet.window.Window(width, height, **options)
    if not gl.gl_info.have_version(3, 3):
        window.close()
        raise RuntimeError(f"OpenGL {gl.gl_info.get_version_string()}")
    return window


def _no_display() -> str:
    return _("There is no display for a window. Start Burrwood from a desktop, or connect with `ssh -X`.")


def _no_opengl(cause: str) -> str:
    if sys.platform == "darwin":
        return _("OpenGL 3.3 is not available ({cause}). A virtual machine may lack it.", cause=cause)
    if sys.platform == "win32":
        return _("OpenGL 3.3 is not available ({cause}). Update the graphics driver.", cause=cause)
    return _(
        "OpenGL 3.3 is not available ({cause}). "
        "Update the graphics driver, or on Debian or Ubuntu run `{command}`.",
        cause=cause,
        command=f"sudo apt-get install {_DEBIAN_PACKAGES}",
    )
