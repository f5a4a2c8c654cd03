"""Peg solitaire in the window, played by the events that the window sends."""

import re

import numpy as np
import pytest

from burrwood.engine.pegs.rules import Jump
from burrwood.models import catalogue
from burrwood.viewer.kinds.pegs.presenter import PEG_BATCH
from burrwood.viewer.scene.picking import pick
from support import looking
from support.driver import Driver
from support.puzzles import SHORTEST_DEAD_END, solution, write_puzzle


@pytest.fixture
def driver():
    return Driver("peg-full")


def carry(driver, source, target):
    return driver.drag(*(looking.hole_place(driver.settle().app, hole) for hole in (source, target)))


def test_a_jump_is_checked_and_then_confirmed_or_cancelled(driver):
    driver.click_hole((4, 2)).click_hole((4, 4))
    assert "(4,2) jumps over (4,3) into (4,4)." in driver.words
    assert len(driver.game.state) == 32
    assert driver.press("cancel").screen.controller.considered is None
    assert len(driver.click_hole((4, 4)).press("choose").game.state) == 31


def test_a_dragged_peg_waits_over_its_hole_unless_jumps_play_at_once(driver):
    assert carry(driver, (4, 2), (4, 4)).screen.controller.considered == Jump((4, 2), (4, 4))
    assert len(driver.click_hole((4, 4)).game.state) == 31
    driver.profile.change(confirm_jumps=False)
    assert len(carry(driver, (4, 5), (4, 3)).game.state) == 30
    assert (driver.settle().context.motion.pose == driver.context.presenter.pose(driver.game.states)).all()


def test_keys_alone_play_a_jump_and_follow_the_view(driver):
    assert len(driver.keys("up", "up", "enter", "down", "down", "enter", "enter").game.state) == 31
    assert driver.keys("l").settle().keys("right").screen.controller.cursor == (4, 3)


@pytest.mark.parametrize(
    ("source", "why"), [((3, 3), "never diagonally"), ((4, 3), "cannot just slide"), ((4, 1), "too far")]
)
def test_illegal_tries_say_why(driver, source, why):
    assert why in driver.click_hole(source).click_hole((4, 4)).words
    assert why in carry(driver.keys("escape"), source, (4, 4)).words
    assert not driver.game.can_undo
    assert driver.screen.controller.considered is None


def test_stuck_is_announced_with_undo(driver):
    assert "No jump is left, and 26 pegs remain" in driver.play(*SHORTEST_DEAD_END).words
    assert len(driver.press("undo stuck").game.state) == 27


def test_any_possible_start_can_be_chosen_and_an_impossible_one_says_so():
    driver = Driver("peg-french").press("vacancy").click_hole((4, 4))
    assert "With (4,4) empty, this board cannot be won" in driver.words
    driver.click_hole((5, 7))
    assert driver.game.rules.holes - driver.game.state == {(5, 7)}
    assert Driver("peg-french").game.state == driver.game.state


def test_a_file_that_cannot_be_won_says_so_before_play(tmp_path):
    assert "cannot be won from its start" in Driver(write_puzzle(tmp_path / "a.toml", board=["oo...o"])).words


@pytest.mark.parametrize("puzzle", catalogue.PEG_STARTS)
def test_the_lesson_teaches_a_jump_that_keeps_the_game_winnable(puzzle):
    driver = Driver(puzzle, lessons=True)
    for pattern in (r"1/3 .* column (\d), row (\d)", r"2/3 .* Click \((\d),(\d)\)"):
        driver.click_hole(tuple(map(int, re.search(pattern, driver.words).groups())))
    assert "3/3" in driver.words
    assert "Skip lesson" not in driver.press("choose").words
    assert "Try the peg" in driver.keys("h").words


def test_the_lesson_recovers_from_a_slip_and_can_be_skipped():
    driver = Driver("peg-full", lessons=True).keys("tab", "enter").settle().keys("enter")
    assert "Click the ringed peg" in driver.words
    assert "Skip lesson" not in driver.press("skip").words
    assert "Skip lesson" not in Driver("peg-after-8", lessons=True).words


def test_the_next_puzzle_is_the_next_harder():
    assert Driver("peg-after-24").keys("n").context.session.puzzle.id == "peg-after-16"


def test_a_win_from_any_start_stays_in_the_gallery():
    driver = Driver("peg-full").press("vacancy").click_hole((3, 1))
    driver.play(*solution(driver.game.rules)).press("vacancy").click_hole((4, 1))
    assert driver.keys("p").settle().app.canvas.named("peg-full").tip.startswith("Solved")


def test_a_jump_that_a_hint_plays_ends_the_lesson():
    driver = Driver("peg-after-24", lessons=True)
    for _stage in range(3):
        driver.keys("h").settle()
    assert driver.game.can_undo
    assert not driver.screen.tutorial.active


@pytest.mark.parametrize("lessons", [False, True])
def test_the_board_keeps_its_size_at_a_win(lessons):
    driver = Driver("peg-after-24", lessons=lessons)
    distance = driver.context.camera.view.distance
    view = driver.play(*solution(driver.game.rules)).context.camera.view
    assert view.distance <= distance * 1.02
    assert not view.frame.meets(driver.app.canvas.named("next puzzle").rect)


def test_the_counts_of_hints_and_chains_do_not_run_together_like_a_decimal():
    driver = Driver("peg-after-24").keys("h").settle()
    assert "Hints used: 1. Chains: " in driver.play(*solution(driver.game.rules)).words


def on_screen(driver, hole, offset):
    return driver.context.camera.view.project(driver.context.presenter.centre(hole) + offset).tolist()


@pytest.mark.parametrize("key", ["escape", "b", "e"])
@pytest.mark.parametrize("start", [(4, 4), (1.2, 1.2), (4, 8.6)], ids=["hole", "field", "groove"])
def test_a_drag_that_starts_on_the_board_never_turns_the_camera(driver, start, key):
    angles = driver.keys(key).settle().context.camera.view.angles
    x, y = on_screen(driver, start, 0)
    assert driver.drag((x, y), (x + 150, y - 60)).settle().context.camera.view.angles == angles
    assert driver.drag((40, 400), (190, 400)).settle().context.camera.view.angles != angles


@pytest.mark.parametrize("miss", [(0.72, 0, 0.66), (-0.72, 0, 0.66), (0.5, -0.5, 0), (0.55, 0.55, 0.66)])
def test_a_drag_that_just_misses_a_peg_takes_it(driver, miss):
    start = on_screen(driver, (4, 2), miss)
    assert pick(*driver.screen.shot(), *start).batch != PEG_BATCH
    driver.drag(start, looking.hole_place(driver.app, (4, 4)))
    assert driver.screen.controller.considered == Jump((4, 2), (4, 4))


def test_the_point_of_a_peg_that_was_grabbed_stays_under_the_pointer(driver):
    start = on_screen(driver, (4, 2), (0.3, 0, 0.9))
    hit = pick(*driver.screen.shot(), *start)
    grip = hit.point - driver.context.motion.pose[hit.copy, :3]
    driver.app.press(*start)
    for place in [(640, 400), (640, 720), (60, 700), (1200, 120)]:
        driver.app.move(*place)
        driver.step(0.02)
        held = driver.context.motion.pose[hit.copy, :3] + grip
        assert np.allclose(driver.context.camera.view.project(held), place, atol=0.5)


def test_a_click_that_slips_within_its_hole_is_still_a_click(driver):
    x, y = looking.hole_place(driver.click_hole((4, 2)).settle().app, (4, 4))
    assert driver.drag((x, y), (x + 9, y)).screen.controller.considered == Jump((4, 2), (4, 4))


def test_chains_are_not_mentioned_before_a_first_win():
    driver = Driver("peg-full").play("4,2-4,4")
    for key in ("f4", "escape", "f1"):
        assert "chain" not in driver.keys(key).words.lower()
    assert not driver.keys("escape").reveal("aim").app.canvas.named("aim")
    driver = Driver("peg-two-jumps")
    assert "Chains: " in driver.play(*solution(driver.game.rules)).words
    assert "1 chain (par 17)" in Driver("peg-full").words


def test_the_aim_of_hints_can_be_changed_while_setting_up(driver):
    driver.profile.progress.note_lesson("chains")
    assert "32 pegs: this can be won" in driver.keys("e").press("aim").words
    assert driver.context.session.aims_for_chains


def test_a_triangle_solution_is_pasted_by_the_numbers_of_its_holes():
    driver = Driver("peg-triangle")
    driver.app.read_clipboard = lambda: "1. 4 to 1\n2. 6-4"
    assert list(map(str, driver.keys("ctrl+v").game.moves)) == ["1,3-1,1", "3,3-1,3"]
