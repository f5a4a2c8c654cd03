import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine.interlock.voxels import bounds
from burrwood.models import load
from burrwood.models.geometry.motion.rolls import Rolls


def rolls_of(*shapes):
    return Rolls(shapes, np.array([bounds(shape) for shape in shapes], dtype=float))


def lying_cells(shape):
    placement = rolls_of(shape).placements(np.ones(1))[0]
    return (np.array(list(shape)) + 0.5) @ placement[:, :3].T + placement[:, 3]


def test_a_stick_does_not_stand_on_end():
    assert np.ptp(lying_cells({(0, 0, z) for z in range(5)}), axis=0).tolist() == [0, 4, 0]


def test_a_slab_does_not_stand_on_its_one_knob():
    heights = lying_cells({(x, y, 1) for x in range(3) for y in range(3)} | {(1, 1, 0)})[:, 2]
    assert (heights == heights.min()).sum() == 9


def test_a_piece_that_lies_well_is_not_rolled():
    assert not rolls_of({(x, y, 0) for x in range(2) for y in range(3)}).is_needed[0]


def test_no_number_of_the_knot_faces_the_player_upside_down():
    rolls = rolls_of(*load("interlock-6").rules.shapes)
    for rotation in rolls.placements(np.ones(6))[:, :, :3]:
        front = rotation.T @ (0, -1, 0)
        top_of_number = (0, 1, 0) if front[2] else (0, 0, 1)
        assert (rotation @ top_of_number)[2] >= 0


@settings(max_examples=25)
@given(st.sets(st.tuples(*[st.integers(0, 3)] * 3), min_size=1), st.floats(0, 1))
def test_the_box_holds_the_piece_all_through_its_roll(shape, share):
    rolls = rolls_of(shape)
    placement = rolls.placements(np.array([share]))[0]
    corners = np.array([np.add(cell, corner) for cell in shape for corner in np.ndindex(2, 2, 2)])
    points = corners @ placement[:, :3].T + placement[:, 3]
    low, high = rolls.bounds(np.array([share]))[0]
    assert (points >= low - 1e-9).all()
    assert (points <= high + 1e-9).all()
    assert np.linalg.det(placement[:, :3]) == pytest.approx(1)
