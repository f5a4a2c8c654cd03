"""A solid to be printed, in millimetres with z up."""

from typing import NamedTuple

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh64
from numpy.typing import NDArray

Array = NDArray[np.float64]

UPRIGHT = np.eye(3)
_TOLERANCE_MM = 0.002  # finer detail than this would be lost in the single precision of an STL file


class Material(NamedTuple):
    """What a part is shown as being made of."""

    name: str
    colour: tuple[int, int, int]  # sRGB


class Part(NamedTuple):
    """One solid of an export: a piece, a part of a cut piece, a board or a peg."""

    name: str
    file_stem: str  # the same in every language
    mesh: trimesh.Trimesh  # as it lies in the assembled puzzle
    material: Material
    piece: int  # the number of the piece that it belongs to
    turn: Array = UPRIGHT  # the rotation to the way that it is printed
    copies: int = 1

    def names(self) -> list[str]:
        """Return a name for each copy."""
        if self.copies == 1:
            return [self.name]
        return [f"{self.name} {number}" for number in range(1, self.copies + 1)]

    def size(self) -> Array:
        """Return its width, depth and height as it is printed."""
        return np.asarray(np.ptp(self.mesh.vertices @ self.turn.T, axis=0))


def scaled(mesh: trimesh.Trimesh, factor: float) -> trimesh.Trimesh:
    """Return a copy of `mesh` that is `factor` times as large."""
    return trimesh.Trimesh(np.asarray(mesh.vertices) * factor, mesh.faces, process=False)


def solid_of(mesh: trimesh.Trimesh) -> Manifold:
    """Return a watertight mesh as a solid for boolean operations."""
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, dtype=np.uint64)))


def mesh_of(solid: Manifold) -> trimesh.Trimesh:
    """Return the mesh of a solid in millimetres, without the slivers that boolean operations leave."""
    mesh = solid.as_original().simplify(_TOLERANCE_MM).with_precision(0).remove_degenerates().to_mesh64()
    # These are copies, because a view keeps the library's mesh alive, and it reports that as a leak on exit.
    return trimesh.Trimesh(np.array(mesh.vert_properties), np.array(mesh.tri_verts), process=False)
