"""An animation as a list of keyframes, each of which is a whole pose."""

from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.easing import carrying_seconds, smooth
from burrwood.models.geometry.motion.poses import PLACE, ROTATION, STATUS, Array, Status, blended
from burrwood.models.geometry.motion.routes import distances_along, points_along, shares_rolled

KEYFRAMES_PER_SECOND = 100


class Leg(NamedTuple):
    """One movement from rest to rest, as poses at even intervals."""

    poses: Array

    @property
    def seconds(self) -> float:
        """How long it takes."""
        return (len(self.poses) - 1) / KEYFRAMES_PER_SECOND

    def reversed(self) -> "Leg":
        """Return the same movement played backward."""
        return Leg(self.poses[::-1])


def eased_shares(seconds: float) -> Array:
    """Return how much of a movement that takes `seconds` is done at each of its keyframes."""
    count = max(2, round(seconds * KEYFRAMES_PER_SECOND) + 1)
    return np.array([smooth(share) for share in np.linspace(0, 1, count)])


def straight_leg(start: Array, end: Array, seconds: float) -> Leg:
    """Return a leg in which every piece goes in a straight line."""
    poses = blended(start, end, eased_shares(seconds))
    poses[-1] = end
    return Leg(poses)


def flight(route: Array) -> Array:
    """Return the point of `route` that something carried along it has reached at each keyframe."""
    return points_along(route, eased_shares(carrying_seconds(distances_along(route)[-1])))


def flown(start: Array, end: Array, points: Array) -> Array:
    """Return the rows of some pieces at each of the `points` of their route, given those at its two ends."""
    rows = np.repeat(start[None], len(points), axis=0)
    rows[:, :, PLACE] += points[:, None, :3]
    rows[:, :, ROTATION] = blended(start, end, shares_rolled(points))[:, :, ROTATION]
    return rows


def carrying_leg(start: Array, end: Array, rows: Array, route: Array, status: Status) -> Leg:
    """Return a leg in which the pieces of the mask `rows` follow `route`, with `status` on the way."""
    points = flight(route)
    poses = np.repeat(start[None], len(points), axis=0)
    poses[:, rows] = flown(start[rows], end[rows], points)
    poses[1:, rows, STATUS] = status
    poses[-1] = end
    return Leg(poses)


class Animation:
    """Legs that are played one after another.

    `arrival` is the number of legs after which the move itself is over, and only tidying up remains.
    """

    def __init__(self, legs: list[Leg], end: Array, arrival: int) -> None:
        self._poses = np.concatenate([*(leg.poses[:-1] for leg in legs), end[None]])
        self.seconds = sum(leg.seconds for leg in legs)
        self.arrival_seconds = sum(leg.seconds for leg in legs[:arrival])

    def pose_at(self, share: float) -> Array:
        """Return the pose when `share` (0 to 1) of the time has passed."""
        index, fraction = divmod(share * (len(self._poses) - 1), 1)
        before: Array = self._poses[int(index)]
        if not fraction:
            return before
        after = self._poses[int(index) + 1]
        pose = blended(before, after, fraction)
        # A piece is on its way from just after it leaves until it has quite arrived.
        pose[:, STATUS] = np.maximum(before[:, STATUS], after[:, STATUS])
        return pose
