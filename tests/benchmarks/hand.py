"""The test hand plays every interlocking puzzle that ships, apart and together, from three starting views.

Turning puzzles are only taken apart.
Give some ids to play only those, and `--seed N` for other errors of the hand.
"""

import argparse
import os
import tempfile
from collections import Counter

from burrwood.models import catalogue
from support.benchmark import sized
from support.driver import Driver
from support.hand import Hand
from support.puzzles import solution

PUZZLES = [*catalogue.INTERLOCKING, *catalogue.CAMPAIGN, *catalogue.IN_THE_HAND.ids, *catalogue.TURNING.ids]
VIEWS = [None, (140, 35), (235, 20)]  # The game's own, and two that the hand turns to before it begins.


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="*", default=sized(PUZZLES, PUZZLES[:1]))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    totals = {}
    for puzzle in arguments.puzzles:
        rules = {"hand": "free moves", "turn": "turning"}.get(puzzle.partition("-")[0], "fixed axes")
        for mode in ("apart",) if rules == "turning" else ("apart", "together"):
            counts = totals.setdefault((rules, mode), Counter())
            moves = None
            for view in sized(VIEWS, VIEWS[:1]):
                with tempfile.TemporaryDirectory() as os.environ["BURRWOOD_HOME"]:
                    driver = Driver(puzzle).keys(*"b" * (mode == "together")).settle()
                    moves = moves or solution(driver.game.rules)
                    hand = Hand(driver, f"{arguments.seed} {puzzle} {mode} {view}")
                    if view:
                        hand.look_from(view)
                    tally = hand.play(moves)
                is_won = driver.game.won and driver.game.score <= len(moves)
                counts.update(
                    games=1, won=is_won, strokes=tally.strokes, missed=len(tally.misses), turns=tally.turns
                )
                if tally.misses or not is_won:
                    print(f"{puzzle} {mode} {view}: {driver.game.score} of {len(moves)} moves;", tally.misses)
    totals["all", "games"] = sum(totals.values(), Counter())
    for name, counts in totals.items():
        print(
            f"{', '.join(name)}: {counts['won']} of {counts['games']} won within the solution's moves; "
            f"{counts['strokes']} strokes, {1 - counts['missed'] / counts['strokes']:.2%} as meant; "
            f"{counts['turns']} turns of the view"
        )


if __name__ == "__main__":
    main()
