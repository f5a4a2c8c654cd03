"""Times turning rules in CPU seconds: the published 4-cubes, the level in the hand, and hints.

The published puzzles are outside data, and are left out where that is absent. `designer.py --rules turning`
times the designer.
"""

import statistics
import time

from burrwood.engine import Game
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget
from burrwood.models import catalogue, load, solve
from burrwood.models.kinds.interlock.hand_level import hand_level
from burrwood.models.kinds.registry import kind_of, solver_for
from support import ROOT
from support.benchmark import sized

PUBLISHED = ROOT.parent / "shared" / "data" / "turning" / "published"
PLAYS = {"sliproad": 0.1, "wedlock": 0.1, "convolution": 0.18}


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def time_published():
    for name, play in sized(PLAYS, {}).items():
        if (path := PUBLISHED / f"{name}.toml").exists():
            shapes = load(path).rules.shapes
            first, *later = (timed(level, FreeMoves(shapes, play=play), Budget()) for _ in range(4))
            print(f"{name}, play {play}: {statistics.median(later):.2f} s, and {first:.2f} s with its tables")


def time_hand_levels():
    puzzles = [load(each) for each in sized(catalogue.IDS, ["acorn"])]
    seconds = {
        puzzle.id: timed(hand_level, pieces.shapes)
        for puzzle in puzzles
        if (pieces := kind_of(puzzle.rules).pieces(puzzle.rules))
    }
    worst = max(seconds, key=seconds.get)
    print(f"hand_level of {len(seconds)} puzzles: worst {seconds[worst]:.2f} s, for {worst}")


def time_hints(assembling):
    """Ask a new solver for a hint at each position of each solution."""
    seconds = []
    for puzzle_id in sized(catalogue.TURNING.ids, catalogue.TURNING.ids[:1]):
        shapes = load(puzzle_id).rules.shapes
        game = Game(FreeMoves(shapes, assembling=assembling, play=0.0))
        for move in solve(game).moves:
            solver = solver_for(FreeMoves(shapes, assembling=assembling, play=0.0))
            seconds.append(timed(solver.hint, game.states, Budget()))
            game.play(move)
    mode = "Assembly" if assembling else "Disassembly"
    print(
        f"{mode}: {len(seconds)} hints, median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s"
    )


if __name__ == "__main__":
    time_hints(assembling=False)
    time_hints(assembling=True)
    time_hand_levels()
    time_published()
