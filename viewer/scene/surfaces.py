"""Surfaces to draw from solids, and the numbers that are stamped on wood.

Stamps are decals. Their ink comes from the stamp sheet, a square texture of STAMP_COLUMNS cells a side.
Cell 0 is blank, cell n holds the number n, and the last holds a ruled line.
"""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from burrwood.viewer.scene.scene import NORMAL, STAMP_PLACE, Array, Surface, unit

STAMP_COLUMNS = 11
RULED_LINE = STAMP_COLUMNS**2 - 1

_STAMP_LIFT = 0.003  # above the face, so that the two do not z-fight
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def smooth_shaded(solid: Manifold, crease: float) -> Surface:
    """Return a surface whose normals are smooth except at edges sharper than `crease` degrees.

    Faces at z = 0 stay flat, or the wide top of a board would seem to curve with its rim.
    """
    smooth = solid.calculate_normals(min_sharp_angle=crease).to_mesh()
    vertices = np.pad(smooth.vert_properties, ((0, 0), (0, 2)))
    faces = np.array(smooth.tri_verts, dtype=int)
    heights = vertices[faces, 2]
    vertices[faces[(heights == 0).all(axis=1)], NORMAL] = 0, 0, 1
    return Surface(vertices, faces)


def stamp(cell: int, centre: Sequence[float] | Array, right: Array, up: Array) -> Surface:
    """Return a rectangle just above a face, inked with one cell of the sheet. `right` and `up` span it."""
    normal = unit(np.cross(right, up))
    positions = centre + (_SQUARE - 0.5) @ np.array([right, up]) + normal * _STAMP_LIFT
    row, column = divmod(cell, STAMP_COLUMNS)
    places = (_SQUARE * (1, -1) + (column, row + 1)) / STAMP_COLUMNS  # the sheet's rows run downward
    vertices = np.hstack([positions, np.tile(normal, (4, 1)), places])
    return Surface(vertices, np.array([(0, 1, 2), (0, 2, 3)]))


def tinted(surface: Surface, faces: Array) -> Surface:
    """Return the chosen `faces` of a surface, inked all over as lightly as the ruled line is."""
    used, renumbered = np.unique(surface.faces[faces], return_inverse=True)
    vertices = surface.vertices[used]
    vertices[:, STAMP_PLACE] = 1 - 0.5 / STAMP_COLUMNS  # the middle of the last cell
    return Surface(vertices, renumbered.reshape(-1, 3))
