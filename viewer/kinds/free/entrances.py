"""Finds the ways by which a group on the table can come into an assembly under free moves.

It only proposes moves. The engine judges each of them when it is played.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.voxels import Axis, Voxel, along, minus
from burrwood.models.geometry.meshing import occupancy
from burrwood.viewer.kinds.interlock.ways import Aim, Entrance, Spot
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array

# Many places lie behind one another on the screen. The pointer means the one with the least cost, which is
# its distance from the pointer in voxels, with these added.
_PER_VOXEL_FROM_HOME = 0.13
_PER_OPEN_SIDE = 0.07
_IF_A_CHANGE = 0.06

_MOST_COST = 0.95  # At a higher cost the group stays in the hand, unless the pointer is near its own place.
_NEAR_HOME = 1.6
_FARTHEST = 4  # No place is considered that is more voxels from home along any axis.

# Of two ways with as many moves, one that starts in sight is better, and one from below is the last resort.
_IF_HIDDEN = 0.1
_IF_FROM_BELOW = 0.3


class IntoEmptyMiddle(Entrance[Shift]):
    """The first group goes straight to its place, by `moves`. `state` is the position with it there."""

    def __init__(self, state: Layout, moves: Sequence[Shift]) -> None:
        self.placements = state.placements
        self.nearest_home = Spot(np.zeros((1, 3)), moves)

    def spot(self, aim: Aim, present: Spot[Shift] | None) -> Spot[Shift] | None:
        """Return the group's own place, while the pointer is over the puzzle or near that place."""
        voxels_away = math.dist(aim.view.project(aim.point), aim.pointer) / aim.view.points_per_unit(
            aim.point
        )
        return self.nearest_home if aim.is_over_puzzle or voxels_away < _NEAR_HOME else None


class AmongPieces(Entrance[Shift]):
    """The places near `home` that `group` can reach while the middle stays still, each by the fewest moves.

    A place is a displacement from `home`. All of them are searched at once on a grid, where a move reaches
    every cell of a run, which is a line of free cells along one axis.
    """

    def __init__(self, rules: FreeMoves, state: Layout, group: Group, home: Voxel, view: View) -> None:
        self._rules = rules
        self._state = state
        self._pieces = tuple(sorted(group))
        to_home = minus(home, rules.home_of(state, group))
        self.placements = [
            placement.shifted(to_home) if piece in group else placement
            for piece, placement in enumerate(state.placements, 1)
        ]
        first = self._pieces[0] - 1
        entered = {axis: rules.apply(state, Shift(self._pieces, axis, 1))[0] for axis in Axis}
        self._entries = {
            minus(after.placements[first].position, self.placements[first].position): axis
            for axis, after in entered.items()
        }
        still, moving = (self._voxels_of(pieces) for pieces in (state.groups[0], group))
        is_blocked, self._origin = _collisions(still, moving, np.array([(0, 0, 0), *self._entries]))
        self._runs = [_runs_along(is_blocked, dimension) for dimension in range(3)]
        self._moves = np.full(is_blocked.shape, np.inf)
        for place, axis in self._entries.items():
            extra = _IF_FROM_BELOW if axis is Axis.PLUS_Z else _IF_HIDDEN * (view.basis[2] @ axis.value < 0)
            self._moves[tuple(place - self._origin)] = 1 + extra
        _spread(self._moves, self._runs, is_blocked)

        cells = np.argwhere(np.isfinite(self._moves))
        sides_away = np.abs(cells + self._origin).max(axis=1)
        cells = cells[sides_away <= max(_FARTHEST, sides_away.min())]
        steps = np.array([axis.value for axis in Axis])
        open_sides = (~np.pad(is_blocked, 1)[*(cells[:, None] + steps + 1).T]).sum(axis=0)
        self._places = cells + self._origin
        self._costs = (
            _PER_VOXEL_FROM_HOME * np.linalg.norm(self._places, axis=1) + _PER_OPEN_SIDE * open_sides
        )
        self._nearest = int(np.lexsort([self._costs, np.linalg.norm(self._places, axis=1)])[0])
        self._costs[self._nearest] = 0

    @property
    def nearest_home(self) -> Spot[Shift]:
        """The group's own place or, if wood keeps it from there, the nearest that it can reach."""
        return self._spot(self._nearest)

    def spot(self, aim: Aim, present: Spot[Shift] | None) -> Spot[Shift] | None:
        """Return the place that the pointer means, if it is near enough to mean any."""
        scale = aim.view.points_per_unit(aim.point)
        costs = (
            self._costs
            + np.linalg.norm(aim.view.project(aim.point + self._places) - aim.pointer, axis=1) / scale
        )
        if present and isinstance(present.rail, int):
            costs[present.rail] -= _IF_A_CHANGE
        best = int(costs.argmin())
        if costs[best] > _MOST_COST:
            is_near_home = math.dist(aim.view.project(aim.point), aim.pointer) < _NEAR_HOME * scale
            if not (is_near_home or aim.is_over_puzzle):
                return None
            best = self._nearest
        return present if present and present.rail == best else self._spot(best)

    def _voxels_of(self, pieces: Group) -> Array:
        shapes = self._rules.shapes
        return np.array(
            [voxel for piece in pieces for voxel in self.placements[piece - 1].voxels(shapes[piece - 1])]
        )

    def _spot(self, index: int) -> Spot[Shift]:
        """Return a place with its way, which is traced back to the entry with the fewest moves."""
        cells = [self._places[index] - self._origin]
        while self._moves[tuple(cells[0])] >= 2:
            in_line = np.any([runs == runs[tuple(cells[0])] for runs in self._runs], axis=0)
            earlier = np.where(in_line, self._moves, np.inf).argmin()
            cells.insert(0, np.array(np.unravel_index(earlier, self._moves.shape)))
        corners = np.array(cells) + self._origin
        x, y, z = corners[0].tolist()
        moves = [Shift(self._pieces, self._entries[x, y, z], 1)]
        moves += [self._shift(after - before) for before, after in pairwise(corners)]
        obstacle = None
        if index == self._nearest and corners[-1].any():
            state = self._state
            for move in moves:
                state = self._rules.apply(state, move)[0]
            obstacle = self._rules.apply(state, self._shift(-corners[-1]))[1].obstacle
        return Spot(corners, moves, index, obstacle)

    def _shift(self, way: Array) -> Shift:
        """Return the move that makes the longest part of the vector `way`."""
        dimension = int(np.abs(way).argmax())
        return Shift(self._pieces, along(dimension, way[dimension]), abs(int(way[dimension])))


def _collisions(still: Array, moving: Array, also: Array) -> tuple[Array, Array]:
    """Return whether two sets of voxels overlap at each displacement of `moving`, and that of cell 0.

    The grid holds every displacement at which their boxes meet, one more all round, and those of `also`.
    Counting the shared voxels at every displacement is a correlation, which is done by Fourier transform.
    """
    (first, first_origin), (second, second_origin) = occupancy(still), occupancy(moving)
    shape, axes = tuple(np.add(first.shape, second.shape) - 1), (0, 1, 2)
    spectrum = np.multiply(np.fft.rfftn(first, shape, axes), np.fft.rfftn(np.flip(second), shape, axes))
    is_blocked = np.fft.irfftn(spectrum, shape, axes) > 0.5
    origin = first_origin - second_origin - second.shape + 1
    before = np.maximum(0, origin - also.min(axis=0))
    after = np.maximum(0, also.max(axis=0) - origin - shape + 1)
    return np.pad(is_blocked, np.column_stack([before, after])), origin - before


def _runs_along(is_blocked: Array, dimension: int) -> Array:
    """Return a number for each cell, which free cells share if one can slide to the other along an axis."""
    starts = np.moveaxis(is_blocked, dimension, -1).copy()
    starts[..., 0] = True
    return np.moveaxis(starts.cumsum().reshape(starts.shape), -1, dimension)


def _spread(moves: Array, runs: Sequence[Array], is_blocked: Array) -> None:
    """Fill in the fewest `moves` that reach each free cell, from the cells that have a number already."""
    while True:
        earlier = moves.copy()
        for numbers in runs:
            fewest = np.full(numbers.max() + 1, np.inf)
            np.minimum.at(fewest, numbers.ravel(), moves.ravel())
            np.minimum(moves, fewest[numbers] + 1, out=moves, where=~is_blocked)
        if np.array_equal(moves, earlier):
            return
