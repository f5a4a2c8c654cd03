import random
from itertools import product

import numpy as np
import pytest

from burrwood.engine.interlock.voxels import Axis
from burrwood.models import catalogue, load
from burrwood.models.geometry.pegs import BoardPlan, board_mesh, peg_mesh
from burrwood.models.geometry.pieces import INSET, cut_mesh, piece_mesh


def random_solid(seed):
    chance, voxels = random.Random(seed), {(0, 0, 0)}
    while len(voxels) < 5 + 3 * seed:
        voxels.add(chance.choice(list(Axis)).shift(chance.choice(sorted(voxels)), 1))
    return voxels


@pytest.mark.parametrize("seed", range(15))
def test_a_piece_is_one_watertight_solid_just_inside_its_voxels(seed):
    voxels = random_solid(seed)
    mesh, cells = piece_mesh(voxels), np.array(list(voxels))
    assert mesh.is_watertight and mesh.is_winding_consistent
    assert np.allclose(mesh.bounds, [cells.min(axis=0) + INSET, cells.max(axis=0) + 1 - INSET])
    assert 0.9 * len(voxels) < mesh.volume < len(voxels)
    just_under = np.floor(mesh.triangles_center - 1e-4 * mesh.face_normals).astype(int)
    assert {tuple(cell) for cell in just_under} <= voxels


def test_no_groove_crosses_a_flat_face():
    slab = {(x, y, 0) for x, y in product(range(4), repeat=2) if x < 2 or y < 2}
    mesh = piece_mesh(slab)
    inner = [(x, y) for x, y, _ in mesh.vertices if 0.2 < min(x, y) < 1.8 and max(x, y) < 3.8]
    assert all(z in (INSET, 1 - INSET) for x, y, z in mesh.vertices if (x, y) in inner)
    assert mesh.area_faces[mesh.face_normals[:, 2] > 0.999].sum() == pytest.approx(12 - 16 * 0.074, abs=0.05)


def test_a_cut_leaves_a_closed_face():
    bar = piece_mesh({(x, 0, 0) for x in range(4)})
    left, right = cut_mesh(bar, 0, 1.5, 1), cut_mesh(bar, 0, 1.5, -1)
    assert left.is_watertight and right.is_watertight
    assert (left.bounds[1, 0], right.bounds[0, 0]) == (1.5, 1.5)
    assert left.volume + right.volume == pytest.approx(bar.volume)


@pytest.mark.parametrize("puzzle", ["peg-full", *catalogue.MORE_BOARDS])
def test_every_hole_is_really_bored(puzzle):
    plan = BoardPlan(load(puzzle).rules.holes)
    mesh = board_mesh(plan)
    floors = mesh.vertices[
        np.isclose(mesh.vertices[:, 2], -0.8) & (np.hypot(*mesh.vertices[:, :2].T) < plan.field_radius)
    ]
    assert mesh.is_watertight
    assert {plan.nearest_hole(x, y) for x, y, _ in floors} == plan.holes


def test_a_peg_is_watertight_and_clears_the_floor_of_its_hole():
    assert peg_mesh().is_watertight and peg_mesh().bounds[0, 2] > -0.8
