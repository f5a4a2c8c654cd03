"""Getting an OpenGL 3.3 context, or saying what is missing. Import this before anything else of pyglet's."""

import os
import signal
import sys
from typing import Any

import pyglet

from burrwood.models.i18n import _

pyglet.options["shadow_window"] = False
pyglet.options["debug_gl"] = bool(os.environ.get("BURRWOOD_DEBUG_GL"))

_DEBIAN_PACKAGES = "libgl1 libgl1-mesa-dri libegl1 libx11-6 libxrender1 libfreetype6 libfontconfig1"


class NoGraphics(Exception):
    """The message says what is missing and how to get it."""


def open_window(size: tuple[int, int] = (16, 16), on_desktop: bool = False, **options: Any) -> Any:
    """A pyglet window of `size` points. On Linux a hidden one needs only EGL, unless it is `on_desktop`."""
    if sys.platform == "linux":
        if not (on_desktop or options.get("visible", True)):
            pyglet.options["headless"] = True
        elif not os.environ.get("DISPLAY"):
            raise NoGraphics(_no_display())
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        from pyglet import gl, window

        config = gl.Config(  # type: ignore[abstract]
            major_version=3,
            minor_version=3,
            forward_compatible=True,
            double_buffer=True,
            red_size=8,
            green_size=8,
            blue_size=8,
        )
        screen = pyglet.display.get_display().get_default_screen()
        # macOS takes a window's size in points, and the others in pixels.
        density = screen.get_scale() if sys.platform != "darwin" and options.get("visible", True) else 1
        width, height = (
            min(round(size[0] * density), screen.width),
            min(round(size[1] * density), screen.height),
        )
        opened = window.Window(width, height, config=config, **options)
        if not gl.gl_info.have_version(3, 3):
            opened.close()
            raise RuntimeError(f"OpenGL {gl.gl_info.get_version_string()}")
    except Exception as error:  # a missing library or driver fails in many ways, all with the same cure
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoGraphics(_no_display()) from error
        raise NoGraphics(_no_opengl(" ".join(str(error).split()) or type(error).__name__)) from error
    for number, handler in handlers.items():
        if signal.getsignal(number) != handler:  # pyglet's for macOS end the process with no tidying up
            signal.signal(number, handler)
    return opened


def _no_display() -> str:
    return _("There is no display for a window. Start Burrwood from a desktop, or connect with `ssh -X`.")


def _no_opengl(cause: str) -> str:
    return _(
        "OpenGL 3.3 is not available ({cause}). "
        "Update the graphics driver, or on Debian or Ubuntu run `{command}`.",
        cause=cause,
        command=f"sudo apt-get install {_DEBIAN_PACKAGES}",
    )
