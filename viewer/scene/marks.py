"""Lines, arrows and patches drawn over the wood. Widths are in interface points.

A mark is 16 numbers: start and width, end and width, a patch's second edge and the opacity where
wood hides it, then the colour. A mark of no width is a patch.
"""

from collections.abc import Sequence

import numpy as np

from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene.scene import Array, unit

_SHADE = (20, 14, 10, 150)
_CIRCLE = np.array([(np.cos(angle), np.sin(angle), 0) for angle in np.linspace(0, 2 * np.pi, 37)])


def joined(marks: Sequence[Array]) -> Array:
    return np.concatenate([np.zeros((0, 16)), *marks])


def lines(segments: Array, colour: Colour, width: float = 2.0, hidden: float = 0.0) -> Array:
    """`segments` is n x 2 x 3."""
    marks = np.zeros((len(segments), 16))
    marks[:, 0:3], marks[:, 4:7] = segments[:, 0], segments[:, 1]
    marks[:, 3] = marks[:, 7] = width
    marks[:, 11] = hidden
    marks[:, 12:] = np.array(colour) / 255
    return marks


def path(points: Array, colour: Colour, width: float = 2.0, hidden: float = 0.0) -> Array:
    return lines(np.stack([points[:-1], points[1:]], axis=1), colour, width, hidden)


def ring(centre: Array, radius: float, colour: Colour, width: float = 3.0, hidden: float = 0.25) -> Array:
    return path(centre + _CIRCLE * radius, colour, width, hidden)


def cross(centre: Array, radius: float, colour: Colour, width: float = 4.0) -> Array:
    strokes = centre + np.array([[(-1, -1, 0), (1, 1, 0)], [(-1, 1, 0), (1, -1, 0)]]) * radius
    return _shaded(lines(strokes, colour, width, hidden=1))


def arrow(points: Array, colour: Colour, head: float, width: float = 4.0, hidden: float = 1.0) -> Array:
    """A shaft through `points`, and beyond the last a head of length `head`."""
    tip = points[-1] + unit(points[-1] - points[-2]) * head
    marks = path(np.vstack([points, tip]), colour, width, hidden)
    marks[-1, 3], marks[-1, 7] = width * 4.5, 0.1
    return _shaded(marks)


def patches(corners: Array, first: Array, second: Array, colour: Colour, hidden: float) -> Array:
    """Parallelograms, each from a corner along the same two edges."""
    marks = lines(np.stack([corners, corners + first], axis=1), colour, 0, hidden)
    marks[:, 8:11] = second
    return marks


def _shaded(marks: Array) -> Array:
    """With a dark edge, to stand out on pale wood as well as dark."""
    edge = marks.copy()
    edge[:, (3, 7)] += 2.5
    edge[:, 12:] = np.array(_SHADE) / 255
    return np.concatenate([edge, marks])
