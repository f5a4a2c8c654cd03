"""The fast mesher gives the same visible surface as uniting chamfered boxes does."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import Manifold

from burrwood.models.geometry.meshing import CHAMFER
from burrwood.viewer.scene.scene import NO_MESH, NORMAL, POSITION
from burrwood.viewer.scene.voxel_mesh import INSET, sawn_mesh, voxel_mesh

SHAPES = st.sets(st.tuples(*[st.integers(-1, 1)] * 3), min_size=1)
_SIGNS = np.array(list(product((-1, 1), repeat=3)))


def plain_solid(voxels):
    """Unites a chamfered box for every solid block of up to 2 x 2 x 2 voxels."""
    boxes = []
    for low, size in product(voxels, product((1, 2), repeat=3)):
        if all(tuple(np.add(low, offset)) in voxels for offset in np.ndindex(size)):
            core = np.add(low, np.divide(size, 2)) + _SIGNS * (np.divide(size, 2) - INSET - CHAMFER)
            boxes.append(
                Manifold.hull_points(np.concatenate([core + _SIGNS * CHAMFER * axis for axis in np.eye(3)]))
            )
    return sum(boxes[1:], boxes[0])


def triangles_of(solid):
    mesh = solid.to_mesh()
    return np.array(mesh.vert_properties, dtype=float)[mesh.tri_verts]


def first_hits(triangles, seed=0):
    """Returns how far each of 400 rays goes to a front face (Möller and Trumbore), or 99 if it misses."""
    random = np.random.default_rng(seed)
    origins = random.normal(size=(400, 3))
    origins *= 9 / np.linalg.norm(origins, axis=1, keepdims=True)
    # Aim near lattice edges and corners, which is where the two could differ.
    targets = random.integers(-1, 3, (400, 3)) + random.normal(size=(400, 3)) * random.choice(
        [0.06, 0.3], (400, 3)
    )
    rays = (targets - origins)[:, None]
    first = triangles[:, 1] - triangles[:, 0]
    second = triangles[:, 2] - triangles[:, 0]
    offsets = origins[:, None] - triangles[:, 0]
    volume = (np.cross(rays, second) * first).sum(axis=2)
    with np.errstate(all="ignore"):
        u = (np.cross(rays, second) * offsets).sum(axis=2) / volume
        v = (np.cross(offsets, first) * rays).sum(axis=2) / volume
        distances = 9 * (np.cross(offsets, first) * second).sum(axis=2) / volume
        return np.where((volume > 1e-12) & (u >= 0) & (v >= 0) & (u + v <= 1), distances, 99).min(axis=1)


def share_that_differs(surface, solid):
    ours = first_hits(surface.vertices[surface.faces][..., POSITION].astype(float))
    return (np.abs(ours - first_hits(triangles_of(solid))) > 0.005).mean()


@settings(max_examples=15)
@given(SHAPES)
def test_rays_meet_the_mesh_where_they_meet_the_exact_solid(voxels):
    assert share_that_differs(voxel_mesh(voxels).fine, plain_solid(voxels)) < 0.006  # a ray may graze an edge


def test_the_rays_notice_a_wrong_inset():
    voxels = {(0, 0, 0), (1, 0, 0), (0, 1, 0)}
    assert share_that_differs(voxel_mesh(voxels, inset=0.03).fine, plain_solid(voxels)) > 0.1


@pytest.mark.parametrize(("axis", "at", "side"), [(2, 0.875, 1), (0, 0.125, -1), (1, 0.4, 1)])
def test_a_sawn_mesh_has_a_flat_solid_face(axis, at, side):
    voxels = set(product((-1, 0, 1), repeat=3)) - {(0, 0, 0), (0, 0, 1), (1, 0, 0)}
    surface = sawn_mesh(voxel_mesh(voxels), np.array(list(voxels)), axis, at, side).fine
    kept = plain_solid(voxels).trim_by_plane(tuple(-side * np.eye(3)[axis]), -side * at)
    assert share_that_differs(surface, kept) < 0.006
    on_the_cut = surface.faces[np.isclose(surface.vertices[surface.faces][..., axis], at).all(axis=1)]
    assert np.allclose(surface.vertices[on_the_cut][..., NORMAL], side * np.eye(3)[axis])


@settings(max_examples=15)
@given(SHAPES, st.integers(0, 2), st.sampled_from([-0.875, -0.125, 0.125, 0.5, 0.875, 1.125]), st.booleans())
def test_a_sawn_mesh_is_the_exact_solid_cut_by_a_plane(voxels, axis, at, keeps_low):
    side = 1 if keeps_low else -1
    sawn = sawn_mesh(voxel_mesh(voxels), np.array(list(voxels)), axis, at, side)
    kept = plain_solid(voxels).trim_by_plane(tuple(-side * np.eye(3)[axis]), -side * at)
    assert (sawn is NO_MESH) == kept.is_empty()
    if sawn is not NO_MESH:
        assert share_that_differs(sawn.fine, kept) < 0.006


def test_a_saw_beyond_the_last_layer_leaves_nothing():
    assert sawn_mesh(voxel_mesh({(0, 0, 0)}), np.array([(0, 0, 0)]), 2, 0.0, 1) is NO_MESH


def test_a_box_of_any_size_takes_44_triangles():
    assert len(voxel_mesh(set(product(range(9), range(5), range(20)))).fine.faces) == 6 * 2 + 12 * 2 + 8


def test_only_a_large_mesh_has_a_coarser_one():
    chequered = voxel_mesh({cell for cell in product(range(6), repeat=3) if sum(cell) % 2})
    assert len(chequered.coarse.faces) == 108 * 12
    small = voxel_mesh({(0, 0, 0)})
    assert small.coarse is small.fine
