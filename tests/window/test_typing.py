"""A share code through the real keyboard and clipboard."""

import os
import signal
import subprocess

from burrwood.models.generation.orders import Order
from support.desktop import Desktop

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
