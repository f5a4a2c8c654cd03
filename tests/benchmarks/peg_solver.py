"""Time the peg solver, in CPU seconds: `PYTHONPATH=tests python tests/benchmarks/peg_solver.py`."""

import json
import random
import statistics
import subprocess
import sys
import time

import pytest

from burrwood.engine import Game
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.pegs.table import Table
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.catalogue import MORE_BOARDS, PEG_STARTS
from burrwood.models.kinds.pegs.table import load_table
from support import outside_data

# This thread's time alone, since numpy's idle workers spin for a while after it is imported.
FIRST_HINT = """
import time
from burrwood.models import load
rules = load("peg-full").rules
began = time.thread_time()
import numpy
imported = time.thread_time()
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.search import Budget
from burrwood.models.kinds.pegs.table import load_table
PegSolver(rules, load_table).hint([rules.start], Budget())
print(imported - began, time.thread_time() - imported)
"""


def timed(work, *arguments, **options):
    began = time.thread_time()
    answer = work(*arguments, **options)
    assert getattr(answer, "status", None) != "unknown"
    return time.thread_time() - began


def report(name, seconds):
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{name:<44}{len(seconds):>5} cases   median {median:8.1f} ms   worst {worst:8.1f} ms")


def solving(rules):
    return timed(lambda: PegSolver(rules, load_table).solve(rules.start, Budget()))


def hinting(rules, states):
    return timed(lambda: PegSolver(rules, load_table).hint(states, Budget()))


def time_standard_starts(rng):
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_HINT]).split() for _ in range(5)]
    report("importing numpy", [float(run[0]) for run in runs])
    report("first hint, with other imports and table", [float(run[1]) for run in runs])
    load_table()
    seconds = []
    for puzzle in PEG_STARTS * 20:
        game = Game(load(puzzle).rules)
        while game.legal_moves:
            game.play(rng.choice(game.legal_moves))
            seconds.append(hinting(game.rules, game.states))
    report("hint in random games from the four starts", seconds)


def time_boards():
    for puzzle in ("peg-full", *MORE_BOARDS):
        rules = load(puzzle).rules
        report(f"{puzzle}: solve its start", [solving(rules)])
        report(f"{puzzle}: solve each vacancy", [solving(rules.with_vacancy(hole)) for hole in rules.holes])
        solver = PegSolver(rules, load_table)
        report(f"{puzzle}: ruled_out", [timed(solver.ruled_out, rules.holes - {h}) for h in rules.holes])


def time_positions(name, puzzles):
    report(f"{name}: solve", [solving(rules) for rules in puzzles])
    report(f"{name}: hint", [hinting(rules, [rules.start]) for rules in puzzles])


def scattered(rng, fewest, most):
    """Pegs anywhere on the cross, such that no quick proof decides it."""
    cross = load("peg-full").rules
    while True:
        rules = PegSolitaire(cross.holes, rng.sample(sorted(cross.holes), rng.randint(fewest, most)))
        if not PegSolver(rules, load_table).ruled_out(rules.start):
            return rules


def main():
    rng = random.Random(1)
    report("rebuild the table", [timed(lambda: Table.build().encode())])
    time_standard_starts(rng)
    time_boards()
    for fewest, most in ((8, 22), (23, 30)):
        time_positions(f"{fewest} to {most} pegs", [scattered(rng, fewest, most) for _ in range(150)])
    try:
        cases = json.loads(outside_data("peg/edited.json").read_text())
    except pytest.skip.Exception as absent:
        print(absent)
    else:
        time_positions("edited.json", [PegSolitaire.from_rows(case["board"].split("/")) for case in cases])


if __name__ == "__main__":
    main()
