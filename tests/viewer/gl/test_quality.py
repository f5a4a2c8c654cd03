"""The choice of quality follows the time that drawing takes."""

import pytest

from burrwood.viewer.gl.quality import FEWEST_SAMPLES, LEVELS, MOST_SAMPLES, QualityGovernor

SIZE = (1280, 800)
FOUR_K = (3840, 2160)
BEST = LEVELS[0][0]


def governor_at(rate, in_software=False):
    governor = QualityGovernor(in_software)
    governor.display_rate = rate
    return governor


def run(governor, best_seconds, size=SIZE, frames=200):
    """Play frames on a machine that takes so long at the best quality, and return the quality of each."""
    qualities = []
    for _ in range(frames):
        quality = governor.motion("auto")
        governor.record_frame(best_seconds * quality.cost(size) / BEST.cost(size), quality, size)
        qualities.append(quality)
    return qualities


@pytest.mark.parametrize(("rate", "seconds"), [(60, 0.011), (120, 0.005), (240, 0.005)])
def test_a_gpu_that_keeps_up_with_its_display_gives_up_nothing(rate, seconds):
    assert set(run(governor_at(rate), seconds, FOUR_K)) == {BEST}


def test_the_light_is_given_up_before_sharp_edges():
    quality = run(governor_at(120), 0.006, FOUR_K)[-1]
    assert quality.light_pixels < BEST.light_pixels
    assert (quality.picture_size(FOUR_K), quality.samples) == (FOUR_K, 4)


def test_the_full_size_is_given_up_for_sixty_frames_a_second_but_not_for_more():
    assert run(governor_at(120), 0.016, FOUR_K)[-1].picture_size(FOUR_K) == FOUR_K
    reduced = run(governor_at(120), 0.023, FOUR_K)[-1]
    assert reduced.picture_size(FOUR_K) < FOUR_K
    assert reduced.fine


def test_software_settles_on_the_largest_drafts_that_keep_up():
    assert run(governor_at(60, in_software=True), 0.25)[-1].picture_size(SIZE) == (490, 307)
    assert run(governor_at(60, in_software=True), 0.07)[-1].picture_size(SIZE) == (895, 560)


def test_one_stall_changes_nothing():
    governor = governor_at(60)
    governor.record_frame(2.0, BEST, SIZE)
    assert set(run(governor, 0.004)) == {BEST}


def test_a_gpu_that_was_busy_for_a_while_returns_to_the_best_quality():
    governor = governor_at(60)
    assert not run(governor, 0.2)[-1].fine
    assert run(governor, 0.005, frames=30)[-1] == BEST


def test_a_level_that_costs_more_than_it_should_is_tried_ever_more_seldom():
    governor = governor_at(60)
    slow_frames = 0
    for _ in range(3000):
        quality = governor.motion("auto")
        slow_frames += bool(quality.samples)
        governor.record_frame(0.03 if quality.samples else 0.004, quality, FOUR_K)
    assert slow_frames < 50


def test_the_players_setting_overrides_the_measurements():
    assert governor_at(60, in_software=True).motion("best") == BEST
    assert governor_at(60).motion("fast").picture_size(SIZE) == (640, 400)


def test_a_slow_machine_takes_few_samples_in_many_bands():
    fast = governor_at(60).still(FOUR_K, "auto")
    slow = governor_at(60, in_software=True).still(SIZE, "auto")
    assert (fast.samples, fast.bands) == (MOST_SAMPLES, 1)
    assert slow.samples == FEWEST_SAMPLES
    assert slow.bands > 4


def test_a_small_patch_is_allowed_however_slow_the_renderer_and_a_large_one_is_not():
    governor = governor_at(60, in_software=True)
    run(governor, 5)
    assert governor.can_patch(150_000)
    assert not governor.can_patch(600_000)
