"""The real window at 1280x800 under Xvfb: start, frame rate, stills, rest, memory and leaks. Linux only."""

import os
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from burrwood.models import catalogue
from support.desktop import Desktop, x_display


def megabytes(game, field):
    status = Path(f"/proc/{game.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def cpu_seconds(game):
    fields = Path(f"/proc/{game.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def first_frames(display, arguments):
    for label, cold in (("no shader cache", "true"), ("shader cache", "false")):
        times = []
        for _ in range(3):
            with tempfile.TemporaryDirectory() as data_dir:
                began = time.time()
                with Desktop(display, data_dir, *arguments, MESA_SHADER_CACHE_DISABLE=cold) as game:
                    times.append(game.ask("meter.frames[0][0]") - began)
        print(f"  first frame, {label}: {statistics.median(times):.2f} s")


def in_motion(game, label, start, seconds):
    game.ask("meter.take() and 0")
    start()
    time.sleep(seconds)
    game.settle()
    frames, _ticks = game.ask("meter.take()")
    gaps = [after[0] - before[0] for before, after in pairwise(frames) if before[2]]
    size = game.ask(
        "[film.size for film in window.adaptive_renderer._all_targets.values() if not film.quality.fine]"
    )[0]
    slow = statistics.quantiles(gaps, n=20)[-1]
    rate = len(gaps) / sum(gaps)
    print(f"  {label}: {rate:.0f} frames a second; 95% within {slow * 1000:.0f} ms; drafts {size}")


def orbit(game):
    sweep = [word for x in range(200, 1000, 4) for word in ("mousemove", x, 690, "sleep", 0.015)]
    game.xdotool("mousemove", 200, 690, "mousedown", 1, *sweep, "mouseup", 1)


def stills(game):
    waits, longest = [], 0
    for _ in range(7):
        game.ask("meter.take() and 0")
        game.keys("d")
        time.sleep(1.2)
        frames, ticks = game.ask("meter.take()")
        waits.append(frames[-1][0] - max(shown for shown, draft, _moving in frames if draft))
        longest = max(longest, *ticks)
    print(f"  fine still after rest: {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")
    print(f"  longest wait for input meanwhile: {longest * 1000:.0f} ms")


def at_rest(game):
    game.settle()
    before = cpu_seconds(game)
    time.sleep(10)
    share = (cpu_seconds(game) - before) / 10
    print(f"  at rest: {share:.1%} of a core; peak {megabytes(game, 'VmHWM'):.0f} MB")


def main():
    with x_display() as display, tempfile.TemporaryDirectory() as data_dir:
        print("gallery")
        first_frames(display, [])
        for puzzle, selecting in (("interlock-6", ["3"]), ("peg-full", ["Tab", "Return"])):
            print(puzzle)
            first_frames(display, ["play", puzzle])
            with Desktop(display, data_dir, "play", puzzle) as game:
                game.keys(*selecting)
                game.settle()
                in_motion(game, "turning", lambda game=game: orbit(game), 0)
                stills(game)
                in_motion(game, "playing", lambda game=game: game.keys("Home", "shift+h"), 12)
                at_rest(game)
                # Last, as it takes the buffers that a GPU would use, which software never holds.
                times, calls = zip(*game.ask("meter.dry_frames(300)"), strict=True)
                print(f"  Python a frame: {statistics.median(times) * 1000:.2f} ms; {max(calls)} draw calls")
        with Desktop(display, data_dir, "play", "peg-after-24") as game:
            print(f"8 pegs: {game.ask('meter.dry_frames(2)')[-1][1]} draw calls")
            for rounds in (1, 5, 5):
                for puzzle in catalogue.IDS * rounds:
                    game.ask(f"meter.visit([{puzzle!r}])")
                game.settle()
                changes = rounds * len(catalogue.IDS)
                objects = sum(game.ask("meter.gl_objects()").values())
                memory = megabytes(game, "VmRSS")
                print(f"after {changes} more changes of puzzle: {memory:.0f} MB, {objects} GL objects")


if __name__ == "__main__":
    main()
