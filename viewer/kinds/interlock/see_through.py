"""Works out what the see-through view shows: what holds a piece, and the gaps that are hidden in the puzzle.

It only explains a position. Whether a move is accepted is for the engine to say.
"""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from burrwood.viewer.scene.scene import Array

_STEPS = np.eye(3, dtype=int)


class Stop(NamedTuple):
    """How far some pieces can slide one way along an axis, and what stops them there."""

    axis: int
    way: int  # 1 or -1
    room: int | None  # in voxels, or None if nothing is in the way
    holders: dict[int, Array]  # for each piece that stops them, the voxels that they would run into

    @property
    def direction(self) -> Array:
        """The unit vector of the slide."""
        direction: Array = _STEPS[self.axis] * self.way
        return direction


class Mechanism:
    """Pieces at whole-voxel positions. `voxels` gives the n x 3 array of each, by its number.

    `axes` gives the axes along which each piece is allowed to slide.
    """

    def __init__(self, voxels: Mapping[int, Array], axes: Mapping[int, Sequence[int]]) -> None:
        self._voxels = voxels
        self._axes = axes
        everything = np.concatenate(list(voxels.values()))
        self._origin = everything.min(axis=0)
        self._owners = np.zeros(np.ptp(everything, axis=0) + 1, dtype=np.uint8)  # 0 where there is no wood
        for piece, cells in voxels.items():
            self._owners[tuple((cells - self._origin).T)] = piece

    def gaps(self) -> Array:
        """Returns the hidden empty voxels: those with wood on both sides of them along two axes or more.

        That counts a hole that runs right through the puzzle, and leaves out the notches of its outside.
        """
        solid = self._owners > 0
        enclosed = np.zeros(solid.shape, dtype=int)
        for axis in range(3):
            wood_before = np.logical_or.accumulate(solid, axis)
            wood_after = np.flip(np.logical_or.accumulate(np.flip(solid, axis), axis), axis)
            enclosed += wood_before & wood_after
        gaps: Array = np.argwhere(~solid & (enclosed >= 2)) + self._origin
        return gaps

    def stop(self, pieces: Collection[int], axis: int, way: int) -> Stop:
        """Returns how far `pieces` can slide together along `axis` toward `way`."""
        cells = np.concatenate([self._voxels[piece] for piece in pieces]) - self._origin
        is_other = np.ones(256, dtype=bool)
        is_other[[0, *pieces]] = False
        for room in range(self._owners.shape[axis]):
            cells = cells + _STEPS[axis] * way
            cells = cells[(cells[:, axis] >= 0) & (cells[:, axis] < self._owners.shape[axis])]
            owners = self._owners[tuple(cells.T)]
            if met := np.unique(owners[is_other[owners]]).tolist():
                return Stop(axis, way, room, {piece: cells[owners == piece] + self._origin for piece in met})
            cells = cells[owners == 0]  # any other voxel only follows where one of these has been
        return Stop(axis, way, None, {})

    def stops(self, piece: int) -> list[Stop]:
        """Returns the stop of one piece in each direction that it is allowed."""
        return [self.stop([piece], axis, way) for axis in self._axes[piece] for way in (1, -1)]

    def loosest_axis(self, piece: int) -> int:
        """Returns the allowed axis along which a piece can move, or else is held by the fewest voxels."""

        def tightness(stop: Stop) -> tuple[bool, int]:
            return stop.room == 0, sum(map(len, stop.holders.values()))

        return min(self.stops(piece), key=tightness).axis

    def chain_to_movable(self, pieces: Collection[int], stops: Sequence[Stop]) -> list[int]:
        """Returns a shortest chain of pieces, each of which holds the one before, whose last one can move.

        The first is one of the holders in `stops`, which belong to `pieces`. The chain is empty if no piece
        in any such chain can move by itself. The search is breadth first.
        """
        chains = deque([holder] for stop in stops for holder in stop.holders)
        seen = set(pieces)
        while chains:
            chain = chains.popleft()
            if chain[-1] in seen:
                continue
            seen.add(chain[-1])
            own_stops = self.stops(chain[-1])
            if any(stop.room != 0 for stop in own_stops):
                return chain
            chains.extend([*chain, holder] for stop in own_stops for holder in stop.holders)
        return []
