"""The places in the outline to which a group can be brought as it is turned, and the way to each.

It only proposes moves. The engine judges each of them when it is played.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from burrwood.engine.interlock.building.moves import WAYS_IN, Bring
from burrwood.engine.interlock.building.rules import Building, BuildMove, carried
from burrwood.engine.interlock.free.rules import Group, Layout, Shift
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import Axis, Voxel, along, minus, plus
from burrwood.viewer.kinds.free.lanes import runs_along, shared_voxels, spread, traced_back
from burrwood.viewer.kinds.interlock.ways import Aim, Entrance, Spot
from burrwood.viewer.scene.scene import Array

# Many places lie behind one another on the screen. The pointer means the one with the least cost, which is
# its distance from the pointer in voxels, with these added.
_IF_UNSUPPORTED = 0.5
_IF_STICKING_OUT = 0.3
_IF_WHOLLY_OUT = 0.7
_PER_OPEN_SIDE = 0.05
_IF_A_CHANGE = 0.08
_IF_HINTED = -0.7

_MOST_COST = 1.25  # At a higher cost the group stays in the hand.
_MOST_COST_OVER_THE_WORK = 2.0
_LEAST_INSIDE = 0.4  # The share of a group that must be in the outline, unless it touches the work.

# How many voxels short of its place a carried group waits. Over a tray, that is clear of the other pieces.
_SHORT = 0.45
_OVER_A_TRAY = 1.3


class Places(Entrance[BuildMove]):
    """The places for `group`, which is on the table in `state`. Each is known by its index.

    Where the pieces lock, they may stick out of the outline on the way. Otherwise `is_packing` is true, and
    only places inside it are offered. `first` are moves to play before any others, and `hinted` is the low
    corner of a place to favour. `aimed` is the place that the pointer means, if any.
    """

    def __init__(
        self,
        rules: Building,
        state: Layout,
        group: Group,
        is_packing: bool,
        is_flat: bool,
        first: Sequence[BuildMove] = (),
        hinted: Voxel | None = None,
    ) -> None:
        self.aimed: int | None = None
        self.is_over_work = False
        self._unmoved: int | None = None
        self._spot = cache(self._trace)
        self._pieces = tuple(sorted(group))
        self._first = first
        self._short = _OVER_A_TRAY if is_flat else _SHORT
        goal = rules.goal
        low, high = rules.extent(state, group)
        # The group's "own place", from which the others are measured, is the middle of the outline.
        x, y, z = minus(plus(goal.low, goal.high), minus(high, low))
        self._home = np.array([x // 2, y // 2, z // 2])
        self._state = carried(state, group, Placement(minus((x // 2, y // 2, z // 2), low)))
        self.placements = self._state.placements

        moving, wood = (_voxels(rules, state, pieces) for pieces in (group, state.groups[0]))
        outline = np.array(list(goal.problem.result))
        both = np.concatenate([wood, outline])
        size = np.subtract(high, low)
        self._origin = both.min(axis=0) - size - 1
        shape = both.max(axis=0) + 3 - self._origin
        is_blocked, inside = (
            shared_voxels(each - self._origin, moving - low, shape) for each in (wood, outline)
        )
        is_blocked = is_blocked > 0
        self._runs = [runs_along(is_blocked, dimension) for dimension in range(3)]
        self._is_open = {axis: _open_from_afar(is_blocked, axis) for axis in WAYS_IN}
        self._moves = np.where(np.any(list(self._is_open.values()), axis=0), 1.0, np.inf)
        spread(self._moves, self._runs, is_blocked)

        outside = 1 - inside / len(moving)
        touching = {axis: np.roll(is_blocked, -axis.sign, axis.dimension) for axis in Axis}
        walled = {
            axis: touching[axis] | (np.roll(inside, -axis.sign, axis.dimension) < inside) for axis in Axis
        }
        costs = _PER_OPEN_SIDE * np.sum([~each for each in walled.values()], axis=0)
        costs += (outside > 0) * _IF_STICKING_OUT + outside * _IF_WHOLLY_OUT
        is_offered = outside == 0
        if is_packing:
            costs += ~walled[Axis.MINUS_Z] * _IF_UNSUPPORTED
        elif len(wood):
            is_offered |= (outside <= 1 - _LEAST_INSIDE) | np.any(list(touching.values()), axis=0)
        if hinted and ((cell := hinted - self._origin) >= 0).all() and (cell < shape).all():
            is_offered[*cell] = True
            costs[*cell] = _IF_HINTED
        cells = np.argwhere(is_offered & np.isfinite(self._moves))
        self._cells = cells[np.lexsort([*cells.T, outside[*cells.T]])]
        self._costs = costs[*self._cells.T]
        entries = [self._entry(cell) for cell in self._cells]
        self._waiting = np.array([(0, 0, 0) if axis is None else axis.value for axis in entries]).reshape(
            -1, 3
        )

    def __len__(self) -> int:
        """Return how many places there are. Those that are wholly inside come first, from the bottom up."""
        return len(self._cells)

    def index_of(self, corner: Voxel) -> int | None:
        """Return the place at which the low corner of the group's box is at `corner`, if it is offered."""
        return next(iter(np.flatnonzero((self._cells + self._origin == corner).all(axis=1)).tolist()), None)

    def stays_at(self, corner: Voxel) -> None:
        """Note that the group was lifted from `corner`, so that putting it back there plays no move."""
        self._unmoved = self.index_of(corner)

    def placements_at(self, index: int) -> Sequence[Placement]:
        """Return the placement of every piece, with the group resting at a place."""
        x, y, z = (self._cells[index] + self._origin - self._home).tolist()
        return carried(self._state, Group(self._pieces), Placement((x, y, z))).placements

    def moves_to(self, index: int) -> Sequence[BuildMove]:
        """Return the moves that bring the group to a place."""
        return self._spot(index).moves

    def spot(self, aim: Aim, present: Spot[BuildMove] | None) -> Spot[BuildMove] | None:
        """Return the place that the pointer means, if it is near enough to mean any."""
        # Some aim the piece that waits and some its shadow, so the aim is taken to be between the two.
        points = aim.point + self._cells + self._origin - self._home - self._waiting * self._short / 2
        distances = np.linalg.norm(aim.view.project(points) - aim.pointer, axis=1)
        costs = self._costs + distances / aim.view.points_per_unit(aim.point)
        if self.aimed is not None:
            costs[self.aimed] -= _IF_A_CHANGE
        self.is_over_work = aim.is_over_puzzle
        most = _MOST_COST_OVER_THE_WORK if aim.is_over_puzzle else _MOST_COST
        self.aimed = int(costs.argmin()) if costs.min(initial=np.inf) <= most else None
        if self.aimed is None:
            return None
        return self._spot(self.aimed)

    def _entry(self, cell: Array) -> Axis | None:
        """Return the most natural direction in which the group can come straight to `cell`, if any."""
        return next((axis for axis, is_open in self._is_open.items() if is_open[*cell]), None)

    def _trace(self, index: int) -> Spot[BuildMove]:
        cells = traced_back(self._cells[index], self._moves, self._runs)
        axis = self._entry(cells[0])
        assert axis
        x, y, z = (cells[0] + self._origin).tolist()
        moves = [*self._first, Bring(self._pieces, axis, (x, y, z))]
        for before, after in pairwise(cells):
            dimension = int(np.abs(after - before).argmax())
            way = int((after - before)[dimension])
            moves.append(Shift(self._pieces, along(dimension, way), abs(way)))
        afar = cells[0] - np.multiply(axis.value, max(self._moves.shape))
        corners = np.array([afar, *cells], dtype=float) + self._origin - self._home
        corners[-1] -= np.sign(corners[-1] - corners[-2]) * (self._short if len(cells) == 1 else _SHORT)
        return Spot(corners, [] if index == self._unmoved else moves)


def _voxels(rules: Building, state: Layout, pieces: Group) -> Array:
    voxels = [
        voxel for piece in pieces for voxel in state.placements[piece - 1].voxels(rules.shapes[piece - 1])
    ]
    return np.array(voxels, dtype=int).reshape(-1, 3)


def _open_from_afar(is_blocked: Array, axis: Axis) -> Array:
    """Return which cells can be reached by one slide along `axis` from outside the grid."""
    order = (slice(None),) * axis.dimension + (slice(None, None, axis.sign),)
    return np.asarray(~np.logical_or.accumulate(is_blocked[order], axis=axis.dimension)[order])
