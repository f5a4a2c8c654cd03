from itertools import pairwise

import numpy as np

from burrwood.models import load
from burrwood.models.geometry.motion.pegs import PegMotion
from support.motion import resting_poses
from support.puzzles import solution


def test_jumping_pegs_pass_through_no_other():
    rules = load("peg-full").rules
    motion = PegMotion(rules)
    for start, end in pairwise(resting_poses(motion, rules, solution(rules))):
        for share in np.linspace(0, 1, 25):
            collars = motion.between(start, end, share)[:, :3]
            gaps = np.linalg.norm(collars[:, None] - collars[None], axis=2)
            assert gaps[~np.eye(len(collars), dtype=bool)].min() > 1.0
