"""Where pieces are drawn under free moves. One group at a time is held, and the others lie round it."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout
from burrwood.engine.interlock.free.turns import Point, Turn, turn_between
from burrwood.engine.interlock.orientations import UPRIGHT, Placement
from burrwood.engine.interlock.voxels import HOME, Voxel
from burrwood.models.geometry.motion import turning
from burrwood.models.geometry.motion.animation import Animation, Leg, eased_shares
from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.models.geometry.motion.poses import (
    ANCHOR,
    COLUMNS,
    GROUP,
    LIFT,
    PLACE,
    POSITION,
    Array,
    enclosing,
    have_slid,
    is_as_placed,
    overlapping,
    with_held_moved,
)

_MOST_DRIFT = 3  # A group is moved back to the middle once all of its pieces are farther from it than this.


class FreeMotion(PieceMotion):
    """In assembly, the engine's middle group is held. In disassembly, it is the one that is being worked on.

    Set `chosen` to a piece whose group is to be held if it is not finished.
    """

    def __init__(self, rules: FreeMoves) -> None:
        self.chosen: int | None = None
        self._rules = rules
        self._last_state = rules.start
        self._held = rules.start.groups[0]
        self._anchor = HOME
        super().__init__(rules.sweep, rules.assembling, np.ones((len(rules.shapes), 3)))

    @property
    def anchor(self) -> Voxel:
        """The displacement that the last pose draws in the middle. In assembly, it is where pieces belong."""
        return self._anchor

    def pose(self, states: Sequence[Layout]) -> Array:
        """Return the pose at rest in the last of `states`.

        What lies on the table gives way to the held pieces.
        """
        state = states[-1]
        last_anchor = np.array(self._anchor)
        last_held = self._held
        self._held = self._group_to_hold(state)
        self._anchor = self._anchor_for(state, self._held)
        anchor = np.array(self._anchor)

        labels = [0] * len(state.positions)
        for group in state.groups:
            label = min(group, default=0)
            for piece in group:
                labels[piece - 1] = label
        pose = self._all_held(state.placements, np.array(labels), anchor)
        held = np.zeros(len(pose), dtype=bool)
        held[_rows(self._held)] = True

        boxes = self.boxes(pose)
        # The pieces that stay held may be about to glide to a new anchor.
        gliding = np.sort([np.zeros(3), anchor - last_anchor], axis=0)
        keep_clear = np.concatenate([boxes[held], boxes[_rows(self._held & last_held)] + gliding])
        self._last_state = state
        loose = sorted(_rows(group) for group in state.groups if group and group != self._held)
        is_won = not self.assembling and self._rules.won(state)
        return self._set_down(pose, loose, held, keep_clear[:, :, :2], is_won)

    def _moved_rows(self, state: Layout) -> list[int]:
        pairs = zip(self._last_state.placements, state.placements, strict=True)
        return [row for row, (before, after) in enumerate(pairs) if before != after]

    def _group_to_hold(self, state: Layout) -> Group:
        """Return the middle of an assembly, or else the unfinished group that has the player's attention."""
        if self.assembling:
            return state.groups[0]
        moved = {row + 1 for row in self._moved_rows(state)}
        involved = Group().union(*(group for group in self._last_state.groups if group & moved))
        unfinished = [group for group in state.groups if not self._rules.is_finished(group)]

        def claim(group: Group) -> tuple[bool, bool, int]:
            return self.chosen in group, not group.isdisjoint(involved), len(group & self._held)

        return max(unfinished, key=claim, default=Group())

    def _anchor_for(self, state: Layout, group: Group) -> Voxel:
        """Return the last anchor for as long as it suits `group`, so that the puzzle does not shift."""
        positions = self.solids.displacements(state.placements)[_rows(group)]
        drifts = np.abs(positions - self._anchor).max(axis=1)
        if (drifts <= (0 if self.assembling else _MOST_DRIFT)).any():
            return self._anchor
        if upright := {piece for piece in group if state.placements[piece - 1].orientation == UPRIGHT}:
            return self._rules.home_of(state, upright)
        if not group:
            return HOME
        x, y, z = np.median(positions, axis=0).round().astype(int).tolist()
        return x, y, z

    def part_turned(self, pose: Array, turn: Turn, shift: Point, share: float) -> Array:
        """Return `pose` after a `share` of a turn with its `shift`. The puzzle rises if it must."""
        moved = turning.turned(pose, self.bounds.mean(axis=1), turn, shift, share)
        return self.dragged(moved, np.zeros((len(pose), 3)))

    def _plan(self, start_bytes: bytes, end_bytes: bytes) -> Animation:
        """Plan an animation. Where the poses differ by a turn, that is the turn which the engine checked."""
        start, end = (np.frombuffer(each).reshape(-1, COLUMNS) for each in (start_bytes, end_bytes))
        found = self._checked_turn(start, end)
        if found is None:
            return super()._plan(start_bytes, end_bytes)
        turn, shift, together = found
        before, after = self._ends_of_slide(start, end, together)
        shares = eased_shares(turning.TURN_SECONDS * (1.4 if any(shift) else 1))
        poses = [*(self.part_turned(before, turn, shift, share) for share in shares[:-1]), after]
        lift = max(pose[0, LIFT] for pose in poses)
        leg = Leg(np.array([with_held_moved(pose, before[0, ANCHOR], lift) for pose in poses]))
        legs = [*self._planner.rearrange(start, leg.poses[0]), leg]
        return Animation(legs + self._planner.rearrange(leg.poses[-1], end), end, len(legs))

    def _checked_turn(self, start: Array, end: Array) -> tuple[Turn, Point, Array] | None:
        """Return the turn that leads from one pose to another, its shift, and a mask of its group."""
        if self._rules.play is None or not np.array_equal(start[:, GROUP], end[:, GROUP]):
            return None
        before, after = (self._placements_in(pose) for pose in (start, end))
        rolled = ~(is_as_placed(start) & is_as_placed(end))
        after = tuple(
            old if has_rolled else new for old, new, has_rolled in zip(before, after, rolled, strict=True)
        )
        if not (turn := turn_between(before, after)):
            return None
        together = start[:, GROUP] == start[turn.pieces[0] - 1, GROUP]
        group = Group((np.flatnonzero(together) + 1).tolist())
        shift = self._rules.shift_for(Layout(before, (group,)), turn) if group > Group(turn.pieces) else None
        return (turn, shift, together) if shift else None

    def _placements_in(self, pose: Array) -> tuple[Placement, ...]:
        """Return the engine's placements of the pieces of `pose`, but for those that have rolled over."""
        in_place = pose.copy()
        in_place[:, PLACE] = pose[:, POSITION]
        in_place[:, ANCHOR] = in_place[:, LIFT] = 0
        return tuple(self.solids.nearest_placements(in_place))

    def _sliding_pieces(self, start: Array, end: Array) -> Array | None:
        moved = have_slid(start, end)
        joined, parted = sorted((start, end), key=lambda pose: len(set(pose[:, GROUP])))
        together = np.isin(joined[:, GROUP], joined[moved, GROUP])
        if not (together & ~moved).any():
            return None
        if len(set(parted[together, GROUP])) > 1:
            # Pieces that are clear of the rest even while they are one group are simply carried.
            boxes = self.bounds + joined[:, None, POSITION]
            if not overlapping(enclosing(boxes[moved]), enclosing(boxes[together & ~moved])):
                return None
        return together


def _rows(group: Group) -> list[int]:
    """Return the rows of a pose that belong to `group`."""
    return sorted(piece - 1 for piece in group)
