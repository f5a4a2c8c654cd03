"""Runs the real `burrwood` command, and answers questions about it from standard input.

Tests play through the X server alone. They use this to look: where a button is, what the engine holds.
"""

import json
import sys
import threading
import time

from burrwood.viewer.cli.main import main
from burrwood.viewer.gl import launch


def take_events(window):
    if sys.platform == "linux":
        from pyglet.libs.x11 import xlib

        xlib.XSync(window.display._display, False)
        window.display.select()
    else:  # Under Wine, an event takes a moment to come through from the X server.
        time.sleep(0.1)
        window.dispatch_events()


def corner(game):
    """Return where the picture begins on the screen. With no window manager, X11 draws no frame."""
    return (0, 0) if sys.platform == "linux" else game.window.get_location()


def gl_profile():
    from pyglet import gl

    mask = gl.GLint()
    gl.glGetIntegerv(gl.GL_CONTEXT_PROFILE_MASK, mask)
    return mask.value


def save_frame(game, path):
    """Save a frame from OpenGL itself, since a window of Wine's shows black under Xvfb."""
    import pyglet

    game.on_expose()
    flip = game.window.flip
    game.window.flip = lambda: pyglet.image.get_buffer_manager().get_color_buffer().save(path)
    pyglet.gl.glFinish()  # or the window would put the turn off
    game.tick()
    game.window.flip = flip


def tilt_wheel(game):
    """Post the message that Windows sends for one notch of a sideways wheel."""
    import ctypes

    ctypes.windll.user32.PostMessageW(game.window._hwnd, 0x020E, 120 << 16, 0)


def watch(game):
    import pyglet

    from support.meter import Meter

    meter = Meter(game)

    class Questions(pyglet.event.EventDispatcher):
        def on_question(self, expression):
            from support import looking

            # Every event sent before the question must have had its effect.
            take_events(game.window)
            game._catch_up()
            assert game.app.canvas

            names = globals() | vars(looking) | {"window": game, "app": game.app, "meter": meter}
            print(json.dumps(eval(expression, names), default=list), flush=True)

    def listen():
        for line in sys.stdin:
            pyglet.app.platform_event_loop.post_event(questions, "on_question", line)

    Questions.register_event_type("on_question")
    questions = Questions()
    threading.Thread(target=listen, daemon=True).start()
    return game


if __name__ == "__main__":
    open_game = launch.open_game
    launch.open_game = lambda *arguments: watch(open_game(*arguments))
    sys.exit(main())
