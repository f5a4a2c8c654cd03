"""Animation by the clock. The picture catches up with the engine, and never holds it back."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from burrwood.viewer.scene.scene import Array

_BACKLOG_SECONDS = 0.9  # A queue is hurried to end within this time, unless its last step alone is longer.
_STEPS_AHEAD = 2

Between = Callable[[Array, Array, float], Array]
"""Gives the pose at a share of the way from one pose to another."""


class Eased:
    """An array whose `value` slows into a `goal`. The goal may change on the way."""

    def __init__(self, value: Array) -> None:
        self.value = self.goal = np.array(value, dtype=float)
        self._seconds_left = 0.0

    @property
    def moving(self) -> bool:
        """Whether the value has yet to reach the goal."""
        return self.value is not self.goal

    def aim(self, goal: Array, seconds: float) -> None:
        """Set a goal to be reached in `seconds`. Setting the same goal again changes nothing."""
        if not np.array_equal(goal, self.goal):
            self.goal = np.array(goal, dtype=float)
            self._seconds_left = seconds

    def shift(self, by: Array) -> None:
        """Add `by` to both the value and the goal at once."""
        was_moving = self.moving
        self.goal = self.goal + by
        self.value = self.value + by if was_moving else self.goal

    def advance(self, seconds: float) -> None:
        """Let time pass. The distance left falls with the cube of the time left, at any frame rate."""
        if seconds >= self._seconds_left:
            self.value = self.goal
        elif self.moving:
            self.value = self.goal + (self.value - self.goal) * (1 - seconds / self._seconds_left) ** 3
            self._seconds_left -= seconds


@dataclass
class _Step:
    pose: Array
    seconds: float
    arrival: float
    between: Between
    callbacks: list[Callable[[], object]] = field(default_factory=list)

    def announce(self) -> None:
        while self.callbacks:
            self.callbacks.pop(0)()


class Motion:
    """Plays poses one after another, so that pieces take only the paths that the engine accepted.

    `on_rest` is called whenever the last step that was queued has played.
    """

    def __init__(
        self,
        pose: Array,
        between: Between,
        on_rest: Callable[[], object] = lambda: None,
    ) -> None:
        self.pose = pose
        self._start = pose
        self._between = between
        self._on_rest = on_rest
        self._queue: deque[_Step] = deque()
        self._elapsed = 0.0
        self._speed = 1.0

    @property
    def moving(self) -> bool:
        """Whether any pose is still to be reached."""
        return bool(self._queue)

    @property
    def goal(self) -> Array:
        """The pose at which the motion will come to rest."""
        return self._queue[-1].pose if self._queue else self.pose

    def upcoming(self, count: int) -> list[Array]:
        """Return the present pose, and `count` from the course of each of the last steps that are queued."""
        steps = list(self._queue)
        starts = [self._start, *(step.pose for step in steps)]
        poses = [
            step.between(start, step.pose, share / count)
            for start, step in list(zip(starts, steps, strict=False))[-_STEPS_AHEAD:]
            for share in range(1, count + 1)
        ]
        return [self.pose, *poses]

    def add(self, pose: Array, seconds: float, arrival: float | None = None) -> None:
        """Queue a step to `pose`. If the move in it is over before its end, `arrival` says how soon."""
        if not np.array_equal(pose, self.goal):
            self._append(_Step(pose, seconds, seconds if arrival is None else arrival, self._between))

    def glide(self, pose: Array, seconds: float, between: Between) -> None:
        """Queue a step to `pose` that takes a way of its own."""
        self._append(_Step(pose, seconds, seconds, between))

    def follow(self, pose: Array) -> None:
        """Show `pose` at once or, if a glide is under way, make it end there."""
        if self._queue and self._queue[-1].between is not self._between:
            self._queue[-1].pose = pose
        else:
            self.jump(pose)

    def then(self, callback: Callable[[], object]) -> None:
        """Call `callback` at the arrival of the last queued step, or at once if nothing is moving."""
        if self._queue:
            self._queue[-1].callbacks.append(callback)
        else:
            callback()

    def jump(self, pose: Array) -> None:
        """Show `pose` at once, and skip whatever was queued."""
        skipped = list(self._queue)
        self._queue.clear()
        self._start = pose
        self._elapsed = 0.0
        self.pose = pose
        for step in skipped:
            step.announce()

    def advance(self, seconds: float) -> None:
        """Let time pass. An infinite time plays all that is queued."""
        if not self._queue:
            return
        self._elapsed += seconds * self._speed
        arrived = []
        while self._queue and self._elapsed >= self._queue[0].seconds:
            arrived.append(self._queue.popleft())
            self._start = arrived[-1].pose
            self._elapsed -= arrived[-1].seconds
        if self._queue:
            step = self._queue[0]
            self.pose = step.between(self._start, step.pose, self._elapsed / step.seconds)
            arrived += [step] if self._elapsed >= step.arrival else []
        else:
            self._elapsed = 0.0
            self.pose = self._start
        for step in arrived:
            step.announce()
        if not self._queue:
            self._on_rest()

    def _append(self, step: _Step) -> None:
        self._queue.append(step)
        backlog = sum(each.seconds for each in self._queue) - self._elapsed
        self._speed = max(1.0, backlog / max(_BACKLOG_SECONDS, step.seconds))
