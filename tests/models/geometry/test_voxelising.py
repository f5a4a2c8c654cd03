"""The samples inside a mesh, and a model's separate objects."""

import numpy as np
import pytest
import trimesh

from burrwood.engine.interlock.voxels import bounds, detached, shifted
from burrwood.models import PuzzleError
from burrwood.models.generation.left_out import left_out_notice
from burrwood.models.generation.own_model import Model
from burrwood.models.geometry.voxelising.objects import mesh_objects
from burrwood.models.geometry.voxelising.sampling import SIDE, Body, sample
from support import outside_data
from support.guarantees import box
from support.model_files import FIXTURES, saved, vox, vox_model, voxels_of


def block(low, high):
    return trimesh.creation.box(bounds=[low, high]).triangles


def sizes(*bodies):
    return [each.size for each in mesh_objects([Body(np.concatenate(shells)) for shells in bodies])]


@pytest.mark.parametrize("seed", range(4))
def test_the_samples_inside_a_convex_solid_are_those_behind_all_its_faces(seed):
    random = np.random.default_rng(seed)
    transform = np.eye(4)
    transform[:3, :3] = random.normal(size=(3, 3))
    solid = trimesh.creation.cylinder(1, 2, random.integers(3, 30)).apply_transform(transform)
    low, high = window = solid.bounds * random.uniform(0.5, 1.2, (2, 3))  # It may cut through the solid.
    centres = low + (np.indices((SIDE,) * 3).reshape(3, -1).T + 0.5) * (high - low) / SIDE
    heights = centres @ solid.face_normals.T - (solid.face_normals * solid.triangles[:, 0]).sum(axis=1)
    height = heights.max(axis=1)
    is_clear = np.abs(height) > 0.005 * (high - low).max() / SIDE
    inside = sample([Body(solid.triangles)], window)[0].ravel()
    assert np.array_equal(inside[is_clear], height[is_clear] < 0)


def test_a_cylinder_of_many_sides_is_like_one_of_few(tmp_path):
    many, few = (trimesh.creation.cylinder(1, 2, sections) for sections in (5000, 200))
    assert voxels_of(saved(many, tmp_path / "many.stl")) == voxels_of(saved(few, tmp_path / "few.stl"))


@pytest.mark.parametrize(
    ("name", "left_out"), [("two-far-objects.3mf", "2 (20 × 20 × 20)"), ("two-near.3mf", "2 (30 × 30 × 30)")]
)
def test_the_largest_object_has_all_the_detail(name, left_out):
    model = Model(FIXTURES / name)
    assert model.shape().voxels == box(6, 6, 6).voxels
    assert model.left_out == [left_out]


def test_a_far_speck_is_left_out_unless_it_is_chosen():
    model = Model(FIXTURES / "ball-speck.stl")
    assert bounds(model.shape(True).voxels)[1] == (13, 13, 13)
    assert model.left_out == ["2 (0.5 × 0.5 × 0.5)"]
    assert Model(FIXTURES / "ball-speck.stl", 2).left_out == model.objects[:1]
    with pytest.raises(PuzzleError, match="no object 3; the file holds 2"):
        Model(FIXTURES / "ball-speck.stl", 3)


def test_all_the_objects_are_joined_on_request():
    model = Model(FIXTURES / "two-near.3mf", "all")
    voxels = model.shape(True, 14).voxels
    assert box(6, 6, 6).voxels | shifted(box(6, 6, 6).voxels, (8, 0, 0)) < voxels
    assert not detached(voxels)
    assert not model.left_out


def test_shells_that_nearly_touch_or_lie_inside_are_one_object():
    pot = block((0, 0, 0), (100, 100, 100))
    lid = block((30, 30, 101), (70, 70, 110))
    cavity = block((40, 40, 40), (60, 60, 60))[:, ::-1]
    cup = block((106, 0, 0), (126, 20, 20))
    assert sizes([cup, cavity, pot, lid]) == [(100, 100, 110), (20, 20, 20)]


def test_a_plate_s_objects_are_separate_unless_they_touch():
    ring = trimesh.creation.annulus(40, 50, 20).triangles
    in_the_ring = block((-10, -10, -5), (10, 10, 5))
    beside = block((51, -5, -5), (61, 5, 5))
    on_top = block((-5, -5, 5), (5, 5, 8))
    assert sizes([beside], [ring], [in_the_ring], [on_top]) == [(100, 100, 20), (20, 20, 13), (10, 10, 10)]


def test_a_mesh_whose_faces_do_not_quite_meet_is_one_object():
    triangles = trimesh.creation.icosphere(4).triangles
    assert len(sizes([triangles + np.random.default_rng(0).normal(0, 1e-4, triangles.shape)])) == 1


def test_voxel_art_has_objects_too(tmp_path):
    figure = box(5, 5, 5).voxels | {(6, 2, 2)}
    scene = figure | shifted(box(4, 4, 4).voxels, (0, 10, 0)) | {(250, 0, 0)}
    (path := tmp_path / "scene.vox").write_bytes(vox(*vox_model(scene)))
    assert Model(path).left_out == ["2 (4 × 4 × 4)", "3 (1 × 1 × 1)"]
    assert voxels_of(path, True) == figure | {(5, 2, 2)}


@pytest.mark.parametrize("name", ["teapot.obj", "cow.obj", "beetle.obj", "chr_knight.vox"])
def test_a_figure_in_several_shells_is_one_object(name):
    assert len(Model(outside_data("meshes") / name).objects) == 1


def test_the_notice_names_the_first_few():
    assert left_out_notice(["2"]) == "The file holds 2 separate objects. Left out: object 2."
    assert left_out_notice("23456").endswith("6 separate objects. Left out: objects 2, 3, 4 and 2 more.")
