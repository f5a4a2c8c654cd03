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
from burrwood.viewer.kinds.interlock.see_through_drawing import Lump, SeeThrough, contact_marks
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import NO_MESH, Array, Batch, Ghost, Scene, SceneMesh, placed_at, unit
from burrwood.viewer.scene.voxel_mesh import sawn_mesh
from burrwood.viewer.ui.theme import CHOSEN, WARNING, faded

GHOST_COLOUR = (255, 246, 230, 78)

# The pieces that are seen through: one that was moved, the only one that blocked it, and any other.
_MOVER_COLOUR = faded(CHOSEN, 0.22)
_BLOCKER_COLOUR = faded(WARNING, 0.11)
_SHELL_COLOUR = (255, 250, 240, 18)
_TOOTH_GLOW = (255, 200, 150, 70)  # Without it, dark wood deep in the puzzle looks like an empty box.
_GLOW_DISTANCE = 0.04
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
    """The piece that is shown alone."""

    alone: bool = False
    glass: bool = False
    """Whether the see-through view is on."""

    grid: bool = False
    spread: float = 0.0
    """How far the exploded view has drawn the pieces apart, from 0 to 1."""

    cut: Cut | None = None
    chosen: frozenset[int] = frozenset()
    """The pieces that stay wood in the see-through view while it has no refusal to show."""

    refusal: SeeThrough | None = None
    """What the see-through view shows of the move that was last blocked."""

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
        self._corners = np.concatenate([model.corners for model in models])
        self._corner_owners = np.repeat(np.arange(len(models)), [len(model.corners) for model in models])
        self._bounds = np.array([model.bounds for model in models])
        low = self._bounds[:, 0].min(axis=0)
        high = self._bounds[:, 1].max(axis=0)
        # A piece in the very middle has no outward direction, so its axis decides where it explodes to.
        outward = np.array([model.centre for model in models]) - (low + high) / 2 + 0.2 * axes
        self._explosion = _spread_apart(unit(outward)) * (high - low).max()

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
        is_glass = inspection.glass and not inspection.alone
        if is_glass:
            translucent = self._look_through(batches, shifts, places.in_core)
            if inspection.refusal:
                lines = [self._uncut_marks(each) for each in inspection.refusal.marks(placements[:, 0])]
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
        brightness = _DIMMED_TABLE if is_glass else 1.0
        return Scene(
            batches, table, (low + high) / 2, radius, all_marks, translucent, table_brightness=brightness
        )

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
        refusal = self.inspection.refusal
        if refusal and piece not in refusal.block.movers:  # Its far edges would show too, and hide the teeth.
            return marks.joined([])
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
        as_placed = np.array([placement.matrix for placement in block.placements])
        corners = corners + (self.placements(places) - as_placed)[blockers, :, 3]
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

    def _sawn(self, lump: Lump, shift: Array) -> SceneMesh:
        """Return the mesh of `lump`, or of what the saw leaves of it."""
        cells = lump.cells
        cut = self._cut_within(np.array([cells.min(axis=0), cells.max(axis=0) + 1]), shift)
        return _sawn_mesh(lump, *cut) if cut else lump.shape

    def _look_through(self, batches: list[Batch], shifts: Array, in_core: Array) -> list[Ghost]:
        """Leave in `batches` the wood that explains the refusal. Return the rest as ghosts, inner first."""
        refusal = self.inspection.refusal
        wooden = set(refusal.block.movers) - refusal.clear_movers if refusal else self.inspection.chosen
        colours = _TOOTH_GLOW, _MOVER_COLOUR, _BLOCKER_COLOUR, _SHELL_COLOUR
        ghosts: dict[Colour, list[Ghost]] = {colour: [] for colour in colours}
        for piece, batch in enumerate(batches, 1):
            if piece in wooden or not in_core[piece - 1]:
                continue
            colour = _SHELL_COLOUR
            if refusal and piece in refusal.clear_movers:
                colour = _MOVER_COLOUR
            elif refusal and refusal.block.blockers == (piece,):  # Several would tint the whole puzzle.
                colour = _BLOCKER_COLOUR
            ghosts[colour].append(Ghost(batch.shape, batch.placements, colour))
            lump = refusal.lumps.get(piece) if refusal else None
            wood = self._sawn(lump, shifts[piece - 1]) if lump else NO_MESH
            if refusal and piece in refusal.teeth:
                in_front = batch.placements.copy()  # Wood hides a ghost that is flush with it.
                in_front[:, :, 3] += _GLOW_DISTANCE * refusal.toward_eye
                ghosts[_TOOTH_GLOW].append(Ghost(wood, in_front, _TOOTH_GLOW))
            batches[piece - 1] = batch._replace(shape=wood, unseen=batch.shape)
        return [ghost for alike in ghosts.values() for ghost in alike]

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
def _sawn_mesh(lump: Lump, axis: int, at: float, side: int) -> SceneMesh:
    return sawn_mesh(lump.shape, lump.cells, axis, at, side)


def _spread_apart(directions: Array) -> Array:
    """Lets unit vectors repel one another a little, so that no two pieces explode the same way."""
    for _step in range(20):
        gaps = directions[:, None] - directions[None]
        repulsion = gaps / ((gaps**2).sum(axis=2, keepdims=True) + 0.05)
        directions = unit(directions + 0.1 * repulsion.mean(axis=1))
    return directions
