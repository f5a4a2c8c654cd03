"""A triangular board, a set-up position and a pasted solution, through the real pointer and clipboard."""

import os
import subprocess

from support.desktop import Desktop


def test_a_position_is_set_up_on_the_triangle_and_won_with_pasted_moves(display, data_dir):
    script = 'wm withdraw .; clipboard append "4-6, 10-3"; update; puts ready; flush stdout\n'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(["wish"], env=os.environ | {"DISPLAY": display}, **pipes) as other_program,
        Desktop(display, data_dir, "play", "peg-triangle") as game,
    ):
        try:
            print(script, file=other_program.stdin, flush=True)
            assert other_program.stdout.readline() == "ready\n"
            game.keys("e")
            game.press("clear")
            game.drag(*(game.ask(f"hole_place(app, {hole})") for hole in ((1, 3), (2, 3))))
            game.click_hole((4, 4))
            assert "3 pegs: this can be won." in game.words
            game.keys("j")
            game.still()
            game.keys("ctrl+v")
            assert game.state == [[2, 2]]
        finally:
            other_program.kill()
