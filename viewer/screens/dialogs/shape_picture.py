"""A picture of a voxel shape from any side, drawn from the back to the front without OpenGL."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.woods import Rgb

_SIDE = 800  # pixels, which is twice the size at which it is shown
_TILT = math.radians(24)
_WOOD = np.array((240, 208, 156))
_LIGHT = np.array((-0.45, 0.72, 0.53))  # toward the lamp: right, up and toward the viewer
_SQUARE = np.array(((-1, -1), (1, -1), (1, 1), (-1, 1))) / 2


def shape_picture(voxels: frozenset[Voxel], angle: float, ground: Rgb) -> Image.Image:
    """Return a square picture of a shape, seen from `angle` radians round it. All angles share one scale."""
    corners, normals = _faces(voxels)
    right = np.array((math.cos(angle), math.sin(angle), 0))
    toward = np.array((right[1] * math.cos(_TILT), -right[0] * math.cos(_TILT), math.sin(_TILT)))
    view = np.column_stack([right, np.cross(toward, right), toward])

    reach = np.hypot(corners[..., 0], corners[..., 1])
    rise = np.abs(corners[..., 2]) * math.cos(_TILT) + reach * math.sin(_TILT)
    scale = 0.45 * _SIDE / max(reach.max(), rise.max())
    is_facing = normals @ toward > 1e-6
    seen = corners[is_facing] @ view
    outlines = (_SIDE / 2 + scale * seen[..., :2] * (1, -1)).reshape(-1, 8)
    # Faces that turn from the lamp go browner as well as darker, as wood does.
    light = 0.58 + 0.42 * (normals[is_facing] @ view @ _LIGHT).clip(0)
    colours = (_WOOD * light[:, None] ** (1, 1.25, 1.55)).astype(int)
    depths = (corners.mean(axis=1) - normals / 2)[is_facing] @ toward  # of each face's voxel

    picture = Image.new("RGB", (_SIDE, _SIDE), ground)
    pen = ImageDraw.Draw(picture)
    order = depths.argsort()
    for outline, (red, green, blue) in zip(outlines[order].tolist(), colours[order].tolist(), strict=True):
        pen.polygon(outline, (red, green, blue), (red * 3 // 5, green // 2, blue * 2 // 5))
    return picture


@lru_cache(maxsize=4)
def _faces(voxels: frozenset[Voxel]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the four corners and the normal of each outer face, about the middle of the shape's box."""
    cells = np.array(list(voxels))
    middle = (cells.min(axis=0) + cells.max(axis=0)) / 2
    corners = []
    normals = []
    for axis in Axis:
        exposed = np.array([voxel for voxel in voxels if axis.shift(voxel, 1) not in voxels])
        square = np.insert(_SQUARE, axis.dimension, axis.sign / 2, axis=1)
        corners.append((exposed - middle)[:, None] + square)
        normals.append(np.tile(np.array(axis.value, float), (len(exposed), 1)))
    return np.concatenate(corners), np.concatenate(normals)
