"""Directions in words follow the camera."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.voxels import Axis
from burrwood.viewer.kinds.interlock.directions import direction_words
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, View


@given(st.floats(-720, 720) | st.sampled_from([45, 135, -45]), st.floats(-20, 80))
def test_each_direction_has_its_own_words_and_they_say_what_is_seen(turn, tilt):
    view = View(Angles(turn, tilt), np.zeros(3), 50, (800, 600), Rect(0, 0, 800, 600))
    seen = {direction_words(axis, view): view.basis @ axis.value for axis in Axis}
    assert len(seen) == 6
    assert seen["to the right"][0] > 0.7 > -0.7 > seen["to the left"][0]
    assert seen["upward"][1] > 0 > seen["downward"][1]
    assert seen["away from you"][2] > 0 > seen["toward you"][2]
