"""Line drawings of voxels, seen in parallel projection from the front, the right and above.

The painter's algorithm is exact here. All the cubes are on one grid, so a cube can hide another only if it is
at least as far right, forward and up, and drawing them in the order of x - y + z puts it on top.
"""

import math
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, plus
from burrwood.models.printing.booklet.fonts import SMALL_BOLD, Font
from burrwood.models.printing.booklet.pages import INK, WHITE, Booklet, Box, Colour, Point, mixed
from burrwood.models.printing.parts import Array

_TURN = math.radians(32)
_TILT = math.radians(27)
_RIGHT = np.array([math.cos(_TURN), math.sin(_TURN), 0])
_TO_EYE = np.array([math.sin(_TURN) * math.cos(_TILT), -math.cos(_TURN) * math.cos(_TILT), math.sin(_TILT)])
PROJECTION = np.column_stack(
    [_RIGHT, np.cross(_TO_EYE, _RIGHT)]
)  # a row of x, y, z times this is on the page

_ARROW_LENGTH = 34.0
_SUNLIGHT = (1.0, 0.96, 0.84)
_SAMPLES = 400
_LABEL_ROOM = 18.0
_DARK_LIGHTNESS = 0.36


class _Side(NamedTuple):
    """A side of a cube that faces the eye."""

    normal: Voxel
    corners: list[Voxel]  # anticlockwise from outside
    beyond: list[Voxel]  # the neighbouring cube across the edge that starts at each corner
    light: float  # how much paler than its wood it is drawn, or darker if negative


def _side(normal: Axis, first: Axis, second: Axis, light: float) -> _Side:
    start = np.maximum(normal.value, 0)
    steps = [(0, 0), (1, 0), (1, 1), (0, 1)]
    corners = [tuple((start + np.dot(step, [first.value, second.value])).tolist()) for step in steps]
    beyond = [second.opposite.value, first.value, second.value, first.opposite.value]
    return _Side(normal.value, corners, beyond, light)


_SIDES = [
    _side(Axis.PLUS_Z, Axis.PLUS_X, Axis.PLUS_Y, 0.24),
    _side(Axis.MINUS_Y, Axis.PLUS_X, Axis.PLUS_Z, 0),
    _side(Axis.PLUS_X, Axis.PLUS_Y, Axis.PLUS_Z, -0.2),
]


class Body(NamedTuple):
    """Voxels that are drawn with one outline and in one colour."""

    voxels: Set[Voxel]
    colour: Colour
    label: str = ""
    is_moving: bool = False


def pale(colour: Colour) -> Colour:
    """Return the colour of something that stays still, which prints as a light grey whatever its wood."""
    return mixed(colour, WHITE, max(0.0, 1 - 0.1 / (1 - _lightness(colour))))


def dark(colour: Colour) -> Colour:
    """Return the colour of something that moves, which prints as a dark grey whatever its wood."""
    factor = _DARK_LIGHTNESS / _lightness(colour)
    return min(1, colour[0] * factor), min(1, colour[1] * factor), min(1, colour[2] * factor)


def _lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def turned(voxels: Iterable[Voxel], turn: Array) -> frozenset[Voxel]:
    """Return voxels rotated about the middle of voxel (0, 0, 0)."""
    return frozenset(map(tuple, (np.array(list(voxels)) @ turn.T).round().astype(int).tolist()))


def extent(voxels: Iterable[Voxel]) -> Array:
    """Return the low and the high corner of what the voxels cover on the page, at one point to a voxel."""
    centres = (np.array(list(voxels)) + 0.5) @ PROJECTION
    reach = np.abs(PROJECTION).sum(axis=0) / 2
    return np.array([centres.min(axis=0) - reach, centres.max(axis=0) + reach])


def scale_to_fit(voxels: Iterable[Voxel], width: float, height: float) -> float:
    """Return the points to a voxel at which a picture of `voxels` just fits."""
    return float((np.array([width, height]) / np.ptp(extent(voxels), axis=0)).min())


def sample(points: Array) -> Array:
    """Return few enough of `points`, evenly spread, for `are_seen` to be quick."""
    return points[:: 1 + len(points) // _SAMPLES]


def are_seen(points: Array, voxels: Set[Voxel]) -> Array:
    """Return for each point whether a ray from it reaches the eye without passing through one of `voxels`."""
    low, high = map(np.array, bounds(voxels))
    filled = np.zeros(
        high - low + 1, dtype=bool
    )  # The last layer each way stays empty, for all that is outside.
    filled[tuple((np.array(list(voxels)) - low).T)] = True
    distances = np.arange(0.1, np.linalg.norm(high - low), 0.3)
    cells = np.floor(points[:, None] + distances[:, None] * _TO_EYE - low).astype(int)
    cells = np.where(cells < 0, high - low, np.minimum(cells, high - low))
    return np.asarray(~filled[cells[..., 0], cells[..., 1], cells[..., 2]].any(axis=1))


class Picture:
    """Bodies drawn in the middle of a box, at no more than `most_scale` points to a voxel."""

    def __init__(
        self, booklet: Booklet, box: Box, bodies: Sequence[Body], most_scale: float = math.inf
    ) -> None:
        self._booklet = booklet
        self._bodies = bodies
        self._owners = {voxel: index for index, body in enumerate(bodies) for voxel in body.voxels}
        self._scale = min(most_scale, scale_to_fit(self._owners, box.width, box.height))
        self._origin = box.centre - extent(self._owners).mean(axis=0) * self._scale
        self._moving_faces: list[list[Point]] = []
        self._draw_cubes()

    def on_page(self, points: Array) -> Array:
        """Return where points in the voxels' space are drawn."""
        return np.asarray(points @ PROJECTION * self._scale + self._origin)

    def show_hidden(self) -> None:
        """Shade the whole outline of what moves, so that it shows through whatever is in front of it."""
        canvas = self._booklet.canvas
        canvas.saveState()
        canvas.setFillAlpha(0.2)
        self._booklet.shapes(self._moving_faces, fill=INK)
        canvas.restoreState()

    def label(self, way: Axis | None = None, avoid: Array | None = None, font: Font = SMALL_BOLD) -> None:
        """Label each body on a face in sight, and draw an arrow along `way` from the first that moves.

        The labels keep off the upright line through the point `avoid` on the page, where they can.
        """
        arrow = None if way is None else np.array(way.value) @ PROJECTION
        places = [(body, self._label_place(body, avoid)) for body in self._bodies if body.label]
        for body, place in places:
            if place is not None and not body.is_moving:
                self._booklet.badge(body.label, place, font=font)
        for body, place in places:
            if place is not None and body.is_moving:
                if arrow is not None:
                    self._booklet.arrow(
                        place, np.add(place, arrow / np.hypot(*arrow) * _ARROW_LENGTH).tolist()
                    )
                    arrow = None
                self._booklet.badge(body.label, place, is_dark=True, font=font)

    def _label_place(self, body: Body, avoid: Array | None) -> Point | None:
        """Return the middle of the most central face in sight. A hidden body has none, unless it moves."""
        faces = np.array(
            [
                np.add(voxel, np.multiply(side.normal, 0.5)) + 0.5
                for voxel in sorted(body.voxels)
                for side in _SIDES
                if plus(voxel, side.normal) not in body.voxels
            ]
        )
        faces = sample(faces)
        seen = faces[are_seen(faces, self._owners.keys())]
        if not len(seen) and not body.is_moving:
            return None
        places = self.on_page(seen if len(seen) else faces)
        costs = np.hypot(*(places - places.mean(axis=0)).T)
        if avoid is not None:
            costs += 10 * np.maximum(0, _LABEL_ROOM - np.abs(places[:, 0] - avoid[0]))
        place: Point = places[costs.argmin()].tolist()
        return place

    def _draw_cubes(self) -> None:
        owners = self._owners
        voxels = sorted(owners, key=lambda voxel: (voxel[0] - voxel[1] + voxel[2], voxel))
        origins = self.on_page(np.array(voxels))
        offsets = [np.array(side.corners) @ PROJECTION * self._scale for side in _SIDES]
        weight = min(1.3, max(0.45, self._scale / 16))
        for voxel, origin in zip(voxels, origins, strict=True):
            owner = owners[voxel]
            body = self._bodies[owner]
            edges = []
            for side, offset in zip(_SIDES, offsets, strict=True):
                in_front = plus(voxel, side.normal)
                if owners.get(in_front) == owner:
                    continue
                corners = (origin + offset).round(2).tolist()
                if body.is_moving:
                    self._moving_faces.append(corners)
                if in_front in owners:
                    continue
                fill = mixed(body.colour, _SUNLIGHT if side.light > 0 else INK, abs(side.light))
                self._booklet.shapes([corners], fill, mixed(fill, INK, 0.16), weight / 3)
                for index, step in enumerate(side.beyond):
                    # An edge is drawn wherever the body's surface does not run on flat.
                    if owners.get(plus(voxel, step)) != owner or plus(in_front, step) in owners:
                        edges.append((corners[index], corners[(index + 1) % 4]))
            self._booklet.lines(edges, INK, weight)
