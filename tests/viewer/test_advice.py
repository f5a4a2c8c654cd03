import threading

import pytest

from burrwood.engine.search import GaveUp, Hint
from burrwood.models import catalogue
from support import looking
from support.hand import Hand
from support.puzzles import LOCKED, SHORTEST_DEAD_END, write_puzzle


def test_a_hint_gives_the_piece_then_the_move_then_plays_it():
    hand = Hand("interlock-3").play("1++")
    assert (
        "Try piece 2. The shortest win takes 3 more moves." in hand.press("hint").words
        and not hand.screen.adviser.advised
    )
    assert "Slide piece 2 by 1 step" in hand.press("hint").words and str(hand.screen.adviser.advised) == "2+"
    assert hand.press("hint").game.state == (10, 1, 0)
    assert hand.bench.session.hints_used == 1


def test_three_quick_asks_are_not_lost():
    assert Hand("interlock-3").keys("h", "h", "h").settle().game.state == (10, 0, 0)


def test_one_action_undoes_a_lost_game_to_its_last_winnable_position():
    hand = Hand("peg-after-24").play("4,2-4,4")
    hand.play(hand.game.legal_moves[0])
    assert "can no longer be won. Undo 2 jumps" in hand.keys("h").words
    assert not hand.press("go back").game.moves
    assert "Try the peg" in hand.keys("h").words


def test_a_hint_puts_down_the_jump_in_hand():
    hand = Hand("peg-after-24").play("4,2-4,4").keys("tab", "enter", "tab", "enter")
    assert hand.screen.hands.pending and "Undo 1 jump" in hand.keys("h").words


def test_a_shown_solution_is_solved_but_sets_no_best():
    hand = Hand("interlock-3").keys("shift+h")
    assert "The solution was shown" in hand.words
    hand.keys("r", *["ctrl+y"] * 4)
    assert hand.game.won and not Hand("interlock-3").player.progress.bests
    assert "Gentle Solved Strongbox" in Hand().words


@pytest.mark.parametrize("puzzle", catalogue.IDS)
def test_show_me_wins(puzzle):
    hand = Hand(puzzle)
    hand.player.settings.reduce_motion = True
    assert hand.press("show me").settle().game.won


def test_show_me_wins_a_game_that_was_lost():
    assert Hand("peg-full").play(*SHORTEST_DEAD_END).press("show me").settle().game.won


def test_the_showing_pauses_steps_and_is_taken_over():
    hand = Hand("interlock-6").keys("shift+h", "space").settle()
    assert [len(hand.press(name).settle().game.moves) for name in ("step on", "step on", "step back")] == [
        1,
        2,
        1,
    ]
    assert "2×" in hand.press("speed").words
    hand.keys("space", "u").settle()
    assert not hand.screen.showing.active and not hand.game.moves


def test_an_unwinnable_puzzle_says_so(tmp_path):
    hand = Hand(write_puzzle(tmp_path / "locked.toml", **LOCKED))
    assert "cannot be won" in hand.keys("shift+h").words and not hand.screen.showing.active


def test_the_coach_is_off_at_first_then_marks_jumps_and_tells_of_a_loss():
    hand = Hand("peg-full").play(*SHORTEST_DEAD_END[:4]).click_hole((7, 4)).click_hole((5, 4))
    assert "Safe" not in hand.words
    assert "Safe: you can still win" in hand.press("coach").words
    hand.press("choose").click_hole((4, 7)).click_hole((4, 5))
    assert "Losing" in hand.words
    assert "can no longer be won. Undo 1 jump to" in hand.press("choose").words


def test_a_long_search_runs_aside_shows_progress_and_is_cancelled_by_a_move(monkeypatch):
    hand, stopped, threads = Hand("interlock-3"), threading.Event(), []

    def endless(states, budget, thorough):
        threads.append(threading.current_thread())
        try:
            while True:
                budget.spend(1)
        except GaveUp:
            stopped.set()
            return Hint("unknown")

    monkeypatch.setattr(hand.screen.adviser._solver, "hint", endless)
    hand.keys("h")
    assert not stopped.wait(0.4)
    hand.app.advance(0.4)
    assert "Searching" in looking.words(hand.app) and threads != [threading.current_thread()]
    hand.keys("1", "+")
    assert stopped.wait(20) and "Searching" not in hand.words and "unknown" not in hand.words


def test_show_me_plays_with_the_coach_on():
    assert Hand("peg-after-16").keys("c", "shift+h").settle().game.won


def test_quick_steps_are_all_played():
    assert len(Hand("interlock-6").keys("shift+h", "space", ".", ".", ".").settle().game.moves) == 3


def test_help_is_counted_afresh_after_a_restart_unless_the_game_is_redone():
    hand = Hand("interlock-3").keys("h").settle().play("1++").keys("r", "h").settle()
    assert hand.bench.session.hints_used == 1
    hand.keys("shift+h").settle().keys("r", *["ctrl+y"] * 3).play("2++")
    assert "The solution was shown" in hand.words and not hand.player.progress.bests
    hand.keys(*"uuuu").press("restart").play("1++", "2+", "3++", "2++")
    assert "No hints used. Your best: 4." in hand.words
