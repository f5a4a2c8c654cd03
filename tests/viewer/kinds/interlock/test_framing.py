import numpy as np
import pytest

from burrwood.models import load
from burrwood.models.geometry.motion.poses import is_lying
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.viewer.kinds.registry import presenter_for
from support import looking
from support.driver import Driver
from support.motion import core_points, core_shares, resting_poses, share_of_frame
from support.puzzles import solution, write_puzzle


def drawn_corners(driver):
    presenter = driver.context.presenter
    return presenter.drawing.corners(presenter.places(driver.context.motion.pose))


@pytest.mark.parametrize("puzzle", ["interlock-3", "interlock-6", "drawbridge"])
@pytest.mark.parametrize("mode", ["", "b"])
def test_the_core_spans_half_the_frame_throughout_a_game(puzzle, mode):
    driver = Driver(puzzle).keys(*mode).settle()
    assert min(core_shares(driver, solution(driver.game.rules))) >= 0.5


def test_the_core_spans_half_the_frame_under_free_moves(tmp_path):
    layers = layers_of(load("interlock-6").rules.shapes)
    driver = Driver(write_puzzle(tmp_path / "knot.toml", rules="free", layers=layers))
    assert min(core_shares(driver, solution(driver.game.rules))) >= 0.5


def test_all_the_pieces_are_in_the_frame_after_a_win():
    driver = Driver("interlock-4").keys(*"zzz")
    driver.play(*solution(driver.game.rules))
    assert driver.context.camera.view.is_in_frame(drawn_corners(driver)).all()


def test_every_piece_is_in_sight_at_the_opening_of_the_first_assembly():
    driver = Driver("interlock-3").keys("b").settle()
    assert all(looking.piece_hold(driver.app, piece) for piece in (1, 2, 3))


@pytest.mark.parametrize(("puzzle", "piece"), [("interlock-3", 3), ("interlock-6", 5), ("interlock-6", 6)])
def test_a_piece_at_the_end_of_a_vertical_rail_can_be_dragged_though_the_core_stays_large(puzzle, piece):
    driver = Driver(puzzle).keys("b").settle().keys(str(piece)).settle()
    assert share_of_frame(driver.context.camera.view, core_points(driver.context)) >= 0.5
    assert driver.slide(piece, -3).game.state[piece - 1] == 7


def test_for_a_camera_that_cannot_follow_the_pieces_stay_close_after_a_win():
    rules = load("interlock-4").rules
    presenter = presenter_for(rules)
    presenter.stay_in_one_view()
    *_, before, won = resting_poses(presenter, rules, solution(rules))
    lying = is_lying(before)
    assert lying.any()
    assert np.array_equal(presenter.places(won).shifts[lying], presenter.places(before)[lying])


def test_a_view_that_the_player_chose_stays_when_a_piece_comes_out():
    driver = Driver("interlock-3").keys("z", "z", "left", "1").settle()
    before = driver.context.camera.view
    after = driver.keys("e").settle().context.camera.view
    assert after.angles == before.angles
    assert after.distance == pytest.approx(before.distance, rel=0.02)


def test_a_chip_reaches_a_piece_that_a_zoomed_view_leaves_out():
    driver = Driver("interlock-3").play("1++").keys(*"zzzzzzzz").press("piece 1").settle()
    assert driver.context.camera.view.is_in_frame(drawn_corners(driver)[:8]).all()


def test_the_camera_holds_still_while_a_piece_slides_out():
    driver = Driver("interlock-3").keys("1").settle()
    eye = driver.context.camera.view.eye
    driver.keys("e").step(0.3)
    assert np.array_equal(driver.context.camera.view.eye, eye)
    assert not np.array_equal(driver.settle().context.camera.view.eye, eye)
    assert driver.context.camera.view.is_in_frame(core_points(driver.context)).all()


@pytest.mark.parametrize(("puzzle", "mode"), [("interlock-6", ""), ("interlock-4", "b")])
def test_outlines_and_arrows_of_hints_stay_in_the_frame_and_no_tag_covers_a_number(puzzle, mode):
    driver = Driver(puzzle).keys(*mode).settle()
    while not driver.game.won:
        driver.keys("h").settle().keys("h").settle()
        scene, view = driver.screen.shot()
        # The dashes of a rail, which may run out of the picture, are the only marks of these widths.
        marks = scene.marks[~np.isin(scene.marks["widths"][:, 0], (3, 5.5))]
        if mode:  # The selection may be cut off at the far end of its rail, but its hint may not.
            marks = marks[marks["colour"][:, 0] > marks["colour"][:, 2]]
        assert len(marks)
        assert view.is_in_frame(np.concatenate([marks["start"], marks["end"]]), margin=-2).all()
        numbers = driver.screen.controller.keep_clear(view)
        assert numbers
        assert not any(
            rect.meets(number) for rect, _tag in driver.screen.hud.tag_layer.handles for number in numbers
        )
        driver.keys("h").settle()
