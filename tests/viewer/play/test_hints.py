import threading

import pytest

from burrwood.engine.search import GaveUp, Hint
from burrwood.models import catalogue
from support import looking
from support.driver import Driver
from support.puzzles import LOCKED, SHORTEST_DEAD_END, write_puzzle


def test_a_hint_gives_the_piece_then_the_move_then_plays_it():
    driver = Driver("interlock-3").play("1++")
    assert (
        "Try piece 2. The shortest win takes 3 more moves." in driver.press("hint").words
        and not driver.screen.hints.advised
    )
    assert (
        "Slide piece 2 by 1 step" in driver.press("hint").words and str(driver.screen.hints.advised) == "2+"
    )
    assert driver.press("hint").game.state == (10, 1, 0)
    assert driver.context.session.hints_used == 1


def test_three_quick_asks_are_not_lost():
    assert Driver("interlock-3").keys("h", "h", "h").settle().game.state == (10, 0, 0)


def test_one_action_undoes_a_lost_game_to_its_last_winnable_position():
    driver = Driver("peg-after-24").play("4,2-4,4")
    driver.play(driver.game.legal_moves[0])
    assert "can no longer be won. Undo 2 jumps" in driver.keys("h").words
    assert not driver.press("go back").game.moves
    assert "Try the peg" in driver.keys("h").words


def test_a_hint_puts_down_the_jump_in_hand():
    driver = Driver("peg-after-24").play("4,2-4,4").keys("tab", "enter", "tab", "enter")
    assert driver.screen.controller.pending and "Undo 1 jump" in driver.keys("h").words


def test_a_shown_solution_earns_no_star_and_sets_no_best():
    driver = Driver("interlock-3").keys("shift+h")
    assert "The solution was shown" in driver.words
    driver.keys("r", *["ctrl+y"] * 4)
    assert driver.game.won and not Driver("interlock-3").profile.progress.bests
    assert "Gentle New Strongbox" in Driver().words


@pytest.mark.parametrize("puzzle", catalogue.IDS)
def test_show_me_wins(puzzle):
    driver = Driver(puzzle)
    driver.profile.settings.reduce_motion = True
    assert driver.press("show me").settle().game.won


def test_show_me_wins_a_game_that_was_lost():
    assert Driver("peg-full").play(*SHORTEST_DEAD_END).press("show me").settle().game.won


def test_the_showing_pauses_steps_and_is_taken_over():
    driver = Driver("interlock-6").keys("shift+h", "space").settle()
    assert [len(driver.press(name).settle().game.moves) for name in ("step on", "step on", "step back")] == [
        1,
        2,
        1,
    ]
    assert "2×" in driver.press("speed").words
    driver.keys("space", "u").settle()
    assert not driver.screen.playback.active and not driver.game.moves


def test_an_unwinnable_puzzle_says_so(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "locked.toml", **LOCKED))
    assert "cannot be won" in driver.keys("shift+h").words and not driver.screen.playback.active


def test_the_coach_is_off_at_first_then_marks_jumps_and_tells_of_a_loss():
    driver = Driver("peg-full").play(*SHORTEST_DEAD_END[:4]).click_hole((7, 4)).click_hole((5, 4))
    assert "Safe" not in driver.words
    assert "Safe: you can still win" in driver.press("coach").words
    driver.press("choose").click_hole((4, 7)).click_hole((4, 5))
    assert "Losing" in driver.words
    assert "can no longer be won. Undo 1 jump to" in driver.press("choose").words


def test_a_long_search_runs_aside_shows_progress_and_is_cancelled_by_a_move(monkeypatch):
    driver, stopped, threads = Driver("interlock-3"), threading.Event(), []

    def endless(states, budget, thorough):
        threads.append(threading.current_thread())
        try:
            while True:
                budget.spend(1)
        except GaveUp:
            stopped.set()
            return Hint("unknown")

    monkeypatch.setattr(driver.screen.hints._ladder._solver, "hint", endless)
    driver.keys("h")
    assert not stopped.wait(0.4)
    driver.app.advance(0.4)
    assert "Searching" in looking.words(driver.app) and threads != [threading.current_thread()]
    driver.keys("1", "+")
    assert stopped.wait(20) and "Searching" not in driver.words and "unknown" not in driver.words


def test_show_me_plays_with_the_coach_on():
    assert Driver("peg-after-16").keys("c", "shift+h").settle().game.won


def test_quick_steps_are_all_played():
    assert len(Driver("interlock-6").keys("shift+h", "space", ".", ".", ".").settle().game.moves) == 3


def test_help_is_counted_afresh_after_a_restart_unless_the_game_is_redone():
    driver = Driver("interlock-3").keys("h").settle().play("1++").keys("r", "h").settle()
    assert driver.context.session.hints_used == 1
    driver.keys("shift+h").settle().keys("r", *["ctrl+y"] * 3).play("2++")
    assert "The solution was shown" in driver.words and not driver.profile.progress.bests
    driver.keys(*"uuuu").press("restart").play("1++", "2+", "3++", "2++")
    assert "No hints used. Your best: 4." in driver.words
