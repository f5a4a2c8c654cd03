"""The layout of a pose of interlocking pieces, and helpers for boxes.

A pose is an array with a row for each piece. The pieces that are "held" stand in the middle of the table,
placed among each other exactly as the engine says. The others lie on the table. For a held piece,

    PLACE = POSITION - ANCHOR + (0, 0, LIFT)

A box is a 2 x 3 array of its low and its high corner. A plot is the same in x and y only.
"""

from collections.abc import Iterable
from enum import IntEnum
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

PLACE = slice(0, 3)
"""How far the middle of the piece's box is drawn from where it is in the assembled puzzle."""

POSITION = slice(3, 6)
"""How far the engine's placement moves that middle. It is fractional during a slide."""

ANCHOR = slice(6, 9)
"""The engine's displacement that is drawn in the middle of the table. It is the same in every row."""

LIFT = 9
"""How far the held pieces are raised so that none is in the table. It is the same in every row."""

ROTATION = slice(10, 14)
"""How the piece is turned about that middle, as a quaternion. That of a held piece is the engine's."""

GROUP = 14
"""A label that is shared by the pieces that are carried together."""

STATUS = 15
"""A `Status`."""

COLUMNS = 16

TOUCHING = 1e-6
"""Boxes that overlap by less than this are only touching."""

_CORNERS = np.array(list(product((0, 1), repeat=3)))


class Status(IntEnum):
    """Where a piece is."""

    HELD = 0
    LYING = 1
    IN_ROW = 2  # It lies in the row that is laid out after a win.
    CARRIED = 3
    FADED = 4  # It is drawn as a ghost, because no route to where it is going is free of wood.


def rows_of(pose: Array, pieces: Iterable[int]) -> Array:
    """Return a mask of the rows of `pose` that belong to `pieces`, which are numbered from 1."""
    return np.isin(np.arange(1, len(pose) + 1), list(pieces))


def is_held(pose: Array) -> Array:
    """Return whether each piece is held."""
    held: Array = pose[:, STATUS] == Status.HELD
    return held


def is_lying(pose: Array) -> Array:
    """Return whether each piece rests on the table, apart from the puzzle."""
    lying: Array = (pose[:, STATUS] == Status.LYING) | (pose[:, STATUS] == Status.IN_ROW)
    return lying


def is_as_placed(pose: Array) -> Array:
    """Return whether each piece is turned as the engine says. One that lies by itself has rolled over."""
    in_company = (pose[:, GROUP, None] == pose[:, GROUP]).sum(axis=1) > 1
    return np.asarray(is_held(pose) | in_company)


def have_slid(start: Array, end: Array) -> Array:
    """Return whether each piece has to slide between two poses. One that is in the hand is past that."""
    return np.asarray(
        (start[:, POSITION] != end[:, POSITION]).any(axis=1) & (start[:, STATUS] != Status.CARRIED)
    )


def with_held_moved(pose: Array, anchor: Array, lift: float) -> Array:
    """Return `pose` with another anchor and lift. The held pieces move together, and the others stay."""
    moved = pose.copy()
    moved[is_held(pose), PLACE] += pose[0, ANCHOR] - anchor + (0, 0, lift - pose[0, LIFT])
    moved[:, ANCHOR] = anchor
    moved[:, LIFT] = lift
    return moved


def blended(start: Array, end: Array, shares: Array | float) -> Array:
    """Return the pose at each of `shares` (0 to 1) of the straight way from `start` to `end`.

    Each piece turns by the shorter way, and keeps the group and the status that it has at the start.
    """
    change = end - start
    # A quaternion and its negative are the same rotation.
    is_long_way = (start[:, ROTATION] * end[:, ROTATION]).sum(axis=1) < 0
    change[is_long_way, ROTATION] -= 2 * end[is_long_way, ROTATION]
    change[:, GROUP:] = 0
    return np.asarray(start + np.multiply.outer(shares, change))


def enclosing(boxes: Array) -> Array:
    """Return the smallest box or plot that holds all of `boxes`."""
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)], dtype=float)


def box_corners(boxes: Array) -> Array:
    """Return the eight corners of a box, or of each of several."""
    return np.asarray(boxes[..., _CORNERS, np.arange(3)])


def overlapping(box: Array, others: Array, gap: float = 0.0) -> Array:
    """Return whether `box` is less than `gap` from each of `others`. They may be boxes or plots."""
    reach = gap - TOUCHING
    meets: Array = np.array(True)
    for dimension in range(box.shape[-1]):  # This is much faster than reducing over so short an axis.
        low, high = box[..., 0, dimension], box[..., 1, dimension]
        meets = meets & (low < others[..., 1, dimension] + reach) & (others[..., 0, dimension] - reach < high)
    return meets
