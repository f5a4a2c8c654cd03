"""The samples that are averaged into a photograph."""

import numpy as np
import pytest

from burrwood.viewer.gl.lighting import ONLY_SAMPLE, frame_uniforms, spread_samples
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.scene import Scene

SIZE = (300, 200)


@pytest.mark.parametrize("count", range(1, 17))
def test_each_sample_has_its_own_row_and_column_of_the_pixel(count):
    shifts = np.array([sample.shift for sample in spread_samples(count, SIZE)]) * SIZE
    for axis in shifts.T:
        assert np.sort(axis) == pytest.approx((np.arange(count) + 0.5) / count - 0.5)


@pytest.mark.parametrize("count", range(1, 17))
def test_the_samples_add_up_to_the_light_of_a_moving_frame(count):
    samples = spread_samples(count, SIZE)
    shifts = np.array([sample.key_shift for sample in samples])
    # The mean square distance from the middle of a disc is half the square of its radius.
    spread = np.mean((shifts**2).sum(axis=1) + [sample.key_radius**2 / 2 for sample in samples])
    assert shifts.mean(axis=0) == pytest.approx(0)
    assert spread == pytest.approx(ONLY_SAMPLE.key_radius**2 / 2, rel=0.08)


def test_a_sample_shifts_the_rays_as_it_shifts_the_wood():
    scene = Scene([], 0, np.zeros(3), 4, marks.joined([]))
    view = View(Angles(30, 20), np.zeros(3), 20, SIZE, Rect(40, 10, 200, 150))
    for sample in spread_samples(4, (3, 2)):
        frame = frame_uniforms(scene, view, sample)
        ray = frame["ray_corner"] + 0.75 * frame["ray_right"] + 0.25 * frame["ray_up"]
        x, y, _z, w = np.append(frame["eye"] + 15 * ray, 1) @ frame["to_clip"]
        assert (x / w, y / w) == pytest.approx((0.5, -0.5), abs=1e-4)


@pytest.mark.parametrize("count", range(4, 17))
def test_the_samples_smooth_diagonal_edges_too(count):
    across, up = np.array([sample.shift for sample in spread_samples(count, (1, 1))]).T
    assert min(np.std(across + up), np.std(across - up)) > 0.25  # along a diagonal it would be 0
