"""Builds the scene of interlocking pieces, plain or in one of the views that look inside."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np

from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel
from burrwood.viewer.kinds.interlock.piece_model import PieceModel
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.scene import Array, Batch, Scene, placed_at, unit
from burrwood.viewer.ui.theme import faded

_SAW_DEPTH = 0.125  # the cut runs just inside a layer, clear of the chamfers
_DARK_INK, _PALE_INK = (30, 20, 12, 190), (255, 240, 214, 170)


@dataclass
class Inspection:
    """How the pieces are shown. None of it changes the game."""

    piece: int = 1  # the one that is shown alone, or stays wood among glass
    alone: bool = False
    glass: bool = False
    grid: bool = False
    spread: float = 0.0  # the exploded view, from 0 to 1
    cut: tuple[int, int, int] | None = None  # dimension, place, and the side that is sawn off (1 or -1)


class PieceDrawing:
    """Draws pieces as its `inspection` asks. `places` says how far each is from its assembled place."""

    def __init__(self, shapes: Sequence[Set[Voxel]], leanings: Array) -> None:
        """In the exploded view, `leanings` decide for a piece that sits in the very middle."""
        cells = np.array([voxel for shape in shapes for voxel in shape])
        assembled = np.array([cells.min(axis=0), cells.max(axis=0) + 1])
        self.piece_models = [PieceModel(n, shape, assembled) for n, shape in enumerate(shapes, 1)]
        self.inspection = Inspection()
        self._corners = np.concatenate([piece_model.corners for piece_model in self.piece_models])
        self._owners = np.repeat(np.arange(len(shapes)), [len(each.corners) for each in self.piece_models])
        outward = np.array([piece_model.centre for piece_model in self.piece_models]) - assembled.mean(axis=0)
        self._flight = _spread_apart(unit(outward + 0.2 * leanings)) * np.ptp(assembled, axis=0).max()

    @property
    def shown(self) -> list[int]:
        """The numbers of the pieces in the scene, in the order of its batches."""
        return (
            [self.inspection.piece] if self.inspection.alone else list(range(1, len(self.piece_models) + 1))
        )

    def shifts(self, places: Array) -> Array:
        shifts: Array = places + self._flight * self.inspection.spread
        return shifts

    def corners(self, places: Array) -> Array:
        corners: Array = self._corners + self.shifts(places)[self._owners]
        return corners[self._owners == self.inspection.piece - 1] if self.inspection.alone else corners

    def scene(self, places: Array, table: float, marks_over: Sequence[Array] = ()) -> Scene:
        look, shifts = self.inspection, self.shifts(places)
        placements = placed_at(shifts)
        batches, lines = [], []
        for number in self.shown:
            piece_model = self.piece_models[number - 1]
            shape = piece_model.shape
            if look.cut:
                dimension, place, side = look.cut
                at = place - side * _SAW_DEPTH - shifts[number - 1, dimension]
                low, high = piece_model.bounds[:, dimension]
                if at < high if side > 0 else at > low:
                    shape = piece_model.cut(dimension, min(high, max(low, at)), side)
            glass = look.glass and number != look.piece
            batches.append(Batch(shape, placements[number - 1 : number], piece_model.wood, glass))
            if glass:
                red, green, blue = (min(255, round(1.35 * level)) for level in woods.wood_of(number).early)
                lines.append(self.outline(places, number, (red, green, blue, 210), 1.4))
            elif look.grid:
                ink = _DARK_INK if woods.wood_of(number).is_pale else _PALE_INK
                lines.append(marks.lines(self._uncut(piece_model.grid_lines + shifts[number - 1]), ink, 1.3))
        corners = self.corners(places)
        low, high = corners.min(axis=0), corners.max(axis=0)
        # An exploded view may reach below the table, and a piece alone stands on it.
        table = low[2] if look.alone else min(table, low[2])
        radius = float(np.linalg.norm(high - low)) / 2
        return Scene(batches, table, (low + high) / 2, radius, marks.joined([*lines, *marks_over]))

    def outline(
        self,
        places: Array,
        piece: int,
        colour: Colour,
        width: float = 2.0,
        hidden: float = 0.0,
        by: Array | int = 0,
    ) -> Array:
        edges = self.piece_models[piece - 1].edges + self.shifts(places)[piece - 1] + by
        return marks.lines(self._uncut(edges), colour, width, hidden)

    def cut_places(self, places: Array, dimension: int, side: int) -> range:
        """Where the saw can go, from cutting nothing off to leaving one layer."""
        along = self.corners(places)[:, dimension]
        low, high = math.floor(along.min()), math.ceil(along.max())
        return range(high, low, -1) if side > 0 else range(low, high)

    def contact_faces(self, places: Array, block: Blocked, colour: Colour) -> Array:
        """The faces that touch, lit even where wood hides them."""
        ends = np.array([(contact.voxel, contact.ahead) for contact in block.contacts])
        still = block.blockers[0] - 1
        corners = ends.max(axis=1) + self.shifts(places)[still] - block.positions[still]
        first, second = np.eye(3)[np.array(block.axis.value) == 0]
        square = np.array([0 * first, first, first + second, second, 0 * first])
        rims = np.concatenate([corners[:, None] + square[side : side + 2] for side in range(4)])
        return marks.joined(
            [
                marks.patches(corners, first, second, faded(colour, 0.8), 0.7),
                marks.lines(rims, (255, 236, 214, 255), 1.5, 0.8),
            ]
        )

    def _uncut(self, segments: Array) -> Array:
        if not self.inspection.cut:
            return segments
        dimension, place, side = self.inspection.cut
        kept: Array = segments[(segments[:, :, dimension].mean(axis=1) - place) * side < 0]
        return kept


def _spread_apart(directions: Array) -> Array:
    """Let unit vectors repel one another a little, so that no two pieces fly off together."""
    for _ in range(20):
        gaps = directions[:, None] - directions[None]
        directions = unit(
            directions + 0.1 * (gaps / ((gaps**2).sum(axis=2, keepdims=True) + 0.05)).mean(axis=1)
        )
    return directions
