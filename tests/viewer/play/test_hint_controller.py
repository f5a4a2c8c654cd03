import threading

from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.search import GaveUp, Hint
from support import looking
from support.driver import Driver
from support.puzzles import SHORTEST_DEAD_END


def test_a_hint_gives_the_piece_then_the_move_then_plays_it_and_its_button_says_which_is_next():
    driver = Driver("interlock-3").play("1++")
    assert "Try piece 2. That makes room for piece 3. The shortest win takes 3" in driver.press("hint").words
    assert "Show the move" in driver.words
    assert not driver.screen.hints.advised
    assert "Slide piece 2 by 1 step" in driver.press("hint").words
    assert "Play it" in driver.words
    assert str(driver.screen.hints.advised) == "2+"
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
    assert driver.screen.controller.considered
    assert "Undo 1 jump" in driver.keys("h").words


def test_the_coach_is_off_at_first_then_marks_jumps_and_tells_of_a_loss():
    driver = Driver("peg-full").play(*SHORTEST_DEAD_END[:4]).click_hole((7, 4)).click_hole((5, 4))
    assert "Safe" not in driver.words
    assert "Safe: you can still win" in driver.press("coach").words
    driver.press("choose").click_hole((4, 7)).click_hole((4, 5))
    assert "Losing" in driver.words
    assert "can no longer be won. Undo 1 jump to" in driver.press("choose").words


def test_a_long_search_runs_aside_shows_progress_and_is_cancelled_by_a_move(monkeypatch):
    driver, stopped, threads = Driver("interlock-3"), threading.Event(), []

    def endless(_solver, states, budget, thorough):
        threads.append(threading.current_thread())
        try:
            while True:
                budget.spend(1)
        except GaveUp:
            stopped.set()
            return Hint("unknown")

    monkeypatch.setattr(FixedAxesSolver, "hint", endless)
    driver.keys("h")
    assert not stopped.wait(0.4)
    driver.app.advance(0.4)
    assert "Searching" in looking.words(driver.app)
    assert threads != [threading.current_thread()]
    driver.keys("1", "+")
    assert stopped.wait(20)
    assert "Searching" not in driver.words
    assert "unknown" not in driver.words


def test_help_is_counted_afresh_after_a_restart_unless_the_game_is_redone():
    driver = Driver("interlock-3").keys("h").settle().play("1++").keys("r", "h").settle()
    assert driver.context.session.hints_used == 1
    driver.keys("shift+h").settle().keys("r", *["ctrl+y"] * 3).play("2++")
    assert "The solution was shown" in driver.words
    assert not driver.profile.progress.bests
    driver.keys(*"uuuu").press("restart").play("1++", "2+", "3++", "2++")
    assert "No hints used. Your best: 4." in driver.words
