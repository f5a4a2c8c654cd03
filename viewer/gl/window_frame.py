"""The window as the desktop sees it: its size, icon and cursor, full screen, and the display's pace."""

import sys
import time
from typing import Any

import pyglet
from PIL import ImageOps

from burrwood.models.play.profile import Profile
from burrwood.viewer.gl.full_screen import CocoaFullScreen, PygletFullScreen, screen_of
from burrwood.viewer.screens import thumbnails
from burrwood.viewer.screens.app import SMALLEST

_ICON_SIDES = (32, 128)
_MOST_FRAMES_A_SECOND = 250
_USUAL_RATE = 60.0
_HIGH_RATE = 120.0
_STORE_DELAY_SECONDS = 0.5


class WindowFrame:
    """Keeps a pyglet window as the player's settings say, and stores its size in them.

    `frame_seconds` is the least time to leave between two frames, and `display_rate` is in hertz.
    """

    def __init__(self, window: Any, profile: Profile, platform: str = sys.platform) -> None:
        self.frame_seconds = 1 / _MOST_FRAMES_A_SECOND
        self.display_rate = _HIGH_RATE
        self._window = window
        self._profile = profile
        self._platform = platform
        self._full_screen = (CocoaFullScreen if platform == "darwin" else PygletFullScreen)(window, profile)
        self._icons = [_icon(side) for side in _ICON_SIDES]
        self._shows_hand = False
        self._size = self._size_in_points()  # The last size outside full screen.
        self._resized_at: float | None = None  # When it changed, if it has not been stored since.
        self._configure()

    @property
    def due_in(self) -> float | None:
        """The seconds until `update` will store a new size, or None if there is none to store."""
        if self._resized_at is None:
            return None
        return max(0.0, self._resized_at + _STORE_DELAY_SECONDS - time.monotonic())

    def update(self) -> bool:
        """Follow the full-screen setting and note the size. Return whether the window was made anew."""
        if not self._full_screen.is_on and self._size != self._size_in_points():
            self._size = self._size_in_points()
            self._resized_at = time.monotonic()
        # Cmd+Q ends the process on the spot, so the size cannot wait for the window to close.
        if self.due_in == 0:
            self.store_size()
        is_new = self._full_screen.follow_setting()
        if is_new:
            self._configure()
        return is_new

    def keep_to_display(self) -> None:
        """Take the pace of the frames from the monitor that the window is on. Call it after each move."""
        mode = screen_of(self._window).get_mode()
        rate = mode.rate if mode else 0
        is_known = rate > 1  # 0 and 1 mean "the default".
        self.display_rate = rate if is_known else _HIGH_RATE  # To aim too high costs only some detail.
        if self._platform == "win32":
            self.frame_seconds = 0.95 / (rate if is_known else _USUAL_RATE)

    def store_size(self) -> None:
        """Store the window's size in the settings, if the player has changed it."""
        if self._resized_at is not None:
            self._resized_at = None
            self._profile.change(window_width=self._size[0], window_height=self._size[1])

    def show_hand(self, shows_hand: bool) -> None:
        """Show the pointer as a hand, or as the usual arrow."""
        if shows_hand != self._shows_hand:
            self._shows_hand = shows_hand
            window = self._window
            window.set_mouse_cursor(
                window.get_system_mouse_cursor(window.CURSOR_HAND) if shows_hand else None
            )

    def _configure(self) -> None:
        """Set what is lost when pyglet makes the window anew, as it does for full screen."""
        window = self._window
        if not window.fullscreen:
            window.set_minimum_size(*SMALLEST)
        window.set_icon(*self._icons)
        self.keep_to_display()
        if self._platform == "win32":
            # pyglet turns vertical sync off for a window on Windows, and a driver may ignore it anyway.
            window.context.set_vsync(True)

    def _size_in_points(self) -> tuple[int, int]:
        width, height = (
            max(1, round(side / self._window.scale)) for side in self._window.get_framebuffer_size()
        )
        return width, height


def _icon(side: int) -> Any:
    picture = thumbnails.program_icon(side)
    return pyglet.image.ImageData(side, side, "RGBA", ImageOps.flip(picture).tobytes())
