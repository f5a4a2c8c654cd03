import pytest

from burrwood.models import catalogue
from burrwood.models.catalogue import interlock_campaigns
from support.driver import Driver
from support.puzzles import LOCKED, SHORTEST_DEAD_END, write_puzzle

FIRST_RELEASE = (
    *catalogue.INTERLOCKING,
    *catalogue.PEG_STARTS,
    *interlock_campaigns.IDS[:30],
    *catalogue.MORE_BOARDS[:5],
)
SOME_OTHERS = [puzzle for puzzle in catalogue.IDS if puzzle not in FIRST_RELEASE][::4]


@pytest.mark.parametrize("puzzle", [*FIRST_RELEASE, *SOME_OTHERS])
def test_show_me_wins(puzzle):
    driver = Driver(puzzle)
    driver.profile.settings.reduce_motion = True
    assert driver.keys("shift+h", "v", "v").settle().game.won  # At four times the speed.


def test_show_me_wins_a_game_that_was_lost():
    assert Driver("peg-full").play(*SHORTEST_DEAD_END).press("show me").settle().game.won


def test_show_me_plays_with_the_coach_on():
    assert Driver("peg-after-16").keys("c", "shift+h").settle().game.won


def test_a_shown_solution_sets_no_best_even_if_it_is_redone():
    driver = Driver("interlock-3").keys("shift+h")
    assert "The solution was shown" in driver.words
    driver.keys("r", *["ctrl+y"] * 4)
    assert driver.game.won
    assert not Driver("interlock-3").profile.progress.bests
    assert not Driver("interlock-3").profile.progress.solved


def test_it_pauses_steps_and_is_taken_over():
    driver = Driver("interlock-6").keys("shift+h", "space").settle()
    lengths = [len(driver.press(name).settle().game.moves) for name in ("step on", "step on", "step back")]
    assert lengths == [1, 2, 1]
    assert "2×" in driver.press("speed").words
    driver.keys("space", "u").settle()
    assert not driver.screen.playback.active
    assert not driver.game.moves


def test_quick_steps_are_all_played():
    assert len(Driver("interlock-6").keys("shift+h", "space", ".", ".", ".").settle().game.moves) == 3


def test_an_unwinnable_puzzle_says_so(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "locked.toml", **LOCKED))
    assert "cannot be won" in driver.keys("shift+h").words
    assert not driver.screen.playback.active


@pytest.mark.parametrize("dialog_key", ["f1", "f2", "f4", "ctrl+e"])
def test_it_waits_behind_a_dialog_even_if_its_search_has_begun_and_goes_on_afterwards(dialog_key):
    driver = Driver("interlock-3").keys("shift+h")
    driver.screen.playback.advance(0)
    assert driver.screen.hints.is_consulting
    driver.keys(dialog_key).app.advance(0.01)
    assert not driver.settle().game.moves
    assert not driver.context.session.was_shown
    assert driver.keys("escape").settle().game.won
