"""Measures the real window at 1280x800 under Xvfb. It runs on Linux only.

Give the parts to run, or none for all of them: start, starts, motion, large and leaks.
"""

import os
import statistics
import sys
import tempfile
import time
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scale import ragged_cube

from burrwood.models import catalogue, load
from burrwood.viewer.kinds.registry import presenter_for
from support.benchmark import IS_TINY, player_folder, sized
from support.desktop import Desktop, x_display
from support.puzzles import write_puzzle

# Each puzzle, and the keys that select something in it.
PUZZLES = sized({"interlock-6": ["3"], "peg-full": ["Tab", "Return"]}, {"interlock-3": ["1"]})
SHIPPED = sized(catalogue.IDS, ["interlock-3"])
WIDTH = sized(1280, 800)


class Frame(NamedTuple):
    """As in support/meter.py, which needs an OpenGL context to be imported."""

    shown_at: float
    revision: int
    is_moving: bool
    cpu_time: float
    width: int


def megabytes(game, field):
    status = Path(f"/proc/{game.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def cpu_seconds(game):
    fields = Path(f"/proc/{game.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def take(game):
    """Return the frames shown, and the length of each turn of the loop, since the last call."""
    frames, ticks = game.ask("meter.take()")
    return [Frame(*frame) for frame in frames], ticks


def in_motion(game, label, act):
    take(game)
    act(game)
    game.settle()
    frames, _ticks = take(game)
    pairs = [(before, after) for before, after in pairwise(frames) if before.is_moving]
    pairs = sized(pairs, 2 * list(pairwise(frames)))  # A tiny run has no animation.
    gaps = [after.shown_at - before.shown_at for before, after in pairs]
    cpu = statistics.mean(after.cpu_time - before.cpu_time for before, after in pairs)
    drafts = [after.width for _before, after in pairs if after.width < WIDTH]
    slow = statistics.quantiles(gaps, n=20)[-1]
    print(
        f"  {label}: {len(gaps) / sum(gaps):.0f} frames a second; 95% within {slow * 1000:.0f} ms;"
        f" {cpu * 1000:.0f} ms of CPU a frame; {1 - len(drafts) / len(pairs):.0%} at full resolution"
        + (f"; drafts {statistics.median(drafts):.0f} wide" if drafts else "")
    )


def turn(game):
    y = sized(690, 500)
    sweep = [word for x in range(200, sized(1000, 240), 4) for word in ("mousemove", x, y, "sleep", 0.015)]
    game.xdotool("mousemove", 200, y, "mousedown", 1, *sweep, "mouseup", 1)


def show_solution(game):
    game.keys("shift+h")
    time.sleep(sized(12, 0.5))
    game.keys("Escape")


def stills(game):
    waits = []
    longest = 0
    for _ in range(sized(7, 1)):
        take(game)
        game.keys("d")
        time.sleep(sized(1.2, 0))
        game.settle()
        frames, ticks = take(game)
        waits.append(frames[-1].shown_at - next(frame.shown_at for frame in frames if not frame.is_moving))
        longest = max(longest, *ticks)
    print(f"  photograph after rest: {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")
    print(f"  longest wait for input meanwhile: {longest * 1000:.0f} ms")


def at_rest(game):
    game.settle()
    before = cpu_seconds(game)
    time.sleep(sized(10, 0))
    share = (cpu_seconds(game) - before) / 10
    print(f"  at rest: {share:.1%} of a core; {megabytes(game, 'VmRSS'):.0f} MB")
    print(f"  peak: {megabytes(game, 'VmHWM'):.0f} MB")


def first_frame(display, *arguments, **variables):
    """Return the seconds from the start of the process to its first frame."""
    with tempfile.TemporaryDirectory() as data_dir:
        began = time.time()
        with Desktop(display, player_folder(Path(data_dir)), *arguments, **variables) as game:
            return game.ask("meter.frames[0].shown_at") - began


if IS_TINY:  # One start then serves every part.
    first_frame = cache(first_frame)


def start(display, _data_dir):
    """Time the first frame, with and without the driver's cache of shaders."""
    cold = {"MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0"}
    for arguments in sized(([], *(["play", puzzle] for puzzle in PUZZLES)), [["play", *SHIPPED]]):
        print(" ".join(arguments) or "gallery")
        for label, variables in (("shader cache", {}), *sized([("no shader cache", cold)], [])):
            seconds = statistics.median(
                first_frame(display, *arguments, **variables) for _ in range(sized(3, 1))
            )
            print(f"  first frame, {label}: {seconds:.2f} s")


def starts(display, _data_dir):
    """Time the first frame of every shipped puzzle."""
    times = {puzzle: first_frame(display, "play", puzzle) for puzzle in SHIPPED}
    slowest = ", ".join(f"{each} {times[each]:.2f} s" for each in sorted(times, key=times.get)[:-4:-1])
    print(
        f"first frames of {len(times)} puzzles: median {statistics.median(times.values()):.2f} s; {slowest}"
    )


def motion(display, data_dir):
    """Measure frames in motion, the still that follows, and rest."""
    for puzzle, selecting in PUZZLES.items():
        print(puzzle)
        with Desktop(display, data_dir, "play", puzzle) as game:
            game.keys(*selecting)
            game.settle()
            in_motion(game, "turning", turn)
            stills(game)
            game.keys("Home")
            game.settle()
            in_motion(game, "playing", show_solution)
            at_rest(game)


def large(display, data_dir):
    """Time the carving of large cubes with ragged pieces, and the waits for input as they are drawn."""
    presenter_for(load("interlock-3").rules)  # imports are no part of the carving
    for side, pieces in sized(((16, 12), (32, 35)), [(4, 2)]):
        path = write_puzzle(Path(data_dir) / f"cube{side}.toml", **ragged_cube(side, pieces))
        rules = load(path).rules
        began = time.process_time()
        presenter_for(rules)
        print(f"{side}-cube of {pieces} pieces\n  carved: {time.process_time() - began:.2f} s of CPU")
        with Desktop(display, data_dir, "play", path) as game:
            take(game)
            game.keys("d")
            game.settle()
            print(f"  longest wait for input, turning and at rest: {max(take(game)[1]) * 1000:.0f} ms")
            game.keys("p")
            game.settle()
            take(game)
            game.ask(f"meter.want_thumbnail({str(path)!r})")
            game.settle()
            print(f"  longest wait for input, drawing its thumbnail: {max(take(game)[1]) * 1000:.0f} ms")


def leaks(display, data_dir):
    """Watch memory and OpenGL objects over hundreds of changes of puzzle."""
    with Desktop(display, data_dir, "play", sized("peg-after-24", "interlock-3")) as game:
        print(f"the first puzzle: {game.ask('meter.draw_calls()')} draw calls")
        for rounds in sized((1, 5, 5), [1]):
            for puzzle in SHIPPED * rounds:
                game.ask(f"meter.visit([{puzzle!r}])")
            game.settle()
            changes = rounds * len(SHIPPED)
            objects = sum(game.ask("meter.gl_objects()").values())
            memory = megabytes(game, "VmRSS")
            print(f"after {changes} more changes of puzzle: {memory:.0f} MB, {objects} GL objects")


def main():
    parts = {part.__name__: part for part in (start, starts, motion, large, leaks)}
    with x_display() as display, tempfile.TemporaryDirectory() as data_dir:
        for name in sys.argv[1:] or parts:
            parts[name](display, player_folder(Path(data_dir)))


if __name__ == "__main__":
    main()
