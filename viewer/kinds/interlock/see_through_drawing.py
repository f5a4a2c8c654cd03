"""The meshes and the marks of the see-through view, for one piece in one position."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from burrwood.models.geometry.meshing import occupancy
from burrwood.models.geometry.species import wood_of
from burrwood.viewer.kinds.interlock.piece_model import PieceModel, voxel_lines
from burrwood.viewer.kinds.interlock.see_through import Mechanism, Stop
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array, SceneMesh
from burrwood.viewer.scene.voxel_mesh import voxel_mesh
from burrwood.viewer.ui import theme

GAP_COLOUR = (96, 190, 255, 84)
GAP_INSET = 0.1  # so that a gap stands clear of the wood round it
MOVABLE_COLOUR = (150, 232, 150, 255)

_AXES = np.eye(3, dtype=int)
_CONTACT_INSET = 0.07
_CONTACT_RIM = (255, 236, 214, 255)
_CONTACT_FADE_DEPTH = 2.5  # voxels of wood
_HOLDER_EDGE = (255, 244, 226, 215)


class Holder:
    """Those voxels of a neighbour that stop the chosen pieces, in the neighbour's own coordinates."""

    def __init__(self, cells: Array) -> None:
        self.cells = np.unique(cells, axis=0)
        self.shape = voxel_mesh(self.cells)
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
            self.holders[piece] = Holder(cells - positions[piece])
        self.gaps = self._mechanism.gaps()

    @cached_property
    def gap_shape(self) -> SceneMesh:
        """The mesh of the hidden gaps, of which there must be some."""
        return voxel_mesh(self.gaps, GAP_INSET)

    def marks(self, shifts: Array) -> list[Array]:
        """Returns the edges, contacts, arrows and badges. `shifts` is where each piece is drawn."""
        drawn = [
            marks.lines(holder.edges + shifts[piece - 1], _HOLDER_EDGE, 1.3, 0.25, _CONTACT_FADE_DEPTH)
            for piece, holder in self.holders.items()
        ]
        badges = []
        for stop in self.stops:
            colour = theme.WARNING if stop.room == 0 else theme.CHOSEN
            for piece, cells in stop.holders.items():
                corners = cells - self.positions[piece] + shifts[piece - 1]
                drawn.append(contact_marks(corners + (stop.direction < 0), stop.axis, colour, hidden=0.35))
                place = _most_central(corners) + 0.5 + 0.25 * stop.direction  # away from the contact
                badges.append(marks.badge(place, piece, (*wood_of(piece).early, 255)))
        for piece in self.chain[-1:]:
            for stop in self._ways_to_move:
                start = self._leading_point(piece, stop) + shifts[piece - 1]
                shaft = start + np.outer([0.1, 0.9], stop.direction)
                drawn.append(marks.arrow(shaft, MOVABLE_COLOUR, head=0.5, width=5))
                badges.append(marks.badge(start, piece, MOVABLE_COLOUR))
        return drawn + badges

    @cached_property
    def _ways_to_move(self) -> list[Stop]:
        """The stops of the last piece of the chain, in the directions in which it has room."""
        return [stop for stop in self._mechanism.stops(self.chain[-1]) if stop.room != 0]

    def _leading_point(self, piece: int, stop: Stop) -> Array:
        """Returns a point on the face of a piece that goes first in a slide, away from the chosen pieces."""
        cells = self._models[piece - 1].cells
        progress = cells @ stop.direction
        front = cells[progress == progress.max()]
        chosen = self.chosen[0]
        busy = self._models[chosen - 1].centre + self.positions[chosen] - self.positions[piece]
        farthest = front[np.linalg.norm(front + 0.5 - busy, axis=1).argmax()]
        return np.asarray(farthest + 0.5 + 0.5 * stop.direction)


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


def _most_central(points: Array) -> Array:
    """Returns the one of `points` that is nearest to their mean."""
    return np.asarray(points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()])
