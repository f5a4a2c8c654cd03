"""What pyglet 2.1 leaves out on Windows. Import this only there, after context.py."""

import sys

assert sys.platform == "win32"

import ctypes  # noqa: E402
from ctypes import wintypes  # noqa: E402

from pyglet.window.win32 import Win32EventHandler, Win32Window  # noqa: E402

from burrwood.viewer.primitives import Rect  # noqa: E402

_WM_MOUSEHWHEEL = 0x020E
_WHEEL_NOTCH = 120
_SPI_GETWORKAREA = 0x0030


class SidewaysWheelWindow(Win32Window):
    """A window that also reports a tilted wheel, or two fingers moved sideways on a trackpad."""

    pointer = 0, 0

    def on_mouse_motion(self, x: int, y: int, _dx: int, _dy: int) -> None:
        """Remember where the pointer is, as the wheel's message gives only its place on the screen."""
        self.pointer = x, y

    @Win32EventHandler(_WM_MOUSEHWHEEL)
    def _on_sideways_wheel(self, _message: int, parameter: int, _place: int) -> int:
        turned = ctypes.c_short(parameter >> 16).value  # The high 16 bits are a signed distance.
        self.dispatch_event("on_mouse_scroll", *self.pointer, turned / _WHEEL_NOTCH, 0)
        return 0


def work_area() -> Rect:
    """Return the part of the main screen that the task bar leaves free, in pixels."""
    area = wintypes.RECT()
    ctypes.windll.user32.SystemParametersInfoW(_SPI_GETWORKAREA, 0, ctypes.byref(area), 0)
    return Rect(area.left, area.top, area.right - area.left, area.bottom - area.top)
