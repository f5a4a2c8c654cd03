"""Finds the ways by which a group on the table can come into an assembly under free moves.

It only proposes moves. The engine judges each of them when it is played.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, along, minus
from burrwood.viewer.kinds.free.lanes import runs_along, shared_voxels, spread, traced_back
from burrwood.viewer.kinds.interlock.stroke import Stroke
from burrwood.viewer.kinds.interlock.ways import Aim, Entrance, Spot, Ways
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array

_NEAR = 1.6  # The pointer finds a group's seat from this many voxels away, or from anywhere over the puzzle.
_AT_THE_SEAT = 0.45  # From this near, it begins to steer the group.
_WELL_OUT = 3  # The group is in the hand again once the pointer has left it this far behind.

# Of two ways with as many moves, one that starts in sight is better, and one from below is the last resort.
_IF_HIDDEN = 0.1
_IF_FROM_BELOW = 0.3


class IntoEmptyMiddle(Entrance[Shift]):
    """The first group goes straight to its place, by `moves`. `state` is the position with it there."""

    def __init__(self, state: Layout, moves: Sequence[Shift]) -> None:
        self.placements = state.placements
        self.seat = Spot(np.zeros((1, 3)), moves)

    def spot(self, aim: Aim, present: Spot[Shift] | None) -> Spot[Shift] | None:
        """Return the group's own place, while the pointer is over the puzzle or near that place."""
        return self.seat if aim.is_over_puzzle or aim.voxels_from(np.zeros(3)) < _NEAR else None


class AmongPieces(Entrance[Shift]):
    """The places that `group` can reach while the middle stays still, each by the fewest moves.

    A carried group takes the rail that leads nearest to its own place, and slides in to its `seat`, which is
    that place or where wood first stops it. Any corners beyond are the player's to find: the pointer steers
    the group from there by `ways`, and the way that it took does not count.

    A place is a displacement from `home`. All of them are searched at once on a grid, where a move reaches
    every cell of a run, which is a line of free cells along one axis.
    """

    def __init__(
        self,
        rules: FreeMoves,
        ways: Ways[Layout, Shift],
        state: Layout,
        group: Group,
        home: Voxel,
        view: View,
    ) -> None:
        self._rules = rules
        self._ways = ways
        self._state = state
        self._group = group
        self._pieces = tuple(sorted(group))
        self._stroke: Stroke[Layout, Shift] | None = None
        self._voxels_away = [math.inf, math.inf]  # From the seat, and from home.
        self._spot_at = cache(self._trace_back)
        to_home = minus(home, rules.home_of(state, group))
        self.placements = [
            placement.shifted(to_home) if piece in group else placement
            for piece, placement in enumerate(state.placements, 1)
        ]
        first = self._pieces[0] - 1
        self._first_at_home = self.placements[first].position
        entered = {axis: rules.apply(state, Shift(self._pieces, axis, 1))[0] for axis in Axis}
        self._entries = {
            minus(after.placements[first].position, self._first_at_home): axis
            for axis, after in entered.items()
        }
        still, moving = (self._voxels_of(pieces) for pieces in (state.groups[0], group))
        is_blocked, self._origin = _collisions(still, moving, np.array([(0, 0, 0), *self._entries]))
        self._runs = [runs_along(is_blocked, dimension) for dimension in range(3)]
        self._moves = np.full(is_blocked.shape, np.inf)
        for place, axis in self._entries.items():
            extra = _IF_FROM_BELOW if axis is Axis.PLUS_Z else _IF_HIDDEN * (view.basis[2] @ axis.value < 0)
            self._moves[tuple(place - self._origin)] = 1 + extra
        spread(self._moves, self._runs, is_blocked)

        cells = np.argwhere(np.isfinite(self._moves))
        places = cells + self._origin
        x, y, z = places[np.lexsort([self._moves[*cells.T], (places**2).sum(axis=1)])[0]].tolist()
        if rules.play is not None and not rules.is_building and (x, y, z) != HOME:
            # It may have to be turned before it goes in, so it waits outside.
            x, y, z = min(self._entries, key=lambda place: self._moves[tuple(place - self._origin)])
        self.seat = self._spot_at((x, y, z))
        self._seated = state
        for count, move in enumerate(self.seat.moves):
            self._seated = rules.apply(self._seated, move)[0]
            obstacle = ways.obstacle(self._seated, group, move.axis)
            x, y, z = self.seat.corners[count].tolist()
            if obstacle and (x, y, z) != HOME:
                self.seat = self._spot_at((x, y, z))._replace(obstacle=obstacle)
                break

    def spot(self, aim: Aim, present: Spot[Shift] | None) -> Spot[Shift] | None:
        """Return the seat once the pointer is near, or the place to which the group is steered from there."""
        seat = self.seat.corners[-1]
        places = seat, np.zeros(3)
        before, self._voxels_away = self._voxels_away, [aim.voxels_from(place) for place in places]
        # Steering begins once the pointer has come as near as it will to the seat, or to the group's own
        # place, unless it is only passing that on its way to the seat.
        reaches_seat, reaches_home = np.less(before, np.minimum(_AT_THE_SEAT, self._voxels_away))
        if not self._stroke and (reaches_seat or (reaches_home and before[0] < self._voxels_away[0])):
            point = aim.point + (seat if reaches_seat else 0)
            self._stroke = Stroke(self._ways, self._seated, self._group, aim.view, point)
            self._stroke.resume_at(aim.pointer)
        if self._stroke and (steered := self._steer(self._stroke, aim)):
            return steered
        self._stroke = None
        return self.seat if min(self._voxels_away) < _NEAR or aim.is_over_puzzle else None

    def _steer(self, stroke: Stroke[Layout, Shift], aim: Aim) -> Spot[Shift] | None:
        """Return where the pointer leads the group from its seat, or None once it has led it well away."""
        stroke.lead_to(aim.pointer)
        drawn = self.seat.corners[-1] + stroke.displacements(len(self.placements))[self._pieces[0] - 1]
        place = minus(stroke.state.placements[self._pieces[0] - 1].position, self._first_at_home)
        is_on_grid = (place >= self._origin).all() and (place < self._origin + self._moves.shape).all()
        if not is_on_grid or (aim.voxels_from(drawn) > _WELL_OUT and not aim.is_over_puzzle):
            return None
        spot = self._spot_at(place)
        obstacle = stroke.obstacle() or (None if stroke.path.rounded() else self.seat.obstacle)
        return spot._replace(corners=np.vstack([spot.corners, drawn]), obstacle=obstacle)

    def _voxels_of(self, pieces: Group) -> Array:
        shapes = self._rules.shapes
        return np.array(
            [voxel for piece in pieces for voxel in self.placements[piece - 1].voxels(shapes[piece - 1])]
        )

    def _trace_back(self, place: Voxel) -> Spot[Shift]:
        """Return a place with its way, which is traced back to the entry with the fewest moves."""
        corners = np.array(traced_back(place - self._origin, self._moves, self._runs)) + self._origin
        x, y, z = corners[0].tolist()
        moves = [Shift(self._pieces, self._entries[x, y, z], 1)]
        moves += [self._shift(after - before) for before, after in pairwise(corners)]
        return Spot(corners, moves)

    def _shift(self, way: Array) -> Shift:
        """Return the move that makes the longest part of the vector `way`."""
        dimension = int(np.abs(way).argmax())
        return Shift(self._pieces, along(dimension, way[dimension]), abs(int(way[dimension])))


def _collisions(still: Array, moving: Array, also: Array) -> tuple[Array, Array]:
    """Return whether two sets of voxels overlap at each displacement of `moving`, and that of cell 0.

    The grid holds every displacement at which their boxes meet, one more all round, and those of `also`.
    """
    low = moving.min(axis=0)
    origin = np.minimum(still.min(axis=0) - moving.max(axis=0) - 2, also.min(axis=0))
    shape = np.maximum(still.max(axis=0) - low + 2, also.max(axis=0)) + 1 - origin
    return shared_voxels(still - low - origin, moving - low, shape) > 0, origin
