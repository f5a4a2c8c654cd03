"""Finds the pivot for a twist. It only proposes turns, and the engine judges each of them."""

from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.free.pivots import legal_turns
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout
from burrwood.engine.interlock.free.turns import Point, Turn, TurnBlocked
from burrwood.engine.interlock.voxels import Axis, Voxel, plus
from burrwood.viewer.scene.scene import Array

_TRIED_TURNS = np.exp(1j * np.radians([4, 8, 14, 22, 32, 45, 60, 75, 90]))
_NEAR_CORNERS = 0.485 * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
_MOST_TRIED_VOXELS = 200


class Swing(NamedTuple):
    """A turn that a hand can begin. If it has a `block`, it cannot be finished."""

    turn: Turn
    shift: Point = (0.0, 0.0, 0.0)
    block: TurnBlocked | None = None

    @property
    def room(self) -> float:
        """The share of the quarter that is clear."""
        return self.block.share if self.block else 1.0


class Swings:
    """The turns of some `held` pieces in one position, with whatever they take along.

    `advised` is a turn to put before the others, as a hint has shown it.
    """

    def __init__(self, rules: FreeMoves, state: Layout, held: Group, advised: Turn | None = None) -> None:
        self._rules = rules
        self._state = state
        self._held = held
        self.advised = advised
        self._rest = state.group_of(min(held)) - held
        self.about = cache(self._about)

    def _about(self, axis: Axis) -> list[Swing]:
        """Return the clear turns about `axis`, likeliest first, or else the one that gets farthest."""
        if clear := [turn for turn in self._clear if turn.axis is axis]:
            shifts = [self._rules.shift_for(self._state, turn) for turn in clear]
            return [Swing(turn, shift) for turn, shift in zip(clear, shifts, strict=True) if shift]
        turn = self._roomiest(axis)
        block = self._rules.apply(self._state, turn)[1].obstacle
        return [Swing(turn, block=block if isinstance(block, TurnBlocked) else None)]

    @cached_property
    def _clear(self) -> list[Turn]:
        """For each pivot and sense, the clear turn that takes along the fewest other pieces.

        A twist takes along all the others but one only if that one cannot turn the other way itself.
        """
        middle = plus(*self._rules.extent(self._state, self._held))
        group = self._held | self._rest
        legal = legal_turns(self._rules.sweep, self._rules.play or 0.0, self._state.placements, group)
        turns: dict[tuple[Axis, Voxel], Turn] = {}
        for turn in (turn for turn in legal if self._held.issubset(turn.pieces)):
            rest = replace(turn.inverse, pieces=tuple(group.difference(turn.pieces)))
            if self._held == Group(turn.pieces) or len(rest.pieces) > 1 or rest not in legal:
                turns.setdefault((turn.axis, turn.pivot), turn)

        def rank(turn: Turn) -> tuple[bool, int, int]:
            centred = Turn.about((), turn.axis, middle).pivot
            return turn != self.advised, len(turn.pieces), int((np.subtract(turn.pivot, centred) ** 2).sum())

        return sorted(turns.values(), key=rank)

    def _roomiest(self, axis: Axis) -> Turn:
        """Return the turn about `axis` that seems to go farthest, by trying a few angles about each pivot."""
        low, high = self._rules.extent(self._state, self._held)
        spans = [np.arange(2 * low[each], 2 * high[each] + 1) for each in range(3)]
        spans[axis.dimension] = np.zeros(1, int)
        pivots = np.stack(np.meshgrid(*spans), axis=-1).reshape(-1, 3)
        pivots = pivots[pivots.sum(axis=1) % 2 == 0]

        first = np.eye(3)[axis.dimension - 2]
        plane = first + 1j * np.cross(axis.value, first)
        moving, still = (self._voxels_of(pieces) for pieces in (self._held, self._rest))
        moving = moving[:: 1 + len(moving) // _MOST_TRIED_VOXELS]
        centres = (pivots / 2 @ plane)[:, None, None, None]
        corners = ((moving + 0.5) @ plane)[:, None] + _NEAR_CORNERS
        # By pivot, angle, voxel and corner.
        reached = centres + (corners - centres) * _TRIED_TURNS[:, None, None]
        is_in_wood = np.isin(
            _cell_numbers(reached, moving[:, axis.dimension, None]),
            _cell_numbers((still + 0.5) @ plane, still[:, axis.dimension]),
        )
        clear_angles = np.logical_and.accumulate(~is_in_wood.any(axis=(2, 3)), axis=1).sum(axis=1)
        off_centre = np.linalg.norm(pivots - np.add(low, high), axis=1)
        x, y, z = pivots[np.lexsort([off_centre, -clear_angles])[0]].tolist()
        return Turn(tuple(sorted(self._held)), axis, (x, y, z))

    def _voxels_of(self, pieces: Group) -> Array:
        return np.array(sorted(voxel for piece in pieces for voxel in self._rules.voxels(self._state, piece)))


def _cell_numbers(points: Array, layers: Array) -> Array:
    """Return one number for each cell that holds a point of the complex plane in a layer."""
    return np.asarray((layers * 1024 + np.floor(points.real)) * 1024 + np.floor(points.imag), np.int64)
