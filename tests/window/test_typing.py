"""Text through the real keyboard and clipboard."""

import os
import signal
import subprocess

from burrwood.models import load
from burrwood.models.generation.orders import Order
from support.desktop import Desktop, x_display

CODE = Order("ball", 5, 4321, level=6).code


def test_a_code_is_typed_and_pasted_and_a_stuck_clipboard_does_not_hang_the_game(display, data_dir):
    script = (
        f'wm withdraw .; clipboard clear; clipboard append "Try {CODE}!"; update; puts ready; flush stdout\n'
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(["wish"], env=os.environ | {"DISPLAY": display}, **pipes) as friend,
        Desktop(display, data_dir) as game,
    ):
        try:
            print(script, file=friend.stdin, flush=True)
            assert friend.stdout.readline() == "ready\n"
            game.keys("ctrl+v")
            assert f"{CODE} Paste" in game.words
            game.keys("BackSpace", "BackSpace", "BackSpace", "z", "7")
            assert f"{CODE[:-3]}Z7 Paste" in game.words
            friend.send_signal(signal.SIGSTOP)
            game.press("paste")
            assert "no puzzle code on the clipboard" in game.words
        finally:
            friend.kill()


def test_a_name_is_typed_in_any_layout_and_the_shortcuts_still_work(data_dir):
    # The layout belongs to the display, so this has one of its own. The numbers are places on the keyboard.
    with x_display() as display, Desktop(display, data_dir, "edit", "interlock-3") as game:

        def layout(name):
            game.still()  # The keys that were sent must be read under the old layout.
            subprocess.run(["setxkbmap", "-display", display, name], check=True)

        layout("ara")
        game.keys(56)  # This key gives two letters.
        layout("ru")
        game.keys("ctrl+39")
        game.until("app.is_typing")
        game.keys(27, 26, 59, "space")
        layout("br")
        game.keys(48, 38, 34, 26, 47, "92+25", "Left", "shift+Left", "ctrl+x", "End", "ctrl+v")
        assert "куб ãé?ç" in game.words
        game.keys("ctrl+BackSpace")
        game.xdotool("type", "--delay", 200, "锁")
        game.keys("Return")
        assert "Saved as куб-锁.toml" in game.words
    assert load(data_dir / "exports" / "куб-锁.toml").name == "куб 锁"
