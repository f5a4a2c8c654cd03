"""Counts and times what a `GameWindow` does, from inside its process."""

import time
from typing import NamedTuple

import pyglet
from pyglet import gl

from burrwood.models import load
from burrwood.viewer.gl.quality import DRAFT, FINE, PATCH

_DRAW_CALL = "glDrawElementsInstanced"
_OBJECTS = ("Buffer", "Texture", "VertexArray", "Framebuffer", "Renderbuffer", "Program")
_ROUGH_QUALITIES = {DRAFT: "draft", PATCH: "patch", FINE: ""}


class Frame(NamedTuple):
    """One flip of the window."""

    shown_at: float
    roughness: str  # "draft" or "patch", or empty for a fine picture or none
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
            roughness = _ROUGH_QUALITIES[shown.quality] if shown else ""
            is_moving = game.app.screen.due_in == 0
            width = shown.size[0] if shown else 0
            self.frames.append(Frame(time.time(), roughness, is_moving, time.process_time(), width))

        def timed_tick(seconds=0):
            began = time.perf_counter()
            tick(seconds)
            self.ticks.append(time.perf_counter() - began)

        pyglet.clock.unschedule(tick)
        game.window.flip = timed_flip
        game.tick = timed_tick
        pyglet.clock.schedule_once(timed_tick, 0)

    def take(self):
        """Returns the frames and the ticks since the last call."""
        taken = self.frames, self.ticks
        self.frames = []
        self.ticks = []
        return taken

    def gl_objects(self):
        """Returns how many OpenGL objects of each kind exist."""
        # Mesa never uses a name twice, and buffers take the most names.
        newest = gl.GLuint()
        gl.glGenBuffers(1, newest)
        gl.glDeleteBuffers(1, newest)
        names = range(1, newest.value + 3000)
        return {kind: sum(map(getattr(gl, f"glIs{kind}"), names)) for kind in _OBJECTS}

    def dry_frames(self, count):
        """Turns the camera with rasterising taken out. Returns the seconds and draw calls of each frame."""
        game = self._game
        calls = []
        frames = []
        kept = {name: getattr(gl, name) for name in (_DRAW_CALL, "glClear", "glBlitFramebuffer")}
        flip = game.window.flip
        game.window.flip = lambda: None
        for name in kept:
            setattr(gl, name, lambda *_arguments, name=name: calls.append(name))
        game.app.profile.settings.quality = "best"
        for _ in range(count):
            game.app.screen.context.camera.turn(1, 0)
            calls.clear()
            game.tick()
            frames.append((self.ticks[-1], calls.count(_DRAW_CALL)))
        game.app.profile.settings.quality = "auto"
        game.window.flip = flip
        vars(gl).update(kept)
        return frames

    def visit(self, puzzles):
        """Opens each puzzle and draws one frame of it."""
        for puzzle in puzzles:
            self._game.app.open(puzzle)
            self._game.tick()

    def want_thumbnail(self, path):
        """Asks for a puzzle's thumbnail, as its card in the gallery would."""
        self._game.app.thumbnails.wanted["measured"] = load(path)
        self._game.tick()
