"""A turned board for any set of holes, and its pegs. The board's top is at z = 0."""

import math
from collections.abc import Set

import numpy as np
import trimesh

from burrwood.engine.pegs.solitaire import Hole

PITCH = 1.5
THICKNESS = 1.25
HEAD_RADIUS = 0.53
HEAD_HEIGHT = 0.66
DISH_RADIUS = 0.5
GROOVE_DEPTH = 0.32
_GROOVE_HALF_WIDTH = 0.66
_NUMBER_GAP = 0.75  # from the last hole to its number, in holes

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
    sweep = 2 * math.degrees(math.atan2(GROOVE_DEPTH, _GROOVE_HALF_WIDTH))
    groove = _GROOVE_HALF_WIDTH / math.sin(math.radians(sweep))
    profile = [(0.0, -THICKNESS), (plan.radius - 0.9, -THICKNESS), (plan.radius - 0.8, -2 * nose)]
    profile += _arc(plan.radius - nose, -nose, nose, -90, 90, 10 * detail)
    profile += _arc(plan.groove_radius, groove - GROOVE_DEPTH, groove, sweep - 90, -sweep - 90, 8 * detail)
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
    bit = trimesh.creation.revolve(np.array(bore), sections=round(24 * detail))
    bits = trimesh.util.concatenate(
        [
            trimesh.Trimesh(bit.vertices + np.array([*plan.place(*hole), 0]), bit.faces, process=False)
            for hole in sorted(plan.holes)
        ]
    )
    bored: trimesh.Trimesh = trimesh.boolean.difference([disc, bits], engine="manifold", check_volume=False)
    return bored


def peg_mesh(detail: float = 1.0) -> trimesh.Trimesh:
    """A ball on a collar and a stem, placed as it stands in a hole at the origin."""
    profile = [(0.0, -0.6), (0.2, -0.6), (0.21, -0.16)]
    profile += _arc(0.27, 0.03, 0.11, -70, 80, 3 * detail)
    profile += _arc(0, HEAD_HEIGHT, HEAD_RADIUS, -62, 90, 12 * detail)
    return trimesh.creation.revolve(np.array(profile), sections=round(24 * detail))


def _arc(x: float, z: float, radius: float, start: float, end: float, facets: float) -> Profile:
    angles = np.radians(np.linspace(start, end, max(1, round(facets)) + 1))
    return [(round(x + radius * math.cos(angle), 9), z + radius * math.sin(angle)) for angle in angles]
