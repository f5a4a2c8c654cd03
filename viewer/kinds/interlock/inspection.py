"""Builds the scene of interlocking pieces, plain or in one of the views that look inside."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.species import wood_of
from burrwood.viewer.kinds.interlock.piece_model import PieceModel, carve
from burrwood.viewer.kinds.interlock.see_through_drawing import (
    GAP_COLOUR,
    GAP_INSET,
    MOVABLE_COLOUR,
    SeeThrough,
    contact_marks,
)
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import NO_MESH, Array, Batch, Ghost, Scene, SceneMesh, placed_at, unit
from burrwood.viewer.scene.voxel_mesh import INSET, sawn_mesh
from burrwood.viewer.ui.theme import faded

GHOST_COLOUR = (255, 246, 230, 78)

_SHELL_COLOUR = (255, 250, 240, 26)  # of the pieces that are seen through
_DIMMED_TABLE = 0.2  # so that what is translucent stands out
_SAW_DEPTH = 0.125  # the cut runs just inside a layer, clear of the chamfers
_DARK_INK = (30, 20, 12, 190)
_PALE_INK = (255, 240, 214, 170)


class Places(NamedTuple):
    """Where the pieces are, with a row for each."""

    matrices: Array
    """The 3 x 4 matrices that take the assembled pieces there."""

    shifts: Array
    """How far the middle of each has moved."""

    in_core: Array
    """Which are still in the puzzle. The views that look inside leave the others as they are."""

    @classmethod
    def upright(cls, shifts: Array) -> "Places":
        """Return the places of pieces that are all in the puzzle, and have slid by `shifts`."""
        return cls(placed_at(shifts), shifts, np.ones(len(shifts), dtype=bool))

    def shifted(self, by: Array) -> "Places":
        """Return these places after a slide by one vector, or by one for each piece."""
        matrices = self.matrices.copy()
        matrices[:, :, 3] += by
        return Places(matrices, self.shifts + by, self.in_core)


class Cut(NamedTuple):
    """A plane across one axis, beyond which the wood is sawn off."""

    axis: int
    place: int
    side: int  # 1 if the higher side is sawn off, and -1 if the lower


@dataclass
class Inspection:
    """How the pieces are shown. None of it changes the game."""

    piece: int = 1
    """The piece that is shown alone, or that the see-through view explains."""

    alone: bool = False
    glass: bool = False
    """Whether the see-through view is on."""

    grid: bool = False
    spread: float = 0.0
    """How far the exploded view has drawn the pieces apart, from 0 to 1."""

    cut: Cut | None = None
    companions: frozenset[int] = frozenset()
    """Other pieces that would slide with `piece`."""

    axis: int | None = None
    """The axis that the see-through view explains, where a piece may choose. None picks the loosest."""

    def saw(self, axis: int, place: int, side: int) -> None:
        """Turns the cut on, or moves it. See `Cut`."""
        self.cut = Cut(axis, place, side)


class PieceDrawing:
    """Draws pieces as its `inspection` asks.

    `axes` has a row for each piece: the direction of its fixed axis, or zeros if it may slide along any. A
    caller that has carved the `shapes` already, such as one that changes a piece at a time, passes `models`.
    """

    def __init__(self, shapes: Sequence[Set[Voxel]], axes: Array, models: Sequence[PieceModel] = ()) -> None:
        self.piece_models = tuple(models) or carve(tuple(map(frozenset, shapes)))
        self.axes = axes
        self.inspection = Inspection()

        models = self.piece_models
        self._allowed_axes = {
            piece: np.flatnonzero(row).tolist() or [0, 1, 2] for piece, row in enumerate(axes, 1)
        }
        self._corners = np.concatenate([model.corners for model in models])
        self._corner_owners = np.repeat(np.arange(len(models)), [len(model.corners) for model in models])
        self._bounds = np.array([model.bounds for model in models])
        low = self._bounds[:, 0].min(axis=0)
        high = self._bounds[:, 1].max(axis=0)
        # A piece in the very middle has no outward direction, so its axis decides where it explodes to.
        outward = np.array([model.centre for model in models]) - (low + high) / 2 + 0.2 * axes
        self._explosion = _spread_apart(unit(outward)) * (high - low).max()
        self._see_through: tuple[object, SeeThrough] | None = None

    @property
    def shown(self) -> list[int]:
        """The numbers of the pieces in the scene, in the order of its batches."""
        if self.inspection.alone:
            return [self.inspection.piece]
        return list(range(1, len(self.piece_models) + 1))

    def shifts(self, places: Places) -> Array:
        """Returns how far from its assembled place each piece is drawn, the exploded view included."""
        shifts: Array = places.shifts + self._explosion * self.inspection.spread * places.in_core[:, None]
        return shifts

    def placements(self, places: Places) -> Array:
        """Returns the 3 x 4 matrix with which each piece is drawn. A piece alone is shown upright."""
        if self.inspection.alone:
            return placed_at(self.shifts(places))
        return places.shifted(self.shifts(places) - places.shifts).matrices

    def corners(self, places: Places, only: Array | None = None) -> Array:
        """Returns the corners of the pieces that are shown, or `only` of those for which a mask is true."""
        placements = self.placements(places)[self._corner_owners]
        corners: Array = np.einsum("nij,nj->ni", placements[:, :, :3], self._corners) + placements[:, :, 3]
        if self.inspection.alone:
            only = np.arange(len(places.shifts)) == self.inspection.piece - 1
        return corners if only is None else corners[only[self._corner_owners]]

    def scene(
        self,
        places: Places,
        table: float,
        marks_over: Sequence[Array] = (),
        ghosts: Sequence[tuple[int, Array, Colour | None]] = (),
    ) -> Scene:
        """Returns the scene on a table at the height `table`, which gives way to a view that needs the room.

        Each of `ghosts` is a piece, the matrix of a translucent copy of it, and a colour or None
        for GHOST_COLOUR. See `Ghost` for how they are drawn.
        """
        inspection = self.inspection
        shifts = self.shifts(places)
        placements = self.placements(places)[:, None]
        shown = self.shown
        batches = [
            Batch(
                self._shape(piece, shifts, places.in_core),
                placements[piece - 1],
                self.piece_models[piece - 1].wood,
            )
            for piece in shown
        ]
        translucent: list[Ghost] = []
        lines: list[Array] = []
        if see_through := self.see_through(places):
            translucent = self._look_through(see_through, batches, shifts)
            lines = [self._uncut_marks(each) for each in see_through.marks(shifts)]
        if inspection.grid:
            whole = [piece for piece, batch in zip(shown, batches, strict=True) if not batch.unseen]
            lines = [
                *(self._grid(piece, placements[piece - 1, 0], places.in_core) for piece in whole),
                *lines,
            ]
        if not inspection.alone:
            for piece, matrix, colour in ghosts:
                shape = self.piece_models[piece - 1].shape
                translucent.append(Ghost(shape, matrix[None], colour or GHOST_COLOUR))

        corners = self.corners(places)
        low = corners.min(axis=0)
        high = corners.max(axis=0)
        # An exploded view may reach below the table, and a piece alone stands on it.
        if inspection.alone or (inspection.spread and low[2] < table):
            table = low[2]
        radius = float(np.linalg.norm(high - low)) / 2
        all_marks = marks.joined([*lines, *marks_over])
        brightness = _DIMMED_TABLE if see_through else 1.0
        return Scene(
            batches, table, (low + high) / 2, radius, all_marks, translucent, table_brightness=brightness
        )

    def see_through(self, places: Places) -> SeeThrough | None:
        """Returns what the see-through view says of the nearest whole-voxel position, if that view is on."""
        inspection = self.inspection
        if not inspection.glass or inspection.alone:
            return None
        chosen = inspection.companions | {inspection.piece}
        pieces = sorted(chosen.union((np.flatnonzero(places.in_core) + 1).tolist()))
        taking_part = places.shifts[np.array(pieces) - 1]
        # The whole puzzle may have been lifted. Most of its pieces share that part of a voxel.
        fractions = np.sort(taking_part - taking_part.round(), axis=0)
        positions = (taking_part - fractions[len(pieces) // 2]).round().astype(int)
        positions -= positions[0]
        axis = inspection.axis if len(self._allowed_axes[inspection.piece]) > 1 else None
        key = pieces, positions.tolist(), chosen, axis
        if not self._see_through or self._see_through[0] != key:
            by_piece = dict(zip(pieces, positions, strict=True))
            self._see_through = key, SeeThrough(self.piece_models, by_piece, self._allowed_axes, chosen, axis)
        return self._see_through[1]

    def outline(
        self,
        places: Places,
        piece: int,
        colour: Colour,
        width: float = 2.0,
        hidden: float = 0.0,
        by: Array | int = 0,
    ) -> Array:
        """Returns marks along the edges of a piece, moved `by` a vector from where it is drawn."""
        edges = transformed(self.piece_models[piece - 1].edges, self.placements(places)[piece - 1]) + by
        lines = marks.lines(edges, colour, width, hidden)
        return self._uncut_marks(lines) if places.in_core[piece - 1] else lines

    def cut_places(self, places: Places, axis: int, side: int) -> range:
        """Returns where the saw can go, from cutting nothing off to leaving one layer."""
        along = self.corners(places, places.in_core if places.in_core.any() else None)[:, axis]
        low = math.floor(along.min())
        high = math.ceil(along.max())
        return range(high, low, -1) if side > 0 else range(low, high)

    def contact_faces(self, places: Places, block: Blocked, colour: Colour) -> Array:
        """Returns marks on the faces at which a move was blocked, which show through wood."""
        corners = np.array([(contact.voxel, contact.ahead) for contact in block.contacts]).max(axis=1)
        blockers = np.array([contact.blocker for contact in block.contacts]) - 1
        corners = corners + (self.shifts(places) - block.positions)[blockers]
        return contact_marks(corners, int(np.flatnonzero(block.axis.value)[0]), colour, hidden=0.5)

    def _shape(self, piece: int, shifts: Array, in_core: Array) -> SceneMesh:
        """Returns the mesh of a piece, or of what the saw has left of it."""
        model = self.piece_models[piece - 1]
        if not (in_core[piece - 1] or self.inspection.alone):
            return model.shape
        cut = self._cut_within(model.bounds, shifts[piece - 1])
        return model.cut(*cut) if cut else model.shape

    def _cut_within(self, bounds: Array, shift: Array) -> tuple[int, float, int] | None:
        """Returns the cut in the coordinates of a part with these `bounds`, or None if it misses it."""
        if not self.inspection.cut:
            return None
        axis, place, side = self.inspection.cut
        low, high = bounds[:, axis]
        at = float(np.clip(place - side * _SAW_DEPTH - shift[axis], low, high))
        return None if at == (high if side > 0 else low) else (axis, at, side)

    def _sawn(self, shape: SceneMesh, cells: Array, shift: Array, inset: float = INSET) -> SceneMesh:
        """Returns `shape`, which is the mesh of `cells` and `inset`, or what the saw leaves of those."""
        cut = self._cut_within(np.array([cells.min(axis=0), cells.max(axis=0) + 1]), shift)
        return _sawn_mesh(shape, tuple(map(tuple, cells.tolist())), *cut, inset) if cut else shape

    def _look_through(self, see_through: SeeThrough, batches: list[Batch], shifts: Array) -> list[Ghost]:
        """Cuts the neighbours in `batches` down to their holders. Returns the ghosts, from the inside out."""
        ghosts = []
        if len(see_through.gaps) and not self.inspection.spread:
            origins = np.array([shifts[piece - 1] - place for piece, place in see_through.positions.items()])
            origin = np.sort(origins, axis=0)[len(origins) // 2]
            shape = self._sawn(see_through.gap_shape, see_through.gaps, origin, GAP_INSET)
            ghosts.append(Ghost(shape, placed_at(origin[None]), GAP_COLOUR))
        shell = []
        for piece in see_through.positions.keys() - see_through.chosen:
            batch = batches[piece - 1]
            if piece in see_through.chain[-1:]:
                ghosts.append(Ghost(batch.shape, batch.placements, faded(MOVABLE_COLOUR, 0.22)))
            else:
                shell.append(Ghost(batch.shape, batch.placements, _SHELL_COLOUR))
            holder = see_through.holders.get(piece)
            wood = self._sawn(holder.shape, holder.cells, shifts[piece - 1]) if holder else NO_MESH
            batches[piece - 1] = batch._replace(shape=wood, unseen=batch.shape)
        return ghosts + shell

    def _grid(self, piece: int, placement: Array, in_core: Array) -> Array:
        ink = _DARK_INK if wood_of(self.piece_models[piece - 1].number).is_pale else _PALE_INK
        lines = marks.lines(transformed(self.piece_models[piece - 1].grid_lines, placement), ink, 1.3)
        return self._uncut_marks(lines) if in_core[piece - 1] or self.inspection.alone else lines

    def _uncut_marks(self, drawn: Array) -> Array:
        """Returns the marks whose middles the saw has left, with any end that would stick out pulled back."""
        if not self.inspection.cut:
            return drawn
        axis, place, side = self.inspection.cut
        middles = (drawn["start"] + drawn["end"] + drawn["side"])[:, axis] / 2
        kept: Array = drawn[(middles - place) * side < 0]
        for end in ("start", "end"):
            kept[end][:, axis] = side * np.minimum(side * kept[end][:, axis], side * place - _SAW_DEPTH)
        return kept


def transformed(points: Array, placement: Array) -> Array:
    """Returns where a 3 x 4 matrix puts `points`."""
    return np.asarray(points @ placement[:, :3].T + placement[:, 3])


@lru_cache(maxsize=32)
def _sawn_mesh(
    mesh: SceneMesh, cells: tuple[Voxel, ...], axis: int, at: float, side: int, inset: float
) -> SceneMesh:
    return sawn_mesh(mesh, np.array(cells), axis, at, side, inset)


def _spread_apart(directions: Array) -> Array:
    """Lets unit vectors repel one another a little, so that no two pieces explode the same way."""
    for _step in range(20):
        gaps = directions[:, None] - directions[None]
        repulsion = gaps / ((gaps**2).sum(axis=2, keepdims=True) + 0.05)
        directions = unit(directions + 0.1 * repulsion.mean(axis=1))
    return directions
