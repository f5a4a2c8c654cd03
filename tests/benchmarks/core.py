"""Times the engine, the start of the command line and the saves, and checks that a kill loses nothing."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from burrwood.engine import Game
from burrwood.models import load
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from support.benchmark import sized
from support.kills import kill_once, wander
from support.puzzles import GATE, write_puzzle

ACTIONS = sized(10_000, 20)
SHELVED = sized(100, 2)
KILLS = sized(200, 1)

FIRST_HINT = """
import sys, time
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.registry import rules_in, solver_for
rules = rules_in(load(sys.argv[1]), sys.argv[2])
began = time.perf_counter()
assert solver_for(rules).hint([rules.start], Budget()).move
print(time.perf_counter() - began)
"""


def timed(function, *arguments, **options):
    """Return the seconds that a call takes by the clock."""
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def judging():
    """Time `Rules.apply` on accepted and refused moves from a random game."""
    rng = random.Random(0)
    for puzzle, tries in (
        ("interlock-6", ["1++", "2--", "3+", "4-3", "5=", "6+2"]),
        ("peg-full", ["4,2-4,4", "3,3-4,4"]),
    ):
        game = Game(load(puzzle))
        cases = []
        for action in wander(Game(game.rules), rng, sized(5000, 20)):
            game.play(action)
            cases += [
                (game.state, move) for move in [game.rules.parse(rng.choice(tries)), *game.legal_moves[:1]]
            ]
        rules = load(puzzle).rules  # with nothing remembered yet
        times = [timed(rules.apply, *case) for case in cases]
        print(f"a move of {puzzle} judged: mean {statistics.mean(times) * 1e6:.1f} µs")


def starting():
    """Time a whole command, and the first hint in a new process."""
    command = [Path(sys.executable).with_name("burrwood"), "list"]
    times = [timed(subprocess.run, command, check=True, capture_output=True) for _ in range(sized(11, 1))]
    print(f"burrwood list: {statistics.median(times):.2f} s")
    cases = "interlock-6 standard", "interlock-4 assemble", "interlock-6 assemble", "peg-full standard"
    for case in sized(cases, cases[:1]):
        command = [sys.executable, "-c", FIRST_HINT, *case.split()]
        times = [float(subprocess.check_output(command)) for _ in range(sized(7, 1))]
        print(f"first hint in a new process, {case}: {statistics.median(times) * 1000:.0f} ms")


def saving():
    """Time saving each action of a long game, and loading it again."""

    def open_session():
        return Session(Profile(DataDir()), load("interlock-6"), STANDARD)

    session = open_session()
    times = [timed(session.act, action) for action in wander(Game(session.rules), random.Random(0), ACTIONS)]
    typical = statistics.median(times) * 1e6
    worst = max(times) * 1000
    print(f"an action played and saved: median {typical:.0f} µs, worst {worst:.1f} ms")
    print(f"{ACTIONS:,} actions loaded: {statistics.median(timed(open_session) for _ in range(5)):.2f} s")
    seconds = timed(open_session().act, "undo")
    print(f"the first action after that, which writes them anew: {seconds * 1000:.1f} ms")


def long_shelf(folder):
    """Time the gallery's first layout with many of the player's own puzzles."""
    from burrwood.viewer.screens.app import App

    def open_gallery():
        app = App(Profile(DataDir()))
        assert app.canvas.paints
        app.close()

    shelf = Profile(DataDir()).shelf
    for number in range(SHELVED):
        shelf.add(load(write_puzzle(folder / f"{number}.toml", **GATE)))
    seconds = statistics.median(timed(open_gallery) for _ in range(5))
    print(f"gallery with {SHELVED} on the shelf laid out: {seconds * 1000:.0f} ms")


def killing(folder):
    """Kill the terminal game at random moments, and count the announced actions that were not saved."""
    rng = random.Random(0)
    results = []
    for run in range(KILLS):
        os.environ["BURRWOOD_HOME"] = data_dir = str(folder / f"killed-{run // 10}")
        results.append(kill_once(data_dir, rng))
    announced, lost = map(sum, zip(*results, strict=True))
    print(f"{KILLS} kills: {announced} actions announced, {lost} lost")


def main():
    os.environ["LANGUAGE"] = "en"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BURRWOOD_HOME"] = str(Path(folder) / "home")
        judging()
        starting()
        saving()
        long_shelf(Path(folder))
        killing(Path(folder))


if __name__ == "__main__":
    main()
