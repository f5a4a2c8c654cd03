"""Counts and times what a `GameWindow` does, from inside its process."""

import time

import pyglet
from pyglet import gl

_DRAWS = ("glDrawElementsInstanced",)
_OBJECTS = ("Buffer", "Texture", "VertexArray", "Framebuffer", "Renderbuffer", "Program")


class Meter:
    def __init__(self, game):
        self._game = game
        self.frames = []  # when each was shown, whether it was a draft, and whether anything was moving
        self.ticks = []  # how long each turn of the loop held the thread
        flip, tick = game.window.flip, game.tick

        def timed_flip():
            flip()
            targets = game.adaptive_renderer.shown
            self.frames.append(
                (time.time(), bool(targets and not targets.quality.fine), game.app.screen.due_in == 0)
            )

        def timed_tick(seconds=0):
            began = time.perf_counter()
            tick(seconds)
            self.ticks.append(time.perf_counter() - began)

        pyglet.clock.unschedule(tick)
        game.window.flip, game.tick = timed_flip, timed_tick
        pyglet.clock.schedule_once(timed_tick, 0)

    def take(self):
        taken, self.frames, self.ticks = (self.frames, self.ticks), [], []
        return taken

    def gl_objects(self):
        # Mesa never uses a name twice, and buffers take the most names.
        newest = gl.GLuint()
        gl.glGenBuffers(1, newest)
        gl.glDeleteBuffers(1, newest)
        names = range(1, newest.value + 3000)
        return {kind: sum(map(getattr(gl, f"glIs{kind}"), names)) for kind in _OBJECTS}

    def dry_frames(self, count):
        """Turn the camera with all rasterising taken out. Gives the seconds and draw calls of each frame."""
        game, calls, frames = self._game, [], []
        kept = {name: getattr(gl, name) for name in (*_DRAWS, "glClear", "glBlitFramebuffer")}
        flip, game.window.flip = game.window.flip, lambda: None
        for name in kept:
            setattr(gl, name, lambda *_arguments, name=name: calls.append(name in _DRAWS))
        game.app.profile.settings.quality = "best"
        for _ in range(count):
            game.app.screen.context.camera.turn(1, 0)
            calls.clear()
            game.tick()
            frames.append((self.ticks[-1], sum(calls)))
        game.app.profile.settings.quality, game.window.flip = "auto", flip
        vars(gl).update(kept)
        return frames

    def visit(self, puzzles):
        for puzzle in puzzles:
            self._game.app.open(puzzle)
            self._game.tick()
