"""Times the designer's search for the highest level, as the median of five seeds, on all cores.

Each run stops once it has its target level, and its time includes polishing and proof. Under free moves
one voxel is left empty. With --hints the campaigns' hints are timed instead.
"""

import argparse
import math
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from burrwood.engine import Game
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.catalogue import interlock_campaigns
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.generation.make import make
from burrwood.models.generation.orders import LevelReached, Order
from burrwood.models.kinds.registry import solver_for
from support.benchmark import IS_TINY, sized

# The level to reach, by rules, shape and number of pieces.
TARGETS = {
    "fixed": {"cube4": {3: 9, 4: 25}, "cube5": {4: 35, 6: 55}, "cube6": {6: 70}},
    "turning": {"cube4": {4: 8}},
    "free": {
        "cube4": {3: 10, 4: 14, 5: 12, 6: 12},
        "cube5": {3: 14, 4: 22, 5: 28, 6: 25},
        "cube6": {3: 20, 4: 30, 5: 40, 6: 40},
    },
}
TARGETS = sized(TARGETS, {rules: {"cube4": {3: 2}} for rules in TARGETS})
SECONDS = 60


def climb(order, target, options):
    """Return the level proved, and the seconds that it took by the clock and of CPU."""
    began = time.process_time()

    def stop_when_done(budget):
        best = budget.progress(LevelReached)
        is_at_target = best and best.level >= target and not options.full
        if is_at_target or (options.cpu_seconds and time.process_time() - began > options.cpu_seconds):
            budget.cancel()

    budget = Budget(math.inf if options.cpu_seconds else SECONDS, stop_when_done)
    made = make(order, budget)
    if options.keep:
        name = f"{order.rules}-{order.shape}-{order.pieces}-{order.seed}.toml"
        (options.keep / name).write_text(puzzle_text(made.puzzle), "utf-8")
    return made.level, budget.elapsed, time.process_time() - began


def whole_command(rules, seed):
    """Return the seconds that `generate` takes for a puzzle of level 5."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = f"generate --rules {rules} --shape cube5 --pieces 4 --level 5 --seed {seed} -o".split()
        command = [sys.executable, "-m", "burrwood.viewer", *arguments, f"{folder}/new.toml"]
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began


def time_levels(options):
    seeds = options.seeds
    make(Order("cube4", 3, 0, level=2, rules=options.rules), Budget())  # compiles
    if not options.only:
        seconds = statistics.median(whole_command(options.rules, seed) for seed in seeds)
        print(f"Level 5, cube5, 4 pieces, whole command: {seconds:.2f} s")
    holes = 1 if options.rules == "free" else None
    for shape, targets in TARGETS[options.rules].items():
        for pieces, target in targets.items():
            if options.only and f"{shape}:{pieces}" not in options.only:
                continue
            orders = [Order(shape, pieces, seed, rules=options.rules, holes=holes) for seed in seeds]
            runs = [climb(order, target, options) for order in orders]
            level, seconds, cpu = map(statistics.median, zip(*runs, strict=True))
            each = "; ".join(f"{level} in {seconds:.0f} s, {cpu:.0f} of CPU" for level, seconds, cpu in runs)
            print(
                f"{shape}, {pieces} pieces, target {target}: "
                f"level {level} in {seconds:.1f} s, {cpu:.1f} s of CPU ({each})",
                flush=True,
            )


def first_hints(puzzle_id, assembling):
    """Yield the milliseconds of CPU that a new solver takes, at each position of the solution."""

    def fresh_rules():
        rules = catalogue.load(puzzle_id).rules
        return rules.other_way() if assembling else rules

    game = Game(fresh_rules())
    for move in solver_for(game.rules).solve(game.state, Budget()).moves:
        rules = fresh_rules()
        began = time.process_time()
        solver_for(rules).hint(game.states, Budget())
        yield 1000 * (time.process_time() - began)
        game.play(move)


def time_hints(rules):
    puzzle_ids = interlock_campaigns.HAND_IDS if rules == "free" else interlock_campaigns.IDS
    puzzle_ids = sized(puzzle_ids, puzzle_ids[:1])
    for mode, assembling in ("Disassembly", False), ("Assembly", True):
        times = [each for puzzle_id in puzzle_ids for each in first_hints(puzzle_id, assembling)]
        print(
            f"{mode}: {len(times)} hints, median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=TARGETS, default="fixed")
    parser.add_argument("--seeds", type=int, nargs="+", default=sized(range(1, 6), [1]), metavar="SEED")
    parser.add_argument("--only", nargs="+", metavar="SHAPE:PIECES", help="run just these, such as cube5:4")
    parser.add_argument(
        "--cpu-seconds", type=float, help=f"limit each run so, not to {SECONDS} s by the clock"
    )
    parser.add_argument("--full", action="store_true", help="search on past each target")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write each puzzle there")
    parser.add_argument("--hints", action="store_true", help="time the hints of the campaign for these rules")
    options = parser.parse_args()
    if options.hints or IS_TINY:
        time_hints(options.rules)
    if not options.hints:
        time_levels(options)


if __name__ == "__main__":
    main()
