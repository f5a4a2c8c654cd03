import numpy as np

from burrwood.engine.interlock.orientations import MATRICES, UPRIGHT, Placement
from burrwood.engine.interlock.voxels import bounds
from burrwood.models import load
from burrwood.models.geometry.motion.resting import resting_orientations


def orientations_of(*shapes):
    return resting_orientations(shapes, np.array([bounds(shape) for shape in shapes], dtype=float))


def lying_cells(shape):
    return np.array(list(Placement(orientation=orientations_of(shape)[0]).voxels(shape)))


def test_a_stick_does_not_stand_on_end():
    assert np.ptp(lying_cells({(0, 0, z) for z in range(5)}), axis=0).tolist() == [0, 4, 0]


def test_a_slab_does_not_stand_on_its_one_knob():
    heights = lying_cells({(x, y, 1) for x in range(3) for y in range(3)} | {(1, 1, 0)})[:, 2]
    assert (heights == heights.min()).sum() == 9


def test_a_piece_that_lies_well_is_not_rolled():
    assert orientations_of({(x, y, 0) for x in range(2) for y in range(3)}) == [UPRIGHT]


def test_no_number_of_the_knot_faces_the_player_upside_down():
    for rotation in np.array(MATRICES)[orientations_of(*load("interlock-6").rules.shapes)]:
        front = rotation.T @ (0, -1, 0)
        top_of_number = (0, 1, 0) if front[2] else (0, 0, 1)
        assert (rotation @ top_of_number)[2] >= 0
