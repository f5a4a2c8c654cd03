"""The game's window. It advances the application, and draws only when something has changed."""

import sys
import time
from typing import Any

import pyglet

from burrwood.viewer.gl import loop, x11
from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
from burrwood.viewer.gl.audio import AudioPlayer
from burrwood.viewer.gl.handlers import InputHandlers
from burrwood.viewer.gl.render_frame import FrameRenderer
from burrwood.viewer.gl.window_frame import WindowFrame
from burrwood.viewer.gl.x11_typing import X11Typing
from burrwood.viewer.jobs import DRAWING
from burrwood.viewer.screens.app import App, pixels_per_point

_REST_SECONDS = 0.05  # A longer gap since the last frame means that the game was at rest.


class GameWindow:
    """Joins a pyglet `window` to the `app`. It schedules its own frames on pyglet's clock."""

    def __init__(self, window: Any, app: App, adaptive_renderer: AdaptiveRenderer) -> None:
        self.window = window
        self.app = app
        self.adaptive_renderer = adaptive_renderer
        self.frame = WindowFrame(window, app.profile)
        self.handlers = InputHandlers(self._before_event)
        self.audio = AudioPlayer()
        self._renderer = FrameRenderer(app, adaptive_renderer, self._measure())
        self._clock = time.perf_counter()  # The time to which the application has been advanced.
        self._next_tick: float | None = None
        self._is_ticking = False
        window.push_handlers(self, self.handlers)
        app.read_clipboard = lambda: x11.read_clipboard(window)
        app.jobs.wake = loop.from_any_thread(self._wake)
        x11.mend_file_drops(window)
        self._typing = X11Typing(window)
        self._wake()

    def tick(self, _seconds: float = 0) -> None:
        """Advance the application, draw if need be, and sleep for as long as nothing will change."""
        self._next_tick = None
        self.window.switch_to()
        if not self._renderer.is_ready():
            self._wake()
            return
        self._is_ticking = True
        self.handlers.keyboard.flush()
        began = time.perf_counter()
        self._serve_requests()
        self._catch_up()
        with DRAWING:
            if is_new := self._renderer.draw(self._measure(), self.handlers.scale, began):
                self.window.flip()
            self._renderer.end_turn()
        for sound in self.app.sounds:
            self.audio.play(sound, self.app.profile.settings.volume)
        self.app.sounds.clear()
        self._is_ticking = False
        waits = [self.app.due_in, self.frame.due_in, self._renderer.due_in]
        wait = min((wait for wait in waits if wait is not None), default=None)
        if wait is not None:
            # The steps of a picture that is not yet shown need not keep to the display's pace.
            is_paced = is_new or self._renderer.due_in != 0
            self._wake(max(wait, began + self.frame.frame_seconds * is_paced - time.perf_counter()))

    def close(self) -> None:
        """Stop the application's work, store the window's size and close it."""
        self.app.jobs.wake = lambda _seconds: None
        self.app.close()
        self.frame.store_size()
        self.window.close()

    def on_expose(self, *_details: object) -> None:
        """Draw again, as the system has discarded the picture."""
        self._renderer.invalidate()
        self._wake()

    on_scale = on_expose

    def on_resize(self, *_size: object) -> None:
        """Draw at the new size. Windows holds up pyglet's clock while the player drags an edge."""
        self.on_expose()
        if sys.platform == "win32" and pyglet.app.event_loop.is_running and not self._is_ticking:
            while not self._renderer.is_ready():
                pass  # No later tick would come to draw this size.
            self.tick()

    def on_move(self, *_place: object) -> None:
        """Keep to the rate of the monitor that the window has come to."""
        self.frame.keep_to_display()

    def on_key_release(self, *_key: object) -> None:
        """Make sure that the key's next press is seen. Leaving the window releases every key."""
        x11.forget_held_keys(self.window)

    on_deactivate = on_key_release

    def on_close(self) -> bool:
        """Ask the application to quit. The result stops pyglet from closing the window by itself."""
        self.app.quit()
        self._wake()
        return True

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
        self._typing.follow(app.is_typing)
        if self.frame.update():
            self.window.switch_to()
            self._renderer.invalidate()
        self.adaptive_renderer.governor.display_rate = self.frame.display_rate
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
        if self.app.profile.settings.is_audible:
            self.audio.wake()
        self._wake()
        return self.app
