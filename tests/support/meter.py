"""Counts and times what a `GameWindow` does, from inside its process."""

import time
from typing import NamedTuple

import pyglet
from pyglet import gl

from burrwood.models import load

_OBJECTS = ("Buffer", "Texture", "VertexArray", "Framebuffer", "Renderbuffer", "Program")


class Frame(NamedTuple):
    """One flip of the window."""

    shown_at: float
    revision: int  # of the picture of the scene
    is_moving: bool
    cpu_time: float  # of the whole process, so far
    width: int  # of the picture of the scene, in pixels


class Meter:
    """Records each frame that a window shows, and how long each turn of its loop holds the thread."""

    def __init__(self, game):
        self._game = game
        self.frames = []
        self.ticks = []
        flip = game.window.flip
        tick = game.tick

        def timed_flip():
            flip()
            shown = game.adaptive_renderer.shown
            revision = game.adaptive_renderer.revision
            is_moving = game.app.screen.due_in == 0
            width = shown.size[0] if shown else 0
            self.frames.append(Frame(time.time(), revision, is_moving, time.process_time(), width))

        def timed_tick(seconds=0):
            began = time.perf_counter()
            tick(seconds)
            self.ticks.append(time.perf_counter() - began)

        pyglet.clock.unschedule(tick)
        game.window.flip = timed_flip
        game.tick = timed_tick
        pyglet.clock.schedule_once(timed_tick, 0)

    def take(self):
        """Return the frames and the ticks since the last call."""
        taken = self.frames, self.ticks
        self.frames = []
        self.ticks = []
        return taken

    def gl_objects(self):
        """Return how many OpenGL objects of each kind exist."""
        # Mesa never uses a name twice, and buffers take the most names.
        newest = gl.GLuint()
        gl.glGenBuffers(1, newest)
        gl.glDeleteBuffers(1, newest)
        names = range(1, newest.value + 3000)
        return {kind: sum(map(getattr(gl, f"glIs{kind}"), names)) for kind in _OBJECTS}

    def draw_calls(self):
        """Return how many draw calls a frame of the best quality takes."""
        from unittest.mock import patch  # It would slow the first frame, and add to the memory.

        settings = self._game.app.profile.settings
        with (
            patch.object(settings, "quality", "best"),
            patch.object(gl, "glDrawElementsInstanced") as draw,
        ):
            self.turn(2)
            draw.reset_mock()  # The table has been baked by now.
            self.turn(1)
        return draw.call_count

    def turn(self, frames):
        """Turn the camera a little in each of some frames."""
        for _ in range(frames):
            self._game.app.screen.context.camera.turn(1, 0)
            self._tick()

    def visit(self, puzzles):
        """Open each puzzle and draw one frame of it."""
        for puzzle in puzzles:
            self._game.app.open(puzzle)
            revision = self._game.adaptive_renderer.revision
            self._tick()
            if self._game.adaptive_renderer.revision == revision:  # It was slow to prepare, and was put off.
                self._tick()

    def want_thumbnail(self, path):
        """Ask for a puzzle's thumbnail, as its card in the gallery would."""
        self._game.app.thumbnails.wanted["measured"] = load(path)
        self._tick()

    def _tick(self):
        gl.glFinish()  # or the window would put the turn off
        self._game.tick()
