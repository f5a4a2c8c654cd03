"""Plays every interlocking puzzle of the catalogue, and measures its framing and its animations.

Each is taken apart and put together under fixed axes and, with the same pieces, under free moves.
Name puzzles to play only those. It exits with 1 if wood is ever drawn in wood.
"""

import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import catalogue, load
from burrwood.models.geometry.motion.poses import STATUS, Status
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.viewer.kinds.registry import presenter_for
from support.benchmark import sized
from support.driver import Driver
from support.motion import clash, core_shares, frames, resting_poses
from support.puzzles import solution, write_puzzle


def games(ids, folder):
    """Yield the name of a set of rules, and a puzzle to open under them."""
    for puzzle in ids:
        rules = load(puzzle).rules
        if isinstance(rules, FixedAxes):
            yield "fixed axes", puzzle
            yield (
                "free moves",
                write_puzzle(folder / f"{puzzle}.toml", rules="free", layers=layers_of(rules.shapes)),
            )
        elif isinstance(rules, FreeMoves):
            yield "free moves", puzzle


def check_animations(rules, moves, planning):
    """Play `moves` and undo them. Add each plan's time to `planning`, and return the faults in words."""
    motion = presenter_for(rules).motion
    faults = []
    for start, end in pairwise(resting_poses(motion, rules, [*moves, *["undo"] * len(moves)])):
        began = time.process_time()
        motion.seconds(start, end)
        planning.append(time.process_time() - began)
        for pose in frames(motion, start, end, per_second=30):
            if (pose[:, STATUS] == Status.FADED).any():
                faults.append("a piece had no route")
            if fault := clash(motion, rules.shapes, pose):
                faults.append(fault)
    return faults


def main(ids):
    shares = {}
    planning = []
    fault_count = 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BURRWOOD_HOME"] = folder
        for rules_name, puzzle in games(ids, Path(folder)):
            driver = Driver(puzzle)
            for mode in ("disassembly", "assembly"):
                rules = driver.game.rules
                moves = solution(rules)
                for fault in set(check_animations(rules, moves, planning)):
                    fault_count += 1
                    print(f"{Path(puzzle).stem}, {rules_name}, {mode}: {fault}")
                found = shares.setdefault((rules_name, mode), [])
                found += [(share, Path(puzzle).stem) for share in core_shares(driver, moves)]
                driver.settle().keys("b").settle()
    for (rules_name, mode), found in shares.items():
        values = np.array([share for share, _puzzle in found])
        print(
            f"{rules_name}, {mode}: in {len(values)} positions the core spans at least {values.min():.0%} "
            f"of the frame ({min(found)[1]}), median {np.median(values):.0%}, "
            f"under half in {(values < 0.5).sum()}"
        )
    print(
        f"{len(planning)} animations, {fault_count} faults; planned in {np.median(planning) * 1e3:.1f} ms "
        f"(median), at most {max(planning) * 1e3:.0f} ms"
    )
    return int(fault_count > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or sized(catalogue.RISING, ["interlock-3"])))
