"""From trimesh solids to drawable surfaces, and the numbers stamped on them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from manifold3d import Manifold, Mesh

from burrwood.viewer.scene.scene import Array, Surface, unit

if TYPE_CHECKING:  # the gallery starts without it
    import trimesh

STAMP_COLUMNS = 11  # the sheet has a blank cell, then the numbers from 1, and a ruled line last
RULED_LINE = STAMP_COLUMNS**2 - 1
_DIRECTIONS = np.concatenate([np.eye(3), -np.eye(3)])


def planed(mesh: "trimesh.Trimesh") -> Surface:
    """Flat faces stay flat. A chamfer's normals lean toward the faces beside it, so it looks eased."""
    corners = mesh.vertices[mesh.faces]
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    facing = normals @ _DIRECTIONS.T
    beside = np.zeros((len(mesh.vertices), 6), dtype=bool)
    faces, directions = np.nonzero(facing > 0.999)
    beside[mesh.faces[faces], directions[:, None]] = True
    leaning = unit(normals[:, None] + (beside[mesh.faces] & (facing > 0.5)[:, None]) @ _DIRECTIONS)
    vertices = np.concatenate([corners, leaning, np.zeros((len(corners), 3, 2))], axis=2).reshape(-1, 8)
    return Surface(vertices, np.arange(len(vertices)).reshape(-1, 3))


def turned(mesh: "trimesh.Trimesh", crease: float) -> Surface:
    """Smooth, but for edges sharper than `crease` degrees. Faces at z = 0 stay flat."""
    solid = Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))
    smooth = solid.calculate_normals(min_sharp_angle=crease).to_mesh()
    vertices, faces = np.pad(smooth.vert_properties, ((0, 0), (0, 2))), np.array(smooth.tri_verts, dtype=int)
    level = faces[(vertices[faces, 2] == 0).all(axis=1)]
    vertices[level, 3:6] = 0, 0, 1  # or a wide level face would seem to curve with its rim
    return Surface(vertices, faces)


def stamp(cell: int, centre: Sequence[float] | Array, right: Array, up: Array) -> Surface:
    """A leaf of wood just above a face, inked with one cell of the sheet. `right` and `up` span it."""
    normal = unit(np.cross(right, up))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    positions = centre + (square - 0.5) @ np.array([right, up]) + normal * 0.003
    sheet = (square * (1, -1) + (cell % STAMP_COLUMNS, cell // STAMP_COLUMNS + 1)) / STAMP_COLUMNS
    return Surface(np.hstack([positions, np.tile(normal, (4, 1)), sheet]), np.array([(0, 1, 2), (0, 2, 3)]))


def tinted(surface: Surface, faces: Array) -> Surface:
    """Some faces of a surface, inked all over as lightly as the ruled line is."""
    used, renumbered = np.unique(surface.faces[faces], return_inverse=True)
    vertices = surface.vertices[used]
    vertices[:, 6:] = 1 - 0.5 / STAMP_COLUMNS
    return Surface(vertices, renumbered.reshape(-1, 3))
