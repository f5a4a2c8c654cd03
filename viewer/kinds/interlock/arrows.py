"""The three curved arrows round a piece in the hand. Each turns it about one axis, by a click or a drag.

An arrow lies in the plane in which it turns the piece, so the wood moves the way that the arrow is drawn.
"""

import math
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.voxels import Axis, along
from burrwood.models.i18n import N_
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, unit

TURNS = {"spin": N_("Spin"), "tip": N_("Tip"), "roll": N_("Roll")}
"""The commands that turn a piece by a quarter, with their labels. Each has another, with " back" added."""

_REACH = 24  # The screen points within which the pointer is on an arrow.
_POINTS_PER_QUARTER = 100
_LEAST_DRAG = 0.18  # A drag of this share of a quarter counts as a whole one.
_STEPS = np.linspace(-1, 1, 17)


class Arrow(NamedTuple):
    """A curved arrow with a head at each end. Its `points` run anticlockwise about `axis`."""

    name: str
    axis: Axis
    points: Array

    def marks(self, view: View, colour: Colour, lit: int = 0, light: Colour | None = None) -> Array:
        """Return its two halves. That which turns forward (`lit` is 1) or back (-1) is drawn in `light`."""
        head = 17 / view.points_per_unit(self.points[0])
        middle = len(self.points) // 2
        halves = {1: self.points[middle:], -1: self.points[middle::-1]}
        drawn = [
            marks.arrow(points, light if light and way == lit else colour, head, 5.5 if way == lit else 4.5)
            for way, points in sorted(halves.items(), key=lambda half: half[0] == lit)
        ]
        return marks.joined(drawn)

    def quarters(self, view: View, travel: Array) -> float:
        """Return how many quarters forward a drag by `travel` turns the piece, going by the chord."""
        first, last = view.project(self.points[[0, -1]])
        return float(travel @ unit(last - first)) / _POINTS_PER_QUARTER


def axes_in(view: View) -> dict[str, Axis]:
    """Return the axis of each turn: the front goes right, the top comes forward, the top goes right."""
    right = view.basis[0]
    across = int(abs(right[1]) > abs(right[0]))
    tip = along(across, right[across])
    return {"spin": Axis.PLUS_Z, "tip": tip, "roll": Axis(tuple(np.cross((0, 0, 1), tip.value).tolist()))}


def arrows_round(centre: Array, radius: float, view: View, may_flip: bool) -> list[Arrow]:
    """Return the arrows under, beside and over a ball. A piece that stays face up has only the first."""
    axes = axes_in(view)
    up, right = np.array([axes["spin"].value, axes["tip"].value])
    level = np.cross(view.basis[0], up)  # Toward the eye.
    # The tipping arrow stands where the piece leaves it in sight, on the side away from the work.
    beside = centre + view.basis[0] * radius * 1.0
    facing = unit(-view.basis[2] + right * (view.basis[2] @ right))

    def arc(name: str, hub: Array, toward: Array, size: float, degrees: float) -> Arrow:
        angles = _STEPS[:, None] * math.radians(degrees)
        onward = np.cross(axes[name].value, toward)
        return Arrow(name, axes[name], hub + size * (np.cos(angles) * toward + np.sin(angles) * onward))

    tip = arc("tip", beside - facing * radius * 0.6, facing, radius * 0.72, 42)
    # Its circle is seen nearly edge on, so it is bent as the near side of a wheel would be.
    bend = np.outer(_STEPS**2, view.basis[0]) * radius * 0.16
    arrows = [
        arc("spin", centre - up * radius * 0.62, level, radius * 0.8, 42),
        tip._replace(points=tip.points + bend),
        arc("roll", centre + view.basis[1] * radius * 0.25, up, radius * 0.9, 33),
    ]
    return arrows if may_flip else arrows[:1]


def arrow_at(
    arrows: list[Arrow], view: View, pointer: Array, reach: float = _REACH
) -> tuple[int, int] | None:
    """Return the index of the arrow under the pointer, and 1 or -1 for its forward or its backward half."""
    if not arrows:
        return None
    points = np.array([view.project(arrow.points) for arrow in arrows])
    tips = points[:, [0, -1]] + 12 * unit(points[:, [0, -1]] - points[:, [1, -2]])
    distances = np.linalg.norm(np.concatenate([tips[:, :1], points, tips[:, 1:]], axis=1) - pointer, axis=2)
    index, step = np.unravel_index(distances.argmin(), distances.shape)
    return (int(index), 1 if 2 * step >= distances.shape[1] - 1 else -1) if distances.min() <= reach else None


def snapped(quarters: float) -> int:
    """Return the whole quarters that a drag means. Even a short one makes the first."""
    return round(quarters) or (int(math.copysign(1, quarters)) if abs(quarters) >= _LEAST_DRAG else 0)
