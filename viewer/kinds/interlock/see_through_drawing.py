"""The meshes and the marks of the see-through view, for one piece in one position."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from burrwood.viewer.kinds.interlock.piece_model import PieceModel, face_stamp, voxel_lines, with_stamps
from burrwood.viewer.kinds.interlock.see_through import Mechanism, Stop
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array, SceneMesh, Surface
from burrwood.viewer.scene.voxel_mesh import occupancy, voxel_mesh
from burrwood.viewer.ui import theme

GAP_COLOUR = (96, 190, 255, 84)
MOVABLE_COLOUR = (150, 232, 150, 255)

_AXES = np.eye(3, dtype=int)
_GAP_INSET = 0.1  # so that a gap stands clear of the wood round it
_MOST_STAMPED_VOXELS = 8  # of each holder
_CONTACT_INSET = 0.07
_CONTACT_RIM = (255, 236, 214, 255)
_CONTACT_FADE_DEPTH = 2.5  # voxels of wood
_HIDDEN_EDGE = (255, 244, 226, 215)


class Holder:
    """Those voxels of a neighbour that stop the chosen pieces, in the neighbour's own coordinates."""

    def __init__(self, number: int, cells: Array) -> None:
        self.cells = np.unique(cells, axis=0)
        self.shape = with_stamps(voxel_mesh(self.cells), _stamps(number, self.cells))
        self.edges, _grid_lines = voxel_lines(*occupancy(self.cells))


class SeeThrough:
    """Explains why the `chosen` pieces can or cannot slide along `axis`. None picks the loosest.

    `positions` gives the whole-voxel displacement of each piece that takes part, by its number, and `axes`
    the axes that each may slide along.
    """

    def __init__(
        self,
        models: Sequence[PieceModel],
        positions: Mapping[int, Array],
        axes: Mapping[int, Sequence[int]],
        chosen: Collection[int],
        axis: int | None,
    ) -> None:
        self._models = models
        self.positions = positions
        self.chosen = sorted(chosen)
        voxels = {piece: models[piece - 1].cells + position for piece, position in positions.items()}
        self._mechanism = Mechanism(voxels, axes)
        if axis is None:
            axis = self._mechanism.loosest_axis(self.chosen[0])
        self.stops = [self._mechanism.stop(chosen, axis, way) for way in (1, -1)]

        is_stuck = all(stop.room == 0 for stop in self.stops)
        self.chain = self._mechanism.chain_to_movable(chosen, self.stops) if is_stuck else []
        """If the chosen pieces are stuck, the pieces from one that holds them to one that can move."""

        self.holders: dict[int, Holder] = {}
        for piece in {piece for stop in self.stops for piece in stop.holders}:
            cells = np.concatenate([stop.holders[piece] for stop in self.stops if piece in stop.holders])
            self.holders[piece] = Holder(piece, cells - positions[piece])
        self.gaps = self._mechanism.gaps()

    @cached_property
    def gap_shape(self) -> SceneMesh:
        """The mesh of the hidden gaps, of which there must be some."""
        return voxel_mesh(self.gaps, _GAP_INSET)

    def marks(self, shifts: Array) -> list[Array]:
        """Returns the holders' edges, the contacts and the arrows. `shifts` is where each piece is drawn."""
        drawn = []
        for piece, holder in self.holders.items():
            drawn.append(marks.lines(holder.edges + shifts[piece - 1], _HIDDEN_EDGE, 1.3, 0.12, 2.5))
        for stop in self.stops:
            for piece, cells in stop.holders.items():
                corners = cells + (stop.direction < 0) - self.positions[piece] + shifts[piece - 1]
                colour = theme.WARNING if stop.room == 0 else theme.CHOSEN
                drawn.append(contact_marks(corners, stop.axis, colour, hidden=0.3))
        drawn += [
            self._arrow(self.chosen[0], stop, shifts, theme.CHOSEN) for stop in self.stops if stop.room != 0
        ]
        for piece in self.chain[-1:]:
            stops = [stop for stop in self._movable_stops if stop.room != 0]
            drawn += [self._arrow(piece, stop, shifts, MOVABLE_COLOUR) for stop in stops]
        return drawn

    @cached_property
    def _movable_stops(self) -> list[Stop]:
        return self._mechanism.stops(self.chain[-1])

    def _arrow(self, piece: int, stop: Stop, shifts: Array, colour: Colour) -> Array:
        """Returns an arrow that leaves the middle of the piece's leading face."""
        cells = self._models[piece - 1].cells
        progress = cells @ stop.direction
        front = cells[progress == progress.max()]
        start = front.mean(axis=0) + 0.5 + 0.6 * stop.direction + shifts[piece - 1]
        return marks.arrow(np.array([start, start + 0.5 * stop.direction]), colour, 0.5, 5, hidden=0.6)


def contact_marks(corners: Array, axis: int, colour: Colour, hidden: float) -> Array:
    """Returns lit voxel faces across `axis`, given by their low corners.

    They are bright where they are in sight, and dimmer the more wood lies in front, down to `hidden`.
    """
    first, second = np.delete(_AXES, axis, axis=0) * (1 - 2 * _CONTACT_INSET)
    corners = corners + (1 - _AXES[axis]) * _CONTACT_INSET
    square = np.array([0 * first, first, first + second, second, 0 * first])
    rims = np.concatenate([corners[:, None] + square[side : side + 2] for side in range(4)])
    return marks.joined(
        [
            marks.patches(corners, first, second, theme.faded(colour, 0.95), hidden, _CONTACT_FADE_DEPTH),
            marks.lines(rims, _CONTACT_RIM, 1.4, hidden, _CONTACT_FADE_DEPTH),
        ]
    )


def _stamps(number: int, cells: Array) -> list[Surface]:
    """Returns a number for each open face of some of the voxels, no two of which touch."""
    present = set(map(tuple, cells.tolist()))
    stamped: list[Array] = []
    for cell in cells[:: 1 + len(cells) // (4 * _MOST_STAMPED_VOXELS)]:
        if len(stamped) < _MOST_STAMPED_VOXELS and all(np.abs(cell - other).sum() > 1 for other in stamped):
            stamped.append(cell)
    return [
        face_stamp(number, cell + 0.5 + 0.5 * way * _AXES[axis], axis, way)
        for cell in stamped
        for axis in range(3)
        for way in (1, -1)
        if tuple((cell + way * _AXES[axis]).tolist()) not in present
    ]
