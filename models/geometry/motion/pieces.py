"""What the motion of interlocking pieces has in common under both sets of rules."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from burrwood.engine.interlock.orientations import UPRIGHT, Placement
from burrwood.engine.interlock.sweep import Sweep
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.motion.animation import Animation, straight_leg
from burrwood.models.geometry.motion.easing import sliding_seconds
from burrwood.models.geometry.motion.planner import Planner
from burrwood.models.geometry.motion.poses import (
    ANCHOR,
    COLUMNS,
    GROUP,
    LIFT,
    PLACE,
    POSITION,
    ROTATION,
    STATUS,
    Array,
    Status,
    enclosing,
    is_as_placed,
    is_held,
    is_lying,
    overlapping,
    with_held_moved,
)
from burrwood.models.geometry.motion.resting import resting_orientations
from burrwood.models.geometry.motion.solids import QUATERNIONS, Solids
from burrwood.models.geometry.motion.tabletop import Tabletop

_MOST_IN_ROWS = 16  # After a win, more groups than this stay where they lie.
_ANIMATIONS_KEPT = 8
_PAST = 0.3  # How many voxels a piece slides beyond the last of the wood before it is carried.

# The room for handling pieces, as shares of the puzzle's height and of its width.
_HEADROOM = 0.62
_ELBOW_ROOM = 0.2
_RIM = np.array([(np.cos(angle), np.sin(angle), 0) for angle in np.radians(np.arange(0, 360, 15))])


@lru_cache(maxsize=2)
def _lying_rotations(shapes: tuple[frozenset[Voxel], ...], bounds: tuple[tuple[Voxel, Voxel], ...]) -> Array:
    """The last results are kept, so that a large puzzle can be prepared on another thread before it opens."""
    return QUATERNIONS[resting_orientations(shapes, np.array(bounds, dtype=float))]


def _room_round(outline: Array) -> Array:
    """Return points on circles round the boxes of a puzzle, which leave room to pull a piece out of it."""
    low, high = puzzle = enclosing(outline)
    middle = puzzle.mean(axis=0)[:2]
    radii = np.linalg.norm(np.abs(outline[:, :, :2] - middle).max(axis=1), axis=1)
    circles = {
        *zip(radii + _ELBOW_ROOM * (high - low).max(), outline[:, 0, 2], strict=True),
        *zip(radii, outline[:, 1, 2], strict=True),
        (radii.max() / 2, high[2] + _HEADROOM * (high - low)[2]),
    }
    return np.concatenate([np.add(radius * _RIM, (*middle, height)) for radius, height in circles])


class PieceMotion(ABC):
    """Turns the engine's states into poses, and animates between them. `poses.py` describes a pose.

    The table never moves. The held pieces stand on it, and are lifted when one must go lower. Plots on
    the table are remembered from one call of `pose` to the next, so ask for poses in the order in which
    they are shown.

    `bounds` holds each piece's box and `assembled` the whole puzzle's. `table` is the table's height, and
    `room` holds points round the space in which pieces are handled. `ways` has a row for each piece, with
    a 1 for each dimension along which it slides. Clear `lays_rows` to leave the pieces in the rack after a
    win.
    """

    def __init__(self, sweep: Sweep, assembling: bool, ways: Array) -> None:
        self.bounds = np.array(sweep.bounds, dtype=float)
        outline = self._outline()
        self.assembled = enclosing(outline)
        self.assembling = assembling
        self.lays_rows = True
        self.table = float(self.assembled[0, 2])
        self.solids = Solids(self.bounds)
        self.room = _room_round(outline)
        # A lane reaches as far as its piece must slide to be clear of the puzzle.
        clear = self.assembled - self.bounds[:, ::-1] + np.array([[-_PAST], [_PAST]])
        lanes = [self.bounds + clear * (ways * level)[:, None] for level in np.eye(3)[:2]]
        if len(self.bounds) > _MOST_IN_ROWS:
            lanes = [enclosing(each)[None] for each in lanes]
        self.tabletop = Tabletop(self.assembled, self.room, np.concatenate(lanes)[:, :, :2])
        self._lying_rotations = _lying_rotations(sweep.shapes, tuple(sweep.bounds))
        self._planner = Planner(sweep, self.solids, self.table, self.tabletop.overflow)
        self._planned = lru_cache(_ANIMATIONS_KEPT)(self._plan)

    @abstractmethod
    def pose(self, states: Sequence[Any]) -> Array:
        """Return the pose at rest after `states`, which run from the start of the game."""

    def between(self, start: Array, end: Array, share: float) -> Array:
        """Return the pose when `share` (0 to 1) of the time from `start` to `end` has passed."""
        return self._animation(start, end).pose_at(share)

    def seconds(self, start: Array, end: Array) -> float:
        """Return how long the animation from `start` to `end` takes."""
        return self._animation(start, end).seconds

    def arrival(self, start: Array, end: Array) -> float:
        """Return how many seconds into that animation the slide ends. What follows is tidying up."""
        return self._animation(start, end).arrival_seconds

    def places(self, pose: Array) -> Array:
        """Return how far each piece is from where it lies in the assembled puzzle."""
        return pose[:, PLACE]

    def boxes(self, pose: Array) -> Array:
        """Return the box round each piece."""
        return self.solids.boxes(pose)

    def placements(self, pose: Array) -> Array:
        """Return a 3 x 4 matrix for each piece, in voxels."""
        return self.solids.matrices(pose)

    def is_touching(self, pose: Array) -> Array:
        """Return whether each piece is held, with its box touching that of another held piece."""
        boxes, held = self.boxes(pose), is_held(pose)
        touches = overlapping(boxes[:, None], boxes, gap=0.01) & held & ~np.eye(len(pose), dtype=bool)
        return np.asarray(held & touches.any(axis=1))

    def dragged(self, pose: Array, displacements: Array) -> Array:
        """Return `pose` with each held piece displaced, as it is while the pointer holds it.

        The puzzle rises if it must, but does not settle.
        """
        dragged = pose.copy()
        dragged[:, POSITION] += displacements
        dragged[:, PLACE] += displacements
        return with_held_moved(dragged, pose[0, ANCHOR], max(pose[0, LIFT], self._resting_lift(dragged)))

    def brought_in(self, pose: Array, rows: Array, placements: Sequence[Placement]) -> Array:
        """Return `pose` with the pieces of the mask `rows` taken off the table, and held at `placements`."""
        entering = self._all_held(placements, pose[:, GROUP], pose[0, ANCHOR])
        entering = with_held_moved(entering, pose[0, ANCHOR], pose[0, LIFT])
        return np.where(rows[:, None], entering, pose)

    def distance_to_clear(self, pose: Array, rows: Array, heading: Array) -> float:
        """Return how far the pieces of the mask `rows` must go along an axis to pass the other held ones."""
        boxes = self.boxes(pose)
        moving, others = enclosing(boxes[rows]), boxes[is_held(pose) & ~rows]
        across = heading == 0
        in_the_lane = others[overlapping(moving[:, across], others[:, :, across])]
        return float(
            max(0.0, (in_the_lane @ heading).max(initial=-np.inf) + _PAST - (moving @ heading).min())
        )

    def rubbing(self, before: Array, after: Array) -> dict[int, float]:
        """Return how far each piece slid against wood between two frames. Pieces are numbered from 1."""
        slid = np.abs(after - before)[:, POSITION].max(axis=1) * is_held(before)
        if not slid.any():
            return {}
        rubs = (slid > 0) & self.is_touching(before) & is_held(after)
        return {int(row) + 1: float(slid[row]) for row in np.flatnonzero(rubs)}

    def landed(self, before: Array, after: Array) -> tuple[int, ...]:
        """Return the pieces that touched down on the table between two frames, numbered from 1."""
        return tuple((np.flatnonzero(is_lying(after) & ~is_lying(before)) + 1).tolist())

    def _outline(self) -> Array:
        """Return some boxes that together hold the finished puzzle."""
        return self.bounds

    @abstractmethod
    def _sliding_pieces(self, start: Array, end: Array) -> Array | None:
        """Return a mask of the pieces to hold for the slide between two poses, or None if there is none."""

    def _all_held(self, placements: Sequence[Placement], labels: Array, anchor: Array) -> Array:
        """Return a pose in which every piece is held, for `_set_down` to finish."""
        pose = np.zeros((len(placements), COLUMNS))
        pose[:, POSITION] = self.solids.displacements(placements)
        pose[:, ROTATION] = QUATERNIONS[[placement.orientation for placement in placements]]
        pose[:, ANCHOR] = anchor
        pose[:, PLACE] = pose[:, POSITION] - anchor
        pose[:, GROUP] = labels
        return pose

    def _set_down(
        self, pose: Array, loose: Sequence[list[int]], held: Array, keep_clear: Array, is_won: bool
    ) -> Array:
        """Return `pose` with the `loose` groups of rows on the table, and the rest standing in the middle.

        A loose group that is `held` stays in the middle too, but its plot is kept for it. A single piece
        rolls over onto a steady side. A group stays upright, so that it reads as part of the puzzle.
        """
        if not loose:
            return with_held_moved(pose, pose[0, ANCHOR], self._resting_lift(pose))
        # Every piece that is not in a loose group has a plot kept for it too.
        in_groups = {row for rows in loose if rows[1:] for row in rows}
        single = [row for row in range(len(pose)) if row not in in_groups]
        lying = pose.copy()
        lying[single, ROTATION] = self._lying_rotations[single]
        boxes = self.boxes(lying)
        group_boxes: dict[Hashable, Array] = {
            tuple(rows): enclosing(boxes[rows]) if rows[1:] else boxes[rows[0]]
            for rows in sorted([[row] for row in single] + [rows for rows in loose if rows[1:]])
        }
        sizes = {key: high - low for key, (low, high) in group_boxes.items()}
        in_rows = is_won and self.lays_rows and len(loose) <= _MOST_IN_ROWS
        if in_rows:
            plots = self.tabletop.lay_in_rows(sizes, keep_clear)
        else:
            plots = self.tabletop.lay_out(sizes, [tuple(rows) for rows in loose], keep_clear)
        corners = np.array([(*plots[tuple(rows)][0], self.table) for rows in loose])
        lows = np.array([group_boxes[tuple(rows)][0] for rows in loose])

        rows = np.array([row for group in loose for row in group], dtype=int)
        lying[rows, PLACE] += np.repeat(corners - lows, [len(group) for group in loose], axis=0)
        lying[rows, STATUS] = Status.IN_ROW if in_rows else Status.LYING
        pose = np.where(held[:, None], pose, lying)
        return with_held_moved(pose, pose[0, ANCHOR], self._resting_lift(pose))

    def _resting_lift(self, pose: Array) -> float:
        """Return the lift at which the held pieces stand on the table. In assembly, so does their goal."""
        bottoms = self.boxes(pose)[is_held(pose), 0, 2] - pose[0, LIFT]
        if self.assembling or not len(bottoms):
            bottoms = np.append(bottoms, self.table)
        return float(self.table - bottoms.min())

    def _animation(self, start: Array, end: Array) -> Animation:
        return self._planned(start.tobytes(), end.tobytes())

    def _plan(self, start_bytes: bytes, end_bytes: bytes) -> Animation:
        """Plan an animation. The poses come as bytes so that the answer can be cached."""
        start, end = (np.frombuffer(each).reshape(-1, COLUMNS) for each in (start_bytes, end_bytes))
        sliding = self._sliding_pieces(start, end)
        if sliding is None:
            legs = self._planner.rearrange(start, end)
            return Animation(legs, end, len(legs))
        before, after = self._ends_of_slide(start, end, sliding)
        distance = np.abs(after - before)[:, PLACE].max()
        legs = [
            *self._planner.rearrange(start, before),
            straight_leg(before, after, sliding_seconds(distance)),
        ]
        return Animation(legs + self._planner.rearrange(after, end), end, len(legs))

    def _ends_of_slide(self, start: Array, end: Array, sliding: Array) -> tuple[Array, Array]:
        """Return the poses just before and just after a slide, for which the `sliding` pieces are held."""
        if is_held(start)[sliding].all():
            anchor = start[0, ANCHOR]
        elif is_held(end)[sliding].any() and not self.assembling and not is_held(end)[sliding].all():
            anchor = np.median(start[sliding, POSITION], axis=0).round()
        else:
            anchor = end[0, ANCHOR]
        # The other pieces go to their places before the slide, but to a row only if they are in its way.
        extremes = np.sort([start[sliding, POSITION], end[sliding, POSITION]], axis=0).swapaxes(0, 1)
        swept = (self.bounds[sliding] + extremes - anchor)[:, :, :2]
        in_the_way = overlapping(self.boxes(start)[:, None, :, :2], swept).any(axis=1)
        in_the_way = np.isin(start[:, GROUP], start[in_the_way, GROUP])
        stays = is_held(end) | ((end[:, STATUS] == Status.IN_ROW) & ~in_the_way)
        others = np.where((stays & ~is_held(start))[:, None], start, end)
        poses = []
        for source in (start, end):
            pose = source.copy()
            pose[:, ANCHOR] = anchor
            pose[:, LIFT] = 0
            pose[:, PLACE] = pose[:, POSITION] - anchor
            pose[:, STATUS] = Status.HELD
            # A piece that is on the table at one end slides as it is turned at the other.
            other = end if source is start else start
            pose[:, ROTATION] = np.where(is_as_placed(source)[:, None], source, other)[:, ROTATION]
            pose[~(is_as_placed(start) | is_as_placed(end)), ROTATION] = QUATERNIONS[UPRIGHT]
            pose[~sliding, PLACE] = others[~sliding, PLACE]
            pose[~sliding, ROTATION] = others[~sliding, ROTATION]
            pose[~sliding, STATUS] = np.maximum(others[~sliding, STATUS], Status.LYING)
            poses.append(pose)
        before, after = poses
        if np.array_equal(before[:, ROTATION], after[:, ROTATION]):
            self._shorten(before, after, is_held(start), is_held(end))
        lift = max(map(self._resting_lift, poses))
        if (is_held(start) & sliding).any() and np.array_equal(anchor, start[0, ANCHOR]):
            lift = max(lift, start[0, LIFT])
        before, after = (with_held_moved(pose, anchor, lift) for pose in poses)
        return before, after

    def _shorten(self, before: Array, after: Array, was_held: Array, stays_held: Array) -> None:
        """Cut a slide that begins or ends on the table down to the part that passes wood."""
        rows = is_held(before) & (before[:, POSITION] != after[:, POSITION]).any(axis=1)
        for inner, outer, is_held_there in ((before, after, stays_held), (after, before, was_held)):
            way = (outer - inner)[rows, POSITION][:1]
            if np.count_nonzero(way) == 1 and not is_held_there[rows].any():
                heading = np.sign(way[0])
                spare = np.abs(way).max() - max(1.0, self.distance_to_clear(inner, rows, heading))
                outer[rows, PLACE] -= heading * max(0.0, spare)
                outer[rows, POSITION] -= heading * max(0.0, spare)
