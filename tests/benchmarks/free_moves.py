"""Free moves: hints on the outside files, and the cost of ten times the usual number of pieces."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.kinds.registry import presenter_for
from support import outside_data
from support.desktop import Desktop, x_display


def timed(job):
    began = time.perf_counter()
    return job(), time.perf_counter() - began


def log_cabin(count):
    """Notched bars in crossed layers, three to a layer."""
    bar = {(a, b, c) for a in range(10) for b in range(2) for c in range(2) if not (c and a % 3)}
    bar = {(a, b, 1 - c) for a, b, c in bar} | {(a, b, 1) for a in range(10) for b in range(2)}
    bars = [{(a, b + 1 + n % 3 * 3, c + n // 3 * 2) for a, b, c in bar} for n in range(count)]
    return FreeMoves([{(y, x, z) for x, y, z in each} if n // 3 % 2 else each for n, each in enumerate(bars)])


def scale(count):
    for rules in log_cabin(count), log_cabin(count).other_way():
        found, solving = timed(lambda rules=rules: solver_for(rules).solve(rules.start, Budget()))
        presenter, carving = timed(lambda rules=rules: presenter_for(rules))
        game = Game(rules)
        judging = [timed(lambda game=game, move=move: game.play(move))[1] for move in found.moves]
        posing = [
            timed(lambda presenter=presenter, state=state: presenter.pose([state]))[1]
            for state in game.states
        ]
        assert game.won
        tracemalloc.start()
        solver_for(rules).solve(rules.start, Budget())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{count} pieces, assembling {rules.assembling}: {len(found.moves)} moves "
            f"solved in {solving:.3f} s and {peak / 1e6:.1f} MB, carved in {carving:.2f} s, a move judged in "
            f"{statistics.mean(judging) * 1e3:.2f} ms and laid out in {statistics.mean(posing) * 1e3:.1f} ms"
        )


def outside_files():
    answers = outside_data("xmpuzzle/answers.json")
    loads, hints = {}, {}
    for name, file in json.loads(answers.read_text()).items():
        for number in (each["problem"] for each in file["problems"] if each["stored_assemblies"]):
            puzzle, loads[name] = timed(lambda name=name, number=number: load(answers.parent / name, number))
            rules = puzzle.rules
            hints[name] = timed(lambda rules=rules: solver_for(rules).hint([rules.start], Budget()))[1]
    for what, times in ("load", loads), ("first hint", hints):
        worst = max(times, key=times.get)
        print(
            f"{what}: median {statistics.median(times.values()):.3f} s, worst {times[worst]:.2f} s ({worst})"
        )
    pelikan = answers.parent / "burrtools/PelikanBurr.xmpuzzle"
    command = [sys.executable, "-m", "burrwood.viewer", "hint", pelikan]
    runs = [timed(lambda: subprocess.run(command, check=True, capture_output=True))[1] for _ in range(5)]
    print(f"`burrwood hint` on the Pelikan burr: {statistics.median(runs):.2f} s")
    with (
        tempfile.TemporaryDirectory() as data_dir,
        x_display() as display,
        Desktop(display, data_dir) as game,
    ):
        for name in max(loads, key=loads.get), "puzzlecad/eyckmans.ankes-cube.xmpuzzle", pelikan:
            game.keys("p")
            game.settle()
            began = time.perf_counter()
            game.ask(f"window.on_file_drop(0, 0, [{str(answers.parent / name)!r}])")
            game.until("hasattr(app.screen, 'bench') and bool(window._shown[2])")
            print(f"from the gallery to the screen: {time.perf_counter() - began:.2f} s ({name})")


if __name__ == "__main__":
    scale(6)
    scale(60)
    outside_files()
