"""Where pieces go while the pointer carries them, and their quick glides between the hand and a rail."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from burrwood.models.geometry.motion.easing import smooth
from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.models.geometry.motion.poses import (
    LIFT,
    PLACE,
    POSITION,
    ROTATION,
    STATUS,
    Array,
    Status,
    blended,
    enclosing,
    is_held,
)
from burrwood.models.geometry.motion.routes import find_route, is_straight_free

_OVER_THE_TABLE = 0.6  # In voxels.
_DEPTH_SHARES = np.linspace(0.3, 1, 96)
_SWERVE = 2.0  # How many voxels a carried piece comes toward the eye for each that it nears other wood.
_LONGEST_GLIDE = 0.34  # In seconds.


def in_hand(motion: PieceMotion, pose: Array, rows: Array, eye: Array, ray: Array, depth: float) -> Array:
    """Return `pose` with the pieces of the mask `rows` in the air, displaced by `eye + ray * depth` or less.

    Any point of the ray keeps them under the pointer. They come nearer to the eye to pass over the table
    and in front of other wood, and begin to do so before they reach it, so that they never jump.
    """
    boxes = motion.boxes(pose)
    box = enclosing(boxes[rows])
    if ray[2] < 0 < (headroom := box[0, 2] + eye[2] - motion.table - _OVER_THE_TABLE):
        depth = min(depth, headroom / -ray[2])
    depths = depth * _DEPTH_SHARES
    places = (eye + np.outer(depths, ray))[:, None]
    others = boxes[~rows]
    gaps = np.maximum(others[:, 0] - box[1] - places, box[0] + places - others[:, 1]).clip(min=0)
    nearest = np.linalg.norm(gaps, axis=2).min(axis=1, initial=np.inf)
    depth = min(depth, (depths + _SWERVE * nearest).min() - (depths[1] - depths[0]))
    carried = pose.copy()
    carried[rows, PLACE] += eye + ray * depth
    carried[rows, STATUS] = Status.CARRIED
    return carried


def waypoints_between(motion: PieceMotion, old_way: Sequence[Array], new_way: Sequence[Array]) -> list[Array]:
    """Return poses that lead from the end of one way to the end of another.

    Each way is a list of poses from the open air inward. The pieces go back along the old one as far as
    they must, round the puzzle if the two share no start, and in along the new one.
    """
    shared = 0
    while shared < min(len(old_way), len(new_way)) and np.allclose(old_way[shared], new_way[shared]):
        shared += 1
    if shared:
        poses = [*reversed(old_way[shared - 1 :]), *new_way[shared:]]
    else:
        poses = [*reversed(old_way), *_round_the_puzzle(motion, old_way[0], new_way[0]), *new_way]
    kept = poses[:1]
    for pose, following in pairwise(poses[1:]):
        legs = np.diff([kept[-1], pose, following], axis=0)[:, :, PLACE]
        if np.count_nonzero(np.abs(legs).max(axis=(0, 1)) > 1e-6) > 1:  # Otherwise the three are in line.
            kept.append(pose)
    return [*kept, poses[-1]]


def glide_seconds(waypoints: Sequence[Array]) -> float:
    """Return how long it takes to go through `waypoints`."""
    return min(_LONGEST_GLIDE, 0.05 + 0.05 * float(np.sqrt(_distances(waypoints)[-1])))


def by_way_of(waypoints: Sequence[Array], start: Array, end: Array, share: float) -> Array:
    """Return the pose when `share` of the time has passed on the way from `start` to `end`."""
    poses = [start, *waypoints, end]
    distances = _distances(poses)
    index, fraction = divmod(np.interp(smooth(share) * distances[-1], distances, range(len(poses))), 1)
    if not fraction:
        return poses[int(index)]
    before, after = poses[int(index) : int(index) + 2]
    pose = blended(before, after, fraction)
    pose[before[:, STATUS] != after[:, STATUS], STATUS] = Status.CARRIED
    return pose


def _distances(poses: Sequence[Array]) -> Array:
    """Return how far the pieces have gone at each of `poses`. A turn counts as some voxels too."""
    changes = np.diff(poses, axis=0)
    lengths = np.linalg.norm(changes[:, :, PLACE], axis=2) + 12 * np.linalg.norm(
        changes[:, :, ROTATION], axis=2
    )
    return np.concatenate([[0], np.cumsum(lengths.max(axis=1))])


def _round_the_puzzle(motion: PieceMotion, start: Array, end: Array) -> list[Array]:
    """Return the poses between two in the open air, which are none if the straight way is free."""
    rows = (start[:, POSITION] != end[:, POSITION]).any(axis=1) | (start[:, STATUS] != end[:, STATUS])
    if not rows.any() or (start[rows, ROTATION] != end[rows, ROTATION]).any():
        return []
    higher = max(start, end, key=lambda pose: pose[0, LIFT])
    box, obstacles = enclosing(motion.boxes(start)[rows]), motion.boxes(higher)[~rows]
    goal = (end - start)[rows, PLACE][0]
    if is_straight_free(box, goal, obstacles):
        return []
    route = find_route(box, goal, obstacles, obstacles[is_held(higher)[~rows]], motion.table)
    poses = []
    for point in () if route is None else route[1 : -1 : 1 + len(route) // 12]:
        pose = np.where(rows[:, None], start, higher)
        pose[rows, PLACE] += point
        pose[rows, STATUS] = Status.CARRIED
        pose[:, LIFT] = higher[0, LIFT]
        poses.append(pose)
    return poses
