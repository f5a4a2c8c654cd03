"""Designs free-move puzzles in the outlines of the twelve figures of Chen et al. (2022), on all cores.

Each has the paper's number of pieces and no more gaps than the paper's puzzle. A run stops once it has
beaten the paper's level, and its time includes polishing and proof.
"""

import argparse
import math
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.generator.designer import Designer
from burrwood.engine.interlock.generator.free.space import FreeMovesSpace
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.search import Budget
from burrwood.models import export, load
from burrwood.models.catalogue import interlock_campaigns
from burrwood.models.cores import usable_cores
from support.benchmark import sized

FIGURES = "Airplane Angry_bird Bunny Cow Mario Moai Owl Pumpkin Shelf Sofa Spider Squirrel"
SECONDS = 60


def run(path, options):
    """Design one figure and return its line of the report."""
    shapes = load(path).rules.shapes
    outline = frozenset(Problem.from_assembled(shapes).result)
    gaps = len(outline.difference(*shapes))
    published = int(re.search(r"_L(\d+)", path.name)[1])
    space = FreeMovesSpace(TargetShape(outline), len(shapes), gaps)
    space.prepare(Budget())
    began = time.process_time()

    def stop_after_cpu_time(budget):
        if time.process_time() - began > options.cpu_seconds:
            budget.cancel()

    def stop_once_beaten(level):
        if level > published and not options.full:
            budget.cancel()

    budget = Budget(math.inf, stop_after_cpu_time) if options.cpu_seconds else Budget(SECONDS)
    with ThreadPoolExecutor(usable_cores()) as threads:
        proved = Designer(space, options.seed, threads, budget, stop_once_beaten).of_level(None)
    cpu_seconds = time.process_time() - began
    return (
        f"{len(outline)} voxels, {len(shapes)} pieces, {gaps} gaps, paper {published}: "
        f"level {proved and proved.level} in {budget.elapsed:.1f} s, {cpu_seconds:.1f} s of CPU"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, nargs=sized(None, "?"), help="of .xmpuzzle files named like Cow_4x7x8_E1_K4_L6"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", metavar="FIGURE", help="run just these, such as Cow")
    parser.add_argument(
        "--cpu-seconds", type=float, help=f"limit each run so, not to {SECONDS} s by the clock"
    )
    parser.add_argument("--full", action="store_true", help="search on past the paper's level")
    options = parser.parse_args()
    if not options.folder:  # For a tiny run, a puzzle of ours stands in.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "Sample_L1.xmpuzzle")
            export(interlock_campaigns.HAND_IDS[0], path)
            print(run(path, options))
        return
    for figure in options.only or FIGURES.split():
        (path,) = options.folder.glob(f"{figure}_*.xmpuzzle")
        print(f"{figure}, {run(path, options)}", flush=True)


if __name__ == "__main__":
    main()
