"""From the points and the faces that a file lists to triangles."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from burrwood.models.errors import PuzzleError
from burrwood.models.formats.model_files.refusals import check_faces
from burrwood.models.geometry.voxelising.sampling import Triangles
from burrwood.models.i18n import _

_LEAST_REVERSAL = 1e-3  # of a polygon's area; less than this is only rounding


def transformed(triangles: Triangles, transform: NDArray[np.float64]) -> Triangles:
    """Return triangles moved by a 4 by 4 matrix for row vectors. Their fronts still face out in a mirror."""
    moved = triangles @ transform[:3, :3] + transform[3, :3]
    return moved[:, ::-1] if np.linalg.det(transform[:3, :3]) < 0 else moved


def triangulate(points: ArrayLike, corners: ArrayLike, sizes: ArrayLike | None = None) -> Triangles:
    """Return polygons as triangles. Raises `PuzzleError` past the limit, or for a corner that is missing.

    `corners` lists the polygons' indices into `points` one polygon after another, and `sizes` says how
    many each has, unless all have three.
    """
    places = np.asarray(points, np.float64).reshape(-1, 3)
    indices = np.asarray(corners).ravel()
    counts = np.full(len(indices) // 3, 3) if sizes is None else np.asarray(sizes, np.int64)
    fans = np.maximum(counts - 2, 0)
    check_faces(int(fans.sum()))
    if not ((indices >= 0) & (indices < len(places))).all():
        raise PuzzleError(_("a face names a vertex that the file does not have"))
    outlines = places[indices.astype(np.int64)]
    starts = counts.cumsum() - counts
    fan_starts = fans.cumsum() - fans
    polygon = np.repeat(np.arange(len(counts)), fans)
    second = starts[polygon] + np.arange(len(polygon)) - fan_starts[polygon] + 1
    triangles: Triangles = outlines[np.column_stack([starts[polygon], second, second + 1])]
    if (counts <= 3).all():
        return triangles

    # The fan of a concave polygon reaches outside it, with triangles that face the other way.
    areas = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals = np.column_stack([np.bincount(polygon, along, len(counts)) for along in areas.T]).astype(float)
    reversal = -(areas * normals[polygon]).sum(axis=1) / (normals[polygon] ** 2).sum(axis=1)
    for concave in np.unique(polygon[reversal > _LEAST_REVERSAL]):
        outline = outlines[starts[concave] :][: counts[concave]]
        if len(faces := _concave_faces(outline, normals[concave])) == fans[concave]:
            triangles[fan_starts[concave] :][: len(faces)] = outline[faces]
    return triangles


def _concave_faces(outline: NDArray[np.float64], normal: NDArray[np.float64]) -> NDArray[np.int32]:
    """Return the triangles of a polygon as indices of its corners."""
    import manifold3d  # Few files need it.

    axis = int(np.abs(normal).argmax())
    flat = outline[:, [axis - 2, axis - 1]] * (np.sign(normal[axis]), 1)  # anticlockwise
    return np.asarray(manifold3d.triangulate([flat]))
