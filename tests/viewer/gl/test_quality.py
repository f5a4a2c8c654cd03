"""The choice of quality follows the time that drawing takes."""

import math

from burrwood.viewer.gl.quality import QualityGovernor

SIZE = (1280, 800)


def run(governor, seconds_a_megapixel, frames=200):
    """Plays frames whose time grows with their size. Returns the size of the last one."""
    for _ in range(frames):
        size = governor.draft_size(SIZE, "auto") or SIZE
        governor.record_frame(math.prod(size) / 1e6 * seconds_a_megapixel)
    return size


def test_a_fast_gpu_never_draws_drafts():
    governor = QualityGovernor(in_software=False)
    run(governor, 0.004)
    assert governor.draft_size(SIZE, "auto") is None


def test_a_slow_renderer_settles_on_the_largest_drafts_that_keep_up():
    assert run(QualityGovernor(in_software=True), 0.1) == (490, 307)
    assert run(QualityGovernor(in_software=True), 0.03) == (895, 560)


def test_one_stall_changes_nothing():
    governor = QualityGovernor(in_software=False)
    governor.record_frame(2.0)
    run(governor, 0.004, frames=8)
    assert governor.draft_size(SIZE, "auto") is None


def test_a_gpu_that_was_busy_for_a_while_returns_to_fine_frames():
    governor = QualityGovernor(in_software=False)
    run(governor, 0.2)
    governor.record_still(0.2)
    assert governor.draft_size(SIZE, "auto") is not None
    governor.record_still(0.005)
    assert governor.draft_size(SIZE, "auto") is None


def test_the_players_setting_overrides_the_measurements():
    assert QualityGovernor(in_software=True).draft_size(SIZE, "best") is None
    assert QualityGovernor(in_software=False).draft_size(SIZE, "fast") == (640, 400)


def test_a_small_patch_is_allowed_however_slow_the_renderer_and_a_large_one_is_not():
    governor = QualityGovernor(in_software=True)
    run(governor, 5)
    assert governor.can_patch(150_000)
    assert not governor.can_patch(600_000)
