"""The plan and the meshes of a peg board, for any holes on any grid, and of its pegs.

The board's top is at z = 0. From the holes outward it has a flat *field*, a groove for the pegs
that are taken, and a rim. All three follow one outline: a convex polygon, the *core*, grown by
some *offset* in every direction. The core of a round board is a single point.
"""

import math
from collections.abc import Set
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from manifold3d import CrossSection, Manifold, Mesh64, OpType
from numpy.typing import ArrayLike, NDArray

from burrwood.engine.pegs.grid import SQUARE, Grid, Hole, Step

if TYPE_CHECKING:
    import trimesh

PITCH = 1.5
"""The distance between neighbouring holes."""

THICKNESS = 1.15
HEAD_RADIUS = 0.53
HEAD_HEIGHT = 0.66
"""The height of the middle of a peg's head, when the peg stands in a hole."""

DISH_RADIUS = 0.5
HOLE_DEPTH = 0.8
GROOVE_DEPTH = 0.42
GROOVE_HALF_WIDTH = 0.6
NUMBER_SIZE = 0.64

_SLOT_HALF_WIDTH = 0.22  # The slot along the floor of the groove, which takes the pegs' stems.
_LIP = 0.1  # Between the field and the groove.
_NOSE_RADIUS = 0.3  # Of the rounded edge.
_PEG_SPACING = 2 * HEAD_RADIUS + 0.05  # In the groove.
_NUMBER_STEPS = 0.68  # From the last hole of a line to its number.
_NUMBERED_RIM = 1.35 * NUMBER_SIZE  # Its flat top holds a number's square at any angle.
_STEM_RADIUS = 0.3  # This and the next two are of the printed peg.
_STEM_LENGTH = 0.6
_PRINTED_SIDES = 48
_PRINTED_RISE = 1.45  # For each unit of overhang. By default PrusaSlicer supports anything below 1.34.
_PRINTED_SINKING = 0.12  # How much lower a printed peg stands in the groove than in a hole.

Point = tuple[float, float]
Points = NDArray[np.float64]
Profile = list[tuple[float, float]]
"""A cross-section, as (radius or offset, z), from the bottom upward."""


class BoardPlan:
    """Where things are on a board, seen from above. Columns run toward +x and rows toward -y.

    A board takes the shape of its holes if the number of each row and column can then stand beside
    it, as on a triangle, a hexagon or a rectangle. Otherwise, as on a cross, the board is round and
    the numbers are on its rim.

    That is the `snug` plan, which the window uses. A board to be printed has a shallower slot for
    the taken pegs and, on the square grid, is always round, with the numbers inside a wide field.
    """

    core: Points
    """The corners of the polygon from which all offsets are measured, anticlockwise."""

    numbers: list[tuple[int, Point]]
    """The number of each column and row, and where it stands."""

    taken_height: float
    """The height of a peg that stands in the groove. One that stands in a hole is at 0."""

    def __init__(self, holes: Set[Hole], grid: Grid = SQUARE, snug: bool = False) -> None:
        self.holes = holes
        self.taken_height = -GROOVE_DEPTH if snug else -_PRINTED_SINKING
        self._grid = grid
        points = np.array([grid.point(*hole) for hole in holes]) * (PITCH, -PITCH)
        if grid == SQUARE and not snug:
            self._lay_out_widely(points)
        else:
            self._lay_out_snugly(points)
        self._places = {hole: self.place(*hole) for hole in sorted(holes)}

    @property
    def radius(self) -> float:
        """The distance from the origin to the farthest point of the board."""
        return float(np.hypot(*self.core.T).max()) + self.edge_offset

    @property
    def size(self) -> tuple[float, float]:
        """The board's width and depth."""
        width, depth = np.ptp(self.core, axis=0) + 2 * self.edge_offset
        return float(width), float(depth)

    def place(self, column: float, row: float) -> Point:
        """Return the (x, y) of a hole, or of a point between holes."""
        x, y = self._grid.point(column, row)
        return float(x * PITCH - self._origin[0]), float(-y * PITCH - self._origin[1])

    def nearest_hole(self, x: float, y: float) -> Hole:
        """Return the hole that is nearest to a point."""
        return min(self._places, key=lambda hole: math.dist(self._places[hole], (x, y)))

    def outline(self, offset: float | None = None, facets: int = 128) -> Points:
        """Return the corners of the board's edge, or of the line at `offset`, anticlockwise.

        `facets` is the number of straight pieces in a full turn. With the same `facets`, the lines
        at all offsets have equally many corners, which lie opposite each other.
        """
        offset = self.edge_offset if offset is None else offset
        if len(self.core) == 1:
            return offset * _directions(np.linspace(0, math.tau, facets, endpoint=False))
        sides = np.roll(self.core, -1, axis=0) - self.core
        normals = np.arctan2(-sides[:, 0], sides[:, 1])
        arcs = []
        for corner, before, after in zip(self.core, np.roll(normals, 1), normals, strict=True):
            turn = (after - before) % math.tau
            angles = before + np.linspace(0, turn, math.ceil(facets * turn / math.tau - 1e-6) + 1)
            arcs.append(corner + offset * _directions(angles))
        return np.concatenate(arcs)

    def groove_places(self) -> Points:
        """Return where taken pegs stand, side by side: from the far side of the groove, clockwise."""
        line = self.outline(self.groove_offset)[::-1]
        line = np.roll(line, -int((line[:, 1] - 1e-3 * line[:, 0]).argmax()), axis=0)
        line = np.concatenate([line, line[:1]])
        along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
        distances = np.linspace(0, along[-1], int(along[-1] / _PEG_SPACING), endpoint=False)
        return np.column_stack([np.interp(distances, along, coordinate) for coordinate in line.T])

    def _lay_out_snugly(self, points: Points) -> None:
        hull = _convex_hull(points)
        self._origin = hull.mean(axis=0)  # This is the centre, if the board has a rotational symmetry.
        beside = self._numbers_beside_holes()
        if beside:
            self.core = hull - self._origin
            self.field_offset = _NUMBER_STEPS * PITCH + NUMBER_SIZE / 2
        else:
            self.core = np.zeros((1, 2))
            self.field_offset = self._round_field_radius()
        self.groove_offset = self.field_offset + _LIP + GROOVE_HALF_WIDTH
        rim_offset = self.groove_offset + GROOVE_HALF_WIDTH
        self.edge_offset = rim_offset + _NOSE_RADIUS + (0.08 if beside else _NUMBERED_RIM)
        self.numbers = beside or self._numbers_on_circle(rim_offset + _NUMBERED_RIM / 2)

    def _lay_out_widely(self, points: Points) -> None:
        self._origin = (points.min(axis=0) + points.max(axis=0)) / 2
        self.core = np.zeros((1, 2))
        columns = sorted({column for column, _ in self.holes})
        rows = sorted({row for _, row in self.holes})
        self.numbers = [(column, self.place(column, rows[-1] + 0.75)) for column in columns]
        self.numbers += [(row, self.place(columns[0] - 0.75, row)) for row in rows]
        self.field_offset = max(
            max(math.hypot(*self.place(*hole)) for hole in self.holes) + 0.9,
            max(math.hypot(*place) for _, place in self.numbers) + 0.62,
        )
        self.groove_offset = self.field_offset + 0.83
        self.edge_offset = self.groove_offset + 1.22

    def _line_ends(self, step: Step) -> list[tuple[int, Hole]]:
        """Return the number of each row or column, and its last hole in the direction `step`."""
        axis = 1 if step[0] else 0
        in_order = sorted(self.holes, key=lambda hole: hole[0] * step[0] + hole[1] * step[1])
        return sorted({hole[axis]: hole for hole in in_order}.items())

    def _numbers_beside_holes(self) -> list[tuple[int, Point]] | None:
        """Return numbers next to the ends of the lines, or None if they would crowd each other.

        Those of the columns are on the near side, where no peg hides them. The rows' are on the left,
        or else on the right.
        """
        # A slanting line must go further to get as far from the edge of the holes.
        steps = _NUMBER_STEPS / self._grid.point(0, 1)[1]
        for row_step in ((-1, 0), (1, 0)):
            numbers = [
                (number, self.place(column + steps * step[0], row + steps * step[1]))
                for step in ((0, 1), row_step)
                for number, (column, row) in self._line_ends(step)
            ]
            if all(math.dist(a, b) > 1.2 * NUMBER_SIZE for (_, a), (_, b) in combinations(numbers, 2)):
                return numbers
        return None

    def _round_field_radius(self) -> float:
        """Return a radius that holds the holes, with the rows' numbers clear of the columns' on the rim."""
        least = max(math.hypot(*self.place(*hole)) for hole in self.holes) + HEAD_RADIUS + 0.22
        first_column = min(column for column, _ in self.holes)
        last_row = max(row for _, row in self.holes)
        crossing = math.hypot(*self.place(first_column, last_row))
        return max(least, crossing - _LIP - 2 * GROOVE_HALF_WIDTH + 0.3 * NUMBER_SIZE)

    def _numbers_on_circle(self, radius: float) -> list[tuple[int, Point]]:
        """Return numbers where the columns meet a circle on the near side, and the rows on the left."""
        numbers = []
        for step in ((0, 1), (-1, 0)):
            for number, (column, row) in self._line_ends(step):
                start = np.array(self.place(column, row))
                direction = (self.place(column + step[0], row + step[1]) - start) / PITCH
                ahead = start @ direction
                x, y = start + direction * (math.sqrt(ahead**2 + radius**2 - start @ start) - ahead)
                numbers.append((number, (float(x), float(y))))
        return numbers


def board_mesh(plan: BoardPlan, detail: float = 1.0) -> Manifold:
    """Return the board as it is drawn, with a rounded edge and dished holes. `detail` scales the facets."""
    # The profile is the same at any detail, or the highlights would jump when the detail changes.
    edge = plan.edge_offset
    foot = edge - 0.55
    profile = [(foot, -THICKNESS), (foot + 0.08, -0.85)]
    profile += _arc(edge - _NOSE_RADIUS, -0.85 + _NOSE_RADIUS, _NOSE_RADIUS, -90, 0, 3)
    profile += _arc(edge - _NOSE_RADIUS, -_NOSE_RADIUS, _NOSE_RADIUS, 0, 90, 4)
    profile += _groove(plan, _SLOT_HALF_WIDTH, -THICKNESS + 0.1, 4)
    slab = _swept(plan, profile, round(8 + 80 * detail))

    dish = [(0.23, -0.2), (0.38, -0.12), (DISH_RADIUS, 0.0)]
    bore = [(0.0, -HOLE_DEPTH), (0.23, -HOLE_DEPTH)]
    bore += dish if detail > 0.5 else dish[::2]
    bore += [(DISH_RADIUS + 0.1, 0.1), (0.0, 0.1)]
    return _bored(plan, slab, _turned(bore, round(20 * detail)))


def peg_mesh(detail: float = 1.0) -> Manifold:
    """Return a peg as it is drawn, standing in a hole at the origin: a ball on a collar and a stem."""
    profile = [(0.0, -0.6), (0.2, -0.6), (0.21, -0.16)]
    profile += _arc(0.27, 0.03, 0.11, -70, 80, 3 * detail)
    profile += _arc(0, HEAD_HEIGHT, HEAD_RADIUS, -62, 90, 12 * detail)
    return _turned(profile, round(24 * detail))


def printed_board(plan: BoardPlan, clearance: float) -> "trimesh.Trimesh":
    """Return a board with a flat bottom and no overhang. Each hole takes half of the clearance."""
    radius, floor = _stem(clearance / 2)
    bottom = -_STEM_LENGTH - 0.35
    slot_floor = max(floor + plan.taken_height, bottom + 0.1)
    edge = plan.edge_offset
    profile = [(edge - 0.1 / _PRINTED_RISE, bottom), (edge, bottom + 0.1)]
    profile += _arc(edge - _NOSE_RADIUS, -_NOSE_RADIUS, _NOSE_RADIUS, 0, 90, 8)
    profile += _groove(plan, radius, slot_floor, 6)
    bore = [(0.0, floor), (radius, floor), (radius, -0.07), (radius + 0.17, 0.1), (0.0, 0.1)]
    return _to_trimesh(_bored(plan, _swept(plan, profile, 160), _turned(bore, _PRINTED_SIDES)))


def printed_peg(clearance: float) -> "trimesh.Trimesh":
    """Return a peg that prints upright on its foot. A cone carries the ball, so nothing leans past 45°."""
    radius, foot = _stem(-clearance / 2)
    ball = _arc(0, HEAD_HEIGHT, HEAD_RADIUS, -33.75, 90, 15)
    cone_radius, cone_top = ball[0]
    chamfer = 0.04
    profile = [(0.0, foot), (radius - chamfer, foot), (radius, foot + _PRINTED_RISE * chamfer)]
    # With a very thin stem, the cone is less steep so that it stays clear of the hole.
    profile += [(radius, max(0.07, cone_top - _PRINTED_RISE * (cone_radius - radius))), *ball]
    return _to_trimesh(_turned(profile, _PRINTED_SIDES))


def printed_hole(clearance: float) -> tuple[float, float]:
    """Return the diameter and the depth of a hole that takes a printed peg."""
    radius, floor = _stem(clearance / 2)
    return 2 * radius, -floor


def _stem(grown: float) -> tuple[float, float]:
    """Return the radius and the lowest level of a printed stem whose every facet has moved out by `grown`."""
    return _STEM_RADIUS + grown / math.cos(math.pi / _PRINTED_SIDES), -_STEM_LENGTH - grown


def _groove(plan: BoardPlan, slot_half_width: float, slot_floor: float, facets: int) -> Profile:
    """Return the groove from its outer lip inward: an arc of a circle, with a slot along its floor."""
    radius = (GROOVE_HALF_WIDTH**2 + GROOVE_DEPTH**2) / (2 * GROOVE_DEPTH)
    lip_angle, slot_angle = (
        math.degrees(math.asin(half_width / radius)) - 90
        for half_width in (GROOVE_HALF_WIDTH, min(slot_half_width, 0.9 * GROOVE_HALF_WIDTH))
    )
    half = _arc(0, radius - GROOVE_DEPTH, radius, lip_angle, slot_angle, facets)
    half[0] = GROOVE_HALF_WIDTH, 0.0
    half.append((half[-1][0], slot_floor))
    outer = [(plan.groove_offset + across, z) for across, z in half]
    inner = [(plan.groove_offset - across, z) for across, z in reversed(half)]
    return outer + inner


def _swept(plan: BoardPlan, profile: Profile, facets: int) -> Manifold:
    """Return the solid that `profile` sweeps round the board's outline, closed flat below and above."""
    rings = [np.insert(plan.outline(offset, facets), 2, z, axis=1) for offset, z in profile]
    vertices = np.concatenate([*rings, [(0, 0, profile[0][1]), (0, 0, profile[-1][1])]])
    here = np.arange(len(vertices) - 2).reshape(len(rings), -1)  # ring, corner
    onward = np.roll(here, -1, axis=1)
    bottom_centre, top_centre = len(vertices) - 2, len(vertices) - 1
    triangles: list[tuple[ArrayLike, ArrayLike, ArrayLike]] = [
        (here[:-1], onward[:-1], onward[1:]),
        (here[:-1], onward[1:], here[1:]),
        (bottom_centre, onward[0], here[0]),
        (top_centre, here[-1], onward[-1]),
    ]
    faces = [np.stack(np.broadcast_arrays(*corners), axis=-1).reshape(-1, 3) for corners in triangles]
    return Manifold(Mesh64(vertices, np.concatenate(faces).astype(np.uint64)))


def _turned(profile: Profile, sides: int) -> Manifold:
    """Return the solid that a lathe makes of `profile`, which begins and ends on the axis."""
    return CrossSection([profile]).revolve(sides)


def _bored(plan: BoardPlan, slab: Manifold, bit: Manifold) -> Manifold:
    """Return `slab` with the shape `bit` cut out at every hole."""
    bits = [bit.translate((*plan.place(*hole), 0)) for hole in sorted(plan.holes)]
    return Manifold.batch_boolean([slab, *bits], OpType.Subtract)


def _to_trimesh(solid: Manifold) -> "trimesh.Trimesh":
    import trimesh  # It is slow to import, and the window does without it.

    mesh = solid.to_mesh64()
    return trimesh.Trimesh(np.array(mesh.vert_properties), np.array(mesh.tri_verts), process=False)


def _arc(x: float, z: float, radius: float, start: float, end: float, facets: float) -> Profile:
    """Return points on a circle about (x, z), from the angle `start` to `end`, in degrees."""
    angles = np.radians(np.linspace(start, end, max(1, round(facets)) + 1))
    return [
        (round(x + radius * math.cos(angle), 9), round(z + radius * math.sin(angle), 9)) for angle in angles
    ]


def _directions(angles: Points) -> Points:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _convex_hull(points: Points) -> Points:
    """Return the corners of the points' convex hull, anticlockwise. A line of points has two."""
    polygons = CrossSection.hull_points(points).simplify(1e-3).to_polygons()
    if polygons:
        return np.asarray(polygons[0], np.float64)
    return np.unique(points, axis=0)[[0, -1]] if len(points) > 1 else points
