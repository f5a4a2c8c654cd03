"""Finds a route through the air for a box, among other boxes.

The candidates all have the shape of a hand's movement: out from among the other pieces, up, across, down
and in. They are tested together, the shortest free one is taken, and its corners are rounded as far as
there is room. A route is an array of points, which are displacements of the box.
"""

from itertools import product

import numpy as np

from burrwood.models.geometry.motion.poses import TOUCHING, Array, enclosing

_CLEARANCE = 1.2  # How far a route stays from wood where it can choose.
_CLIMB_COST = 1.5  # Going round a piece is better than going high over it, and out of the picture.
_MOST_HEIGHTS = 5
_POINTS = 40
_ROUNDINGS = (6, 4, 2, 1)  # Half widths of the moving average that rounds the corners, in points.


def find_route(box: Array, goal: Array, obstacles: Array, puzzle: Array, table: float) -> Array | None:
    """Return a route that displaces `box` by `goal` and meets none of `obstacles`, or None.

    `puzzle` holds those of the obstacles that the box may have to get out from, or in between.
    """
    # The Minkowski difference: the displacements at which the box would meet each obstacle.
    forbidden = obstacles - box[::-1]
    tops = np.unique(obstacles[:, 1, 2])
    tops = tops[np.linspace(0, len(tops) - 1, min(len(tops), _MOST_HEIGHTS)).round().astype(int)]
    heights = np.array([table, *tops]) + _CLEARANCE - box[0, 2]

    choices = product(_ways_out(box, puzzle), goal + _ways_out(box + goal, puzzle), heights)
    candidates = np.array(
        [
            [(0, 0, 0), out, (*out[:2], max(out[2], height)), (*back[:2], max(back[2], height)), back, goal]
            for out, back, height in choices
        ]
    )
    lengths = np.linalg.norm(np.diff(candidates, axis=1) * (1, 1, _CLIMB_COST), axis=2).sum(axis=1)
    lengths[_is_obstructed(candidates, forbidden)] = np.inf
    if lengths.min() == np.inf:
        return None

    corners: Array = candidates[lengths.argmin()]
    for rounding in _ROUNDINGS:
        rounded = _rounded(corners, rounding)
        if not _is_obstructed(rounded[None], forbidden)[0]:
            return rounded
    return corners


def is_straight_free(box: Array, goal: Array, obstacles: Array) -> bool:
    """Return whether `box` can be displaced by `goal` in a straight line without meeting `obstacles`."""
    return not _is_obstructed(np.array([[(0, 0, 0), goal]]), obstacles - box[::-1])[0]


def distances_along(route: Array) -> Array:
    """Return how far each point of a route is from its start, measured along it."""
    return np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(route, axis=0), axis=1))])


def points_along(route: Array, shares: Array) -> Array:
    """Return the points that lie at `shares` (0 to 1) of a route's length."""
    distances = distances_along(route)
    return np.column_stack([np.interp(shares * distances[-1], distances, values) for values in route.T])


def _ways_out(box: Array, puzzle: Array) -> Array:
    """Return no displacement at all, and those that take `box` past `puzzle` along x or y.

    With no puzzle, they take it past its own place, which lets a route go round a neighbour.
    """
    around = enclosing(puzzle) if len(puzzle) else box
    low, high = around - box[::-1] + np.array([[-_CLEARANCE], [_CLEARANCE]])
    sideways = np.eye(3)[:2]
    return np.array([(0, 0, 0), *(sideways * np.minimum(low, 0)), *(sideways * np.maximum(high, 0))])


def _is_obstructed(routes: Array, forbidden: Array) -> Array:
    """Return whether each route enters any of the `forbidden` boxes.

    This is the slab test. A segment is in a box while it is between the box's two faces in all three
    dimensions at once, so it enters at the latest of three times and leaves at the earliest of three.
    """
    starts = routes[:, :-1, None]
    steps = np.diff(routes, axis=1)[:, :, None]
    steps = np.where(np.abs(steps) < 1e-12, 1e-12, steps)
    at_low = (forbidden[:, 0] + TOUCHING - starts) / steps
    at_high = (forbidden[:, 1] - TOUCHING - starts) / steps
    enters = np.minimum(at_low, at_high).max(axis=3).clip(min=0)
    leaves = np.maximum(at_low, at_high).min(axis=3).clip(max=1)
    return np.asarray((enters < leaves).any(axis=(1, 2)))


def _rounded(corners: Array, rounding: int) -> Array:
    """Return a route smoothed by a moving average. Reflecting it about its ends keeps them in place."""
    points = points_along(corners, np.linspace(0, 1, _POINTS))
    padded = np.pad(points, ((rounding, rounding), (0, 0)), mode="reflect", reflect_type="odd")
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * rounding + 1, axis=0)
    return np.asarray(windows.mean(axis=2))
