import math

import numpy as np
import pytest

from burrwood.viewer.scene.motion import Eased, Motion


def new_motion():
    return Motion(np.zeros(1), lambda start, end, share: start + (end - start) * share)


@pytest.mark.parametrize("frames", [2, 144])
def test_easing_follows_the_clock_and_not_the_frames(frames):
    eased = Eased(np.zeros(1))
    eased.aim(np.ones(1), 0.5)
    for _ in range(frames):
        eased.advance(0.3 / frames)
    assert eased.value[0] == pytest.approx(1 - 0.4**3)


@pytest.mark.parametrize("frames", [2, 144])
def test_motion_follows_the_clock_and_not_the_frames(frames):
    motion = new_motion()
    for pose in (1, 3):
        motion.add(np.array([pose]), 0.2)
    for _ in range(frames):
        motion.advance(0.3 / frames)
    assert motion.pose[0] == pytest.approx(2)


def test_a_backlog_is_hurried_but_one_long_step_is_not():
    motion = new_motion()
    motion.add(np.array([2]), 2)
    motion.advance(1)
    assert motion.pose[0] == pytest.approx(1)
    for pose in range(3, 30):
        motion.add(np.array([pose]), 0.2)
    motion.advance(0.91)
    assert not motion.moving


def test_a_callback_comes_once_at_the_arrival_of_its_step():
    motion = new_motion()
    heard = []
    motion.add(np.ones(1), 0.8, arrival=0.3)
    motion.then(lambda: heard.append("arrived"))
    motion.advance(0.2)
    assert not heard
    motion.advance(0.2)
    assert heard == ["arrived"]
    motion.advance(math.inf)
    assert heard == ["arrived"]


def test_a_callback_is_not_lost_to_a_jump():
    motion = new_motion()
    heard = []
    motion.add(np.ones(1), 0.8)
    motion.then(lambda: heard.append("arrived"))
    motion.jump(np.zeros(1))
    assert heard == ["arrived"]
