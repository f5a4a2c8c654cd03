import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.orientations import ROTATIONS, Placement
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.geometry.motion.poses import LIFT, blended

SHAPES = st.sets(st.tuples(*[st.integers(0, 3)] * 3), min_size=1)
PLACEMENTS = st.builds(Placement, st.tuples(*[st.integers(-2, 2)] * 3), st.integers(0, ROTATIONS - 1))


def motion_and_poses(shape, *placements):
    """Pose a piece at each placement, beside a second piece that stays still."""
    rules = FreeMoves([shape, {(9, 9, 0)}])
    motion = FreeMotion(rules)
    states = [rules.start._replace(placements=(placement, Placement())) for placement in placements]
    return motion, *(motion.pose([state]) for state in states)


def moved(points, matrix):
    return points @ matrix[:, :3].T + matrix[:, 3]


@given(SHAPES, PLACEMENTS)
def test_a_piece_is_drawn_on_the_voxels_that_the_engine_gives_it(shape, placement):
    motion, pose = motion_and_poses(shape, placement)
    middles = moved(np.array(list(shape)) + 0.5, motion.placements(pose)[0]) - (0, 0, pose[0, LIFT])
    assert set(map(tuple, (middles - 0.5).tolist())) == placement.voxels(shape)
    assert motion.solids.nearest_placements(pose)[0] == placement


@given(SHAPES, PLACEMENTS, PLACEMENTS, st.floats(0, 1))
def test_the_box_holds_the_piece_all_through_a_turn(shape, first, last, share):
    motion, start, end = motion_and_poses(shape, first, last)
    pose = blended(start, end, share)
    matrix = motion.placements(pose)[0]
    corners = np.array([np.add(cell, corner) for cell in shape for corner in np.ndindex(2, 2, 2)])
    low, high = motion.boxes(pose)[0]
    assert (moved(corners, matrix) >= low - 1e-9).all()
    assert (moved(corners, matrix) <= high + 1e-9).all()
    assert np.linalg.det(matrix[:, :3]) == pytest.approx(1)
