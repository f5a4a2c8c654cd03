"""Drawings of voxels that are made without OpenGL.

They use the painter's algorithm: the faces that look toward the viewer are drawn from the back to the front.
"""

import math
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.geometry.meshing import occupancy
from burrwood.models.geometry.species import Rgb, wood_of
from burrwood.viewer.scene.scene import Array

_SMALL_SIDE = 384
_LARGE_SIDE = 800  # pixels, which is twice the size at which it is shown
_LEAST_SPAN = 8  # voxels; smaller shapes share one scale, so that their sizes can be compared
_USUAL_ANGLE = math.radians(32)
_TILT = math.radians(24)
_PLAIN_WOOD = (240, 208, 156)
_LIGHT = np.array((-0.45, 0.72, 0.53))  # toward the lamp: right, up and toward the viewer
_SEAM_LIGHT = np.array((0.5, 0.41, 0.32))
_SQUARE = np.array(((-1, -1), (1, -1), (1, 1), (-1, 1))) / 2


class _Faces(NamedTuple):
    """The outer faces of some voxels, about the middle of their box. Each array has a row for each face."""

    corners: Array
    normals: Array
    colours: Array


def sketch(voxels: Set[Voxel]) -> Image.Image:
    """Return a small square picture of a shape in one pale wood, on a clear ground."""
    seam = (_SEAM_LIGHT * _PLAIN_WOOD).astype(int).tolist()
    picture = Image.new("RGBA", (_SMALL_SIDE, _SMALL_SIDE), (*seam, 0))
    _draw_to_fit(picture, _plain_faces(frozenset(voxels)), 4, _LEAST_SPAN)
    return picture


def sketch_pieces(shapes: Sequence[Set[Voxel]], size: tuple[int, int], ground: Rgb) -> Image.Image:
    """Return a picture of assembled pieces, each in the colour of its wood."""
    picture = Image.new("RGB", size, ground)
    woods = [wood_of(piece).early for piece in range(1, len(shapes) + 1)]
    _draw_to_fit(picture, _outer_faces(shapes, woods), size[1] // 12, 1)
    return picture


def sketch_turned(voxels: frozenset[Voxel], angle: float, ground: Rgb) -> Image.Image:
    """Return a large square picture of a shape, seen from `angle` radians round it, at one scale for all."""
    faces = _plain_faces(voxels)
    reach = np.hypot(faces.corners[..., 0], faces.corners[..., 1])
    rise = np.abs(faces.corners[..., 2]) * math.cos(_TILT) + reach * math.sin(_TILT)
    scale = 0.45 * _LARGE_SIDE / max(reach.max(), rise.max())
    outlines, colours = _project(faces, angle)
    picture = Image.new("RGB", (_LARGE_SIDE, _LARGE_SIDE), ground)
    _paint(picture, outlines * scale, colours)
    return picture


def _draw_to_fit(picture: Image.Image, faces: _Faces, margin: int, least_span: int) -> None:
    """Draw faces from the usual side in the middle of `picture`, as large as fits."""
    outlines, colours = _project(faces, _USUAL_ANGLE)
    low = outlines.min(axis=(0, 1))
    high = outlines.max(axis=(0, 1))
    scale = ((np.array(picture.size) - 2 * margin) / np.maximum(high - low, least_span)).min()
    _paint(picture, (outlines - (low + high) / 2) * scale, colours)


@lru_cache(maxsize=4)
def _plain_faces(voxels: frozenset[Voxel]) -> _Faces:
    return _outer_faces([voxels], [_PLAIN_WOOD])


def _outer_faces(shapes: Sequence[Set[Voxel]], woods: Sequence[Rgb]) -> _Faces:
    """Return the faces of `shapes` that no voxel covers, each in the wood of its shape."""
    cells = np.array([voxel for shape in shapes for voxel in shape])
    colours = np.repeat(woods, [len(shape) for shape in shapes], axis=0)
    grid, origin = occupancy(cells)
    middle = (cells.min(axis=0) + cells.max(axis=0)) / 2
    sides = []
    for axis in Axis:
        is_exposed = ~grid[tuple((cells - origin + axis.value).T)]
        square = np.insert(_SQUARE, axis.dimension, axis.sign / 2, axis=1)
        corners = (cells[is_exposed] - middle)[:, None] + square
        sides.append((corners, np.tile(axis.value, (len(corners), 1)), colours[is_exposed]))
    return _Faces(*map(np.concatenate, zip(*sides, strict=True)))


def _project(faces: _Faces, angle: float) -> tuple[Array, Array]:
    """Return the outline and the lit colour of each face in sight, the farthest first. y runs downward."""
    right = np.array((math.cos(angle), math.sin(angle), 0))
    toward = np.array((right[1] * math.cos(_TILT), -right[0] * math.cos(_TILT), math.sin(_TILT)))
    view = np.column_stack([right, np.cross(toward, right), toward])
    depths = (faces.corners.mean(axis=1) - faces.normals / 2) @ toward  # of each face's voxel
    order = np.argsort(depths)
    order = order[faces.normals[order] @ toward > 1e-6]
    # Faces that turn from the lamp go browner as well as darker, as wood does.
    light = 0.58 + 0.42 * (faces.normals[order] @ view @ _LIGHT).clip(0)
    colours = faces.colours[order] * light[:, None] ** (1, 1.25, 1.55)
    return (faces.corners[order] @ view)[..., :2] * (1, -1), colours


def _paint(picture: Image.Image, outlines: Array, colours: Array) -> None:
    """Fill `outlines`, which are in pixels from the middle of `picture`, and draw the seams between them."""
    pen = ImageDraw.Draw(picture)
    closed = (outlines + np.array(picture.size) / 2)[:, [0, 1, 2, 3, 0]].reshape(-1, 10)
    fills = colours.astype(int).tolist()
    seams = (colours * _SEAM_LIGHT).astype(int).tolist()
    for outline, fill, seam in zip(closed.tolist(), fills, seams, strict=True):
        pen.polygon(outline, tuple(fill))
        pen.line(outline, tuple(seam), 2)
