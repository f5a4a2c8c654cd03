"""pyglet's input events, passed on to the application in its own terms. Nothing here calls OpenGL."""

import sys
from collections.abc import Callable

from pyglet.window import key, mouse

from burrwood.viewer.gl.keyboard import Keyboard
from burrwood.viewer.screens.app import App


class InputHandlers:
    """The handlers to push onto a pyglet window. pyglet finds them by their names.

    `wake` is called for each event, and returns the application. `scale` is the number of framebuffer
    pixels in an interface point, which the window keeps up to date.
    """

    def __init__(self, wake: Callable[[], App], platform: str = sys.platform) -> None:
        self.scale = 1.0
        self.keyboard = Keyboard(wake, platform)
        self._wake = wake
        self._is_macos = platform == "darwin"

    def on_mouse_motion(self, x: float, y: float, *_rest: object) -> None:
        """Move the pointer."""
        app = self._wake()
        app.move(*self._point(app, x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        """Begin a click or a drag. Any button but the left one pans, as does the left with Shift."""
        # On a Mac, Control and a click is the usual way to click with the right button.
        panning_keys = (key.MOD_SHIFT | key.MOD_CTRL) if self._is_macos else key.MOD_SHIFT
        app = self._wake()
        app.press(*self._point(app, x, y), pans=button != mouse.LEFT or bool(modifiers & panning_keys))

    def on_mouse_release(self, x: float, y: float, *_rest: object) -> None:
        """End a click or a drag."""
        app = self._wake()
        app.release(*self._point(app, x, y))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Turn the wheel. The application takes a swipe to the right, and a wheel turned away, as positive.

        Windows and X11 report the first as negative, and on macOS pyglet reverses the second.
        """
        app = self._wake()
        turned = (across, -up) if self._is_macos else (-across, up)
        app.scroll(*self._point(app, x, y), *turned)

    def on_mouse_leave(self, *_place: object) -> None:
        """Take the pointer out of the window."""
        self._wake().leave()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        """Press a key. The result stops pyglet's own handler, which would close the window on Esc."""
        self.keyboard.press(symbol, modifiers)
        return True

    def on_text(self, text: str) -> None:
        """Type characters."""
        self.keyboard.text(text)

    def on_text_motion(self, motion: int) -> None:
        """Press or repeat a key that moves a caret or erases, such as an arrow or Backspace."""
        self.keyboard.motion(motion)

    def on_text_motion_select(self, motion: int) -> None:
        """Press or repeat such a key with Shift."""
        self.keyboard.motion(motion, selects=True)

    def on_file_drop(self, _x: float, _y: float, paths: list[str]) -> None:
        """Open the files that were dropped on the window."""
        for path in paths:
            self._wake().drop(path)

    def _point(self, app: App, x: float, y: float) -> tuple[float, float]:
        """pyglet reports the pointer in framebuffer pixels from the bottom left, on every system."""
        return (x + 0.5) / self.scale, app.size[1] - (y + 0.5) / self.scale
