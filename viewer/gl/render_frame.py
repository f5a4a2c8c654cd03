"""Draws the window's frames: the scene, the interface over it, and other drawing between frames."""

import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait

from pyglet import gl

from burrwood.viewer.gl import grain
from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
from burrwood.viewer.gl.gpu import Fence
from burrwood.viewer.gl.painter import Painter
from burrwood.viewer.gl.pictures import ThumbnailRenderer
from burrwood.viewer.gl.tiles import Size
from burrwood.viewer.screens.app import App
from burrwood.viewer.ui import theme

_SETTLING = 0.03  # seconds of stillness before a fine still is begun
_QUICK_PREPARATION = 0.015  # seconds in which to advance the application and build its scene
_QUICK_FRAME = 0.02  # seconds; after a slower frame of the gallery, input comes before any other work
_POLL_SECONDS = 0.005
_FENCE_SECONDS = 0.001  # to wait for the GPU before input is answered again


class FrameRenderer:
    """Draws what an application shows, in a window that opens at `size`. Its context must be current."""

    def __init__(self, app: App, adaptive_renderer: AdaptiveRenderer, size: Size) -> None:
        self._app = app
        self._renderer = adaptive_renderer
        self._painter = Painter(app.thumbnails.picture)
        self._thumbnails = ThumbnailRenderer(app.thumbnails, lambda: adaptive_renderer.resources)
        self._changed_at = time.perf_counter()
        self._on_screen: object = None
        self._staged: object = None  # the screen and size of the last frame, if it had a scene
        self._is_slow_to_prepare = False
        self._is_put_off = False
        self._fence: Fence | None = None
        self._warming_up: Generator[None, None, None] | None = self._warm_up(size)

    @property
    def due_in(self) -> float | None:
        """The seconds until `draw` has more work, even if the application does not change. None is never."""
        if self._is_put_off or self._painter.is_behind:
            return 0.0
        if self._renderer.is_refining:
            return max(0.0, self._changed_at + _SETTLING - time.perf_counter())
        has_work = self._app.thumbnails.wanted or self._warming_up
        return 0.0 if has_work and not self._renderer.shown else None

    def is_ready(self) -> bool:
        """Return whether the GPU has finished the last turn's work, waiting for a moment if it has not.

        A frame that was queued behind that work would show where the pointer used to be.
        """
        if self._fence and self._fence.is_passed(within=_FENCE_SECONDS):
            self._fence.delete()
            self._fence = None
        return self._fence is None

    def end_turn(self) -> None:
        """Note that all of a turn's work, the flip included, has been sent to the GPU."""
        if self._fence:
            self._fence.delete()
        self._fence = Fence()

    def invalidate(self) -> None:
        """Make the next `draw` fill the back buffer, as the window has lost its contents."""
        self._on_screen = None

    def draw(self, size: Size, scale: float, turn_began: float) -> bool:
        """Do the next piece of drawing. Return whether the back buffer holds a new frame to flip to.

        `size` is in pixels, and `scale` is the pixels in an interface point. `turn_began` is the time, by
        `time.perf_counter`, since which input has been waiting.
        """
        app = self._app
        renderer = self._renderer
        began = time.perf_counter()
        paints = app.canvas.paints
        shot = app.screen.shot()
        # A large puzzle's new meshes may have taken a while. They are kept, so input can come first.
        # A machine that is slow in every frame would gain nothing by that.
        was_slow = self._is_slow_to_prepare
        self._is_slow_to_prepare = time.perf_counter() - turn_began > _QUICK_PREPARATION
        self._is_put_off = bool(self._is_slow_to_prepare and not was_slow and self._on_screen)
        if self._is_put_off:
            return False

        if shot:
            self._thumbnails.cancel()
            self._end_warm_up()
            if renderer.update(*shot, size, app.profile.settings.quality):
                self._changed_at = began
            elif renderer.is_refining and began > self._changed_at + _SETTLING:
                renderer.refine()
        else:
            renderer.forget()

        contents = paints, size, shot and (shot[0].marks.tobytes(), renderer.revision)
        is_first_frame = self._on_screen is None
        is_new = contents != self._on_screen or self._painter.is_behind
        is_same_stage = bool(shot) and self._staged == (id(app.screen), size)
        self._staged = (id(app.screen), size) if shot else None
        self._on_screen = contents
        if is_new:
            if shot:
                renderer.present(shot[0].marks, size, scale)
            else:
                gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
                gl.glViewport(0, 0, *size)
                gl.glClearColor(*(channel / 255 for channel in theme.BACKDROP))
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            is_moving = self._changed_at == began or app.screen.due_in == 0
            self._painter.draw(paints, size, scale, may_lag=is_same_stage and is_moving)
        is_late = is_new and time.perf_counter() - began > _QUICK_FRAME
        if not (shot or is_first_frame or is_late):
            self._work_ahead()
        return is_new

    def _work_ahead(self) -> None:
        """Do a step of a thumbnail, or else of getting the shaders ready for the first game."""
        if self._app.thumbnails.wanted:
            self._thumbnails.advance()
        elif self._warming_up and next(self._warming_up, True):
            self._warming_up = None
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def _warm_up(self, size: Size) -> Generator[None, None, None]:
        with ThreadPoolExecutor(1) as worker:
            textures = worker.submit(grain.textures)
            while not wait([textures], _POLL_SECONDS).done:
                yield
        yield from self._renderer.warm_up(size, self._app.profile.settings.quality)

    def _end_warm_up(self) -> None:
        if self._warming_up:
            self._warming_up.close()
            self._warming_up = None
