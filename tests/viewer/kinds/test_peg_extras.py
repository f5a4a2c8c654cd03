"""Chains, goals, triangular boards and setting up a position, played through the interface."""

from itertools import pairwise

import numpy as np
import pytest

from burrwood.models import catalogue, load
from burrwood.models.geometry.motion.pegs import HEIGHT, ROLE, TAKEN, WINNER
from burrwood.models.geometry.pegs import GROOVE_HALF_WIDTH, HEAD_RADIUS
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.storage.progress import Star
from burrwood.viewer.kinds.pegs.cursor import ARROWS, Cursor
from burrwood.viewer.kinds.pegs.presenter import PegPresenter
from support import looking
from support.driver import Driver
from support.plain_pegs import played
from support.puzzles import solution, write_puzzle


def paste(driver, text):
    driver.app.read_clipboard = lambda: text
    return driver.press("paste moves")


def click_holes(driver, *holes):
    for hole in holes:
        driver.click_hole(hole)
    return driver


def test_a_peg_that_can_jump_again_stays_in_hand():
    driver = Driver("peg-long-run")
    assert "stays in your hand" in driver.words
    driver.profile.change(confirm_jumps=False)
    driver.profile.progress.note_lesson("chains")
    assert "This peg can jump again" in click_holes(driver, (1, 5), (3, 5)).words
    assert "3 pegs left · 1 chain (par 1)" in click_holes(driver, (3, 5), (3, 3)).words
    assert click_holes(driver, (5, 3), (7, 3)).game.won
    assert Star.CHAINS in driver.context.session.stars


def test_tab_reaches_another_peg_while_one_is_in_hand():
    driver = Driver("peg-long-run").play("a5-c5-c3")
    click_holes(driver, (3, 3), (5, 3), (5, 3))
    assert [driver.keys("tab").screen.controller.cursor for _ in range(3)] == [(7, 3), (6, 3), (7, 3)]


def test_the_fewest_chains_of_a_players_own_board_are_proved_in_the_background(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "mine.toml", board=["oo.o.."]))
    assert driver.context.session.fewest_chains == 1


def test_hints_that_aim_for_the_fewest_chains_reach_them():
    driver = Driver("peg-triangle")
    driver.profile.progress.note_lesson("chains")
    assert "The best win takes 10 more chains." in driver.press("aim").keys("h").words
    assert driver.keys("shift+h").settle().game.won
    assert driver.context.session.chains == 10


def test_pasted_moves_go_on_from_here_or_else_from_the_start():
    driver = paste(Driver("peg-full"), "46-44, 65-45")
    assert paste(driver, "57-55, 54-56, 52-54, 73-53, 43-63, 75-73-53").game.score == 9
    assert paste(driver, "1. d2-d4\n2. f3-d3").game.score == 2


@pytest.mark.parametrize(
    ("text", "reply", "score"),
    [
        ("d2-d4, d1-d3", "4,1-4,3: refused. There is no peg at (4,2)", 1),
        ("d2-d4 hi", '"hi" is not', 0),
        ("", "Copy", 0),
    ],
)
def test_pasted_text_that_does_not_play_says_why(text, reply, score):
    driver = paste(Driver("peg-full"), text)
    assert reply in driver.words
    assert driver.game.score == score


def test_a_goal_is_chosen_on_the_board_and_the_coach_respects_it():
    driver = Driver("peg-full").play("d2-d4").press("goal")
    assert "32 pegs: this cannot be won." in driver.click_hole((3, 3)).words
    assert "32 pegs: this can be won." in click_holes(driver, (3, 3), (4, 4)).words
    assert "in the marked hole (4,4)" in driver.press("play position").words
    driver.play(*solution(driver.game.rules)[:-1]).press("coach")
    (wrong,) = [jump for jump in driver.game.legal_moves if jump.target != (4, 4)]
    assert "Losing" in click_holes(driver, *wrong).words
    assert "do not match the goal" in driver.press("choose").press("coach").words
    assert driver.press("usual game").game.score == 1


def test_a_position_is_set_up_and_hinted_without_solving_the_puzzle():
    driver = Driver("peg-full").press("set up").press("clear")
    driver.drag(*(looking.hole_place(driver.settle().app, hole) for hole in ((2, 4), (4, 4))))
    assert "3 pegs: this cannot be won." in driver.words
    assert "3 pegs: this can be won." in click_holes(driver, (4, 4), (4, 5)).words
    assert "Try the peg at (2,4)" in driver.press("play position").keys("h").words
    assert driver.play("b4-d4", "d5-d3").game.won
    assert not driver.keys("p").settle().screen._cards.is_solved("peg-full")


@pytest.mark.parametrize("key", ["escape", "r"])
def test_leaving_the_editor_brings_the_game_back(key):
    driver = Driver("peg-after-24")
    before = driver.context.motion.pose
    driver.press("set up").click_hole((1, 4)).press("layer").click_hole((4, 4)).keys(key).keys(
        "escape"
    ).settle()
    assert np.array_equal(driver.context.motion.pose, before)
    assert not len(driver.context.presenter.scene(before).marks)
    assert driver.context.session.mode == STANDARD


@pytest.mark.parametrize("puzzle", catalogue.TRIANGULAR_BOARDS)
@pytest.mark.parametrize("turn", [0, 30, 90])
def test_the_arrows_reach_every_hole_of_a_triangular_board(puzzle, turn):
    rules = load(puzzle).rules
    reached = set()
    frontier = {min(rules.holes)}
    while frontier:
        reached |= frontier
        cursors = [(Cursor(rules, hole), arrow) for hole in frontier for arrow in ARROWS]
        for cursor, arrow in cursors:
            cursor.move(arrow, turn)
        frontier = {cursor.hole for cursor, _arrow in cursors} - reached
    assert reached == rules.holes


def test_the_cursor_goes_straight_down_the_triangle():
    cursor = Cursor(load("peg-triangle").rules, (1, 1))
    for _ in range(4):
        cursor.move("down", 0)
    assert cursor.hole == (3, 5)


def test_a_triangle_starts_from_any_hole_and_refuses_a_jump_off_its_lines():
    driver = Driver("peg-triangle").press("vacancy").click_hole((3, 3))
    assert "only along the lines" in click_holes(driver, (1, 5), (3, 3)).words


@pytest.mark.parametrize("puzzle", ["peg-full", "peg-wiegleb", "peg-6x6", *catalogue.TRIANGULAR_BOARDS])
def test_taken_pegs_stand_apart_inside_the_groove(puzzle):
    rules = load(puzzle).rules
    presenter = PegPresenter(rules)
    pose = presenter.pose(played(rules, solution(rules)).states)
    taken = pose[pose[:, ROLE] == TAKEN]
    assert (taken[:, HEIGHT] == presenter.plan.taken_height).all()
    apart = np.linalg.norm(taken[:, None, :2] - taken[:, :2], axis=2) + 9 * np.eye(len(taken))
    assert apart.min() > 2 * HEAD_RADIUS
    inner = presenter.plan.outline(presenter.plan.groove_offset - GROOVE_HALF_WIDTH)
    assert np.linalg.norm(taken[:, None, :2] - inner, axis=2).min() > HEAD_RADIUS


def test_a_win_sends_a_wave_round_the_groove_and_gilds_the_last_peg():
    rules = load("peg-after-24").rules
    states = played(rules, solution(rules)).states
    presenter = PegPresenter(rules)
    before, won = presenter.pose(states[:-1]), presenter.pose(states)
    wave = np.array([presenter.between(before, won, share) for share in np.linspace(0.4, 1, 30)])
    assert (wave[:, :, HEIGHT].max(axis=0) > won[:, HEIGHT] + 0.5).all()
    assert np.allclose(wave[-1], won)
    assert (won[:, ROLE] == WINNER).sum() == 1


@pytest.mark.parametrize("puzzle", ["peg-full", "peg-triangle"])
def test_a_moving_peg_passes_through_no_other(puzzle):
    rules = load(puzzle).rules
    states = played(rules, solution(rules)).states
    presenter = PegPresenter(rules)
    poses = [presenter.pose(states[: count + 1]) for count in range(len(states))]
    for start, end in pairwise(poses):
        for share in np.linspace(0, 1, 25):
            places = presenter.between(start, end, share)[:, :3]
            apart = np.linalg.norm(places[:, None] - places, axis=2) + 9 * np.eye(len(places))
            assert apart.min() > 1.0
