"""Small puzzles made for the tests, and random ones."""

import json
from functools import cache
from itertools import product

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Axis, Piece
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.interlock.layers import PIECE_MARKS
from burrwood.models.kinds.registry import solver_for

SHORTEST_DEAD_END = ["d2-d4", "d5-d3", "b4-d4", "e4-c4", "g4-e4", "d7-d5"]
# Piece 1 is at x = 0 and piece 2 at x = 2, so x = 3 is free but cannot be reached.
GATE = {"axes": ["+x", "+y"], "layers": [["1.2"]]}
# At +10 both pieces would be at (10, 10).
CLASH = {"axes": ["+x", "+y"], "layers": [["..........2", *["."] * 9, "1"]]}
# A ring that no other piece can leave, nor be left by.
LOCKED = {"axes": ["+x", "+y"], "layers": [["111", "121", "111"]]}
HOLLOW_CUBE = set(product(range(3), repeat=3)) - {(1, 1, 1)}


def write_puzzle(path, **keys):
    """Write a puzzle file with these keys, and return its path."""
    keys = {"format": 1, "kind": "peg" if "board" in keys else "interlock", "name": "Mine", **keys}
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()), "utf-8")
    return path


def many_pieces(count):
    """Return the keys of a puzzle of loose cubes in one layer."""
    marks = PIECE_MARKS[:count]
    return {"axes": ["+z"] * count, "layers": [[marks[start : start + 7] for start in range(0, count, 7)]]}


def scattered_pieces(random, side, count):
    """Return pieces of random voxels. They need not be connected, which tests collisions harder."""
    cells = [(x, y, z) for x in range(side) for y in range(side) for z in range(side)]
    chosen = random.sample(cells, min(len(cells), count * random.randint(1, 25)))
    return [Piece(frozenset(chosen[index::count]), random.choice(list(Axis))) for index in range(count)]


def solution(rules):
    """Return the solver's moves from the start."""
    return list(solver_for(rules).solve(rules.start, Budget()).moves)


@cache
def in_the_hand(puzzle):
    """Return the pieces of a puzzle from the catalogue under the free-move rules."""
    return FreeMoves(load(puzzle).rules.shapes)
