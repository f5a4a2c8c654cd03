"""Time the peg solvers, in CPU seconds: `PYTHONPATH=tests python tests/benchmarks/peg_solver.py [PART...]`.

The parts are table, hints, boards, positions, goals and chains. Without any, all are run.
"""

import random
import statistics
import subprocess
import sys
import time

from burrwood.engine import Game
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.pegs.table import Table
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.catalogue import MORE_BOARDS, PEG_STARTS, TRIANGULAR_BOARDS
from burrwood.models.kinds.pegs.table_file import load_table
from support.benchmark import IS_TINY, sized

# Only this thread's time is counted, since numpy's idle workers spin for a while after it is imported.
FIRST_HINT = """
import time
from burrwood.models import load
rules = load("peg-full").rules
began = time.thread_time()
import numpy
imported = time.thread_time()
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.search import Budget
from burrwood.models.kinds.pegs.table_file import load_table
PegSolver(rules, load_table).hint([rules.start], Budget())
print(imported - began, time.thread_time() - imported)
"""

WHOLE_COMMAND = """
import resource, sys, time
from burrwood.viewer.cli.main import main
main(sys.argv[1:])
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(f"{time.process_time():.1f} s, {peak:.0f} MB")
"""


def timed(work, *arguments):
    """Return the CPU seconds of a call, which must not give up."""
    began = time.thread_time()
    answer = work(*arguments)
    assert getattr(answer, "status", None) != "unknown"
    return time.thread_time() - began


def report(name, seconds):
    median = 1000 * statistics.median(seconds)
    worst = 1000 * max(seconds)
    print(f"{name:<48}{len(seconds):>5} cases   median {median:8.1f} ms   worst {worst:8.1f} ms", flush=True)


def solving(rules):
    return timed(lambda: PegSolver(rules, load_table).solve(rules.start, Budget(300)))


def hinting(rules, states):
    return timed(lambda: PegSolver(rules, load_table).hint(states, Budget(300)))


def hints_in_a_random_game(rules, rng):
    """Return the time of a new solver's hint after each jump."""
    game = Game(rules)
    seconds = []
    while game.legal_moves:
        game.play(rng.choice(game.legal_moves))
        seconds.append(hinting(rules, game.states))
    return seconds


def scattered(rng, fewest, most):
    """Return a game with pegs anywhere on the cross, such that no quick proof decides it."""
    cross = load("peg-full").rules
    while True:
        rules = cross.with_start(rng.sample(sorted(cross.holes), rng.randint(fewest, most)))
        if not PegSolver(rules, load_table).ruled_out(rules.start):
            return rules


def time_table(_rng):
    if not IS_TINY:  # The table has no smaller size.
        report("rebuild the table", [timed(lambda: Table.build().encode())])


def time_hints(rng):
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_HINT]).split() for _ in range(sized(5, 1))]
    report("importing numpy", [float(run[0]) for run in runs])
    report("first hint, with other imports and table", [float(run[1]) for run in runs])
    games = [
        hints_in_a_random_game(load(puzzle).rules, rng) for puzzle in sized(PEG_STARTS * 20, PEG_STARTS[:1])
    ]
    report("hint in random games from the four starts", [each for game in games for each in game])


def time_boards(_rng):
    for puzzle in sized(("peg-full", *MORE_BOARDS, *TRIANGULAR_BOARDS), TRIANGULAR_BOARDS[:1]):
        rules = load(puzzle).rules
        report(f"{puzzle}: solve its start", [solving(rules)])
        report(f"{puzzle}: solve each vacancy", [solving(rules.with_vacancy(hole)) for hole in rules.holes])
        solver = PegSolver(rules, load_table)
        report(f"{puzzle}: ruled_out", [timed(solver.ruled_out, rules.holes - {h}) for h in rules.holes])


def time_positions(rng):
    for fewest, most in sized([(8, 22), (23, 30)], [(4, 6)]):
        games = [scattered(rng, fewest, most) for _ in range(sized(150, 1))]
        report(f"{fewest} to {most} pegs: solve", [solving(rules) for rules in games])
        report(f"{fewest} to {most} pegs: hint", [hinting(rules, [rules.start]) for rules in games])


def time_goals(rng):
    full = load("peg-full").rules
    finishes = sized([(4, 4), (4, 1), (1, 4), (7, 4), (4, 7)] * 8, [(4, 4)])
    games = [hints_in_a_random_game(full.with_finish([hole]), rng) for hole in finishes]
    report("hint in random games with a finish hole", [each for game in games for each in game])
    seconds = []
    for _ in range(sized(50, 1)):
        game = Game(full)
        jumps = sized(rng.randint(16, 26), 3)
        while game.legal_moves and game.played < jumps:
            game.play(rng.choice(game.legal_moves))
        seconds.append(solving(full.with_finish(game.state)))
    report("a random pattern from the full cross", seconds)


def time_chains(_rng):
    games = "peg-full --finish 4,4", "peg-full", "peg-full --finish 4,1", "peg-triangle-21"
    for game in sized(games, ["peg-after-24"]):
        arguments = ["solve", *game.split(), "--fewest-chains", "--seconds", "300"]
        output = subprocess.check_output([sys.executable, "-c", WHOLE_COMMAND, *arguments], text=True)
        print(f"fewest chains of {game}:", *output.splitlines()[-2:], flush=True)


PARTS = {
    "table": time_table,
    "hints": time_hints,
    "boards": time_boards,
    "positions": time_positions,
    "goals": time_goals,
    "chains": time_chains,
}

if __name__ == "__main__":
    load_table()
    for part in sys.argv[1:] or PARTS:
        PARTS[part](random.Random(1))
