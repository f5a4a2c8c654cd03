"""Times the count of large problems in processor time, and shows how much of it threads can share.

The times for one thread can also be taken with version 0.1.0's Python, for a comparison. BurrTools files that
are given are timed too.
"""

import argparse
import random
import threading
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from unittest import mock

from burrwood.engine.interlock.assemblies.compiled.disassembly import DisassemblyTester
from burrwood.engine.interlock.assemblies.compiled.exact_cover import CoverSearch
from burrwood.engine.interlock.assemblies.counting import count_assemblies, prepare_compiled
from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.search import Budget
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from support.benchmark import sized
from support.problems import PENTOMINO_ROWS


def box(*sides):
    return dict.fromkeys(product(*map(range, sides)), 0)


def flat(rows):
    return {
        (x, y, 0): 0 for y, row in enumerate(rows.split("/")) for x, mark in enumerate(row) if mark == "#"
    }


def random_pieces(seed, sizes):
    """Return entries for different pieces of these sizes, each grown from one voxel at random."""
    chance = random.Random(seed)
    pieces = []
    for size in sizes:
        while True:
            piece = {(0, 0, 0)}
            while len(piece) < size:
                voxel = list(chance.choice(sorted(piece)))
                voxel[chance.randrange(3)] += chance.choice([-1, 1])
                piece.add(tuple(voxel))
            if len(Problem.from_assembled([*pieces, piece]).entries) > len(pieces):
                break
        pieces.append(piece)
    return Problem.from_assembled(pieces).entries


PENTOMINOES = [PieceEntry(flat(rows)) for rows in PENTOMINO_ROWS]

# The search was tuned on the first two, and on Arne's Cube.
PROBLEMS = {
    "Pentominoes in 3x4x5": Problem(box(3, 4, 5), PENTOMINOES),
    "25 N-pentacubes in 5x5x5": Problem(box(5, 5, 5), [PieceEntry(flat("##../.###"), 25, 25)]),
    "25 Y-pentacubes in 5x5x5": Problem(box(5, 5, 5), [PieceEntry(flat("####/.#.."), 25, 25)]),
    "11 pentominoes in 4x14, holes anywhere": Problem(
        box(4, 14, 1), PENTOMINOES[1:], frozenset(box(4, 14, 1))
    ),
    "11 random polycubes in 4x4x4": Problem(box(4, 4, 4), random_pieces(1, [6] * 9 + [5] * 2)),
    "12 random polycubes in 3x4x6": Problem(box(3, 4, 6), random_pieces(3, [6] * 12)),
    "W-, L- and U-pentacubes in 4x4x5": Problem(
        box(4, 4, 5),
        [
            PieceEntry(flat("#../##./.##"), 7, 7),
            PieceEntry(flat("####/#..."), 3, 3),
            PieceEntry(flat("#.#/###"), 6, 6),
        ],
    ),
}
TINY = {"Pentominoes in 3x20": Problem(box(20, 3, 1), PENTOMINOES)}


def count(problem, threads):
    """Return the tally of a problem, and the processor time of all threads."""
    began = time.process_time()
    count_assemblies(problem, tally := Tally(), Budget(600), threads)
    return tally, time.process_time() - began


def sharing(problem, threads):
    """Return the share of a count that is serial, its longest task, and its busiest thread's part."""
    tasks = defaultdict(list)

    def timed(method):
        def run(*arguments):
            began = time.thread_time()
            result = method(*arguments)
            tasks[threading.get_ident()].append(time.thread_time() - began)
            return result

        return run

    with (
        mock.patch.object(CoverSearch, "advance", timed(CoverSearch.advance)),
        mock.patch.object(DisassemblyTester, "levels", timed(DisassemblyTester.levels)),
    ):
        _tally, seconds = count(problem, threads)
    parts = [sum(each) for each in tasks.values()] or [0]
    longest = max((max(each) for each in tasks.values()), default=0)
    return (
        f"{seconds:.2f} s, {1 - sum(parts) / seconds:.0%} serial, longest task {1000 * longest:.0f} ms, "
        f"busiest thread {max(parts) / seconds:.0%}"
    )


def main():
    """Print a line for each problem."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--only", default="", help="run just the problems with this in their names")
    parser.add_argument(
        "--threads", type=int, default=sized(1, 2), help="with more than one, show the sharing"
    )
    options = parser.parse_args()
    problems = sized(PROBLEMS, TINY) | {
        path.stem: BurrToolsFile(path).read(1).problem for path in options.files
    }
    prepare_compiled(Budget())
    for name, problem in problems.items():
        if options.only not in name:
            continue
        if options.threads > 1:
            print(f"{name}: {sharing(problem, options.threads)}", flush=True)
        else:
            tally, seconds = count(problem, 1)
            print(
                f"{name}: {tally.assemblies} assemblies, {tally.solutions} solutions, {seconds:.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
