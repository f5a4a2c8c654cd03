"""The renderer's passes, run off screen by support/render_scenarios.py."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from burrwood.viewer.gl.quality import MOST_SAMPLES
from support import ROOT

PUZZLES = ["interlock-6", "peg-after-24"]


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    environment = os.environ | {
        "BURRWOOD_DEBUG_GL": "1",
        "BURRWOOD_HOME": str(tmp_path_factory.mktemp("home")),
        "PYTHONPATH": str(ROOT / "tests"),
    }
    command = [sys.executable, "-m", "support.render_scenarios"]
    return pickle.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def share_that_differs(first, second, by=24):
    """The share of blocks of 4 x 4 pixels whose mean colours differ clearly."""
    first, second = (np.asarray(Image.fromarray(np.uint8(each)).reduce(4), int) for each in (first, second))
    return (np.abs(first - second).max(axis=2) > by).mean()


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_move_under_a_still_camera_is_patched_and_leaves_no_trail(seen, puzzle):
    move = seen[puzzle]
    assert move["qualities"] == {"patch"}
    changed = share_that_differs(move["before"], move["after"])
    assert changed > 0.003
    assert share_that_differs(move["frames"][-1], move["after"]) < changed / 8


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_most_of_the_picture_does_not_flicker_during_a_move(seen, puzzle):
    move = seen[puzzle]
    is_untouched = (np.array(move["frames"]) == move["before"]).all(axis=(0, 3))
    assert is_untouched.mean() > 0.6


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_turning_camera_gets_drafts_that_look_like_the_still(seen, puzzle):
    move = seen[puzzle]
    assert move["turning"] == "draft"
    assert share_that_differs(move["draft"], move["after"]) < 0.015


def test_a_gpu_draws_whole_frames_and_is_never_waited_for(seen):
    assert seen["gpu"]["qualities"] == {"whole"}
    assert seen["gpu"]["waits"] == 0


def test_each_frame_is_timed_without_the_wait_for_the_display(seen):
    times = seen["gpu"]["frame times"]
    assert len(times) == 3
    assert 0 < min(times) <= max(times) < 1000


def test_the_last_frame_fades_into_the_photograph_in_small_steps(seen):
    shown = np.array(seen["gpu"]["settling"], int)
    assert len(shown) == 1 + MOST_SAMPLES
    whole_change = np.abs(shown[-1] - shown[0]).max()
    assert whole_change > 20
    assert np.abs(np.diff(shown, axis=0)).max() < whole_change / 3


def test_a_moving_frame_is_lit_as_the_photograph_is_however_coarse_its_light(seen):
    frames, photograph = seen["levels"]
    for frame in frames:
        assert frame.mean() == pytest.approx(photograph.mean(), abs=1.5)
        assert share_that_differs(frame, photograph) < 0.01


def test_a_multisampled_outline_has_no_dark_specks(seen):
    (multisampled, *_others), photograph = seen["levels"]
    darkest_nearby = sliding_window_view(photograph[..., 0], (3, 3)).min(axis=(2, 3))
    assert (multisampled[1:-1, 1:-1, 0] < darkest_nearby - 15).sum() < 8


@pytest.mark.parametrize("elevation", [45, 25, 14])
def test_a_straight_edge_casts_a_soft_straight_shadow(seen, elevation):
    shadow = seen["shadow edges"][elevation]
    across = shadow.mean(axis=0)
    assert across[-1] > across[0] + 12
    assert np.abs(np.diff(across)).max() < np.ptp(across) / 3
    assert np.abs(np.diff(shadow, axis=0)).max() <= 3


def test_a_corner_is_darker_and_takes_the_colour_of_its_wall(seen):
    red, black, in_the_open = (seen["corners"][wall] for wall in ("red", "black", "none"))
    assert (black < in_the_open - 15).all()
    assert red[0] - black[0] > red[2] - black[2] + 3


def test_a_contact_is_bright_in_sight_and_dimmer_the_deeper_it_lies(seen):
    in_sight, shallow, deep, absent = seen["marks"]
    assert in_sight > 250
    assert in_sight - 20 > shallow > deep + 20
    assert deep > absent + 20


def test_ghosts_of_one_colour_are_one_layer(seen):
    ghosts = seen["ghosts"]
    assert ghosts["one"] > ghosts["nothing"] + 20
    assert ghosts["one behind another"] == ghosts["one"]


def test_a_pale_ghost_shows_on_every_table(seen):
    shown = {
        environment.top: (np.abs(ghost - bare).mean(axis=2) > 14).sum()
        for environment, (bare, ghost) in seen["pale ghosts"].items()
    }
    assert min(shown.values()) > 0.55 * max(shown.values()), shown


def test_wood_far_from_the_middle_of_the_light_is_nearly_as_bright(seen):
    near, far = seen["far and near"]
    assert 0.85 * near < far < near


def test_wood_hides_a_ghost_that_is_flush_with_it(seen):
    assert seen["ghosts"]["flush with wood"] == seen["ghosts"]["wood"]


def test_a_picture_drawn_in_bands_has_no_seams(seen):
    in_bands, whole = seen["bands"]
    assert np.abs(in_bands - whole).max() <= 2


def test_no_more_samples_are_asked_for_than_the_driver_has(seen):
    limits = seen["sample limits"]
    assert {limit: samples for limit, (samples, _picture) in limits.items()} == {0: 0, 1: 0, 8: 4}
    assert share_that_differs(limits[0][1], limits[8][1]) < 0.02


def test_every_draw_has_a_vertex_attribute(seen):
    assert set(seen["has attribute"]) == {True}


def test_a_thumbnail_is_drawn_in_many_steps(seen):
    steps, picture, photograph = seen["thumbnail"]
    assert steps > 8
    assert share_that_differs(picture, photograph) < 0.003


@pytest.mark.parametrize("pattern", ["PLANKS", "STRIPS", "CLOTH", "STONE", "LEATHER"])
def test_each_table_has_its_colour_and_a_texture(seen, pattern):
    colour, picture = seen["tables"][pattern]
    middle = picture[24:72, 24:72]
    assert middle.mean(axis=(0, 1)).tolist() == pytest.approx(colour, abs=45)
    assert np.abs(np.diff(middle, axis=0)).mean() > 0.6  # dither alone gives less


def test_much_new_text_is_rastered_over_several_frames_and_then_appears_whole(seen):
    old, (*waiting, last), new = seen["text"]
    assert old.any()
    assert len(waiting) == 3
    assert all(np.array_equal(frame, old) for frame in waiting)
    assert np.array_equal(last, new)
