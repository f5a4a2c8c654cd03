"""What the readers of meshes share."""

import numpy as np
from numpy.typing import ArrayLike

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.geometry.voxelising.sampling import Triangles
from burrwood.models.i18n import _


def check_faces(count: int) -> None:
    """Raise `PuzzleError` if a mesh has more triangles than the limit."""
    if count > limits.MESH_FACES:
        raise PuzzleError(_("the mesh has more faces than the limit of {limit}", limit=limits.MESH_FACES))


def triangulate(points: ArrayLike, corners: ArrayLike, sizes: ArrayLike) -> Triangles:
    """Return polygons as fans of triangles round their first corners.

    `corners` lists the polygons' indices into `points` one polygon after another, and `sizes` says how
    many each has. A fan covers a concave polygon with some triangles reversed, which cancel when the inside
    is found. Raises `IndexError` for an index that is out of range.
    """
    indices = np.asarray(corners, np.int64)
    counts = np.asarray(sizes, np.int64)
    fans = np.maximum(counts - 2, 0)
    check_faces(int(fans.sum()))
    if indices.min(initial=0) < 0:
        raise IndexError
    first = np.repeat(counts.cumsum() - counts, fans)
    place_in_fan = np.arange(len(first)) - np.repeat(fans.cumsum() - fans, fans)
    faces = indices[np.column_stack([first, first + place_in_fan + 1, first + place_in_fan + 2])]
    triangles: Triangles = np.asarray(points, np.float64).reshape(-1, 3)[faces]
    return triangles
