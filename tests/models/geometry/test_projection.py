"""The projection, against rays that are cast at the cubes."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from burrwood.models.geometry.projection import Projection
from support.kits import polycubes


def covers(outline, point):
    sides = np.roll(outline, -1, axis=0) - outline
    offsets = point - outline
    return (sides[:, 0] * offsets[:, 1] - sides[:, 1] * offsets[:, 0] > 0).all()


@given(polycubes(20), st.integers(0, 11))
def test_the_face_that_is_painted_last_is_of_the_cube_that_a_ray_meets_first(voxels, twelfths):
    view = Projection(twelfths * np.pi / 6, 0.45)
    cubes = np.array(sorted(voxels))
    faces = view.faces([{voxel} for voxel in sorted(voxels)])
    outlines = view.flat(faces.corners)
    for point in cubes + np.array([0.413, 0.587, 0.371]):
        with np.errstate(divide="ignore"):
            crossings = (np.array([cubes, cubes + 1]) - point) / view.to_eye
        enters, leaves = crossings.min(axis=0).max(axis=1), crossings.max(axis=0).min(axis=1)
        nearest = np.where(enters < leaves, leaves, -np.inf).argmax()
        painted = [
            body for body, each in zip(faces.bodies, outlines, strict=True) if covers(each, view.flat(point))
        ]
        assert painted[-1] == nearest


def test_an_edge_is_drawn_round_a_body_and_not_across_a_flat_side():
    view = Projection(0.5, 0.5)
    assert view.faces([{(0, 0, 0), (1, 0, 0)}]).has_edges.sum() == 16
    assert view.faces([{(0, 0, 0)}, {(1, 0, 0)}]).has_edges.sum() == 20
