import re

import pytest

from burrwood.engine.pegs.solitaire import Jump
from burrwood.models import catalogue
from support import looking
from support.hand import Hand
from support.puzzles import SHORTEST_DEAD_END, solution, write_puzzle


@pytest.fixture
def hand():
    return Hand("peg-full")


def carry(hand, source, target):
    return hand.drag(*(looking.hole_place(hand.settle().app, hole) for hole in (source, target)))


def test_a_jump_is_checked_and_then_confirmed_or_cancelled(hand):
    hand.click_hole((4, 2)).click_hole((4, 4))
    assert "(4,2) jumps over (4,3) into (4,4)." in hand.words and len(hand.game.state) == 32
    assert hand.press("cancel").screen.hands.pending is None
    assert len(hand.click_hole((4, 4)).press("choose").game.state) == 31


def test_a_dragged_peg_waits_over_its_hole_unless_jumps_play_at_once(hand):
    assert carry(hand, (4, 2), (4, 4)).screen.hands.pending == Jump((4, 2), (4, 4))
    assert len(hand.click_hole((4, 4)).game.state) == 31
    hand.player.change(confirm_jumps=False)
    assert len(carry(hand, (4, 5), (4, 3)).game.state) == 30
    assert (hand.settle().bench.motion.pose == hand.bench.stage.pose(hand.game.states)).all()


def test_keys_alone_play_a_jump_and_follow_the_view(hand):
    assert len(hand.keys("up", "up", "enter", "down", "down", "enter", "enter").game.state) == 31
    assert hand.keys("l").settle().keys("right").screen.hands.cursor == (4, 3)


@pytest.mark.parametrize(
    ("source", "why"), [((3, 3), "never diagonally"), ((4, 3), "cannot just slide"), ((4, 1), "too far")]
)
def test_illegal_tries_say_why(hand, source, why):
    assert why in hand.click_hole(source).click_hole((4, 4)).words
    assert why in carry(hand.keys("escape"), source, (4, 4)).words
    assert not hand.game.can_undo and hand.screen.hands.pending is None


def test_stuck_is_announced_with_undo(hand):
    assert "No jump is left, and 26 pegs remain" in hand.play(*SHORTEST_DEAD_END).words
    assert len(hand.press("undo stuck").game.state) == 27


def test_any_possible_start_can_be_chosen_and_an_impossible_one_says_so():
    hand = Hand("peg-french").press("vacancy").click_hole((4, 4))
    assert "With (4,4) empty, this board cannot be won" in hand.words
    hand.click_hole((5, 7))
    assert hand.game.rules.holes - hand.game.state == {(5, 7)}
    assert Hand("peg-french").game.state == hand.game.state


def test_a_file_that_cannot_be_won_says_so_before_play(tmp_path):
    assert "cannot be won from its start" in Hand(write_puzzle(tmp_path / "a.toml", board=["oo...o"])).words


@pytest.mark.parametrize("puzzle", catalogue.PEG_STARTS)
def test_the_lesson_teaches_a_jump_that_keeps_the_game_winnable(puzzle):
    hand = Hand(puzzle, lessons=True)
    for pattern in (r"1/3 .* column (\d), row (\d)", r"2/3 .* Click \((\d),(\d)\)"):
        hand.click_hole(tuple(map(int, re.search(pattern, hand.words).groups())))
    assert "3/3" in hand.words and "Skip lesson" not in hand.press("choose").words
    assert "Try the peg" in hand.keys("h").words


def test_the_lesson_recovers_from_a_slip_and_can_be_skipped():
    hand = Hand("peg-full", lessons=True).keys("tab", "enter").settle().keys("enter")
    assert "Click the ringed peg" in hand.words
    assert "Skip lesson" not in hand.press("skip").words
    assert "Skip lesson" not in Hand("peg-after-8", lessons=True).words


def test_the_next_puzzle_is_the_next_harder():
    assert Hand("peg-after-24").keys("n").bench.session.puzzle.id == "peg-after-16"


def test_a_win_from_any_start_stays_in_the_gallery():
    hand = Hand("peg-full").press("vacancy").click_hole((3, 1))
    hand.play(*solution(hand.game.rules)).press("vacancy").click_hole((4, 1))
    assert "32 pegs · Hard Solved" in hand.keys("p").words
