"""Plays every interlocking puzzle of the catalogue, and measures its framing and its animations.

Each is taken apart and put together.
Name puzzles to play only those. It exits with 1 if wood is ever drawn in wood.
"""

import os
import sys
import tempfile
import time
from itertools import pairwise

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import catalogue, load
from burrwood.models.geometry.motion.poses import STATUS, Status
from burrwood.viewer.kinds.registry import presenter_for
from support.benchmark import sized
from support.driver import Driver
from support.motion import clash, covered_pieces, frames, resting_poses, share_of_frame, watch_game
from support.puzzles import solution


def games(ids):
    """Yield the name of a set of rules, and each interlocking puzzle among `ids`."""
    for puzzle in ids:
        rules = load(puzzle).rules
        if isinstance(rules, FixedAxes):
            yield "fixed axes", puzzle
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
        for rules_name, puzzle in games(ids):
            driver = Driver(puzzle)
            for mode in ("disassembly", "assembly"):
                rules = driver.game.rules
                moves = solution(rules)
                for fault in set(check_animations(rules, moves, planning)):
                    fault_count += 1
                    print(f"{puzzle}, {rules_name}, {mode}: {fault}")
                found = shares.setdefault((rules_name, mode), [])
                for farthest_out in watch_game(driver, moves):
                    share = share_of_frame(driver.context) if not driver.game.won else np.nan
                    found.append((share, farthest_out, bool(covered_pieces(driver)), puzzle))
                driver.settle().keys("b").settle()
    for (rules_name, mode), found in shares.items():
        *columns, names = zip(*found, strict=True)
        spans, farthest_out, is_covered = np.array(columns)
        print(
            f"{rules_name}, {mode}: {len(names)} moves. The puzzle spans at least {np.nanmin(spans):.0%} "
            f"of the frame ({names[np.nanargmin(spans)]}), median {np.nanmedian(spans):.0%}. Wood leaves "
            f"the window in {np.count_nonzero(farthest_out)}, by at most {farthest_out.max():.0f} points "
            f"({names[farthest_out.argmax()]}), and rests under the interface in {is_covered.sum():.0f}."
        )
    print(
        f"{len(planning)} animations, {fault_count} faults; planned in {np.median(planning) * 1e3:.1f} ms "
        f"(median), at most {max(planning) * 1e3:.0f} ms"
    )
    return int(fault_count > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or sized(catalogue.RISING, ["interlock-3"])))
