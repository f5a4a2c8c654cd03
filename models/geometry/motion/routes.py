"""Finds a route through the air for a box, among other boxes.

The candidates all have the shape of a hand's movement: out from among the other pieces, up, across, down
and in. They are tested together, the shortest free one is taken, and its corners are rounded as far as
there is room. A route is an array of points, which are displacements of the box.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from burrwood.models.geometry.motion.poses import TOUCHING, Array, enclosing

_CLEARANCE = 1.2  # How far a route stays from wood where it can choose.
_CLIMB_COST = 1.5  # Going round a piece is better than going high over it, and out of the picture.
_OVERFLOW_COST = (
    200.0  # A route would rather be this many voxels longer than leave the picture by its height.
)
_MOST_HEIGHTS = 5
_POINTS = 40
_ROUNDINGS = (6, 4, 2, 1)  # Half widths of the moving average that rounds the corners, in points.
_ROLL_LENGTH = 6.0  # A whole roll takes as long as carrying a piece this many voxels.
_ROLL_SAMPLES = 13
_ROLL_ALLOWANCE = 1.01  # Between two samples of a roll, the box is at most this much larger than at them.
_FAR = 1e6


Roll = Callable[[Array], Array]
"""A turn that a piece makes on its way. It gives half the size of the piece's box at each share of it."""


def find_route(
    box: Array,
    goal: Array,
    obstacles: Array,
    puzzle: Array,
    table: float,
    roll: Roll | None = None,
    overflow: Callable[[Array], Array] | None = None,
) -> Array | None:
    """Return a route that displaces `box` by `goal` and meets none of `obstacles`, or None.

    `puzzle` holds those of the obstacles that the box may have to get out from, or in between. With a
    `roll`, the points have a fourth part, which is the distance rolled. The piece rolls on its way across.
    `overflow` says how far boxes are out of the picture, which makes a route worse.
    """
    middle = box.mean(axis=0)
    half_size = box[1] - middle
    rolled = _ROLL_LENGTH if roll else 0.0

    def half_sizes(route: Array) -> Array:
        """Return half the size of a box that holds the piece all along each segment of a route."""
        if not roll:
            return np.asarray(half_size)
        shares = route[:, 3] / _ROLL_LENGTH
        largest = roll(np.linspace(shares[:-1], shares[1:], _ROLL_SAMPLES)).max(axis=0)
        is_rolling = np.abs(np.diff(shares)) > TOUCHING
        return np.asarray(largest * np.where(is_rolling, _ROLL_ALLOWANCE, 1)[:, None])

    widest = half_sizes(np.array([(0, 0, 0, 0), (0, 0, 0, rolled)])).reshape(3)
    box = np.array([middle - widest, middle + widest])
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
    if overflow:
        lengths += _OVERFLOW_COST * overflow(box + candidates[:, 1:-1, None]).max(axis=1)
    if roll:
        candidates = np.insert(candidates, 3, np.repeat([0, rolled], 3), axis=2)
        # A box that changes its size could dip into the table where a corner is rounded.
        obstacles = np.append(obstacles, [[(-_FAR, -_FAR, -_FAR), (_FAR, _FAR, table)]], axis=0)
    lengths[_is_obstructed(candidates, half_sizes(candidates[0]), obstacles - middle)] = np.inf
    if lengths.min() == np.inf:
        return None

    corners: Array = candidates[lengths.argmin()]
    for rounding in _ROUNDINGS:
        rounded = _rounded(corners, rounding)
        if not _is_obstructed(rounded[None], half_sizes(rounded), obstacles - middle)[0]:
            return rounded
    return corners


def straight_route(goal: Array, roll: Roll | None) -> Array:
    """Return the route that goes straight to `goal`, whatever is in the way."""
    end = np.append(goal, _ROLL_LENGTH) if roll else goal
    return np.array([np.zeros_like(end), end])


def shares_rolled(points: Array) -> Array:
    """Return how much of its roll a piece has made at each of `points` of its route."""
    return points[:, 3] / _ROLL_LENGTH if points.shape[1] > 3 else np.zeros(len(points))


def is_straight_free(box: Array, goal: Array, obstacles: Array) -> bool:
    """Return whether `box` can be displaced by `goal` in a straight line without meeting `obstacles`."""
    middle = box.mean(axis=0)
    return not _is_obstructed(straight_route(goal, None)[None], box[1] - middle, obstacles - middle)[0]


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


def _is_obstructed(routes: Array, half_sizes: Array, obstacles: Array) -> Array:
    """Return whether a box whose middle follows each route meets any of `obstacles`.

    `half_sizes` is half the size of the box, or has that for each segment. Growing the obstacles by it
    (the Minkowski sum) leaves a point to test against them, with the slab test. A segment is in a box
    while it is between the box's two faces in all three dimensions at once, so it enters at the latest
    of three times and leaves at the earliest of three.
    """
    routes = routes[:, :, :3]
    reach = half_sizes.reshape(-1, 1, 3) - TOUCHING
    starts = routes[:, :-1, None]
    steps = np.diff(routes, axis=1)[:, :, None]
    steps = np.where(np.abs(steps) < 1e-12, 1e-12, steps)
    at_low = (obstacles[:, 0] - reach - starts) / steps
    at_high = (obstacles[:, 1] + reach - starts) / steps
    enters = np.minimum(at_low, at_high).max(axis=3).clip(min=0)
    leaves = np.maximum(at_low, at_high).min(axis=3).clip(max=1)
    return np.asarray((enters < leaves).any(axis=(1, 2)))


def _rounded(corners: Array, rounding: int) -> Array:
    """Return a route smoothed by a moving average. Reflecting it about its ends keeps them in place."""
    points = points_along(corners, np.linspace(0, 1, _POINTS))
    padded = np.pad(points, ((rounding, rounding), (0, 0)), mode="reflect", reflect_type="odd")
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * rounding + 1, axis=0)
    return np.asarray(windows.mean(axis=2))
