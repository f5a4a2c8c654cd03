import numpy as np
import pytest

from burrwood.models import load
from burrwood.models.geometry.motion.poses import is_lying
from burrwood.viewer.kinds.registry import presenter_for
from support import looking
from support.driver import Driver
from support.motion import covered_pieces, out_of_view, resting_poses, share_of_frame, watch_game
from support.puzzles import solution


def drawn_corners(driver):
    presenter = driver.context.presenter
    return presenter.drawing.corners(presenter.places(driver.context.motion.pose))


@pytest.mark.parametrize("puzzle", ["interlock-4", "interlock-6", "drawbridge", "hand-relay"])
@pytest.mark.parametrize("mode", ["", "b"])
def test_every_piece_stays_in_view_throughout_a_game_and_the_core_stays_large(puzzle, mode):
    driver = Driver(puzzle).keys(*mode).settle()
    for farthest_out in watch_game(driver, solution(driver.game.rules)[:-1], per_second=10):
        assert not farthest_out
        assert not covered_pieces(driver)
        assert share_of_frame(driver.context) > 0.4


def test_the_rack_comes_round_behind_the_puzzle_once_the_player_has_turned_the_view():
    driver = Driver("interlock-6").keys("b").settle()
    before = driver.context.motion.pose
    driver.drag((100, 600), (600, 600), let_go=False).settle()
    assert np.array_equal(driver.context.motion.pose, before)
    driver.app.release(600, 600)
    assert not out_of_view(driver.settle().context)
    assert all(looking.piece_hold(driver.app, piece) for piece in range(1, 7))


def test_all_the_pieces_are_in_the_frame_after_a_win():
    driver = Driver("interlock-4").keys(*"zzz")
    driver.play(*solution(driver.game.rules))
    assert driver.context.camera.view.is_in_frame(drawn_corners(driver)).all()


def test_every_piece_is_in_sight_at_the_opening_of_the_first_assembly():
    driver = Driver("interlock-3").keys("b").settle()
    assert all(looking.piece_hold(driver.app, piece) for piece in (1, 2, 3))


def test_for_a_camera_that_cannot_follow_the_pieces_stay_close_after_a_win():
    rules = load("interlock-4").rules
    presenter = presenter_for(rules)
    presenter.stay_in_one_view()
    *_, before, won = resting_poses(presenter, rules, solution(rules))
    lying = is_lying(before)
    assert lying.any()
    assert np.array_equal(presenter.places(won).shifts[lying], presenter.places(before).shifts[lying])


def test_a_view_that_the_player_chose_stays_when_a_piece_comes_out():
    driver = Driver("interlock-3").keys("z", "z", "left", "1").settle()
    before = driver.context.camera.view
    after = driver.keys("e").settle().context.camera.view
    assert after.angles == before.angles
    assert after.distance == pytest.approx(before.distance, rel=0.02)


def test_a_chip_reaches_a_piece_that_a_zoomed_view_leaves_out():
    driver = Driver("interlock-3").play("1++").keys(*"zzzzzzzz").press("piece 1").settle()
    assert looking.piece_hold(driver.app, 1)


def test_the_camera_stays_where_it_is_while_pieces_are_taken_out():
    driver = Driver("interlock-4").play("1+", "4+", "3+", "4++")
    eye = driver.context.camera.view.eye
    assert driver.play("1-", "2++", "1++").context.camera.view.eye == pytest.approx(eye)


@pytest.mark.parametrize(("puzzle", "mode"), [("interlock-6", ""), ("interlock-4", "b")])
def test_outlines_and_arrows_of_hints_stay_in_the_frame(puzzle, mode):
    driver = Driver(puzzle).keys(*mode).settle()
    while not driver.game.won:
        driver.keys("h").settle().keys("h").settle()
        scene, view = driver.screen.shot()
        # The dashes of a rail, which may run out of the picture, are the only marks of these widths.
        marks = scene.marks[~np.isin(scene.marks["widths"][:, 0], (3, 5.5))]
        assert len(marks)
        assert view.is_in_frame(np.concatenate([marks["start"], marks["end"]]), margin=-2).all()
        driver.keys("h").settle()
