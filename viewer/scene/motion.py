"""Animation by the clock. The drawing catches up with the engine, and never holds it back."""

from collections import deque
from collections.abc import Callable

import numpy as np

from burrwood.viewer.scene.scene import Array

_BACKLOG_SECONDS = 0.9  # however much is queued, it plays within this time


def smooth(t: float) -> float:
    t = min(1.0, max(0.0, t))
    return t * t * (3 - 2 * t)


class Eased:
    """Numbers that slow into a goal, which may change on the way."""

    def __init__(self, value: Array) -> None:
        self.value = self.goal = np.array(value, dtype=float)
        self._left = 0.0

    @property
    def moving(self) -> bool:
        return self.value is not self.goal

    def aim(self, goal: Array, seconds: float) -> None:
        if not np.array_equal(goal, self.goal):
            self.goal, self._left = np.array(goal, dtype=float), seconds

    def advance(self, seconds: float) -> None:
        if seconds >= self._left:
            self.value = self.goal
        elif self.moving:
            self.value = self.goal + (self.value - self.goal) * (1 - seconds / self._left) ** 3
            self._left -= seconds


class Motion:
    """Plays poses one after another, so that pieces take only the paths that the engine accepted."""

    def __init__(self, pose: Array, between: Callable[[Array, Array, float], Array]) -> None:
        self.pose = self._from = pose
        self._between = between
        self._queue: deque[tuple[Array, float]] = deque()
        self._elapsed = 0.0
        self._haste = 1.0

    @property
    def moving(self) -> bool:
        return bool(self._queue)

    @property
    def goal(self) -> Array:
        return self._queue[-1][0] if self._queue else self.pose

    def add(self, pose: Array, seconds: float) -> None:
        if not np.array_equal(pose, self.goal):
            self._queue.append((pose, seconds))
            self._haste = 0.0

    def jump(self, pose: Array) -> None:
        self._queue.clear()
        self.pose = self._from = pose
        self._elapsed = 0.0

    def advance(self, seconds: float) -> None:
        if not self._haste:
            self._haste = max(1.0, (sum(step for _, step in self._queue) - self._elapsed) / _BACKLOG_SECONDS)
        self._elapsed += seconds * self._haste
        while self._queue and self._elapsed >= self._queue[0][1]:
            self._from, spent = self._queue.popleft()
            self._elapsed -= spent
        if self._queue:
            goal, duration = self._queue[0]
            self.pose = self._between(self._from, goal, self._elapsed / duration)
        else:
            self.jump(self._from)
