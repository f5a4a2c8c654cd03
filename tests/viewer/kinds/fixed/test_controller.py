import numpy as np
import pytest

from burrwood.models.geometry.motion.poses import LIFT, is_held, is_lying
from burrwood.viewer.ui import theme
from support import looking
from support.driver import Driver
from support.motion import clash
from support.puzzles import CLASH, write_puzzle


@pytest.fixture
def driver():
    return Driver("interlock-3")


def offsets(driver):
    return driver.context.presenter.motion.offsets(driver.context.motion.pose).tolist()


def held(driver):
    return (np.flatnonzero(is_held(driver.settle().context.motion.pose)) + 1).tolist()


@pytest.mark.parametrize("turn", [0, 32, 140, 215, 320])
@pytest.mark.parametrize("tilt", [-50, 10, 80])
def test_a_dragged_piece_follows_the_pointer_and_settles_in_one_action(driver, turn, tilt):
    driver.context.camera.turn(turn - 32, tilt - 25)
    start, end = looking.slide_places(driver.settle().app, 1, 2.3)
    driver.drag(start, end, let_go=False)
    assert offsets(driver)[0] == pytest.approx(2.3, abs=0.01)
    assert not driver.game.can_undo
    driver.app.release(*end)
    assert driver.settle().game.states == [(0, 0, 0), (2, 0, 0)]
    assert offsets(driver) == [2, 0, 0]


def test_a_piece_that_is_dragged_down_stays_under_the_pointer_while_the_puzzle_rises(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "pair.toml", axes=["+z", "+x"], layers=[["12"]] * 4))
    start, point = looking.piece_hold(driver.app, 1)
    end = driver.context.camera.view.project(np.add(point, (0, 0, -2))).tolist()
    driver.drag(start, end, let_go=False)
    assert offsets(driver)[0] == pytest.approx(-2, abs=0.01)
    # The piece stands on the table, so in the world it is the rest that has moved.
    assert driver.context.motion.pose[0, LIFT] == pytest.approx(2, abs=0.01)
    assert driver.context.camera.view.project(np.array(point)) == pytest.approx(end, abs=1)


def test_a_piece_seen_end_on_comes_toward_the_eye_when_pulled_down(driver):
    (x, y), _point = looking.piece_hold(driver.keys("l").settle().app, 1)
    assert driver.drag((x, y), (x, y + 120)).game.state[0] >= 2


def test_a_drag_stops_dead_at_a_block_and_lights_the_faces(driver):
    start, end = looking.slide_places(driver.app, 2, 4)
    driver.drag(start, end, let_go=False)
    assert offsets(driver) == [0, 1, 0]
    patches = [mark for mark in driver.screen.shot()[0].marks if mark["widths"][0] == 0]
    assert len(patches) == len(driver.context.obstacle.contacts) > 0
    assert all(mark["hidden"] > 0 for mark in patches)
    driver.app.release(*end)
    assert "Piece 2 is blocked at +1 by piece 3." in driver.words
    assert "Piece 3 blocks" in driver.words


def test_a_drag_across_the_axis_moves_nothing_and_shows_the_rail(driver):
    marks = len(driver.keys("1").settle().screen.shot()[0].marks)
    places = driver.context.presenter.motion.places
    (x, y), _point = looking.piece_hold(driver.app, 1)
    driver.drag((x, y), (x + 15, y - 70), let_go=False)
    assert np.abs(places(driver.context.motion.pose)).max() < 0.1
    driver.app.release(x + 15, y - 70)
    assert "Piece 1 slides only along its rail" in driver.words
    assert len(driver.screen.shot()[0].marks) >= marks + 10
    assert not places(driver.context.motion.pose).any()
    assert not driver.game.can_undo


def test_escape_gives_up_a_drag(driver):
    driver.slide(1, 3, let_go=False).keys("escape").app.release(900, 400)
    assert offsets(driver.settle()) == [0, 0, 0]
    assert not driver.game.can_undo


def test_a_piece_that_is_out_lies_down_and_does_not_hover_when_it_is_selected(driver):
    assert held(driver.keys("1", "e")) == [2, 3]
    assert held(driver.keys("1")) == [2, 3]


def test_the_keys_still_move_the_piece_that_has_just_come_out(driver):
    assert driver.keys("1", "e").settle().keys("-").game.state == (9, 0, 0)


def test_a_piece_that_is_out_rises_when_it_is_in_the_way(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "clash.toml", **CLASH))
    assert held(driver.keys("1", "e")) == [2]
    assert held(driver.keys("2", "e")) == [1, 2]
    assert "Piece 1 blocks" in driver.words
    assert held(driver.keys("-")) == [2]


def test_a_hint_for_a_piece_on_the_table_is_drawn_at_the_puzzle(driver):
    scene, view = driver.keys("b").settle().keys("h").settle().keys("h").settle().screen.shot()
    assert not held(driver)
    advice = scene.marks[
        np.isclose(scene.marks["colour"][:, :3], np.divide(theme.ADVICE[:3], 255)).all(axis=1)
    ]
    assert len(advice) > 20
    assert np.abs(advice["start"] - 4).max() < 7
    assert view.is_in_frame(advice["start"], margin=-2).all()


def test_the_last_piece_is_offered_and_goes_at_a_touch(driver):
    assert "Only piece 2 is left" in driver.play("1++", "2+", "3++").words
    assert driver.click(looking.piece_hold(driver.app, 2)[0]).game.won
    assert driver.game.score == 4


def test_the_last_piece_leaves_by_the_end_that_is_free(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "clash.toml", **CLASH)).play("1++")
    assert driver.press("finish").game.state == (10, -10)


def test_a_piece_that_only_looks_out_is_pointed_out(driver):
    assert "is clear" not in driver.play("1+").words
    assert "Piece 1 is clear" in driver.play("1+6").words
    assert driver.press("finish").game.state == (10, 0, 0)
    assert driver.game.score == 1


@pytest.mark.parametrize("moves", ["1++ 2+ 3+8", "1+7 2+ 3+8", "1++ 2+ 3++ 2+7"])
def test_extract_it_offers_the_piece_that_costs_no_move(driver, moves):
    score = driver.play(*moves.split()).game.score
    driver.press("finish")
    assert driver.game.moves[-1].piece == int(moves.split()[-1][0])
    assert driver.game.score == score


def test_extract_it_is_not_offered_where_it_would_cost_a_move(tmp_path):
    # Piece 2 has begun to go +, and piece 1 at +10 would stand where it ends.
    driver = Driver(write_puzzle(tmp_path / "clash.toml", **CLASH))
    assert "Piece 2 is clear" in driver.play("1+5", "2+5").words
    assert "is clear" not in driver.press("finish").words


def test_input_during_animation_is_kept_and_pieces_never_pass_through_each_other(driver):
    driver.keys("1", "e", "2", "+", "3", "e", "2", "e", "r", "ctrl+y")
    assert driver.game.state == (10, 0, 0)
    frames = 0
    while driver.context.motion.moving:
        driver.context.motion.advance(0.004)
        frames += 1
        assert not clash(
            driver.context.presenter.motion, driver.game.rules.shapes, driver.context.motion.pose
        )
    assert frames > 50
    assert is_lying(driver.context.motion.pose).tolist() == [True, False, False]


def test_reduced_motion_arrives_in_one_frame(driver):
    driver.profile.settings.reduce_motion = True
    driver.keys("1", "e", "t").step(0.001)
    assert is_lying(driver.context.motion.pose)[0]
    assert not driver.context.camera.moving
