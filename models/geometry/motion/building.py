"""Where pieces are drawn while a puzzle is built.

The outline never moves, and a piece lies on the table as it was last turned. The group that the player has
picked up floats beside the work, where it is turned.
"""

import math
from collections.abc import Hashable, Sequence

import numpy as np

from burrwood.engine.interlock.building.rules import Building
from burrwood.engine.interlock.free.rules import Group, Layout
from burrwood.models.geometry.motion.angles import Angles
from burrwood.models.geometry.motion.easing import smooth
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.geometry.motion.poses import (
    PLACE,
    POSITION,
    ROTATION,
    STATUS,
    Array,
    Status,
    enclosing,
    is_held,
    with_held_moved,
)
from burrwood.models.geometry.motion.solids import rotation_matrices

_SECONDS_TO_TURN = 0.26  # For a quarter.
_ROOM_FOR_ARROWS = 0.55  # In voxels, round the ball in which a piece turns.


class BuildMotion(FreeMotion):
    """Set `chosen` to a piece on the table to put its group in the hand, and `bearing` to the camera's.

    `in_hand` is that group in the last pose, and `is_won` says whether that pose wins.
    """

    _rules: Building

    def __init__(self, rules: Building) -> None:
        super().__init__(rules)
        self.bearing = self.tabletop.viewpoint.turn
        self.in_hand = Group()
        self.is_won = False
        self._plot_sizes: dict[Hashable, Array] = {}
        loose = [row for row in range(len(self.bounds)) if row + 1 != rules.goal.container]
        self._usual_radius = max(map(_radius, self.bounds[loose]))

    def pose(self, states: Sequence[Layout]) -> Array:
        """Return the pose at rest in the last of `states`."""
        state = states[-1]
        table = state.groups[1:]
        self.is_won = self._rules.won(state)
        self.in_hand = next((group for group in table if self.chosen in group), Group())
        labels = np.array([min(state.group_of(piece)) for piece in sorted(self._rules.everyone)])
        pose = self._all_held(state.placements, labels, np.zeros(3))
        boxes = self.boxes(pose)
        plots = self._plots(state, boxes) if table else {}
        for group in table:
            rows = self.rows(group)
            box = enclosing(boxes[rows])
            plot = plots[tuple(sorted(group))]
            centre = np.array([*plot.mean(axis=0), self.table + np.ptp(box[:, 2]) / 2])
            if group == self.in_hand:
                centre, _radius = self.hand(box)
            pose[rows, PLACE] += centre - box.mean(axis=0)
            pose[rows, STATUS] = Status.CARRIED if group == self.in_hand else Status.LYING
        return with_held_moved(pose, np.zeros(3), self._resting_lift(pose))

    def hand(self, box: Array | None = None) -> tuple[Array, float]:
        """Return the middle and the radius of the ball in which a group with this box floats and turns."""
        radius = self._usual_radius if box is None else _radius(box)
        reach = max(radius, self._usual_radius)
        right, _up, forward = Angles(self.bearing, 0).basis
        half_width = np.ptp(self.assembled, axis=0) @ np.abs(right) / 2
        centre = self.assembled.mean(axis=0) + right * (half_width + reach + 0.6) - forward * reach / 3
        return np.array([*centre[:2], self.table + reach + 0.3]), radius

    def hand_room(self, pose: Array) -> Array:
        """Return points round the hand, which the camera keeps in view so that it need not move."""
        centre, radius = self.hand()
        if len(self.in_hand) > 1:  # A group may need more room than any one piece.
            centre, own_radius = self.hand(enclosing(self.boxes(pose)[self.rows(self.in_hand)]))
            radius = max(radius, own_radius)
        return np.asarray(
            centre + 1.3 * radius * np.concatenate([Angles(self.bearing, 0).basis, -np.eye(3)[2:] / 2])
        )

    def rows(self, group: Group) -> Array:
        """Return the mask of the rows of a pose that belong to `group`."""
        return np.isin(np.arange(1, len(self.bounds) + 1), list(group))

    def turned(self, pose: Array, rows: Array, axis: Array, angle: float) -> Array:
        """Return `pose` with the pieces in the hand, which are `rows`, turned about its middle."""
        turn = np.array([math.cos(angle / 2), *(math.sin(angle / 2) * axis)])
        middles = self.bounds[rows].mean(axis=1) + pose[rows, PLACE]
        centre, _radius = self.hand(enclosing(self.boxes(pose)[rows]))
        turned = pose.copy()
        turned[rows, PLACE] += (middles - centre) @ rotation_matrices(turn).T + centre - middles
        turned[rows, ROTATION] = _product(turn, pose[rows, ROTATION])
        return turned

    def between(self, start: Array, end: Array, share: float) -> Array:
        """Return the pose when `share` (0 to 1) of the time from `start` to `end` has passed."""
        if turn := self._turn_between(start, end):
            rows, axis, angle = turn
            return self.turned(end, rows, axis, -angle * (1 - float(smooth(share))))
        return super().between(start, end, share)

    def seconds(self, start: Array, end: Array) -> float:
        """Return how long the animation from `start` to `end` takes."""
        if turn := self._turn_between(start, end):
            return _SECONDS_TO_TURN * max(0.3, math.sqrt(turn[2] / (math.pi / 2)))
        return super().seconds(start, end)

    def arrival(self, start: Array, end: Array) -> float:
        """Return how many seconds into that animation the move ends."""
        return self.seconds(start, end) if self._turn_between(start, end) else super().arrival(start, end)

    def _outline(self) -> Array:
        return np.array([[self._rules.goal.low, self._rules.goal.high]], dtype=float)

    def _plots(self, state: Layout, boxes: Array) -> dict[Hashable, Array]:
        """Return the plot of each group. A plot only ever grows, so that the rack seldom has to shift."""
        middle, *table = state.groups
        placed = [Group({piece}) for piece in middle if piece != self._rules.goal.container]
        sizes: dict[Hashable, Array] = {}
        for group in sorted([*table, *placed], key=min):
            key = tuple(sorted(group))
            size = np.ptp(enclosing(boxes[self.rows(group)]), axis=0)
            if key not in self._plot_sizes:
                self._plot_sizes[key] = size if len(group) > 1 else np.ptp(self.bounds[key[0] - 1], axis=0)
            if group in table and group != self.in_hand:
                self._plot_sizes[key] = np.maximum(self._plot_sizes[key], size)
            sizes[key] = self._plot_sizes[key]
        centre, radius = self.hand()
        # The rack keeps off the table under the hand, and off that which it and its arrows hide.
        _right, up, forward = self.tabletop.viewpoint.basis
        top = centre + up * radius * 1.2
        hidden = centre + np.outer(
            [0, 0.33, 0.67, 1], top + forward * (self.table - top[2]) / forward[2] - centre
        )
        taken = np.concatenate(
            [boxes[self.rows(middle)], hidden[:, None] + np.array([[-0.8], [0.8]]) * radius]
        )
        return self.tabletop.lay_out(sizes, list(sizes), taken[:, :, :2])

    def _turn_between(self, start: Array, end: Array) -> tuple[Array, Array, float] | None:
        """Return the rows, the axis and the angle if all that happens is a turn in the hand."""
        rows = (start[:, STATUS] == Status.CARRIED) & (end[:, STATUS] == Status.CARRIED)
        if not rows.any() or not np.array_equal(start[~rows], end[~rows]):
            return None
        row = int(rows.argmax())
        turn = _product(end[row, ROTATION], start[row : row + 1, ROTATION] * (1, -1, -1, -1))[0]
        turn *= np.copysign(1 / np.linalg.norm(turn), turn[0])
        sine = float(np.linalg.norm(turn[1:]))
        if sine < 1e-6:
            return None
        axis, angle = turn[1:] / sine, 2 * math.atan2(sine, turn[0])
        is_in_place = np.allclose(self.turned(end, rows, axis, -angle)[:, PLACE], start[:, PLACE], atol=0.01)
        return (rows, axis, angle) if is_in_place else None

    def _sliding_pieces(self, start: Array, end: Array) -> Array | None:
        """Pieces that come or go are carried, and the planner threads them through the others."""
        held = is_held(start)
        if np.array_equal(held, is_held(end)) and (start[held, POSITION] != end[held, POSITION]).any():
            return held
        return None


def _radius(box: Array) -> float:
    return float(np.linalg.norm(np.ptp(box, axis=0))) / 2 + _ROOM_FOR_ARROWS


def _product(first: Array, seconds: Array) -> Array:
    """Return the quaternions that do each of `seconds` and then `first`."""
    scalars = first[0] * seconds[:, 0] - seconds[:, 1:] @ first[1:]
    vectors = (
        first[0] * seconds[:, 1:] + np.outer(seconds[:, 0], first[1:]) + np.cross(first[1:], seconds[:, 1:])
    )
    return np.column_stack([scalars, vectors])
