"""Line drawings of voxels, seen from the front, the right and above."""

import math
from collections.abc import Iterable, Sequence, Set
from itertools import groupby
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.geometry.projection import Projection
from burrwood.models.printing.booklet.fonts import SMALL_BOLD, Font
from burrwood.models.printing.booklet.free_room import FreeRoom, footprint
from burrwood.models.printing.booklet.pages import INK, WHITE, Booklet, Box, Colour, mixed
from burrwood.models.printing.parts import Array

VIEW = Projection(math.radians(32), math.radians(27))

_ARROW_LENGTH = 30.0
_ARROW_RADIUS = 6.0
_BADGE_RADIUS = 9.0
_STILL_COST = 2  # for each point of a badge or an arrow that covers a still body
_MOVING_COST = 200
_SUNLIGHT = (1.0, 0.96, 0.84)
_SAMPLES = 400
_LABEL_ROOM = 12.0
_ROOM_A_CHARACTER = 2.5
_DARK_LIGHTNESS = 0.36
_LIGHTS = (-0.2, 0, 0.24)  # how much paler than its wood a face across x, y or z is drawn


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


def scale_to_fit(voxels: Set[Voxel], width: float, height: float) -> float:
    """Return the points to a voxel at which a picture of `voxels` just fits."""
    return float((np.array([width, height]) / np.ptp(VIEW.extent(voxels), axis=0)).min())


def sample(points: Array) -> Array:
    """Return few enough of `points`, evenly spread, for `VIEW.are_seen` to be quick."""
    return points[:: 1 + len(points) // _SAMPLES]


class Picture:
    """Bodies drawn in the middle of a box, at no more than `most_scale` points to a voxel."""

    def __init__(
        self, booklet: Booklet, box: Box, bodies: Sequence[Body], most_scale: float = math.inf
    ) -> None:
        self._booklet = booklet
        self._bodies = bodies
        self._voxels = set[Voxel]().union(*(body.voxels for body in bodies))
        self._scale = min(most_scale, scale_to_fit(self._voxels, box.width, box.height))
        self._origin = box.centre - VIEW.extent(self._voxels).mean(axis=0) * self._scale
        self._draw_cubes()

    def on_page(self, points: Array) -> Array:
        """Return where points in the voxels' space are drawn."""
        return np.asarray(VIEW.flat(points) * self._scale + self._origin)

    def show_hidden(self) -> None:
        """Shade the whole outline of what moves, so that it shows through whatever is in front of it."""
        faces = VIEW.faces([body.voxels for body in self._bodies if body.is_moving])
        canvas = self._booklet.canvas
        canvas.saveState()
        canvas.setFillAlpha(0.2)
        self._booklet.shapes(self.on_page(faces.corners), fill=INK)
        canvas.restoreState()

    def label(self, avoid: Array | None = None, font: Font = SMALL_BOLD) -> None:
        """Label each body on a face in sight.

        The labels keep off the upright line through the point `avoid` on the page, where they can.
        """
        for body in self._bodies:
            if body.label and len(places := self._faces_to_label(body)):
                costs = np.hypot(*(places - places.mean(axis=0)).T)
                if avoid is not None:
                    room = _LABEL_ROOM + _ROOM_A_CHARACTER * len(body.label)
                    costs += 10 * np.maximum(0, room - np.abs(places[:, 0] - avoid[0]))
                self._booklet.badge(body.label, places[costs.argmin()].tolist(), body.is_moving, font)

    def label_move(self, way: Axis | None, box: Box) -> None:
        """Label the bodies and draw any arrow along `way`, all within `box` and clear of what moves.

        The label of a moving body stands beside it, on a thin line. The arrow starts from the first. A still
        body with no clear place has no label.
        """
        room = FreeRoom(box)
        for is_moving, cost in ((False, _STILL_COST), (True, _MOVING_COST)):
            if voxels := [body.voxels for body in self._bodies if body.is_moving == is_moving]:
                room.fill(self.on_page(VIEW.faces(voxels).corners), cost)
        badge = footprint(np.zeros((1, 2)), _BADGE_RADIUS)
        direction = VIEW.flat(np.array((way or Axis.PLUS_X).value))
        shaft = np.outer(np.linspace(0.3, 1, 5), direction / np.hypot(*direction) * _ARROW_LENGTH)
        badges: list[tuple[Body, Array]] = []
        for body in sorted(self._bodies, key=lambda body: not body.is_moving):
            if not body.label or not len(faces := self._faces_to_label(body)):
                continue
            middle = faces.mean(axis=0)
            has_arrow = way is not None and not badges
            points = np.concatenate([badge, footprint(shaft, _ARROW_RADIUS)]) if has_arrow else badge
            place, cost = room.best_place(points, None if body.is_moving else faces, middle)
            if cost >= _MOVING_COST and not body.is_moving:
                continue
            if body.is_moving:
                nearest = faces[np.hypot(*(faces - place).T).argmin()]
                self._booklet.lines([[place, nearest]], INK, 0.6)
                self._booklet.circle(nearest, 1.3, WHITE, INK)
            if has_arrow:
                self._booklet.arrow(place.tolist(), (place + shaft[-1]).tolist())
                room.take(place + shaft, _ARROW_RADIUS)
            room.take(place[None], _BADGE_RADIUS)
            badges.append((body, place))
        for body, place in badges:
            self._booklet.badge(body.label, place.tolist(), body.is_moving)

    def _faces_to_label(self, body: Body) -> Array:
        """Return the middles of a body's faces in sight. A hidden body has none, unless it moves."""
        faces = sample(VIEW.faces([body.voxels]).corners.mean(axis=1))
        seen = faces[VIEW.are_seen(faces, self._voxels)]
        return self.on_page(faces if body.is_moving and not len(seen) else seen)

    def _draw_cubes(self) -> None:
        faces = VIEW.faces([body.voxels for body in self._bodies])
        corners = self.on_page(faces.corners)
        sides = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2)
        weight = min(1.3, max(0.45, self._scale / 16))
        # The faces of one layer and one colour make one path, which keeps the file small and quick.
        dimensions = np.abs(faces.normals).argmax(axis=1)
        kinds = zip(faces.layers.tolist(), faces.bodies.tolist(), dimensions.tolist(), strict=True)
        batches: dict[tuple[int, int, int], list[int]] = {}
        for index, kind in enumerate(kinds):
            batches.setdefault(kind, []).append(index)
        for layer, in_layer in groupby(batches, lambda kind: kind[0]):
            for kind in in_layer:
                _layer, body, dimension = kind
                light = _LIGHTS[dimension]
                fill = mixed(self._bodies[body].colour, _SUNLIGHT if light > 0 else INK, abs(light))
                self._booklet.shapes(corners[batches[kind]], fill, mixed(fill, INK, 0.16), weight / 3)
            drawn = faces.layers == layer
            self._booklet.lines(sides[drawn][faces.has_edges[drawn]], INK, weight)
