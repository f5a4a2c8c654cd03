"""The bookmark, the note on a position that was seen before, and the review in the move list."""

import numpy as np
import pytest

from burrwood.viewer.screens.app import SMALLEST
from support import looking
from support.driver import Driver
from support.puzzles import SHORTEST_DEAD_END, solution


def test_a_long_puzzle_notes_a_position_that_a_move_reaches_again():
    driver = Driver("peg-full").play("d2-d4", "f3-d3", "f5-f3")
    assert "Seen before" not in driver.words
    assert "Seen before" not in driver.keys("u").words
    assert "Seen before" in driver.play("f5-f3").words
    assert "Seen before" not in driver.play("e1-e3").words


def test_a_short_puzzle_notes_nothing():
    assert "Seen before" not in Driver("interlock-3").play("1+", "1-").words


@pytest.mark.parametrize("puzzle", ["peg-full", "interlock-6", "hand-side-step"])
@pytest.mark.parametrize("by_key", [False, True])
def test_the_bookmark_is_returned_to_after_a_branch_and_in_another_run(puzzle, by_key):
    driver = Driver(puzzle)
    assert not {"bookmark", "to bookmark"} & set(looking.buttons(driver.app))
    moves = solution(driver.game.rules)[:2]
    driver.play(*moves)
    assert "Bookmarked" in (driver.keys("ctrl+b") if by_key else driver.press("bookmark")).words
    driver.keys("r").play(next(move for move in driver.game.legal_moves if move != moves[0]))
    assert "Bookmarked" not in driver.words

    driver = Driver(puzzle)
    assert "to bookmark" in looking.buttons(driver.app)
    assert "Bookmarked" in (driver.keys("shift+b") if by_key else driver.press("to bookmark")).words
    assert driver.game.moves == moves
    assert np.array_equal(driver.context.motion.pose, driver.context.presenter.pose(driver.game.states))


def test_a_lost_game_shows_the_jump_that_lost_it_and_offers_to_try_from_there():
    driver = Driver("peg-full", SMALLEST).play(*SHORTEST_DEAD_END[:-1]).keys("m")
    assert "lost" not in driver.words
    driver.keys("m").play(SHORTEST_DEAD_END[-1])
    assert "This lost the game" in driver.press("review").words
    [name] = [name for name in looking.buttons(driver.app) if name.startswith("try from")]
    game = driver.press(name).game
    rules = game.rules
    assert solution(rules.with_start(game.state))
    assert not solution(rules.with_start(game.history_states[game.played + 1]))
    assert "Move list" not in driver.words
    assert "This lost the game" in driver.keys("m").words
    assert "This lost the game" not in driver.play(solution(rules.with_start(game.state))[0]).words


def test_a_won_game_shows_its_loops():
    driver = Driver("interlock-3").play("1+", "1+", "1+2", "1-3").keys("m")
    assert "loop" not in driver.words
    assert "A loop of 3 moves" in driver.play("1++", "2+", "3++", "2++").words
    assert driver.press("try from 1").game.state == (1, 0, 0)


def test_the_best_count_of_a_lost_game_is_told_and_shown_in_the_gallery():
    driver = Driver("peg-full")
    while jumps := driver.game.legal_moves:
        driver.context.act(jumps[0])
    fewest = len(driver.game.state)
    assert "Best" not in driver.words
    assert f"Best: {fewest} left" in driver.keys("r").play(*SHORTEST_DEAD_END).words
    assert f"Best: {fewest} left" in driver.keys("p").words
