"""The pyglet window. It passes events to the application, and draws only when something has changed."""

import sys
import time
from typing import Any

import pyglet
from PIL import Image, ImageDraw, ImageOps
from pyglet import gl
from pyglet.window import key, mouse

from burrwood.viewer.gl import x11
from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
from burrwood.viewer.gl.painter import Painter
from burrwood.viewer.gl.pictures import ThumbnailRenderer
from burrwood.viewer.play.searches import DRAWING
from burrwood.viewer.screens import thumbnails
from burrwood.viewer.screens.app import SMALLEST, App, pixels_per_point
from burrwood.viewer.ui import theme

_NAMED_KEYS = {
    key.ENTER: "enter",
    key.NUM_ENTER: "enter",
    key.NUM_HOME: "home",
    **{getattr(key, name.upper()): name for name in ("escape", "home", "tab", "f1", "f2", "f3", "f6", "f11")},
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
_ON_MACOS = sys.platform == "darwin"
_LAST_LATIN = "\u024f"
_SETTLING = 0.03  # seconds of stillness before a fine still is begun
_SHORTEST_FRAME = 1 / 250
_PASTE_SECONDS = 1.0


class GameWindow:
    def __init__(self, window: Any, app: App, adaptive_renderer: AdaptiveRenderer) -> None:
        self.window, self.app, self.adaptive_renderer = window, app, adaptive_renderer
        self._painter = Painter(app.thumbnails.picture)
        self._thumbnail_renderer = ThumbnailRenderer(app.thumbnails)
        self._scale = 1.0
        self._shift = self._pointing = False
        self._latin = ""  # the last key pressed, as an English keyboard names it
        self._typed = ""  # text that waits for its key
        self._clock = self._changed_at = time.perf_counter()
        self._shown: object = None
        self._next_tick: float | None = None
        window.set_minimum_size(*SMALLEST)
        window.set_icon(*map(_icon, (32, 128)))
        window.push_handlers(self)
        app.read_clipboard = self._read_clipboard
        x11.mend_file_drops(window)
        self._measure()
        self._wake()

    def tick(self, _seconds: float = 0) -> None:
        """One turn of the loop: move on, draw if need be, and sleep for as long as nothing will change."""
        self._type()
        began, self._next_tick = time.perf_counter(), None
        self._serve_requests()
        self._catch_up()
        with DRAWING:
            self.window.switch_to()
            self._draw(began)
        wait = self.app.due_in
        if self.app.thumbnails.wanted and not self.adaptive_renderer.shown:
            wait = 0
        elif self.adaptive_renderer.is_refining:
            settling = max(0.0, self._changed_at + _SETTLING - time.perf_counter())
            wait = settling if wait is None else min(wait, settling)
        if wait is not None:
            self._wake(max(wait, began + _SHORTEST_FRAME - time.perf_counter()))

    def _draw(self, began: float) -> None:
        """Does the next piece of drawing, and shows the result if it differs from what is on screen."""
        app = self.app
        renderer = self.adaptive_renderer
        size = self._measure()
        paints = app.canvas.paints
        shot = app.screen.shot()
        if shot:
            self._thumbnail_renderer.cancel()
            if renderer.update(*shot, size, app.profile.settings.quality):
                self._changed_at = began
            elif renderer.is_refining and began > self._changed_at + _SETTLING:
                renderer.refine()
        else:
            renderer.forget()
            if app.thumbnails.wanted and self._shown:
                self._thumbnail_renderer.advance(renderer.resources)
        showing = paints, size, shot and (shot[0].marks.tobytes(), renderer.revision)
        if showing == self._shown:
            return
        self._shown = showing
        if shot:
            renderer.present(shot[0].marks, size, self._scale)
        else:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glViewport(0, 0, *size)
            gl.glClearColor(*(channel / 255 for channel in theme.BACKDROP))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._painter.draw(paints, size, self._scale)
        self.window.flip()

    def _measure(self) -> tuple[int, int]:
        width, height = (max(1, side) for side in self.window.get_framebuffer_size())
        self._scale = pixels_per_point(
            (width, height), self.window.scale, self.app.profile.settings.text_size
        )
        self.app.resize((width / self._scale, height / self._scale))
        return width, height

    def _serve_requests(self) -> None:
        app, window = self.app, self.window
        if app.quitting:
            pyglet.app.exit()
        if app.clipboard is not None:
            window.set_clipboard_text(app.clipboard)
            app.clipboard = None
        if app.profile.settings.full_screen != window.fullscreen:
            window.set_fullscreen(app.profile.settings.full_screen)
            self._shown = None
        control = app.input_state.hover and app.canvas.named(app.input_state.hover)
        pointing = bool(control.action or control.slide) if control else app.screen.grabbing
        if pointing != self._pointing:
            self._pointing = pointing
            window.set_mouse_cursor(window.get_system_mouse_cursor(window.CURSOR_HAND) if pointing else None)

    def _read_clipboard(self) -> str:
        """On X11 pyglet would spin for ever, calling the method below, if the owner of the text is stuck."""
        deadline = time.perf_counter() + _PASTE_SECONDS

        def pause(_no_event: object) -> None:
            if time.perf_counter() > deadline:
                raise TimeoutError
            time.sleep(0.002)

        self.window.dispatch_platform_event = pause
        try:
            return str(self.window.get_clipboard_text() or "")
        except (TimeoutError, UnicodeError):
            return ""
        finally:
            del self.window.dispatch_platform_event

    def _catch_up(self) -> None:
        now = time.perf_counter()
        self.app.advance(now - self._clock)
        self._clock = now

    def _wake(self, delay: float = 0.0) -> None:
        due = time.perf_counter() + delay
        if self._next_tick is None or due < self._next_tick:
            self._next_tick = due
            pyglet.clock.unschedule(self.tick)
            pyglet.clock.get_default().update_time()  # pyglet counts the delay from its last look at the time
            pyglet.clock.schedule_once(self.tick, delay)

    def _event(self) -> App:
        """The application, brought up to the present: time spent at rest is no part of the next animation."""
        if self.app.screen.due_in != 0 and time.perf_counter() - self._clock > 0.05:
            self._catch_up()
        self._wake()
        return self.app

    def _point(self, x: float, y: float) -> tuple[float, float]:
        """pyglet reports the pointer in framebuffer pixels from the bottom left, on every system."""
        return (x + 0.5) / self._scale, self.app.size[1] - (y + 0.5) / self._scale

    def on_mouse_motion(self, x: float, y: float, *_rest: object) -> None:
        self._event().move(*self._point(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._event().press(*self._point(x, y), pans=button != mouse.LEFT or bool(modifiers & key.MOD_SHIFT))

    def on_mouse_release(self, x: float, y: float, *_rest: object) -> None:
        self._event().release(*self._point(x, y))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        # On macOS pyglet turns the wheel's sign over, as it must for the pointer's.
        self._event().scroll(*self._point(x, y), across, -up if _ON_MACOS else up)

    def on_mouse_leave(self, *_place: object) -> None:
        self._event().leave()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._shift = bool(modifiers & key.MOD_SHIFT)
        self._latin = chr(symbol) if symbol < 128 else x11.BY_POSITION.get(symbol, "")
        shift = "shift+" * self._shift
        if symbol in _NAMED_KEYS or self._latin == "\t":
            name = _NAMED_KEYS.get(symbol, "tab")
            self._event().key(shift + name if name == "tab" else name)
        elif modifiers & key.MOD_ACCEL and not modifiers & key.MOD_ALT and self._latin:  # Ctrl+Alt is AltGr
            self._event().key(f"ctrl+{shift}{self._latin}")
        self._type()
        return True  # or pyglet would close the window on Esc

    def on_key_release(self, *_key: object) -> None:
        x11.forget_held_keys(self.window)

    def on_text(self, text: str) -> None:
        """Printable keys are read as characters, so that they work on any keyboard layout."""
        self._typed += text
        if _ON_MACOS:  # there the text comes before its key, which tells of Shift and the key's place
            self._wake()
        else:
            self._type()

    def _type(self) -> None:
        text, self._typed = self._typed, ""
        for character in text:
            letter = "shift+" * self._shift + (character.lower() if character <= _LAST_LATIN else self._latin)
            self._event().key("space" if character == " " else letter if character.isalpha() else character)

    def on_text_motion(self, motion: int) -> None:
        if motion in _MOTIONS:
            self._event().key(_MOTIONS[motion])

    def on_file_drop(self, _x: float, _y: float, paths: list[str]) -> None:
        for path in paths:
            self._event().drop(path)

    def on_expose(self, *_size: object) -> None:
        self._shown = None
        self._wake()

    on_resize = on_scale = on_draw = on_expose

    def on_deactivate(self) -> None:
        self.on_key_release()

    def on_close(self) -> bool:
        pyglet.app.exit()
        return True


def _icon(side: int) -> Any:
    with Image.open(thumbnails.SHIPPED / "interlock-6.jpg") as photo:
        picture = ImageOps.fit(photo, (side, side))
    mask = Image.new("L", (4 * side, 4 * side))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 4 * side, 4 * side), 0.8 * side, fill=255)
    picture.putalpha(mask.reduce(4))
    return pyglet.image.ImageData(side, side, "RGBA", ImageOps.flip(picture).tobytes())
