"""Parts of a picture, made of square tiles. It calls no OpenGL.

A *tile mask* is a boolean array with one element for each tile, with the bottom row first, as in OpenGL.
A *box* is a left, bottom, right and top.
"""

import math
from functools import lru_cache

import numpy as np

from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, SceneMesh

TILE = 32  # pixels a side

Size = tuple[int, int]


class Region:
    """The tiles of a mask, of which there must be at least one, in a picture of `size` pixels."""

    def __init__(self, mask: Array, size: Size) -> None:
        self.is_whole = bool(mask.all())
        self.boxes = covering_boxes(mask, size)
        """A few boxes, in pixels, that cover just the tiles."""

        self.bounds: list[int] = bounding_box(self.boxes).tolist()
        self.shares = _shares(self.boxes, size)
        """The same boxes, in shares of the picture's width and height."""

        corners = np.argwhere(mask)[:, ::-1] * TILE
        self.cells = _shares(np.minimum(np.hstack([corners, corners + TILE]), size * 2), size)
        """One box for each tile, in shares."""


@lru_cache(maxsize=8)
def bands(size: Size, count: int) -> tuple[Region, ...]:
    """Return `count` bands that make up a picture, or as many as it has rows of tiles."""
    rows, columns = math.ceil(size[1] / TILE), math.ceil(size[0] / TILE)
    band_of_tile = np.repeat(np.arange(rows)[:, None] * count // rows, columns, axis=1)
    return tuple(Region(band_of_tile == band, size) for band in sorted(set(band_of_tile[:, 0])))


def whole(size: Size) -> Region:
    """Return all of a picture."""
    return bands(size, 1)[0]


def covering_boxes(mask: Array, size: Size) -> Array:
    """Return a few disjoint boxes, in pixels, that cover just the tiles of a mask."""
    changes = np.argwhere(np.diff(mask, axis=1, prepend=False, append=False))
    boxes: list[list[int]] = []
    ending_at: dict[tuple[int, int, int], list[int]] = {}
    # Each run of tiles in a row extends the box of the same run in the row below, if there is one.
    for row, left, _row, right in changes.reshape(-1, 4).tolist():
        box = ending_at.get((left, right, row))
        if box is None:
            box = [left, row, right, row]
            boxes.append(box)
        box[3] = row + 1
        ending_at[left, right, row + 1] = box
    return np.asarray(np.minimum(np.array(boxes, dtype=int).reshape(-1, 4) * TILE, size * 2))


def bounding_box(boxes: Array) -> Array:
    """Return the box round all of `boxes`."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def screen_boxes(shape: SceneMesh, placements: Array, view: View) -> Array:
    """Return a box round each instance of a mesh, in shares of the picture's width and height."""
    corners = shape.box_corners @ placements[:, :, :3].transpose(0, 2, 1) + placements[:, None, :, 3]
    places = view.project(corners) / view.size
    places[..., 1] = 1 - places[..., 1]
    return np.hstack([places.min(axis=1), places.max(axis=1)])


def _shares(boxes: Array, size: Size) -> Array:
    return np.asarray(boxes / (size * 2), np.float32)
