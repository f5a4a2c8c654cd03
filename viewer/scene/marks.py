"""Lines, arrows, patches and badges that are drawn over the wood, unlit and always at full resolution.

Each function returns an array of MARK records. Places are in the scene's coordinates, and widths are in
interface points. Marks have depth: `hidden` is the share of a mark's opacity that is left where wood is in
front of it, so 0 hides it there and 1 draws it over everything.
"""

from collections.abc import Sequence

import numpy as np

from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene.scene import Array, unit

# A line from `start` to `end`, a parallelogram if its widths are 0, or a badge if it has a number.
# shaders/mark.vert reads these fields.
MARK = np.dtype(
    [
        ("start", "f4", 3),
        ("end", "f4", 3),
        ("side", "f4", 3),  # a parallelogram's second edge
        ("widths", "f4", 2),  # at the start and at the end
        ("colour", "f4", 4),
        ("hidden", "f4"),
        ("fade_depth", "f4"),  # the thickness of wood over which the opacity falls to `hidden`
        ("number", "f4"),
    ]
)

_HALO_COLOUR = (20, 14, 10, 150)
_HALO_WIDTH = 2.5
_ARROWHEAD_WIDTH = 4.5  # times the width of the shaft
_CIRCLE = np.array([(np.cos(angle), np.sin(angle), 0) for angle in np.linspace(0, 2 * np.pi, 49)])
_CROSS = np.array([[(-1, -1, 0), (1, 1, 0)], [(-1, 1, 0), (1, -1, 0)]])


def joined(marks: Sequence[Array]) -> Array:
    """Returns one array of all the marks. Later ones are drawn over earlier ones."""
    # Joining the bytes is several times faster than letting numpy compare the record types.
    return np.frombuffer(bytearray().join(each.tobytes() for each in marks), MARK)


def lines(
    segments: Array, colour: Colour, width: float = 2.0, hidden: float = 0.0, fade_depth: float = 0.0
) -> Array:
    """Returns a line for each of `segments`, an n x 2 x 3 array of ends.

    With a `fade_depth`, a line dims gradually over that thickness of wood, and so shows how deep it lies.
    """
    marks = np.zeros(len(segments), MARK)
    marks["start"] = segments[:, 0]
    marks["end"] = segments[:, 1]
    marks["widths"] = width
    marks["colour"] = np.array(colour) / 255
    marks["hidden"] = hidden
    marks["fade_depth"] = fade_depth
    return marks


def path(points: Array, colour: Colour, width: float = 2.0, hidden: float = 0.0) -> Array:
    """Returns lines that join `points` in order."""
    return lines(np.stack([points[:-1], points[1:]], axis=1), colour, width, hidden)


def ring(centre: Array, radius: float, colour: Colour, width: float = 3.0, hidden: float = 0.25) -> Array:
    """Returns a horizontal circle."""
    return path(centre + _CIRCLE * radius, colour, width, hidden)


def cross(centre: Array, radius: float, colour: Colour, width: float = 4.0) -> Array:
    """Returns a horizontal X that wood never hides."""
    return with_halo(lines(centre + _CROSS * radius, colour, width, hidden=1))


def arrow(points: Array, colour: Colour, head: float, width: float = 4.0, hidden: float = 1.0) -> Array:
    """Returns a shaft through `points`, and beyond the last of them a head of length `head`."""
    tip = points[-1] + unit(points[-1] - points[-2]) * head
    marks = path(np.vstack([points, tip]), colour, width, hidden)
    marks["widths"][-1] = width * _ARROWHEAD_WIDTH, 0.1
    return with_halo(marks)


def patches(
    corners: Array, first: Array, second: Array, colour: Colour, hidden: float, fade_depth: float = 0.0
) -> Array:
    """Returns filled parallelograms, each from one of `corners` along the edges `first` and `second`."""
    marks = lines(np.stack([corners, corners + first], axis=1), colour, 0, hidden, fade_depth)
    marks["side"] = second
    return marks


def badge(centre: Array, number: int, colour: Colour, diameter: float = 22.0) -> Array:
    """Returns a disc that faces the eye with a number on it. Wood never hides it."""
    marks = lines(np.array([[centre, centre]]), colour, diameter, hidden=1)
    marks["number"] = number
    return marks


def with_halo(marks: Array) -> Array:
    """Returns lines with a dark edge added, so that they stand out on pale wood as well as on dark."""
    halo = marks.copy()
    halo["widths"] += _HALO_WIDTH
    halo["colour"] = np.array(_HALO_COLOUR) / 255
    return joined([halo, marks])
