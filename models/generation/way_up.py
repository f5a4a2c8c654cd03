"""Which way a model stands, where its format does not say."""

from collections.abc import Sequence

import numpy as np

from burrwood.models.geometry.voxelising.sampling import Body, Triangles

_LEAST_BASE = 0.03  # of the side of the model's box; four feet have about this
# How many times the area of a base on z one on y must have. Against the custom, it may be a flat back.
_MORE = 1.01
_CLEARLY_MORE = 4
_FLATNESS = 1e-3  # of the model's height


def way_up(bodies: Sequence[Body], usual: str) -> str:
    """Return "y" or "z": the one that gives the model a flat base, or else the `usual` one of its format."""
    triangles = np.concatenate([body.triangles for body in bodies])
    on_y = _base_share(triangles, 1)
    on_z = max(_base_share(triangles, 2), _base_share(-triangles, 2))  # A table has its flat side on top.
    if not max(on_y, on_z) > _LEAST_BASE:
        return usual
    return "y" if on_y > on_z * (_CLEARLY_MORE if usual == "z" else _MORE) else "z"


def _base_share(triangles: Triangles, dimension: int) -> float:
    """Return the area of the faces that lie on the low side of the model's box, as a share of that side."""
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    sides = high - low
    lowest = triangles[
        triangles[:, :, dimension].max(axis=1) <= low[dimension] + _FLATNESS * sides[dimension]
    ]
    area = np.abs(np.cross(lowest[:, 1] - lowest[:, 0], lowest[:, 2] - lowest[:, 0])[:, dimension]).sum() / 2
    return float(area / np.delete(sides, dimension).prod())
