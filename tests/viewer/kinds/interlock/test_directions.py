"""Directions in words follow the camera."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.free.rules import Shift
from burrwood.engine.interlock.voxels import Axis
from burrwood.viewer.kinds.interlock.directions import direction_words
from burrwood.viewer.kinds.registry import messages_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, View
from support.driver import Driver


@given(st.floats(-720, 720) | st.sampled_from([45, 135, -45]), st.floats(-20, 80))
def test_each_direction_has_its_own_words_and_they_say_what_is_seen(turn, tilt):
    view = View(Angles(turn, tilt), np.zeros(3), 50, (800, 600), Rect(0, 0, 800, 600))
    seen = {direction_words(axis, view): view.basis @ axis.value for axis in Axis}
    assert len(seen) == 6
    assert seen["to the right"][0] > 0.7 > -0.7 > seen["to the left"][0]
    assert seen["up"][1] > 0 > seen["down"][1]
    assert seen["away from you"][2] > 0 > seen["toward you"][2]


def test_a_refusal_and_the_list_of_moves_follow_the_camera():
    driver = Driver("hand-side-step").play("1:z+")
    driver.context.act("1:x-")
    assert "from going to the left." in driver.words
    driver.context.camera.look_from(Angles(90, 20))
    assert "from going away from you." in driver.words
    assert driver.context.messages.brief(driver.game.moves[0]) == "1:  up 1"


def test_a_hint_is_said_as_seen_in_the_window_and_in_the_notation_elsewhere():
    driver = Driver("hand-side-step")
    words = driver.press("hint").press("hint").words
    assert "Slide piece 1 up by 1 step. That opens a way past piece" in words
    assert messages_for(driver.game.rules).move(Shift((1,), Axis.MINUS_Y, 2)) == (
        "Slide piece 1 toward -y by 2 steps."
    )
