"""Draws the window's frames: the scene, the interface over it, and the gallery's thumbnails in between."""

import time

from pyglet import gl

from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
from burrwood.viewer.gl.gpu import Size
from burrwood.viewer.gl.painter import Painter
from burrwood.viewer.gl.pictures import ThumbnailRenderer
from burrwood.viewer.screens.app import App
from burrwood.viewer.ui import theme

_SETTLING = 0.03  # seconds of stillness before a fine still is begun


class FrameRenderer:
    """Draws what an application shows. The window's OpenGL context must be current."""

    def __init__(self, app: App, adaptive_renderer: AdaptiveRenderer) -> None:
        self._app = app
        self._renderer = adaptive_renderer
        self._painter = Painter(app.thumbnails.picture)
        self._thumbnails = ThumbnailRenderer(app.thumbnails, lambda: adaptive_renderer.resources)
        self._changed_at = time.perf_counter()
        self._on_screen: object = None

    @property
    def due_in(self) -> float | None:
        """The seconds until `draw` has more work, even if the application does not change. None is never."""
        if self._renderer.is_refining:
            return max(0.0, self._changed_at + _SETTLING - time.perf_counter())
        return 0.0 if self._app.thumbnails.wanted and not self._renderer.shown else None

    def invalidate(self) -> None:
        """Makes the next `draw` fill the back buffer, as the window has lost its contents."""
        self._on_screen = None

    def draw(self, size: Size, scale: float) -> bool:
        """Does the next piece of drawing. Returns whether the back buffer holds a new frame to flip to.

        `size` is in pixels, and `scale` is the pixels in an interface point.
        """
        app = self._app
        renderer = self._renderer
        began = time.perf_counter()
        paints = app.canvas.paints
        shot = app.screen.shot()
        if shot:
            self._thumbnails.cancel()
            if renderer.update(*shot, size, app.profile.settings.quality):
                self._changed_at = began
            elif renderer.is_refining and began > self._changed_at + _SETTLING:
                renderer.refine()
        else:
            renderer.forget()
            if app.thumbnails.wanted and self._on_screen:  # the first frame does not wait for them
                self._thumbnails.advance()

        contents = paints, size, shot and (shot[0].marks.tobytes(), renderer.revision)
        if contents == self._on_screen:
            return False
        self._on_screen = contents
        if shot:
            renderer.present(shot[0].marks, size, scale)
        else:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glViewport(0, 0, *size)
            gl.glClearColor(*(channel / 255 for channel in theme.BACKDROP))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._painter.draw(paints, size, scale)
        return True
