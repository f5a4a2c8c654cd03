"""Measures the longest turn of the real window's loop while slow work is done. It runs on Linux only.

Give the parts to run, or none for all of them: large, inspect, solutions and daily. A turn is one tick or
one input event. Each figure is the longest turn by the clock, and then the most CPU time that the drawing
thread spent in one turn, which other programs on the machine do not inflate.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import cache
from pathlib import Path

from scale import ragged_cube

from support.benchmark import IS_TINY, player_folder, sized
from support.desktop import Desktop, x_display
from support.puzzles import write_puzzle

# This runs inside the game. It times the events as well as the ticks, as either may do the slow part.
_TIMING = """
turns = []

def timed(function):
    def call(*arguments, **keywords):
        began = time.perf_counter(), time.thread_time()
        result = function(*arguments, **keywords)
        turns.append((time.perf_counter() - began[0], time.thread_time() - began[1]))
        return result
    return call

window.tick = timed(window.tick)
window._catch_up = timed(window._catch_up)  # The probe calls this too.
for name in ("key", "release", "drop", "scroll"):
    setattr(app, name, timed(getattr(app, name)))
window.turns = turns
"""
_TO_CLOSE = ExitStack()
_SIDES = sized((16, 32), (3,))
_PENTOMINOES = {
    "F": [".##", "##.", ".#."],
    "I": ["#####"],
    "L": ["####", "#..."],
    "N": ["##..", ".###"],
    "P": ["###", "##."],
    "T": ["###", ".#.", ".#."],
    "U": ["#.#", "###"],
    "V": ["#..", "#..", "###"],
    "W": ["#..", "##.", ".##"],
    "X": [".#.", "###", ".#."],
    "Y": ["####", ".#.."],
    "Z": ["##.", ".#.", ".##"],
}


@contextmanager
def gallery(display, home):
    """Give a new run of the game, at its gallery. A tiny run starts one only, and returns to its gallery."""
    if not IS_TINY:
        with Desktop(display, home) as game:
            yield game
        return
    game = _only_game(display, home.parent)
    game.ask("app.show_gallery()")
    yield game


@cache
def _only_game(display, folder):
    desktop = Desktop(display, player_folder(folder / "only"))
    return _TO_CLOSE.enter_context(desktop)


def start_timing(game):
    game.ask(f"exec({_TIMING!r}, dict(time=time, window=window, app=app))")


def report(game, label, began):
    """Wait for the window to rest, and print the longest turn since the last report."""
    game.settle()
    turns = game.ask("[window.turns.pop() for _ in list(window.turns)]")
    clock, cpu = (1000 * max(column) for column in zip(*turns, strict=True))
    seconds = time.time() - began
    print(f"{label}: longest turn {clock:.0f} ms ({cpu:.0f} ms CPU), done in {seconds:.1f} s")


def large(display, folder):
    """Drop a large puzzle, see its card get a thumbnail, and open it from the card in a later run."""
    for side in _SIDES:
        path = write_puzzle(folder / f"{side}.toml", **ragged_cube(side, 6))
        with gallery(display, folder / f"large {side}") as game:
            start_timing(game)
            began = time.time()
            game.drop(path)
            report(game, f"{side}-cube dropped", began)
        with gallery(display, folder / f"large {side}") as game:
            start_timing(game)
            began = time.time()
            game.keys("5")
            report(game, f"{side}-cube's thumbnail", began)
            began = time.time()
            game.press(str(path))
            report(game, f"{side}-cube opened", began)


def inspect(display, folder):
    """Use each view that looks inside on a large puzzle, and try some moves."""
    views = {
        "Cut": "c k k c",
        "See through": "g 2 g",
        "Grid, Explode and One piece": "q q x x o o",
        "moves and a hint": "plus minus e u h",
    }
    for side in _SIDES:
        path = write_puzzle(folder / f"{side}.toml", **ragged_cube(side, 6))
        with gallery(display, folder / f"inspect {side}") as game:
            game.drop(path)
            game.settle()
            game.keys("1")
            start_timing(game)
            for label, keys in sized(views.items(), [("Cut", "c")]):
                began = time.time()
                for key in keys.split():
                    game.keys(key)
                    game.settle()
                report(game, f"{side}-cube, {label}", began)


def solutions(display, folder):
    """Scroll through the 1,000 listed solutions of the 6x10 pentominoes, a notch of the wheel at a time."""
    path = folder / "pentominoes.toml"
    pieces = "".join(f"[[piece]]\nlayers = [{rows}]\n" for rows in _PENTOMINOES.values())
    box = sized(["#" * 10] * 6, ["#" * 20] * 3)
    path.write_text(f'kind = "problem"\nname = "Pentominoes"\ntarget = [{box}]\n{pieces}')
    with gallery(display, folder / "solutions") as game:
        game.drop(path)
        game.settle()
        game.keys("F5")
        game.settle()
        start_timing(game)
        began = time.time()
        game.xdotool("mousemove", 640, 400, "click", "--repeat", sized(200, 2), "--delay", 30, 5)
        report(game, "1,000 solutions scrolled", began)


def daily(display, folder):
    """Start with nothing compiled, see the puzzle of the day rest during a game, and wait for it."""
    _TO_CLOSE.close()
    with Desktop(display, player_folder(folder / "daily"), NUMBA_CACHE_DIR=str(folder / "numba")) as game:
        start_timing(game)
        began = time.time()
        task = "app._library.daily_task(__import__('datetime').date.today())"
        game.until(f"{task} and {task}.report.get('compiling')")
        process = game.ask(f"{task}.process.pid")
        game.keys("Return")
        game.settle()
        time.sleep(sized(2, 0))
        before = _cpu_seconds(process)
        time.sleep(sized(3, 0))
        print(f"its process during a game: {_cpu_seconds(process) - before:.2f} s of CPU in 3 s")
        if IS_TINY:  # Compiling has no smaller size.
            return
        game.keys("p")
        game.ask("window.turns.clear()")
        game.keys("2")
        while not (folder / "daily" / "daily" / f"{date.today()}.toml").exists():
            time.sleep(0.2)
        report(game, "the puzzle of the day compiled and made", began)
        print("numba is in the game's process:", game.ask("'numba' in sys.modules"))


def _cpu_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


PARTS = {"large": large, "inspect": inspect, "solutions": solutions, "daily": daily}

if __name__ == "__main__":
    with x_display() as x11, tempfile.TemporaryDirectory() as scratch, _TO_CLOSE:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](x11, Path(scratch))
