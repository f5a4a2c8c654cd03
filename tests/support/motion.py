"""A plain check, voxel by voxel, that the drawn pieces stay out of each other and out of the table."""

from itertools import combinations, pairwise

import numpy as np

from burrwood.engine import Game
from burrwood.models.geometry.motion.poses import STATUS, Status


def clash(motion, shapes, pose):
    """Return words for the first place at which wood is in wood or in the table, or None."""
    boxes = motion.boxes(pose)
    if boxes[:, 0, 2].min() < motion.table - 1e-6:
        return "a piece is in the table"
    low, high = boxes[:, 0], boxes[:, 1]
    is_near = ((low[:, None] < high - 0.01) & (low < high[:, None] - 0.01)).all(axis=2)
    places = motion.places(pose)
    for one, other in combinations(np.flatnonzero(pose[:, STATUS] != Status.FADED), 2):
        if is_near[one, other]:
            apart = places[one] - places[other]
            # Unit cubes overlap if they are less than one apart, so these are the whole shifts to try.
            choices = [{int(np.floor(part + 0.01)), int(np.ceil(part - 0.01))} for part in apart]
            for dx, dy, dz in ((x, y, z) for x in choices[0] for y in choices[1] for z in choices[2]):
                if any((x + dx, y + dy, z + dz) in shapes[other] for x, y, z in shapes[one]):
                    return f"piece {one + 1} is in piece {other + 1}"
    return None


def frames(motion, start, end, per_second=25):
    """Return the poses that are drawn on the way from `start` to `end`."""
    count = round(motion.seconds(start, end) * per_second) + 2
    return [motion.between(start, end, share) for share in np.linspace(0, 1, count)]


def resting_poses(motion, rules, actions):
    """Return the pose at the start and after each action."""
    game = Game(rules)
    poses = [motion.pose(game.states)]
    for action in actions:
        assert game.play(action).accepted
        poses.append(motion.pose(game.states))
    return poses


def drawn_poses(motion, rules, actions, per_second=25):
    """Yield the number of each action, with every pose that is drawn for it."""
    for number, (start, end) in enumerate(pairwise(resting_poses(motion, rules, actions)), 1):
        for pose in frames(motion, start, end, per_second):
            yield number, pose
