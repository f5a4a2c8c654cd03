"""The table of orientations, and placements."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, Placement, combined, rotated

orientations = st.integers(0, 47)
voxels = st.tuples(*[st.integers(-9, 9)] * 3)
placements = st.builds(Placement, voxels, st.integers(0, ROTATIONS - 1))


def test_orientations_are_numbered_as_in_burrtools():
    images = [rotated(matrix, [(1, 2, 3)])[0] for matrix in MATRICES]
    assert len(set(images)) == 48
    known = {0: (1, 2, 3), 1: (1, -3, 2), 4: (-3, 2, 1), 17: (3, 1, 2), 23: (3, -1, -2), 41: (3, -1, 2)}
    assert {orientation: images[orientation] for orientation in known} == known


@given(orientations, orientations)
def test_a_combined_orientation_does_one_and_then_the_other(first, second):
    one_by_one = rotated(MATRICES[second], rotated(MATRICES[first], [(1, 2, 3)]))
    assert rotated(MATRICES[combined(first, second)], [(1, 2, 3)]) == one_by_one


@given(placements, placements, voxels)
def test_placements_combine_and_are_undone(first, second, voxel):
    assert first.then(second).voxels([voxel]) == second.voxels(first.voxels([voxel]))
    assert first.then(first.inverse()) == first.inverse().then(first) == Placement()


@given(placements, voxels)
def test_the_picture_of_a_voxel_is_where_the_rules_have_it(placement, voxel):
    middle = np.array(placement.matrix) @ (*np.add(voxel, 0.5), 1)
    assert {tuple(middle - 0.5)} == placement.voxels([voxel])
