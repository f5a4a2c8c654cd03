"""Times the free-move rules and solver, on generated puzzles and on a folder of published ones.

Times are CPU time, except for whole commands and the window, which are timed by the clock.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import PuzzleError, load
from burrwood.models.api.solving import hint, solve
from burrwood.viewer.kinds.registry import presenter_for
from support import ROOT
from support.benchmark import sized
from support.desktop import Desktop, x_display

SMALL_SIDE = 6  # Puzzles up to this size are also asked for a hint in every position of their solutions.


def timed(function, *arguments):
    """Return what `function` returns, and the milliseconds of CPU time that it takes."""
    began = time.process_time()
    result = function(*arguments)
    return result, 1000 * (time.process_time() - began)


def summary(times):
    """Return the median and the worst of a dictionary of milliseconds, in words."""
    worst = max(times, key=times.get)
    return f"median {statistics.median(times.values()):.1f} ms, worst {times[worst]:.0f} ms ({worst})"


def log_cabin(count):
    """Return a puzzle of notched bars in crossed layers, three to a layer."""
    bar = {(x, y, z) for x in range(10) for y in range(2) for z in range(2) if z == 1 or x % 3 == 0}
    bars = []
    for index in range(count):
        layer, place = divmod(index, 3)
        placed = {(x, y + 1 + 3 * place, z + 2 * layer) for x, y, z in bar}
        bars.append({(y, x, z) for x, y, z in placed} if layer % 2 else placed)
    return FreeMoves(bars)


def many_pieces(count):
    """Time solving, judging and laying out a puzzle of `count` pieces in both modes."""
    for rules in log_cabin(count), log_cabin(count).other_way():
        solution, solving = timed(solve, rules)
        presenter, meshing = timed(presenter_for, rules)
        game = Game(rules)
        judging = statistics.mean(timed(game.play, move)[1] for move in solution.details.moves)
        posing = statistics.mean(timed(presenter.pose, [state])[1] for state in game.states)
        assert game.won
        tracemalloc.start()
        solve(rules)
        _, peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(
            f"{count} pieces, assembling {rules.assembling}: {len(solution.moves)} moves solved in "
            f"{solving:.0f} ms and {peak_bytes / 1e6:.1f} MB, meshed in {meshing:.0f} ms, "
            f"a move judged in {judging:.2f} ms and laid out in {posing:.1f} ms"
        )


def loose_rods():
    """Time the questions that an interface asks, on 35 rods that can all move."""
    game = Game(FreeMoves([{(x, y, z) for z in range(4)} for x in range(7) for y in range(5)]))
    _, first = timed(lambda: game.stuck)
    _, again = timed(lambda: game.stuck)
    moves, listing = timed(lambda: game.legal_moves)
    pushing = max(timed(game.rules.pushes, game.state, move.pieces, move.axis)[1] for move in moves)
    print(
        f"35 loose rods: is any move left {first:.2f} ms, and again {again:.3f} ms; what a piece pushes "
        f"{pushing:.1f} ms at worst; all {len(moves)} moves listed in {listing:.0f} ms"
    )


def hints_along_the_way(rules, rng):
    """Yield the time of a new solver's hint in each position of a solution, and after a stray move there."""
    game = Game(rules)
    for move in solve(rules).moves:
        yield timed(hint, game)[1]
        game.play(rng.choice(game.legal_moves))
        yield timed(hint, game)[1]
        game.undo()
        game.play(move)


def published_puzzles(folder):
    """Time the BurrTools files under `folder`, and return the paths that are slowest to load and solve."""
    loading = {}
    first_hint = {}
    later_hints = {False: {}, True: {}}
    proved = 0
    for path in sorted(folder.rglob("*.xmpuzzle")):
        try:
            puzzle, milliseconds = timed(load, path)
        except PuzzleError:
            continue
        loading[path] = milliseconds
        advice, first_hint[path] = timed(hint, puzzle)
        proved += advice.status == "move" and advice.exact
        low, high = puzzle.rules.extent(puzzle.rules.whole, puzzle.rules.everyone)
        if all(top - bottom <= SMALL_SIDE for bottom, top in zip(low, high, strict=True)):
            for rules in puzzle.rules, puzzle.rules.other_way():
                times = enumerate(hints_along_the_way(rules, random.Random(0)))
                later_hints[rules.assembling] |= {f"{path.name}, hint {index}": each for index, each in times}
    print(f"{len(loading)} puzzles, of which {proved} have a disassembly that is proved shortest")
    print(f"loaded: {summary(loading)}")
    print(f"first hint: {summary(first_hint)}")
    for assembling, times in later_hints.items():
        if times:
            print(f"{len(times)} hints on small puzzles, assembling {assembling}: {summary(times)}")
    return max(loading, key=loading.get), max(first_hint, key=first_hint.get)


def whole_command(path):
    """Time `burrwood hint` on one file."""
    times = []
    for _ in range(sized(5, 1)):
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "burrwood.viewer", "hint", path], check=True, capture_output=True
        )
        times.append(time.perf_counter() - began)
    print(f"`burrwood hint {path.name}`: {statistics.median(times):.2f} s")


def dropped_on_the_window(paths):
    """Time each file from being dropped on the gallery until the puzzle is open."""
    with (
        tempfile.TemporaryDirectory() as data_dir,
        x_display() as display,
        Desktop(display, data_dir) as desktop,
    ):
        for path in paths:
            desktop.keys("p")
            desktop.settle()
            began = time.perf_counter()
            desktop.drop(path)
            desktop.until("app.screen.shot() is not None")
            print(f"from the gallery to the puzzle: {time.perf_counter() - began:.2f} s ({path.name})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a folder that is searched for BurrTools files")
    parser.add_argument("--window", action="store_true", help="also open the slowest files under Xvfb")
    options = parser.parse_args()
    options.folder = options.folder or sized(None, ROOT / "tests" / "fixtures" / "burrtools")
    many_pieces(6)
    many_pieces(sized(60, 3))
    loose_rods()
    if options.folder:
        slowest_to_load, slowest_to_solve = published_puzzles(options.folder.resolve())
        whole_command(slowest_to_solve)
        if options.window:
            dropped_on_the_window([slowest_to_load, slowest_to_solve])


if __name__ == "__main__":
    main()
