"""Measures a script that counts the solutions of a thousand random six-piece burrs, all in memory."""

import random
import time

from burrwood.models import analyse, load, problem_from_voxels
from burrwood.models.formats.burr_id import stick
from support.benchmark import sized

_CANDIDATES = sized(1000, 3)
_BURR = "burr6:240,416,768,928,960,999"
_STICKS = 1, 18, 120, 188, 240, 256, 416, 768, 792, 824, 888, 911, 928, 956, 960, 975, 992, 999, 1008, 1024


def main():
    problem = load(_BURR).origin.source.problem
    choices = random.Random(1)
    began = time.perf_counter(), time.process_time()
    solved = unique = 0
    for _ in range(_CANDIDATES):
        pieces = [stick(number, 6) for number in choices.choices(_STICKS, k=6)]
        (counts,) = analyse(problem_from_voxels(pieces, problem.result, problem.optional)).problems
        solved += counts.solutions > 0
        unique += counts.solutions == 1
    clock, processor = time.perf_counter() - began[0], time.process_time() - began[1]
    print(f"{_CANDIDATES} candidates: {clock:.1f} s by the clock, {processor:.1f} s of processor time")
    print(f"{solved} have a solution, and {unique} have just one")


if __name__ == "__main__":
    main()
