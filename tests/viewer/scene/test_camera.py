import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, Camera, Framing, swept_circles

FRAME = Rect(100, 60, 900, 600)
CUBE = np.array(list(product((-3, 3), repeat=3)), dtype=float)
POINTS = st.lists(st.tuples(*[st.integers(-15, 15)] * 3), min_size=1, max_size=5).map(np.array)


def new_camera():
    camera = Camera(Angles(32, 25), -90, swept_circles(CUBE))
    camera.fit_frame((1280, 800), FRAME, at_once=True)
    return camera


def at_rest(camera):
    camera.advance(math.inf)
    return camera.view


@given(POINTS, POINTS, st.integers(0, 359), st.integers(-90, 90))
def test_the_subject_and_the_extras_are_in_the_frame_from_any_angle(subject, extras, turn, tilt):
    camera = new_camera()
    subject = np.concatenate([CUBE, subject])
    camera.follow(Framing(swept_circles(subject), extras, topic="new"))
    camera.look_from(Angles(turn, tilt))
    # Both are kept as samples of their outlines, so a point may be a little way out.
    assert at_rest(camera).is_in_frame(np.concatenate([subject, extras]), margin=-15).all()


def test_the_camera_turns_about_its_subject_at_one_distance():
    camera = new_camera()
    first = camera.view
    camera.turn(130, 0)
    assert at_rest(camera).distance == pytest.approx(first.distance)
    assert camera.view.project(np.zeros(3)) == pytest.approx(first.project(np.zeros(3)))


def test_zoom_keeps_the_point_under_the_pointer():
    camera = new_camera()
    home = camera.view
    point = home.eye + home.ray(620, 300) * home.distance
    camera.zoom(1.8, (620, 300))
    assert np.allclose(at_rest(camera).project(point), (620, 300))
    assert camera.view.distance < home.distance


def test_reset_comes_home_from_any_view():
    camera = new_camera()
    home = camera.view
    camera.turn(700, -500)
    camera.pan(1e6, 0)
    assert at_rest(camera).angles.tilt == -90
    camera.reset()
    assert np.allclose(at_rest(camera).eye, home.eye)


def test_extras_that_are_in_the_frame_already_leave_the_camera_still():
    camera = new_camera()
    for shift, moves in ((0.2, False), (9, True)):
        camera.follow(Framing(swept_circles(CUBE), np.add(CUBE * 0.9, (0, 0, shift))))
        assert camera.moving == moves


def test_a_backdrop_gets_room_and_turns_with_the_camera():
    camera = new_camera()
    near = camera.view.distance
    camera.follow(Framing(swept_circles(CUBE), backdrop=np.array([(0.0, 15.0, 20.0)])))
    far = at_rest(camera).distance
    camera.turn(130, 0)
    assert near < far == pytest.approx(at_rest(camera).distance)


def test_a_zoomed_view_holds_still_until_it_shows_nothing_that_is_needed():
    camera = new_camera()
    camera.zoom(2)
    zoomed = at_rest(camera)
    camera.follow(Framing(swept_circles(CUBE / 2), needed=CUBE / 2))
    assert at_rest(camera).key == zoomed.key
    far_away = np.add(CUBE, (0, 0, 30))
    camera.follow(Framing(swept_circles(far_away), needed=far_away))
    assert at_rest(camera).is_in_frame(far_away, margin=-2).all()


def test_the_camera_rises_with_a_lifted_subject():
    camera = new_camera()
    before = camera.view.project(CUBE)
    camera.rise(5)
    assert camera.view.project(np.add(CUBE, (0, 0, 5))) == pytest.approx(before)
    camera.follow(Framing(swept_circles(CUBE)))
    assert at_rest(camera).project(CUBE) == pytest.approx(before)
