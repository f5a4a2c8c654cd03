"""Design the packing campaign again, and write its files to models/catalogue/puzzles/.

Each original puzzle is cut at random from its shape, many times. Of the cuts with few enough solutions, the
one whose `tries` are nearest to those wanted is kept. The work is counted and seeded, so every machine gives
the same puzzles, in a few minutes. To design only some, name their ids. The figures that it prints go into
models/catalogue/packing_campaign.py.
"""

import json
import lzma
import math
import random
import sys
from itertools import product
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.assemblies.solids import standard_form
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.building.effort import tries
from burrwood.engine.interlock.building.locks import comes_straight_apart, has_no_lock
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Axis, bounds, minus
from burrwood.engine.search import Budget
from burrwood.models.catalogue import packing_campaign, packings
from burrwood.models.formats.writers.problem_file import problems_text
from burrwood.models.puzzle import NamedProblem

CUTS = 4000  # The most that are made of one shape.
CANDIDATES = 10  # With so many that have few enough solutions, the search ends.
MOST_SOLUTIONS = 3000


def drawn(*layers):
    """Return the voxels of a drawing: layers from the bottom up, each with its rows parted by spaces."""
    return {
        (x, y, z)
        for z, layer in enumerate(layers)
        for y, row in enumerate(layer.split())
        for x, mark in enumerate(row)
        if mark == "#"
    }


def block(width, depth, height):
    return set(product(range(width), range(depth), range(height)))


class Brief(NamedTuple):
    """What a puzzle is to be. `room` is the space that its pieces fill, but for so many `gaps`."""

    name: str
    room: set
    pieces: int | list  # How many to cut, or the pieces of a traditional set.
    tries: int = 0
    has_tray: bool = False
    lid: str = ""  # The drawing of a box's lid, which has "." for the opening.
    gaps: int = 0
    solutions: int = 1  # The most that it may have.
    may_flip: bool = True


SOMA = [
    *map(drawn, ("## #.", "### #..", "### .#.", "##. .##")),
    *(drawn("## #.", top) for top in ("#. ..", ".# ..", ".. #.")),
]
PENTOMINOES = [
    drawn(rows)
    for rows in (
        *(".## ##. .#.", "#####", "#### #...", "###. ..##", "### ##.", "### .#. .#."),
        *("### #.#", "### #.. #..", "##. .## ..#", ".#. ### .#.", "#### .#..", "##. .#. .##"),
    )
]

BRIEFS = {
    "pack-first-fit": Brief("First Fit", block(4, 3, 1), 3, 4, has_tray=True),
    "pack-tea-tray": Brief("Tea Tray", block(5, 4, 1), 4, 10, has_tray=True),
    "pack-sunny-side-up": Brief("Sunny Side Up", block(5, 5, 1), 5, 18, has_tray=True, may_flip=False),
    "pack-courtyard": Brief(
        "Courtyard", drawn("####### ####### ###.### ####### #######"), 6, 70, has_tray=True
    ),
    "pack-parquet": Brief("Parquet", block(8, 6, 1), 8, 900, has_tray=True),
    "pack-pentominoes": Brief("The Pentominoes", block(10, 6, 1), PENTOMINOES, has_tray=True),
    "pack-sugar-lump": Brief("Sugar Lump", block(3, 2, 2), 3, 4),
    "pack-brick": Brief("Brick", block(3, 3, 2), 4, 14),
    "pack-soma": Brief("The Soma Cube", block(3, 3, 3), SOMA),
    "pack-ice-cube": Brief("Ice Cube", block(3, 3, 3), 5, 60),
    "pack-cornerstone": Brief("Cornerstone", block(3, 3, 3), 6, 300),
    "pack-doorstep": Brief("Doorstep", drawn("### ### ###", "... ### ###", "... ... ###"), 4, 12),
    "pack-armchair": Brief("Armchair", drawn("#### #### ####", "#..# #..# ####", ".... .... ####"), 5, 45),
    "pack-archway": Brief(
        "Archway", drawn("#...# #...#", "##.## ##.##", "##### #####", "##### #####"), 6, 150
    ),
    "pack-ziggurat": Brief(
        "Ziggurat",
        drawn(
            "##### ##### ##### ##### #####", "..... .###. .###. .###. .....", "..... ..... ..#.. ..... ....."
        ),
        7,
        700,
    ),
    "pack-letterbox": Brief("Letterbox", block(3, 3, 2), 3, 12, lid="..# ..# ..#", solutions=2),
    "pack-piggy-bank": Brief("Piggy Bank", block(3, 3, 2), 4, 100, lid="... ... ###", solutions=2),
    "pack-bottleneck": Brief("Bottleneck", block(3, 3, 2), 4, 400, lid="... ..# .##", solutions=3),
}


def container_of(brief):
    """Return the tray or the box round the room, which has walls and a floor one voxel thick."""
    if not (brief.has_tray or brief.lid):
        return set()
    width, depth, height = bounds(brief.room)[1]
    shell = set(product(range(-1, width + 1), range(-1, depth + 1), range(-1, height + bool(brief.lid))))
    opening = block(width, depth, 1) - drawn(brief.lid) if brief.lid else set()
    if brief.has_tray:  # Without notches the whole is a plain block, so a solution might lie face down.
        shell -= set(product((-1, width), (-1, depth), [0]))
    return shell - brief.room - {(x, y, height) for x, y, _z in opening}


def problem_of(brief, pieces):
    """Return the problem, with its low corner at the origin. The container is its last piece."""
    container = container_of(brief)
    low = bounds(brief.room | container)[0]
    result = dict.fromkeys(sorted(minus(voxel, low) for voxel in brief.room | container), 0)
    optional = frozenset(minus(voxel, low) for voxel in brief.room if brief.gaps)
    # A piece is written in its standard form, so that the file does not tell how it lies in the solution.
    forms = [standard_form(piece, brief.may_flip) for piece in pieces]
    shapes = [*(forms if isinstance(brief.pieces, list) else sorted(forms)), *filter(None, [container])]
    at_origin = [sorted(minus(voxel, bounds(shape)[0]) for voxel in shape) for shape in shapes]
    entries = [PieceEntry(dict.fromkeys(shape, 0)) for shape in at_origin]
    return Problem(result, entries, optional, may_flip=brief.may_flip)


def cut(brief, chance):
    """Return the room cut into pieces of nearly equal size, or None if they come out dull or uneven."""
    free = set(chance.sample(sorted(brief.room), len(brief.room) - brief.gaps))
    pieces = [{seed} for seed in chance.sample(sorted(free), brief.pieces)]
    free.difference_update(*pieces)
    while free:
        edges = [sorted({axis.shift(cell, 1) for cell in piece for axis in Axis} & free) for piece in pieces]
        growing = [(piece, edge) for piece, edge in zip(pieces, edges, strict=True) if edge]
        if not growing:
            return None
        piece, edge = min(growing, key=lambda each: len(each[0]))
        piece.add(cell := chance.choice(edge))
        free.remove(cell)
    sizes = list(map(len, pieces))
    is_block = any(math.prod(minus(*bounds(piece)[::-1])) == len(piece) for piece in pieces)
    has_twins = len(set(map(standard_form, pieces))) < len(pieces)
    return None if is_block or has_twins or max(sizes) - min(sizes) > 2 else pieces


def suits(brief, pieces):
    """Return whether the cut goes together as its kind should. In a box, some piece must slide inside."""
    rules = FreeMoves([*pieces, *filter(None, [container_of(brief)])])
    if not brief.lid:
        return has_no_lock(rules)
    return not comes_straight_apart(rules) and level(rules, Budget()) is not None


def count(problem, **options):
    count_assemblies(problem, tally := Tally(), Budget(600), **options)
    return tally


def design(puzzle_id, brief):
    """Return the problem for a brief."""
    if isinstance(brief.pieces, list):
        return problem_of(brief, brief.pieces)
    chance = random.Random(puzzle_id)
    seen = set()
    candidates = []
    for pieces in filter(None, (cut(brief, chance) for _ in range(CUTS))):
        forms = frozenset(standard_form(piece, brief.may_flip) for piece in pieces)
        if forms in seen or not suits(brief, pieces):
            continue
        seen.add(forms)
        problem = problem_of(brief, pieces)
        tally = count(problem, enough=brief.solutions + 1)
        if tally.finished and tally.solutions <= brief.solutions:
            candidates.append((abs(math.log(tries(problem, Budget(600)) / brief.tries)), problem))
            if len(candidates) == CANDIDATES:
                break
    return min(candidates, key=lambda each: each[0])[1]


def main():
    for puzzle_id in sys.argv[1:] or BRIEFS:
        brief = BRIEFS[puzzle_id]
        credit = packing_campaign.CREDITS.get(puzzle_id, "")
        source = NamedProblem(design(puzzle_id, brief), brief.name, credit)
        path = packings.path_of(puzzle_id)
        path.write_text(problems_text(brief.name, [source]), "utf-8")
        problem = packings.read_problems(puzzle_id).read(1).problem
        tally = count(problem, keep=MOST_SOLUTIONS)
        solutions = [solution.placements for solution in tally.ranking.solutions()]
        path.with_suffix(".xz").write_bytes(lzma.compress(json.dumps(solutions).encode()))
        print(puzzle_id, f"solutions={tally.solutions} tries={tries(problem, Budget(600))}", flush=True)


if __name__ == "__main__":
    main()
