"""The exact test of whether a square that turns by a quarter meets one that stands still.

Voxels stay in their layers during a turn, so the test is on squares. Two equal squares that start apart can
come to overlap only when a corner of one enters the other. So it is enough to test the start, the end, the
arcs of the mover's four corners, and the reversed arcs of the still square's. All of it is in integers.

Points are measured from the pivot in `UNIT`s, and the turn is anticlockwise. The functions take arrays whose
first index chooses the coordinate, and broadcast over the rest.
"""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.int64]
Flags = NDArray[np.bool_]

UNIT = 2000
"""The length of a voxel's side. Half a side is then a whole number for any play in thousandths."""

_CORNERS = np.array([[1, -1, -1, 1], [1, 1, -1, -1]])
_CONTACT_STEPS = 360


def half_side(play: float) -> int:
    """Return half the side of a square that is shorter than a voxel by `play`."""
    return round(UNIT / 2 * (1 - play))


def quarter_turned(points: Points) -> Points:
    """Return the points after a quarter turn."""
    return np.stack([-points[1], points[0]])


def squares_meet(mover: Points, still: Points, half: int) -> Flags:
    """Return whether the insides of two squares with these centres meet while `mover` makes its turn."""
    mover, still = np.broadcast_arrays(mover, still)
    meet: Flags = np.asarray((abs(mover - still) < 2 * half).all(axis=0))
    meet |= (abs(quarter_turned(mover) - still) < 2 * half).all(axis=0)
    corners = half * _CORNERS.reshape(2, 4, *[1] * meet.ndim)
    # Seen from the mover, a still corner goes clockwise. That is the arc which ends where the corner is.
    starts = np.concatenate([mover[:, None] + corners, -quarter_turned(still[:, None] + corners)], axis=1)
    boxes = np.stack([still, mover], axis=1).repeat(4, axis=1)
    meet |= arc_enters(starts, boxes, half).any(axis=0)
    return meet


def arc_enters(start: Points, centre: Points, half: int) -> Flags:
    """Return whether the quarter circle from `start` enters the open, upright square round `centre`."""
    # The whole picture is turned until the arc starts in the first quadrant.
    (x, y), (box_x, box_y) = start, centre
    is_upside_down = (y < 0) | ((y == 0) & (x < 0))
    sign = 1 - 2 * is_upside_down
    x, y, box_x, box_y = x * sign, y * sign, box_x * sign, box_y * sign
    is_left = x <= 0
    start_x = np.where(is_left, y, x)
    box_x, box_y = np.where(is_left, box_y, box_x), np.where(is_left, -box_x, box_y)

    # Within a quadrant, a point of the circle is known by its x squared, and the square is a range of that.
    radius_squared = x * x + y * y
    left, right = _signed_square(box_x - half), _signed_square(box_x + half)
    bottom, top = _signed_square(box_y - half), _signed_square(box_y + half)
    split = start_x * start_x
    low, high = np.maximum(left, radius_squared - top), np.minimum(right, radius_squared - bottom)
    in_first: Flags = (low < high) & (low < split) & (high > 0)
    # In the second quadrant the same holds of y squared.
    low, high = np.maximum(bottom, radius_squared + left), np.minimum(top, radius_squared + right)
    in_second: Flags = (low < high) & (low < radius_squared) & (high > split)
    return in_first | in_second


def may_meet(mover: Points | tuple[int, int], still: Points | tuple[int, int], within: float) -> Flags:
    """Return False where the arc of `mover` is sure to stay farther than `within` from `still`.

    This is a quick test that spares most pairs the exact one.
    """
    (x, y), (still_x, still_y) = mover, still
    radius = (x * x + y * y) ** 0.5
    near: Flags = abs((still_x * still_x + still_y * still_y) ** 0.5 - radius) <= within
    near &= x * still_x + y * still_y >= -within * radius
    near &= x * still_y - y * still_x >= -within * radius
    return near


def first_contacts(mover: Points, still: Points, half: int) -> tuple[NDArray[np.float64], Points]:
    """Return, for lists of squares that meet, the share of the turn that is clear and where they then touch.

    This is for showing a refused turn, and judges nothing: it samples the turn in quarters of a degree.
    """
    shares = np.arange(_CONTACT_STEPS + 1) / _CONTACT_STEPS
    turn = np.exp(0.5j * np.pi * shares)[:, None, None]
    corners = half * (_CORNERS[0] + 1j * _CORNERS[1])[:, None]
    moving, standing = mover[0] + 1j * mover[1], still[0] + 1j * still[1]
    own = (moving + corners) * turn
    other = np.broadcast_to(standing + corners, own.shape)
    # By step, corner and pair: each corner's place, and its offset from the centre of the other square.
    places = np.concatenate([own, other], axis=1)
    offsets = np.concatenate([own - standing, other / turn - moving], axis=1)
    depths = half - np.maximum(abs(offsets.real), abs(offsets.imag))
    # A graze that falls between two samples is taken to be where it is deepest.
    deepest = depths.max(axis=1)
    inside = deepest > 1e-6
    steps = np.where(inside.any(axis=0), inside.argmax(axis=0), deepest[1:].argmax(axis=0) + 1)
    pairs = np.arange(len(steps))
    touching = places[steps, depths[steps, :, pairs].argmax(axis=1), pairs]
    return shares[np.maximum(steps - 1, 0)], np.rint([touching.real, touching.imag]).astype(np.int64)


def _signed_square(values: Points) -> Points:
    return values * abs(values)
