"""The game's window. It advances the application, and draws only when something has changed."""

import sys
import time
from typing import Any

import pyglet
from pyglet import gl

from burrwood.viewer.gl import x11
from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
from burrwood.viewer.gl.handlers import InputHandlers
from burrwood.viewer.gl.painter import Painter
from burrwood.viewer.gl.pictures import ThumbnailRenderer
from burrwood.viewer.gl.window_frame import WindowFrame
from burrwood.viewer.play.searches import DRAWING
from burrwood.viewer.screens.app import App, pixels_per_point
from burrwood.viewer.ui import theme

_SETTLING = 0.03  # The seconds of stillness before a fine picture is begun.
_REST_SECONDS = 0.05  # A longer gap since the last frame means that the game was at rest.


class GameWindow:
    """Joins a pyglet `window` to the `app`. It schedules its own frames on pyglet's clock."""

    def __init__(self, window: Any, app: App, adaptive_renderer: AdaptiveRenderer) -> None:
        self.window = window
        self.app = app
        self.adaptive_renderer = adaptive_renderer
        self.frame = WindowFrame(window, app.profile)
        self.handlers = InputHandlers(self._before_event)
        self._painter = Painter(app.thumbnails.picture)
        self._thumbnail_renderer = ThumbnailRenderer(app.thumbnails)
        self._clock = time.perf_counter()  # The time to which the application has been advanced.
        self._changed_at = self._clock
        self._shown: object = None  # What is on screen, to compare with what there is to draw.
        self._next_tick: float | None = None
        self._is_ticking = False
        window.push_handlers(self, self.handlers)
        app.read_clipboard = lambda: x11.read_clipboard(window)
        x11.mend_file_drops(window)
        self._measure()
        self._wake()

    @property
    def _scale(self) -> float:
        return self.handlers.scale

    def tick(self, _seconds: float = 0) -> None:
        """Advance the application, draw if need be, and sleep for as long as nothing will change."""
        self._is_ticking = True
        self.handlers.keyboard.flush()
        began = time.perf_counter()
        self._next_tick = None
        self._serve_requests()
        self._catch_up()
        with DRAWING:
            self.window.switch_to()
            self._draw(began)
        self._is_ticking = False
        waits = [self.app.due_in, self.frame.due_in]
        if self.app.thumbnails.wanted and not self.adaptive_renderer.shown:
            waits.append(0)
        elif self.adaptive_renderer.is_refining:
            waits.append(max(0.0, self._changed_at + _SETTLING - time.perf_counter()))
        wait = min((wait for wait in waits if wait is not None), default=None)
        if wait is not None:
            self._wake(max(wait, began + self.frame.frame_seconds - time.perf_counter()))

    def close(self) -> None:
        """Stop the application's work, store the window's size and close it."""
        self.app.close()
        self.frame.store_size()
        self.window.close()

    def on_expose(self, *_details: object) -> None:
        """Draw again, as the system has discarded the picture."""
        self._shown = None
        self._wake()

    on_scale = on_expose

    def on_resize(self, *_size: object) -> None:
        """Draw at the new size. Windows holds up pyglet's clock while the player drags an edge."""
        self.on_expose()
        if sys.platform == "win32" and pyglet.app.event_loop.is_running and not self._is_ticking:
            self.tick()

    def on_key_release(self, *_key: object) -> None:
        """Make sure that the key's next press is seen. Leaving the window releases every key."""
        x11.forget_held_keys(self.window)

    on_deactivate = on_key_release

    def on_close(self) -> bool:
        """End the event loop. The result stops pyglet from closing the window before we have saved."""
        pyglet.app.exit()
        return True

    def _draw(self, began: float) -> None:
        """Do the next piece of drawing, and show the result if it differs from what is on screen."""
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
            renderer.present(shot[0].marks, size, self.handlers.scale)
        else:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glViewport(0, 0, *size)
            gl.glClearColor(*(channel / 255 for channel in theme.BACKDROP))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._painter.draw(paints, size, self.handlers.scale)
        self.window.flip()

    def _measure(self) -> tuple[int, int]:
        """Tell the application its size in points, and return the size in pixels."""
        width, height = (max(1, side) for side in self.window.get_framebuffer_size())
        scale = pixels_per_point((width, height), self.window.scale, self.app.profile.settings.text_size)
        self.handlers.scale = scale
        self.app.resize((width / scale, height / scale))
        return width, height

    def _serve_requests(self) -> None:
        """Do what the application, which knows nothing of pyglet, has asked of the window."""
        app = self.app
        if app.quitting:
            pyglet.app.exit()
        if app.clipboard is not None:
            self.window.set_clipboard_text(app.clipboard)
            app.clipboard = None
        if self.frame.update():
            self._shown = None
        control = app.input_state.hover and app.canvas.named(app.input_state.hover)
        self.frame.show_hand(bool(control.action or control.slide) if control else app.screen.grabbing)

    def _catch_up(self) -> None:
        now = time.perf_counter()
        self.app.advance(now - self._clock)
        self._clock = now

    def _wake(self, delay: float = 0.0) -> None:
        """Schedule a tick after `delay` seconds, unless one is due sooner."""
        due = time.perf_counter() + delay
        if self._next_tick is None or due < self._next_tick:
            self._next_tick = due
            pyglet.clock.unschedule(self.tick)
            pyglet.clock.get_default().update_time()  # pyglet counts the delay from its last update.
            pyglet.clock.schedule_once(self.tick, delay)

    def _before_event(self) -> App:
        """Return the application, brought up to the present so that time at rest is not animated."""
        if self.app.screen.due_in != 0 and time.perf_counter() - self._clock > _REST_SECONDS:
            self._catch_up()
        self._wake()
        return self.app
