"""Hints for building on every shipped puzzle that can be built, and the test hand building each of them.

A hint is timed with a new solver, so nothing is cached, in positions from a game in which a third of
the moves are random. Give some ids to use only those, and `hints` or `hand` for one part.
"""

import os
import random
import sys
import tempfile
import time
from collections import Counter

from burrwood.engine import Game
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.kinds.modes import BUILD
from burrwood.models.kinds.registry import rules_in, solver_for
from support.benchmark import sized
from support.plain_building import stray

PUZZLES = [*catalogue.PACKING.ids, *catalogue.IN_THE_HAND.ids]
POSITIONS = sized(40, 3)


def time_hints(puzzles):
    times = []
    verdicts = Counter()
    for puzzle in puzzles:
        game = Game(rules_in(catalogue.load(puzzle), BUILD))
        chance = random.Random(puzzle)
        for _ in range(POSITIONS):
            began = time.process_time()
            hint = solver_for(game.rules).hint(game.states, Budget())
            times.append((time.process_time() - began, puzzle))
            verdicts[hint.proof.value if hint.proof else "goes on" if hint.exact else "gave up"] += 1
            if hint.status == "won":
                game.restart()
            elif len(middle := game.state.groups[0]) > 1 and chance.random() < 0.06:
                game.play(game.rules.way_out(game.state, middle))
            elif chance.random() < 0.7:
                game.play(hint.move)
            else:
                stray(game, chance)
    times.sort()
    (median, _), (worst, slowest) = times[len(times) // 2], times[-1]
    print(f"{len(times)} hints: median {median * 1000:.0f} ms, worst {worst * 1000:.0f} ms ({slowest})")
    print(f"verdicts: {dict(verdicts)}; compiler loaded: {'numba' in sys.modules}")


def play_by_hand(puzzles):
    from support.building_hand import BuildingHand
    from support.driver import Driver

    counts = Counter()
    for puzzle in puzzles:
        with tempfile.TemporaryDirectory() as os.environ["BURRWOOD_HOME"]:
            driver = Driver(puzzle)
            if driver.context.session.mode != BUILD:
                driver.press("build").settle()
            tally = BuildingHand(driver, puzzle).build()
        counts.update(
            won=driver.game.won, strokes=tally.strokes, missed=len(tally.misses), corrected=tally.corrections
        )
        if tally.misses or not driver.game.won:
            print(puzzle, driver.game.won, tally.misses[:4])
    print(
        f"the hand won {counts['won']} of {len(puzzles)}: {counts['strokes']} strokes, "
        f"{1 - counts['missed'] / counts['strokes']:.1%} as meant, {counts['corrected']} aimed twice"
    )


def main():
    parts = {"hints": time_hints, "hand": play_by_hand}
    puzzles = [word for word in sys.argv[1:] if word not in parts] or sized(PUZZLES, PUZZLES[:1])
    for name in [word for word in sys.argv[1:] if word in parts] or parts:
        parts[name](puzzles)


if __name__ == "__main__":
    main()
