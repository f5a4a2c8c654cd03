"""A turned board for any set of holes, and its pegs. The board's top is at z = 0."""

import math
from collections.abc import Set

import numpy as np
import trimesh

from burrwood.engine.pegs.rules import Hole

PITCH = 1.5
THICKNESS = 1.25
HEAD_RADIUS = 0.53
HEAD_HEIGHT = 0.66
DISH_RADIUS = 0.5
GROOVE_DEPTH = 0.32
_GROOVE_HALF_WIDTH = 0.66
_NUMBER_GAP = 0.75  # from the last hole to its number, in holes
_STEM_RADIUS, _STEM_LENGTH, _PRINTED_SIDES = 0.3, 0.6, 48

Profile = list[tuple[float, float]]


class BoardPlan:
    """Where things are on the board: columns run toward +x and rows toward -y."""

    def __init__(self, holes: Set[Hole]) -> None:
        self.holes = holes
        columns, rows = (sorted({hole[i] for hole in holes}) for i in (0, 1))
        self._middle = (columns[0] + columns[-1]) / 2, (rows[0] + rows[-1]) / 2
        # The numbers lie on the near side and the left, where no peg hides them.
        self.numbers = [(column, self.place(column, rows[-1] + _NUMBER_GAP)) for column in columns]
        self.numbers += [(row, self.place(columns[0] - _NUMBER_GAP, row)) for row in rows]
        self.field_radius = max(
            max(math.hypot(*self.place(*hole)) for hole in holes) + 0.9,
            max(math.hypot(*place) for _, place in self.numbers) + 0.62,
        )
        self.groove_radius = self.field_radius + 0.17 + _GROOVE_HALF_WIDTH
        self.radius = self.groove_radius + _GROOVE_HALF_WIDTH + 0.56

    def place(self, column: float, row: float) -> tuple[float, float]:
        return (column - self._middle[0]) * PITCH, (self._middle[1] - row) * PITCH

    def nearest_hole(self, x: float, y: float) -> Hole:
        """The grid position nearest to a point, whether or not the board has a hole there."""
        return round(self._middle[0] + x / PITCH), round(self._middle[1] - y / PITCH)


def board_mesh(plan: BoardPlan, detail: float = 1.0) -> trimesh.Trimesh:
    """A disc with a rounded rim, a groove for taken pegs and bored holes. `detail` scales the facets."""
    nose = 0.5
    profile = [(0.0, -THICKNESS), (plan.radius - 0.9, -THICKNESS), (plan.radius - 0.8, -2 * nose)]
    profile += _arc(plan.radius - nose, -nose, nose, -90, 90, 10 * detail)
    profile += _groove(plan, GROOVE_DEPTH, 8 * detail)
    if detail > 0.5:  # a line scored on the lathe, too fine for a coarse mesh
        profile += [(plan.field_radius + step, -0.05 * (not step)) for step in (0.05, 0, -0.05)]
    profile += [(0.0, 0.0)]
    disc = trimesh.creation.revolve(np.array(profile), sections=round(128 * detail))

    dish = [(0.23, -0.2), (0.38, -0.12), (DISH_RADIUS, 0.0)]
    bore = [
        (0.0, -0.8),
        (0.23, -0.8),
        *(dish if detail > 0.5 else dish[::2]),
        (DISH_RADIUS + 0.1, 0.1),
        (0, 0.1),
    ]
    return _bored(plan, disc, trimesh.creation.revolve(np.array(bore), sections=round(24 * detail)))


def peg_mesh(detail: float = 1.0) -> trimesh.Trimesh:
    """A ball on a collar and a stem, placed as it stands in a hole at the origin."""
    profile = [(0.0, -0.6), (0.2, -0.6), (0.21, -0.16)]
    profile += _arc(0.27, 0.03, 0.11, -70, 80, 3 * detail)
    profile += _arc(0, HEAD_HEIGHT, HEAD_RADIUS, -62, 90, 12 * detail)
    return trimesh.creation.revolve(np.array(profile), sections=round(24 * detail))


def printed_board(plan: BoardPlan, clearance: float) -> trimesh.Trimesh:
    """A board with a flat bottom and no overhang. Each hole takes half of the clearance."""
    bottom = -_STEM_LENGTH - 0.35
    profile = [(0.0, bottom), (plan.radius - 0.08, bottom), (plan.radius, bottom + 0.1)]
    profile += _arc(plan.radius - 0.4, -0.4, 0.4, 0, 90, 8)
    profile += [*_groove(plan, GROOVE_DEPTH + 0.02, 12), (0.0, 0.0)]
    radius, floor = _stem(clearance / 2)
    bore = [(0.0, floor), (radius, floor), (radius, -0.07), (radius + 0.17, 0.1), (0.0, 0.1)]
    disc = trimesh.creation.revolve(np.array(profile), sections=160)
    return _bored(plan, disc, trimesh.creation.revolve(np.array(bore), sections=_PRINTED_SIDES))


def printed_peg(clearance: float) -> trimesh.Trimesh:
    """A peg that prints upright on its flat foot: a cone carries the ball, so nothing leans past 45°."""
    radius, foot = _stem(-clearance / 2)
    ball = _arc(0, HEAD_HEIGHT, HEAD_RADIUS, -42, 90, 16)
    (width, height), ease = ball[0], 0.04
    profile = [(0.0, foot), (radius - ease, foot), (radius, foot + 1.2 * ease)]
    profile += [(radius, height - 1.1 * (width - radius)), *ball]
    return trimesh.creation.revolve(np.array(profile), sections=_PRINTED_SIDES)


def _stem(grown: float) -> tuple[float, float]:
    """The radius and the lowest level of a stem whose every facet has moved out by `grown`."""
    return _STEM_RADIUS + grown / math.cos(math.pi / _PRINTED_SIDES), -_STEM_LENGTH - grown


def _groove(plan: BoardPlan, depth: float, facets: float) -> Profile:
    sweep = 2 * math.degrees(math.atan2(depth, _GROOVE_HALF_WIDTH))
    radius = _GROOVE_HALF_WIDTH / math.sin(math.radians(sweep))
    return _arc(plan.groove_radius, radius - depth, radius, sweep - 90, -sweep - 90, facets)


def _bored(plan: BoardPlan, disc: trimesh.Trimesh, bit: trimesh.Trimesh) -> trimesh.Trimesh:
    bits = trimesh.util.concatenate(
        [
            trimesh.Trimesh(bit.vertices + np.array([*plan.place(*hole), 0]), bit.faces, process=False)
            for hole in sorted(plan.holes)
        ]
    )
    bored: trimesh.Trimesh = trimesh.boolean.difference([disc, bits], engine="manifold", check_volume=False)
    return bored


def _arc(x: float, z: float, radius: float, start: float, end: float, facets: float) -> Profile:
    angles = np.radians(np.linspace(start, end, max(1, round(facets)) + 1))
    return [(round(x + radius * math.cos(angle), 9), z + radius * math.sin(angle)) for angle in angles]
