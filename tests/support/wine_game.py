"""One whole game in a real window of Windows Python under Wine. scripts/run_in_wine.py runs this."""

import os
import sys
import tempfile

from support.desktop import Desktop

CORE_PROFILE = 1


def play(python, picture):
    Desktop.python = ("wine", python)
    with (
        tempfile.TemporaryDirectory() as data_dir,
        Desktop(
            os.environ["DISPLAY"], data_dir, "play", "interlock-3", LANGUAGE="en", BURRWOOD_TRACEBACK="1"
        ) as game,
    ):
        assert game.ask("sys.platform") == "win32"
        assert game.ask("gl_profile()") == CORE_PROFILE
        left, top, width, height = game.ask("[*corner(window), *window.window.get_size()]")
        assert min(left, top) >= 0
        assert left + width <= 1280
        assert top + height <= 800

        game.click(game.ask("piece_hold(app, 1)")[0])
        game.keys("e")
        game.until("app.screen.context.game.state[0] == 10")
        game.still()
        game.drag(*game.ask("slide_places(app, 2, 1)"))
        game.until("app.screen.context.game.state[1] == 1")
        game.keys("ctrl+z")
        game.until("app.screen.context.game.state[1] == 0")
        game.keys("ctrl+y", "3", "e", "2", "e")
        game.until("app.screen.context.game.won")
        game.settle()

        eye = game.ask("app.screen.context.camera.view.eye.tolist()")
        game.move(
            game.ask("next((x, 300) for x in range(300, 900, 50) if not app.canvas.control_at(x, 300))")
        )
        game.ask("tilt_wheel(window)")
        game.until(f"app.screen.context.camera.view.eye.tolist() != {eye}")
        for full_screen in (True, False):
            game.keys("F11")
            game.until(f"window.window.fullscreen == {full_screen}")
        assert game.ask("window.window.get_size()") == [width, height]
        game.settle()
        game.ask(f"save_frame(window, {picture!r})")
        game.keys("ctrl+q")
        assert game.process.wait(60) == 0
    print("Crossroads was won with the mouse and the keys, in an OpenGL core context.")


if __name__ == "__main__":
    play(*sys.argv[1:])
