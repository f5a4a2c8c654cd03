"""Swept collision detection for quarter turns, which judges every turn by the exact test in `arcs`.

A turn about a dimension is seen in the plane of the next two, (u, v), so that toward + is anticlockwise.
A turn toward - is its mirror image. With play, the pieces may also shift in that plane before they turn, and
back after it. A set of such shifts is a mask, with bit 0 for no shift and the longest shifts last.
"""

from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import product

import numpy as np

from burrwood.engine.interlock import arcs
from burrwood.engine.interlock.free.turns import Point, Turn, TurnBlocked, TurnContact
from burrwood.engine.interlock.voxels import Voxel

Square = tuple[int, int]
"""The centre of a voxel's cross-section, in half voxels from the pivot."""

Layers = dict[int, list[Square]]

_HALF = arcs.UNIT // 2
_SHIFT_STEPS = 10  # To half a voxel, each way.
_SHIFT_STEP = _HALF // _SHIFT_STEPS
_ZONE_STEPS = 7  # A third of all the steps.
_STEPS = sorted(
    product(range(-_SHIFT_STEPS, _SHIFT_STEPS + 1), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2
)
_SHIFTS = np.array(_STEPS).T * _SHIFT_STEP
_AFTER_QUARTER = np.array(
    list(map({step: bit for bit, step in enumerate(_STEPS)}.get, [(-v, u) for u, v in _STEPS]))
)
EVERY_SHIFT = (1 << len(_STEPS)) - 1

_TOUCHING = 3 * _HALF  # Squares whose centres are farther apart than this cannot meet.
_TOUCHING_SHIFTED = 4.25  # The same with any shift, in half voxels.
_MOST_REMEMBERED = 200_000  # Pairs of squares, for each play.


def layers_of(voxels: Iterable[Voxel], turn: Turn) -> Layers:
    """Return the squares of some voxels by their layer, mirrored if need be to make `turn` anticlockwise."""
    dimension, sign = turn.axis.dimension, turn.axis.sign
    u, v = dimension - 2, dimension - 1
    u_offset, v_offset = 1 - turn.pivot[u], 1 - turn.pivot[v]
    layers: Layers = {}
    for voxel in voxels:
        square = 2 * voxel[u] + u_offset, sign * (2 * voxel[v] + v_offset)
        layers.setdefault(voxel[dimension], []).append(square)
    return layers


def least_shift(turn: Turn, moving: Set[Voxel], still: Set[Voxel], play: float) -> Point | None:
    """Return the shortest shift with which the voxels `moving` can make `turn`, or None if they cannot."""
    movers, stills = _pairs(moving, still, turn)[1:]
    if not arcs.squares_meet(movers, stills, arcs.half_side(play)).any():
        return 0.0, 0.0, 0.0
    if not play:
        return None
    clear = EVERY_SHIFT ^ blocked_shifts(layers_of(moving, turn), layers_of(still, turn), play)
    if not clear:
        return None
    u, v = _SHIFTS[:, (clear & -clear).bit_length() - 1] / arcs.UNIT
    return _in_space(turn, u, v, 0.0)


def first_contact(turn: Turn, moving: Set[Voxel], still: Mapping[Voxel, int], play: float) -> TurnBlocked:
    """Return where a turn that is not clear first meets the voxels `still`, each of which has its piece."""
    voxels, movers, stills = _pairs(moving, still.keys(), turn)
    half = arcs.half_side(play)
    meeting = np.flatnonzero(arcs.squares_meet(movers, stills, half))
    shares, points = arcs.first_contacts(movers[:, meeting], stills[:, meeting], half)
    contacts = []
    for first in np.flatnonzero(shares == shares.min()):
        voxel, ahead = map(tuple, voxels[meeting[first]].tolist())
        u, v = points[:, first] / arcs.UNIT
        offset = _in_space(turn, u, v, voxel[turn.axis.dimension] + 0.5)
        x, y, z = (halves / 2 + part for halves, part in zip(turn.pivot, offset, strict=True))
        contacts.append(TurnContact(still[ahead], voxel, ahead, (x, y, z)))
    return TurnBlocked(turn, float(shares.min()), tuple(sorted(contacts)))


def blocked_shifts(moving: Layers, still: Layers, play: float) -> int:
    """Return the shifts with which some of the squares `moving` meet some of those that are `still`."""
    known = _shift_table(play)
    blocked = 0
    for layer in moving.keys() & still.keys():
        for pair in product(moving[layer], still[layer]):
            blocked |= known[pair]
        if blocked == EVERY_SHIFT:
            break
    return blocked


class _ShiftTable(dict[tuple[Square, Square], int]):
    """The shifts with which a turning square meets a still one. The table fills itself."""

    def __init__(self, play: float) -> None:
        self._half = arcs.half_side(play)

    def __missing__(self, pair: tuple[Square, Square]) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        (a, b), (c, d) = pair
        meets = None
        if arcs.may_meet((a, b), (c, d), _TOUCHING_SHIFTED):
            mover, still = np.array(pair)[:, :, None] * _HALF
            meets = arcs.squares_meet(mover, still - _SHIFTS, self._half)  # The pivot shifts with the mover.
        # The same picture turned by quarters comes at no cost.
        for _quarter in range(4):
            a, b, c, d = -b, a, -d, c
            mask = 0
            if meets is not None:
                meets[_AFTER_QUARTER] = meets.copy()
                mask = int.from_bytes(np.packbits(meets, bitorder="little").tobytes(), "little")
            self[(a, b), (c, d)] = mask
        return mask


@lru_cache(maxsize=2)
def _shift_table(play: float) -> _ShiftTable:
    return _ShiftTable(play)


def swept_squares(reach: int, play: float) -> tuple[arcs.Points, arcs.Points, arcs.Points]:
    """Return the pairs of a turning and a still square that meet, for every mover within `reach` voxels.

    The centres are in half voxels from the pivot. With play, the shifts are divided into three by three
    *zones*, and the third array has a zone for each pair, from (-1, -1) to (1, 1). The pairs are then only
    some of those that meet with every shift of their zone: the ones whose centres pass near to each other.
    """
    half = arcs.half_side(play)
    zones = np.array(list(product((-1, 0, 1), repeat=2)) if play else [(0, 0)]).T
    found = []
    for parity in (0, 1):
        near = np.arange(parity, 2 * reach + 2, 2)
        far = np.arange(parity - 3 * reach - 4 + reach % 2, 3 * reach + 5, 2)
        around = np.stack(np.meshgrid(far, far)).reshape(2, 1, -1) * _HALF
        for u in near:  # One quadrant is worked out, a column at a time to bound the memory.
            column = np.stack(np.broadcast_arrays(u, near))[:, :, None] * _HALF
            which_mover, which_still = np.nonzero(arcs.may_meet(column, around, _TOUCHING))
            mover, still = column[:, which_mover], around[:, 0, which_still, None]
            if play:
                # At any angle the mover holds an upright square of 0.7 of its size.
                surely = half * 17 // 10 - _ZONE_STEPS // 2 * _SHIFT_STEP
                meet = arcs.arc_enters(mover, still - zones[:, None] * _ZONE_STEPS * _SHIFT_STEP, surely)
            else:
                meet = arcs.squares_meet(mover, still, half)
            pair, zone = meet.nonzero()
            found.append((mover[:, pair, 0] // _HALF, still[:, pair, 0] // _HALF, zones[:, zone]))
    movers, stills, in_zones = (_in_every_quadrant(np.hstack(each)) for each in zip(*found, strict=True))
    return movers, stills, in_zones


def _in_every_quadrant(points: arcs.Points) -> arcs.Points:
    turned = arcs.quarter_turned(points)
    return np.hstack([points, turned, -points, -turned])


def _pairs(moving: Iterable[Voxel], still: Iterable[Voxel], turn: Turn) -> tuple[arcs.Points, ...]:
    """Return the pairs of voxels that may meet in a turn with no shift, and the centres of each side."""
    dimension = turn.axis.dimension
    sides = [np.array(sorted(voxels), np.int64) for voxels in (moving, still)]
    mirror = np.array([[_HALF], [_HALF * turn.axis.sign]])
    centres = [(2 * side + 1 - turn.pivot).T[[dimension - 2, dimension - 1]] * mirror for side in sides]
    found = [np.zeros((2, 0), np.int64)]
    for layer in np.unique(sides[0][:, dimension]):
        mine, theirs = (np.flatnonzero(side[:, dimension] == layer) for side in sides)
        near = arcs.may_meet(centres[0][:, mine, None], centres[1][:, None, theirs], _TOUCHING).nonzero()
        found.append(np.stack([mine[near[0]], theirs[near[1]]]))
    mine, theirs = np.hstack(found)
    return np.stack([sides[0][mine], sides[1][theirs]], axis=1), centres[0][:, mine], centres[1][:, theirs]


def _in_space(turn: Turn, u: float, v: float, along: float) -> Point:
    """Return the vector for a point of the plane of `layers_of`."""
    parts = [along, float(u), float(v) * turn.axis.sign]
    x, y, z = (parts[(each - turn.axis.dimension) % 3] for each in range(3))
    return x, y, z
