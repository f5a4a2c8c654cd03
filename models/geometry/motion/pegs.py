"""How pegs move: over each other, into the groove, and in a wave when the game is won."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.rules import Pegs, PegSolitaire, jump_between
from burrwood.models.geometry.motion.easing import smooth
from burrwood.models.geometry.pegs import HEAD_HEIGHT, PITCH, THICKNESS, BoardPlan

Pose = NDArray[np.float64]
"""A row for each peg: the x, y and z of its collar, and its role."""

HEIGHT = 2
ROLE = 3
IN_PLAY, TAKEN, WINNER = 0, 1, 2

CLEARING_HEIGHT = 2.0
"""A peg that is lifted this far passes over the heads of the others."""

_PUT_AWAY = -THICKNESS - 2 * HEAD_HEIGHT  # Out of sight, under the table.
_JUMP_SECONDS = 0.7
_WAVE_SECONDS = 1.3
_WAVE_HEIGHT = 1.0


class Arrangement(NamedTuple):
    """Where each peg is. Pegs are numbered by their sorted starting holes, and keep their grain all game."""

    standing: dict[Hole, int]
    taken: list[int]
    """In the order in which they were taken."""


class PegMotion:
    """The poses of the pegs of one game, and the paths between them."""

    def __init__(self, rules: PegSolitaire, snug: bool = False) -> None:
        """`snug` chooses the plan of the board, as in `BoardPlan`."""
        self.plan = BoardPlan(rules.holes, rules.grid, snug)
        self._rules = rules
        self._groove = self.plan.groove_places()

    def arrangement(self, states: Sequence[Pegs]) -> Arrangement:
        """Return where the pegs are after `states`, which run from the start of the game."""
        standing = {hole: peg for peg, hole in enumerate(sorted(self._rules.start))}
        taken = []
        for before, after in pairwise(states):
            jump = jump_between(before, after)
            standing[jump.target] = standing.pop(jump.source)
            taken.append(standing.pop(jump.over))
        return Arrangement(standing, taken)

    def pose(self, states: Sequence[Pegs]) -> Pose:
        """Return the pose at rest after `states`. If the groove is full, its oldest pegs are put away."""
        standing, taken = self.arrangement(states)
        role = WINNER if taken and self._rules.won(states[-1]) else IN_PLAY
        pose = np.zeros((len(self._rules.start), 4))
        for hole, peg in standing.items():
            pose[peg] = *self.plan.place(*hole), 0, role
        for order, peg in enumerate(taken):
            height = self.plan.taken_height if len(taken) - order <= len(self._groove) else _PUT_AWAY
            pose[peg] = *self._groove[order % len(self._groove)], height, TAKEN
        return pose

    def set_up_pose(self, pegs: Pegs) -> Pose:
        """Return a pose with a peg for every hole: in that hole if it is among `pegs`, or else put away."""
        rows = [
            (*self.plan.place(*hole), 0 if hole in pegs else _PUT_AWAY, IN_PLAY)
            for hole in sorted(self._rules.holes)
        ]
        return np.array(rows, np.float64)

    def between(self, start: Pose, end: Pose, share: float) -> Pose:
        """Return the pose at `share` of the time from `start` to `end`."""
        if not _wins(start, end):
            return _travelling(start, end, share)
        seconds = share * (_JUMP_SECONDS + _WAVE_SECONDS)
        if seconds < _JUMP_SECONDS:
            return _travelling(start, end, seconds / _JUMP_SECONDS)
        return _waving(end, (seconds - _JUMP_SECONDS) / _WAVE_SECONDS)

    def seconds(self, start: Pose, end: Pose) -> float:
        """Return how long the way from `start` to `end` takes."""
        if _wins(start, end):
            return _JUMP_SECONDS + _WAVE_SECONDS
        return 0.15 + (_JUMP_SECONDS - 0.15) * smooth(float(np.abs(end - start)[:, :2].max()) / 4)

    def arrival(self, start: Pose, end: Pose) -> float:
        """Return how long it is until the jump is over, which is before the wave of a win."""
        return min(self.seconds(start, end), _JUMP_SECONDS)

    def placements(self, pose: Pose) -> NDArray[np.float64]:
        """Return a 3 x 4 matrix for each peg, and last for the board."""
        placements = np.tile(np.eye(3, 4), (len(pose) + 1, 1, 1))
        placements[:-1, :, 3] = pose[:, :3]
        return placements


def _wins(start: Pose, end: Pose) -> bool:
    return bool((end[:, ROLE] == WINNER).any() and not (start[:, ROLE] == WINNER).any())


def _travelling(start: Pose, end: Pose, share: float) -> Pose:
    """Return a pose in which the pegs that travel rise clear of the others, cross and drop."""
    distances = np.linalg.norm((end - start)[:, :2], axis=1)
    shares = np.full(len(start), share)
    is_being_taken = (end[:, ROLE] == TAKEN) & (start[:, ROLE] != TAKEN)
    if is_being_taken.any():
        # The taken peg waits until the jumper has passed over it.
        shares = np.clip(np.where(is_being_taken, (share - 0.4) / 0.6, share / 0.6), 0, 1)
    crossed = np.where(distances > 0.01, np.clip((shares - 0.14) / 0.72, 0, 1), shares)
    pose: Pose = start + (end - start) * (crossed * crossed * (3 - 2 * crossed))[:, None]
    pose[:, ROLE] = np.where(start[:, ROLE] == WINNER, end[:, ROLE], start[:, ROLE])
    headroom = np.maximum(0, CLEARING_HEIGHT - pose[:, HEIGHT]) * np.minimum(1, distances / PITCH)
    pose[:, HEIGHT] += headroom * (4 * shares * (1 - shares)) ** 0.7
    return pose


def _waving(rest: Pose, share: float) -> Pose:
    """Return a pose in which a wave runs clockwise round the groove, while the winners rise and settle."""
    pose = rest.copy()
    turns = np.arctan2(rest[:, 0], rest[:, 1]) / math.tau % 1  # From the far side.
    hops = np.where(rest[:, ROLE] == WINNER, share, np.clip((share - 0.7 * turns) / 0.3, 0, 1))
    is_in_sight = rest[:, HEIGHT] > _PUT_AWAY
    pose[:, HEIGHT] += is_in_sight * _WAVE_HEIGHT * np.sin(math.pi * hops) ** 2
    return pose
