from itertools import product

import numpy as np
import pytest
from hypothesis import given

from burrwood.models.geometry.watertight import piece_mesh
from support.kits import polycubes

INSET = 3 / 256


@given(polycubes(40, side=5))
def test_a_piece_is_one_watertight_solid_just_inside_its_voxels(voxels):
    mesh = piece_mesh(voxels, INSET)
    cells = np.array(list(voxels))
    assert mesh.is_watertight
    assert mesh.is_winding_consistent
    assert np.allclose(mesh.bounds, [cells.min(axis=0) + INSET, cells.max(axis=0) + 1 - INSET])
    assert 0.9 * len(voxels) < mesh.volume < len(voxels)
    just_under = np.floor(mesh.triangles_center - 1e-4 * mesh.face_normals).astype(int)
    assert {tuple(cell) for cell in just_under} <= voxels


def test_no_groove_crosses_a_flat_face():
    slab = {(x, y, 0) for x, y in product(range(4), repeat=2) if x < 2 or y < 2}
    mesh = piece_mesh(slab, INSET)
    inner = [(x, y) for x, y, _ in mesh.vertices if 0.2 < min(x, y) < 1.8 and max(x, y) < 3.8]
    assert all(z in (INSET, 1 - INSET) for x, y, z in mesh.vertices if (x, y) in inner)
    assert mesh.area_faces[mesh.face_normals[:, 2] > 0.999].sum() == pytest.approx(12 - 16 * 0.074, abs=0.05)
