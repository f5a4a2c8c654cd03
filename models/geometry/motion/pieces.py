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
    is_held,
    is_lying,
    overlapping,
    with_held_moved,
)
from burrwood.models.geometry.motion.resting import resting_orientations
from burrwood.models.geometry.motion.solids import QUATERNIONS, Solids
from burrwood.models.geometry.motion.tabletop import Request, Tabletop

_MOST_IN_ROWS = 16  # After a win, more groups than this stay where they lie.
_ANIMATIONS_KEPT = 8


@lru_cache(maxsize=2)
def _lying_rotations(shapes: tuple[frozenset[Voxel], ...], bounds: tuple[tuple[Voxel, Voxel], ...]) -> Array:
    """The last results are kept, so that a large puzzle can be prepared on another thread before it opens."""
    return QUATERNIONS[resting_orientations(shapes, np.array(bounds, dtype=float))]


class PieceMotion(ABC):
    """Turns the engine's states into poses, and animates between them. `poses.py` describes a pose.

    The table never moves. The held pieces stand on it, and are lifted when one must go lower. Spots on
    the table are remembered from one call of `pose` to the next, so ask for poses in the order in which
    they are shown.

    `bounds` holds each piece's box and `assembled` the whole puzzle's. `table` is the table's height.
    Clear `lays_rows` to leave the pieces where they lie after a win.
    """

    def __init__(self, sweep: Sweep, assembling: bool, lanes: Array) -> None:
        self.bounds = np.array(sweep.bounds, dtype=float)
        self.assembled = enclosing(self.bounds)
        self.assembling = assembling
        self.lays_rows = True
        self.table = float(self.assembled[0, 2])
        self.solids = Solids(self.bounds)
        self._lying_rotations = _lying_rotations(sweep.shapes, tuple(sweep.bounds))
        lying_sizes = 2 * np.array(
            [self.solids.half_sizes(*each) for each in enumerate(self._lying_rotations)]
        )
        self.tabletop = Tabletop(self.assembled[:, :2], lanes, lying_sizes[:, :2])
        self.keep_in_sight(self.assembled)
        self._planner = Planner(sweep, self.solids, self.table)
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

    def keep_in_sight(self, box: Array) -> None:
        """Choose spots on the table that neither hide `box` nor are hidden by it."""
        low, high = box
        request = Request(high[:2] - low[:2], high[2] - self.table, low[:2])
        self.tabletop.in_sight.append((request, box[:, :2]))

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

    def dragged(self, pose: Array, displacements: Array, lean: Array | None = None) -> Array:
        """Return `pose` with each held piece displaced, as it is while the pointer holds it.

        The puzzle rises if it must, but does not settle. With `lean`, all of it shifts by that vector.
        """
        dragged = pose.copy()
        dragged[:, POSITION] += displacements
        dragged[:, PLACE] += displacements
        dragged[is_held(pose), STATUS] = Status.IN_PLAY
        dragged = with_held_moved(dragged, pose[0, ANCHOR], max(pose[0, LIFT], self._resting_lift(dragged)))
        return dragged if lean is None else with_held_moved(dragged, pose[0, ANCHOR] - lean, dragged[0, LIFT])

    def rubbing(self, before: Array, after: Array) -> dict[int, float]:
        """Return how far each piece slid against wood between two frames. Pieces are numbered from 1."""
        slid = np.abs(after - before)[:, POSITION].max(axis=1) * (before[:, STATUS] == Status.IN_PLAY)
        if not slid.any():
            return {}
        rubs = (slid > 0) & self.is_touching(before) & is_held(after)
        return {int(row) + 1: float(slid[row]) for row in np.flatnonzero(rubs)}

    def landed(self, before: Array, after: Array) -> tuple[int, ...]:
        """Return the pieces that touched down on the table between two frames, numbered from 1."""
        return tuple((np.flatnonzero(is_lying(after) & ~is_lying(before)) + 1).tolist())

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
        pose = pose.copy()
        single = [rows[0] for rows in loose if len(rows) == 1]
        upright = pose[held, ROTATION]
        pose[single, ROTATION] = self._lying_rotations[single]
        boxes = self.boxes(pose)
        # Most groups are single pieces, whose boxes need no joining.
        group_boxes = np.array([enclosing(boxes[rows]) if rows[1:] else boxes[rows[0]] for rows in loose])
        lows, highs = group_boxes.reshape(-1, 2, 3).swapaxes(0, 1)
        requests: dict[Hashable, Request] = {
            tuple(rows): Request(size[:2], size[2], middle[:2])
            for rows, size, middle in zip(loose, highs - lows, (lows + highs) / 2, strict=True)
        }
        in_rows = is_won and self.lays_rows and 0 < len(loose) <= _MOST_IN_ROWS
        plots = (self.tabletop.lay_in_rows if in_rows else self.tabletop.lay_out)(requests, keep_clear)
        corners = np.array([(*plots[key][0], self.table) for key in requests]).reshape(-1, 3)

        rows = np.array([row for group in loose for row in group], dtype=int)
        carried_by = np.repeat(corners - lows, [len(group) for group in loose], axis=0)
        lies = ~held[rows]
        pose[held, ROTATION] = upright
        pose[rows[lies], PLACE] += carried_by[lies]
        pose[rows[lies], STATUS] = Status.IN_ROW if in_rows else Status.LYING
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
            pose[:, STATUS] = Status.IN_PLAY
            # A piece that is on the table at one end slides as it is turned at the other.
            pose[:, ROTATION] = np.where(is_held(start)[:, None], start, end)[:, ROTATION]
            pose[~(is_held(start) | is_held(end)), ROTATION] = QUATERNIONS[UPRIGHT]
            pose[~sliding, PLACE] = others[~sliding, PLACE]
            pose[~sliding, ROTATION] = others[~sliding, ROTATION]
            pose[~sliding, STATUS] = np.maximum(others[~sliding, STATUS], Status.LYING)
            poses.append(pose)
        lift = max(map(self._resting_lift, poses))
        if (is_held(start) & sliding).any() and np.array_equal(anchor, start[0, ANCHOR]):
            lift = max(lift, start[0, LIFT])
        before, after = (with_held_moved(pose, anchor, lift) for pose in poses)
        return before, after
