"""Times the fixed-axis solver, and counts its work against plain breadth-first search.

All times are CPU time.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from itertools import islice
from pathlib import Path

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.search import Budget
from burrwood.models import catalogue, load
from support.benchmark import sized
from support.plain_search import breadth_first

FIRST_HINT = """
import sys, time
began = time.process_time()
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.search import Budget
from burrwood.models import load
rules = load(sys.argv[1]).rules
rules = rules.other_way() if sys.argv[2] == "True" else rules
assert FixedAxesSolver(rules).hint([rules.start], Budget()).status == "move"
print(1000 * (time.process_time() - began))
"""


def timed(question, *arguments):
    """Return the answer to `question`, and the milliseconds that it takes."""
    began = time.process_time()
    answer = question(*arguments)
    return answer, 1000 * (time.process_time() - began)


def plain_visits(rules, cap):
    """Return how many positions plain breadth-first search visits before a win, up to `cap`."""
    count = 0
    for state, _ in islice(breadth_first(rules, [rules.start]), cap):
        count += 1
        if rules.won(state):
            break
    return count


def six_piece_puzzles(puzzles, cap):
    """Time the solver on those of `puzzles` that have six pieces, and count its work."""
    ratios = []
    for puzzle in puzzles:
        pieces = puzzle.rules.pieces
        if len(pieces) != 6:
            continue
        rules = FixedAxes(pieces)
        budget = Budget()
        _, solving = timed(FixedAxesSolver(rules).solve, rules.start, budget)
        facts, analysing = timed(FixedAxesSolver(FixedAxes(pieces)).analyse, Budget())
        tracemalloc.start()
        FixedAxesSolver(FixedAxes(pieces)).analyse(Budget())
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        plain = plain_visits(rules, cap)
        ratios.append(plain / budget.visited)
        print(
            f"{puzzle.name}: par {facts.par} in {solving:.0f} ms, analysis in {analysing:.0f} ms "
            f"and {megabytes:.1f} MB; visited {budget.visited:,}, plain {plain:,}{'+' * (plain == cap)}"
        )
    print(f"At the median, plain search visits at least {statistics.median(ratios):.0f} times as many.")


def hint_times(rules, samples):
    """Return the median and the worst milliseconds of a hint, and the number of positions tried.

    The median is of random positions. The slowest of them are then varied, to climb toward the worst.
    Each is asked as if a piece had just made a step, so the search for a continuation is included.
    """
    rng = random.Random(0)
    solver = FixedAxesSolver(rules)
    solver.hint([rules.start], Budget())
    times = {}

    def offset():
        return rng.choice([0, rng.randint(-3, 3), rng.randint(-10, 10)])

    def ask(state):
        if state not in times and not rules.tracks.overlaps(state):
            solver._lines.clear()  # time the search, not the memory of an earlier one
            steps = [move for move in rules.legal_moves(state) if abs(move.distance) == 1]
            previous = [rules.apply(state, rng.choice(steps))[0]] if steps else []
            hint, milliseconds = timed(solver.hint, [*previous, state], Budget())
            if hint.status != "unsolvable":  # moves are reversible, so play cannot lead to such a position
                times[state] = milliseconds

    for _ in range(samples * 4):  # most random positions overlap
        ask(tuple(offset() for _ in rules.pieces))
    median = statistics.median(times.values())
    for _ in range(samples // 100):
        for state in sorted(times, key=times.get)[-20:] * 3:
            changed = rng.randrange(len(state))
            ask((*state[:changed], offset(), *state[changed + 1 :]))
    return median, max(times.values()), len(times)


def introductory_puzzles(samples):
    """Time hints on the first three puzzles, in both modes."""
    for puzzle in sized(catalogue.INTERLOCKING, ["interlock-3"]):
        for assembling in False, True:
            command = [sys.executable, "-c", FIRST_HINT, puzzle, str(assembling)]
            first = statistics.median(float(subprocess.check_output(command)) for _ in range(sized(5, 1)))
            rules = FixedAxes(load(puzzle).rules.pieces, assembling)
            median, worst, count = hint_times(rules, samples)
            print(
                f"{puzzle} {'assembly' if assembling else 'disassembly'}: first hint {first:.0f} ms with "
                f"imports; then median {median:.1f} ms, worst {worst:.1f} ms over {count:,} positions"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cap", type=int, default=sized(500_000, 100), help="positions at which plain search is stopped"
    )
    parser.add_argument(
        "--samples", type=int, default=sized(2000, 10), help="random positions tried in each mode"
    )
    parser.add_argument(
        "--folder", type=Path, help="fixed-axis puzzle files to use in place of the catalogue"
    )
    options = parser.parse_args()
    introductory_puzzles(options.samples)
    puzzles = map(
        load,
        sorted(options.folder.glob("*.toml")) if options.folder else sized(catalogue.IDS, ["interlock-6"]),
    )
    six_piece_puzzles([puzzle for puzzle in puzzles if isinstance(puzzle.rules, FixedAxes)], options.cap)


if __name__ == "__main__":
    main()
