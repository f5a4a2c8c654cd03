"""Building in the window, with the mouse alone and with the keyboard alone."""

import numpy as np
import pytest

from burrwood.engine.interlock.building.moves import Bring, Rotate
from burrwood.engine.interlock.orientations import MATRICES, combined, quarter_turn
from burrwood.models import solve
from burrwood.models.geometry.motion.poses import is_held
from burrwood.viewer.kinds.interlock.arrows import axes_in
from support import looking
from support.building_hand import BuildingHand, drawn_arrows
from support.driver import Driver


def pick_up(driver, piece):
    return driver.click(looking.piece_hold(driver.settle().app, piece)[0]).settle()


@pytest.mark.parametrize("puzzle", ["pack-brick", "pack-letterbox", "hand-side-step"])
def test_the_hand_builds_it_with_the_mouse(puzzle):
    driver = Driver(puzzle)
    if not puzzle.startswith("pack-"):
        driver.press("build").settle()
    tally = BuildingHand(driver, 0).build()
    assert driver.game.won
    assert not tally.misses


def test_the_keyboard_alone_builds_it_and_hears_which_solution_it_was():
    driver = Driver("pack-sugar-lump")
    turns = {
        key: quarter_turn(axes_in(driver.context.camera.view)[name])
        for key, name in zip("jkl", ("spin", "tip", "roll"), strict=True)
    }
    words = {0: ""}
    while len(words) < 24:
        words = {
            combined(done, turns[key]): word + key for done, word in words.items() for key in turns
        } | words
    for move in solve(driver.game).details.moves:
        driver.keys(str(move.pieces[0]))
        if isinstance(move, Rotate):
            driver.keys(*words[move.turn])
            continue
        wanted = driver.game.rules.apply(driver.game.state, move)[0]
        for presses in range(1, 9):
            if driver.keys(*"+" * presses, "i").game.state == wanted:
                break
            driver.keys("u")
    assert "That is the only solution." in driver.words


@pytest.mark.parametrize("angles", [None, (140, 35), (250, 60)])
def test_a_click_on_an_arrow_turns_the_wood_the_way_that_the_arrow_points(angles):
    driver = Driver("pack-soma")
    if angles:
        BuildingHand(driver, 0).look_from(angles)
    pick_up(driver, 5)
    view = driver.context.camera.view
    sides = (
        -view.basis[2],
        -view.basis[2],
        np.array([0, 0, 1]),
    )  # What the eye follows: the front, or the top.
    for arrow, side in zip(drawn_arrows(driver), sides, strict=True):
        for end in (0, -1):
            driver.click(view.project(arrow.points[end])).settle()
            matrix = np.array(MATRICES[driver.game.moves[-1].turn])
            pointing = view.basis[:2] @ (arrow.points[end] - arrow.points[-1 - end])
            moving = view.basis[:2] @ (matrix - matrix.T) @ side
            assert pointing @ moving > 0.9 * np.linalg.norm(pointing) * np.linalg.norm(moving)
    assert driver.game.score == 0


@pytest.mark.parametrize(("way", "name"), [((90, 12), "spin"), ((-10, 90), "tip")])
def test_a_swipe_beside_the_piece_turns_it_and_not_the_view(way, name):
    driver = pick_up(Driver("pack-soma"), 1)
    view = driver.context.camera.view
    start = view.project(driver.context.presenter.motion.hand()[0]) + np.array([0, -100])
    driver.drag(start, start + np.multiply(way, 2)).settle()
    assert driver.game.moves == [Rotate((1,), quarter_turn(axes_in(view)[name]))]
    assert driver.context.camera.view.angles == view.angles


def test_the_shadow_is_where_the_piece_comes_to_rest_and_a_drag_takes_it_out_again():
    driver = Driver("pack-tea-tray")
    presenter = driver.context.presenter
    middle = driver.context.camera.view.project(presenter.motion.assembled.mean(axis=0))
    driver.drag(looking.piece_hold(driver.app, 2)[0], middle, let_go=False)
    shadow = presenter.motion.placements(presenter.shadow)[1]
    driver.app.release(*middle)
    assert np.allclose(presenter.motion.placements(driver.settle().context.motion.pose)[1], shadow)
    assert [type(move) for move in driver.game.moves] == [Bring]
    driver.drag(looking.piece_hold(driver.app, 2)[0], (1150, 680)).settle()
    assert not is_held(driver.context.motion.pose)[1]
    assert presenter.motion.in_hand == {2}


def test_a_hint_names_the_piece_then_turns_it_then_shows_its_place():
    driver = Driver("pack-first-fit")
    assert "Try piece 1." in driver.press("hint").words
    assert [type(move) for move in driver.press("hint").settle().game.moves] == [Rotate]
    assert "to the yellow outline" in driver.words
    assert "In: 1 of 3" in driver.press("hint").words


def test_a_piece_that_sticks_out_is_said_to_and_is_not_counted():
    driver = Driver("hand-side-step").press("build").settle()
    moves = solve(driver.game).details.moves
    last_in = max(index for index, move in enumerate(moves) if isinstance(move, Bring))
    assert "It sticks out for now" in driver.play(*moves[:last_in]).press("hint").press("hint").words
    assert "In: 3 of 3" not in driver.press("hint").words


def test_the_coach_warns_at_once_and_leaves_the_piece_for_a_hint_to_name():
    driver = Driver("pack-first-fit").press("warn").play("3:z-=2,2,1")
    assert "It cannot be finished" in driver.words
    assert "Take out" not in driver.words
    assert "Take out piece 3." in driver.press("hint").words


def test_a_face_up_piece_can_only_be_spun():
    driver = pick_up(Driver("pack-sunny-side-up"), 1)
    assert [arrow.name for arrow in drawn_arrows(driver)] == ["spin"]
    assert not driver.keys("k").game.moves


def test_the_lesson_leads_to_the_second_piece():
    driver = Driver("pack-first-fit", lessons=True)
    assert "1/4" in driver.words
    assert "2/4" in pick_up(driver, 1).words
    assert "3/4" in driver.press("spin").words
    assert "4/4" in driver.keys("i", "i").words


def test_solutions_are_counted_once_each_and_kept():
    for number, count in (3, 1), (3, 1), (9, 2):
        driver = Driver("pack-soma").keys("r").play(*solve(f"pack-soma@{number}", build=True).moves)
        assert f"solution {number} of 240. You have found {count}" in driver.words


def test_show_me_builds_it_and_earns_nothing():
    driver = Driver("pack-letterbox").keys("shift+h").settle()
    assert driver.game.won
    assert not driver.profile.progress.found


def test_building_has_its_own_stars_and_goes_on_where_it_was_left():
    driver = Driver("hand-side-step").press("build").settle()
    first, *rest = solve(driver.game).moves
    driver.play(first).press("assembly").settle().press("build").settle().play(*rest)
    assert driver.game.won
    assert [mode for _fingerprint, mode in driver.profile.progress.solved] == ["build"]
