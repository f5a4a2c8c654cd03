"""Times the designer's search for the highest level, as the median of five seeds, on all cores.

Each run stops once it has its target level, and its time includes polishing and proof.
With --full each runs for the whole 60 s, which takes 25 minutes in all.
With --hints it times the campaign's hints instead.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.generation.generate import make
from burrwood.models.generation.orders import Order
from burrwood.models.kinds.registry import solver_for

TARGETS = (("cube4", 3, 9), ("cube4", 4, 25), ("cube5", 4, 35), ("cube5", 6, 55), ("cube6", 6, 70))
SEEDS = range(1, 6)
SECONDS = 60


def climb(shape, pieces, seed, enough):
    """The level proved, and the seconds that it took by the clock and of CPU."""
    budget, began = Budget(SECONDS), time.process_time()
    made = make(Order(shape, pieces, seed), budget, lambda level: level >= enough and budget.cancel())
    return made.level, budget.elapsed, time.process_time() - began


def whole_command(seed):
    with tempfile.TemporaryDirectory() as folder:
        arguments = f"generate --shape cube5 --pieces 4 --level 5 --seed {seed} -o".split()
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "burrwood.viewer", *arguments, f"{folder}/new.toml"],
            check=True,
            capture_output=True,
        )
        return time.perf_counter() - began


def first_hints(rules):
    """Milliseconds of CPU that a new solver takes, at each position of the solution."""
    game = Game(rules)
    for move in solver_for(rules).solve(rules.start, Budget()).moves:
        fresh = FixedAxes(rules.pieces, rules.assembling)
        began = time.process_time()
        solver_for(fresh).hint(game.states, Budget())
        yield 1000 * (time.process_time() - began)
        game.play(move)


def time_hints():
    puzzles = [catalogue.load(each).rules for each in catalogue.CAMPAIGN]
    for mode, ways in ("Disassembly", puzzles), ("Assembly", [rules.other_way() for rules in puzzles]):
        times = [each for rules in ways for each in first_hints(rules)]
        print(
            f"{mode}: {len(times)} hints, median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="search on past each target")
    parser.add_argument("--hints", action="store_true", help="time the campaign's hints")
    options = parser.parse_args()
    if options.hints:
        time_hints()
        return
    make(Order("cube4", 3, 0, level=2), Budget())  # compiles
    print(f"Level 5, cube5, 4 pieces, whole command: {statistics.median(map(whole_command, SEEDS)):.2f} s")
    for shape, pieces, target in TARGETS:
        runs = [climb(shape, pieces, seed, float("inf") if options.full else target) for seed in SEEDS]
        level, seconds, cpu = map(statistics.median, zip(*runs, strict=True))
        each = ", ".join(f"{level} in {seconds:.0f} s" for level, seconds, _cpu in runs)
        print(
            f"{shape}, {pieces} pieces, target {target}: "
            f"level {level} in {seconds:.1f} s, {cpu:.1f} s of CPU ({each})",
            flush=True,
        )


if __name__ == "__main__":
    main()
