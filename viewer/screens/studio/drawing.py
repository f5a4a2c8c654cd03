"""The scene of a design, with the grid to draw on, and what lies under the pointer in it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.assemblies.problem import cells_at
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, along, bounds, minus
from burrwood.models.geometry.meshing import occupancy
from burrwood.models.geometry.species import MAPLE, Wood, wood_of
from burrwood.models.studio.comparison import Copies
from burrwood.models.studio.design import TARGET, Design, Voxels
from burrwood.models.studio.details import Colours, colours_of
from burrwood.viewer.kinds.interlock.inspection import PieceDrawing, Places
from burrwood.viewer.kinds.interlock.piece_model import PieceModel, voxel_lines
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.camera import Framing, View, swept_circles
from burrwood.viewer.scene.picking import Hit, pick
from burrwood.viewer.scene.scene import Array, Scene
from burrwood.viewer.scene.voxel_mesh import voxel_mesh
from burrwood.viewer.ui import theme

REQUIRED_WOOD = MAPLE._replace(early=(206, 198, 184), late=(176, 166, 150))
OPTIONAL_WOOD = MAPLE._replace(early=(112, 160, 196), late=(84, 128, 166))

GRID = -1
"""The batch of a `Hit` on the grid, where there is no wood."""

_AXES = np.eye(3)
_SPREAD = 0.8
_GRID_COLOUR = (255, 246, 230, 105)
_LAYER_SHADE = (24, 18, 14, 165)  # It tells the layers below from the one that is worked on.
_GRID_LIFT = 0.01
_LOCK_SIDE = 0.3
_COLOUR_SIDE = 0.62
_UNMOVED_COLOUR = (255, 246, 230, 130)
_SQUARE_EDGES = np.array([[(0, 0), (1, 0)], [(1, 0), (1, 1)], [(1, 1), (0, 1)], [(0, 1), (0, 0)]])


class Sight(NamedTuple):
    """All that decides the scene, apart from the marks that come and go."""

    design: Design
    piece: int
    box: tuple[Voxel, Voxel]
    layer: int | None
    is_alone: bool
    is_exploded: bool

    copies: Copies = ()
    """The pieces of a solution that is shown in place, if one is."""

    shows_all_copies: bool = False
    """Whether those that do not differ are wood too, and not only outlines."""


class _Part(NamedTuple):
    """One block of wood in the scene."""

    number: int
    voxels: Voxels
    wood: Wood
    colours: Colours = Colours()
    differs: bool = False


class Spot(NamedTuple):
    """A place that the pointer can act on."""

    voxel: Voxel

    face: Axis | None
    """The side of the voxel that is pointed at, or None if this is an empty square of the grid."""

    point: Array
    """Where the pointer's ray meets it, in the design's coordinates."""

    shift: Array
    """How far from its place in the design it is drawn."""


class DesignDrawing:
    """Draws one `Sight`. Pieces that an earlier drawing has carved are not carved again."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self._parts, self._outlined = _parts_in(sight)
        is_stamped = sight.piece != TARGET
        self._models = [
            _model(part.number, part.voxels, part.wood, sight.layer, is_stamped) for part in self._parts
        ]
        self._shifts: Array = np.zeros((len(self._models), 3))
        self._places = Places.upright(self._shifts)
        self._pieces: PieceDrawing | None = None
        low, high = (np.array(corner, float) for corner in sight.box)
        self._corners = np.array(list(product(*zip(low, high, strict=True))))
        self._grid_height = low[2] if sight.layer is None else sight.layer
        self.scene = Scene([], low[2], (low + high) / 2, 1.0, marks.joined([]))
        if self._models:
            shapes = [model.cells for model in self._models]
            self._pieces = PieceDrawing(shapes, self._shifts, self._models)  # type: ignore[arg-type]
            self._pieces.inspection.grid = True
            self._pieces.inspection.spread = _SPREAD if sight.is_exploded and len(shapes) > 1 else 0
            self._shifts = self._pieces.shifts(self._places)
            self.scene = self._pieces.scene(self._places, low[2])

    @property
    def framing(self) -> Framing:
        """What the camera must show: the room to draw in, and any pieces that are drawn apart."""
        points = self._corners.copy()
        points[:, :2] += (
            0.6 * np.sign(points.mean(axis=0) - points)[:, :2]
        )  # The grid's corners matter little.
        if self._pieces and self.sight.is_exploded:
            points = np.concatenate([points, self._pieces.corners(self._places)])
        topic = (
            self.sight.is_exploded,
            self.sight.design.is_loose and (bool(self.sight.copies) or str(self.sight.piece)),
        )
        return Framing(swept_circles(points), topic=topic)

    def with_marks(self, stray: Mapping[int, Voxels], more: Sequence[Array]) -> Scene:
        """Return the scene with its grid and locks, the `stray` voxels outlined, and `more` marks on top."""
        outlines = [
            marks.with_halo(marks.lines(_edges(stray[model.number]) + shift, theme.WARNING, 3, hidden=0.55))
            for model, shift in zip(self._models, self._shifts, strict=True)
            if model.number in stray and self.sight.piece != TARGET and not self.sight.copies
        ]
        return self.scene._replace(marks=marks.joined([self._steady_marks, *outlines, *more]))

    def hit_at(self, view: View, x: float, y: float) -> Hit | None:
        """Return the wood or the square of the grid at a point of the window.

        In the layer view, the wood of the layers below lies under the grid and cannot be hit.
        """
        hit = pick(self.scene, view, x, y)
        if hit and (self.sight.layer is None or hit.point[2] >= self.sight.layer):
            return hit
        point = point_on_plane(view, x, y, 2, self._grid_height)
        low, high = self.sight.box
        if point is None or self.sight.is_exploded:
            return None
        is_on_grid = low[0] <= point[0] < high[0] and low[1] <= point[1] < high[1]
        return Hit(GRID, 0, point) if is_on_grid else None

    def spot_of(self, hit: Hit, view: View) -> Spot:
        """Return the voxel and the face that a hit of `hit_at` is on."""
        if hit.batch == GRID:
            return Spot(voxel_at(hit.point + 0.5 * _AXES[2]), None, hit.point, np.zeros(3))
        shift = self._shifts[hit.batch]
        point = hit.point - shift
        voxel = voxel_at(point)  # Every face lies a little inside its voxel.
        from_middle = point - voxel - 0.5
        # On a chamfer, the nearest side may look away from the eye.
        faces_eye = from_middle * (view.eye - hit.point) > 0
        dimension = int(np.argmax(np.abs(from_middle) + faces_eye))
        return Spot(voxel, along(dimension, from_middle[dimension]), point, shift)

    @cached_property
    def _steady_marks(self) -> Array:
        sight = self.sight
        drawn = [] if sight.is_exploded else self._grid()
        drawn.append(self.scene.marks)
        if not sight.is_exploded:
            drawn += [
                marks.lines(_edges(voxels), _UNMOVED_COLOUR, 1.2, hidden=0) for voxels in self._outlined
            ]
        for index, (part, model, shift) in enumerate(
            zip(self._parts, self._models, self._shifts, strict=True)
        ):
            shown = _up_to(part.voxels, sight.layer) if part.colours or sight.design.locked else part.voxels
            for colour in sorted({colour for _voxel, colour in part.colours}):
                coloured = shown & {voxel for voxel, each in part.colours if each == colour}
                drawn += _plates(coloured, shift, (*sight.design.palette[colour - 1], 235), _COLOUR_SIDE)
            if sight.design.locked and not sight.copies:
                drawn += _plates(sight.design.locked & shown, shift, theme.BRASS, _LOCK_SIDE)
            if self._pieces and part.differs:
                drawn.append(self._pieces.outline(self._places, index + 1, theme.WARNING, 2.5, hidden=0.3))
            elif (
                self._pieces
                and not sight.copies
                and model.number == sight.piece
                and not sight.design.is_loose
            ):
                drawn.append(self._pieces.outline(self._places, index + 1, theme.CHOSEN, 2.0))
                if sight.design.axes:
                    drawn.append(_axis_arrow(model, sight.design.axes[sight.piece - 1], shift))
        return marks.joined(drawn)

    def _grid(self) -> list[Array]:
        (left, front, _bottom), (right, back, _top) = self.sight.box
        z = self._grid_height + _GRID_LIFT
        segments = [((x, front, z), (x, back, z)) for x in range(left, right + 1)]
        segments += [((left, y, z), (right, y, z)) for y in range(front, back + 1)]
        lines = marks.lines(np.array(segments), _GRID_COLOUR, 1.3)
        shade = theme.faded(_LAYER_SHADE, 0.3) if self.sight.layer is None else _LAYER_SHADE
        width, depth = _AXES[0] * (right - left), _AXES[1] * (back - front)
        return [marks.patches(np.array([(left, front, z)]), width, depth, shade, hidden=0), lines]


def voxel_at(point: Array) -> Voxel:
    """Return the voxel that holds a point."""
    x, y, z = np.floor(point).astype(int).tolist()
    return x, y, z


def point_on_plane(view: View, x: float, y: float, dimension: int, at: float) -> Array | None:
    """Return where the ray through a point of the window meets a plane across an axis, if it does."""
    ray = view.ray(x, y)
    distance = at - view.eye[dimension]
    if distance * ray[dimension] <= 0 or abs(ray[dimension]) < 0.02:
        return None
    point: Array = view.eye + ray * distance / ray[dimension]
    return point


def voxel_marks(corner: Array, view: View, fill: Colour, edge: Colour, hidden: float) -> Array:
    """Return a translucent voxel with a bright edge, at its lowest `corner`."""
    faces = [
        marks.patches(
            (corner + _AXES[axis] * is_high)[None], _AXES[axis - 1], _AXES[axis - 2], fill, hidden / 2
        )
        for axis, is_high in enumerate(view.eye > corner + 0.5)
    ]
    edges = marks.lines(_edges(Voxels({HOME})) + corner, edge, 2.5, hidden)
    return marks.joined([*faces, edges])


def plumb_line(voxel: Voxel, height: int) -> Array:
    """Return a line from a voxel down to its square on the grid at `height`, which shows where it is."""
    x, y, z = voxel
    square = np.array([x, y, height + 2 * _GRID_LIFT]) + _SQUARE_EDGES @ _AXES[:2]
    drop = np.array([[(x + 0.5, y + 0.5, z), (x + 0.5, y + 0.5, height)]])
    return marks.lines(np.concatenate([square, drop]), theme.faded(theme.TEXT, 0.8), 1.5, hidden=0.25)


def _parts_in(sight: Sight) -> tuple[list[_Part], list[Voxels]]:
    """Return the wood that is in sight, and the pieces that are only outlined. Both end at the layer."""
    design = sight.design
    if sight.copies:
        parts = []
        for copy in sight.copies:
            cells = cells_at(design.cells_of(copy.piece), copy.place)
            parts.append(
                _Part(copy.piece, Voxels(cells), wood_of(copy.piece), colours_of(cells), copy.differs)
            )
    elif sight.piece == TARGET:
        colours = design.details_of(TARGET).colours
        parts = [
            _Part(1, design.target - design.optional, REQUIRED_WOOD, colours),
            _Part(1, design.optional, OPTIONAL_WOOD, colours),
        ]
    else:
        numbers = [sight.piece] if design.is_loose or sight.is_alone else list(design.drawn)
        parts = [_Part(n, design.voxels_of(n), wood_of(n), design.details_of(n).colours) for n in numbers]
    shows_all = sight.shows_all_copies or not any(part.differs for part in parts)
    wood, outlined = [], []
    for part in parts:
        if not (shown := _up_to(part.voxels, sight.layer)):
            continue
        if shows_all or part.differs:
            wood.append(part)
        else:
            outlined.append(shown)
    return wood, outlined


def _up_to(voxels: Voxels, layer: int | None) -> Voxels:
    return voxels if layer is None else Voxels(voxel for voxel in voxels if voxel[2] <= layer)


@lru_cache(maxsize=80)
def _model(number: int, voxels: Voxels, wood: Wood, layer: int | None, is_stamped: bool) -> PieceModel:
    """Return the model of a piece up to a layer, which must leave some of it."""
    shown = _up_to(voxels, layer)
    model = PieceModel(number, shown, np.array(bounds(shown)))
    if not is_stamped:
        model.shape = voxel_mesh(model.cells)
    # The log is fixed in space, so that the grain holds still while the piece is carved.
    low, high = bounds(voxels)
    length = _AXES[np.argmax(minus(high, low))]
    model.wood = woods.material(wood, number, np.full(3, 2.0), length)[None]
    return model


@lru_cache(maxsize=40)
def _edges(voxels: Voxels) -> Array:
    return voxel_lines(*occupancy(voxels))[0]


def _plates(voxels: Iterable[Voxel], shift: Array, colour: Colour, side: float) -> list[Array]:
    """Return a square plate with a dark rim on every face of some voxels. The wood hides the inner ones."""
    middles = np.array(list(voxels)).reshape(-1, 3) + 0.5 + shift
    plates = []
    for axis, way in product(range(3), (-0.5, 0.5)):
        sides = _AXES[[axis - 1, axis - 2]] * side
        corners = middles + _AXES[axis] * way - sides.sum(axis=0) / 2
        rims = corners[:, None, None] + _SQUARE_EDGES @ sides
        plates.append(marks.patches(corners, sides[0], sides[1], colour, hidden=0))
        plates.append(marks.lines(rims.reshape(-1, 2, 3), theme.INK, 1.8))
    return plates


def _axis_arrow(model: PieceModel, axis: Axis, shift: Array) -> Array:
    """Return an arrow that leaves a piece along its axis."""
    start = model.centre + shift
    start[axis.dimension] = model.bounds[int(axis.sign > 0), axis.dimension] + shift[axis.dimension]
    return marks.arrow(np.array([start, start + np.array(axis.value)]), theme.CHOSEN, 0.5, hidden=0.45)
