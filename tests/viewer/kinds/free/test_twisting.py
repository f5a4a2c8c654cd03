import numpy as np
import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.turns import Turn, TurnBlocked
from burrwood.models import load, solve
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.geometry.motion.poses import ANCHOR, LIFT
from burrwood.viewer.sound.sounds import Effect
from support import ROOT
from support.driver import Driver
from support.hand import Hand
from support.studio import StudioDriver

LESSON = "turn-first-twist"


@pytest.mark.parametrize(
    ("puzzle", "pulls_round"), [(LESSON, True), (LESSON, False), ("turn-taking-turns", True)]
)
def test_the_hand_wins_with_the_mouse(puzzle, pulls_round):
    driver = Driver(puzzle)
    hand = Hand(driver, 1)
    hand.pulls_round = pulls_round
    tally = hand.play(solve(puzzle).details.moves)
    assert driver.game.won
    assert bool(tally.levers) == pulls_round


def test_keys_turn_the_selection_and_a_blocked_turn_knocks_and_shows_its_contact():
    driver = Driver(LESSON).keys("2").settle()
    rest = driver.context.motion.pose
    driver.keys("k")
    assert Effect.KNOCK in [sound.effect for sound, _pose in driver.listen()]
    assert isinstance(driver.context.obstacle, TurnBlocked)
    assert "Piece 1 stops the turn of piece 2" in driver.words
    assert np.allclose(driver.context.motion.pose, rest)
    driver.keys("shift+j").settle()
    assert list(map(str, driver.game.moves)) == ["2:rz-@2,1"]


def test_a_turn_is_saved_undone_and_shown():
    Driver(LESSON).play("2:rz-@2,1")
    driver = Driver(LESSON)
    assert isinstance(driver.game.moves[0], Turn)
    driver.keys("u").settle()
    assert not driver.game.moves
    assert driver.keys("shift+h").settle().game.won


def test_a_hint_draws_the_turn_and_says_its_way():
    driver = Driver(LESSON).keys("h").settle().keys("h").settle()
    assert "Turn piece 2 a quarter, spinning the front to the left." in driver.words
    assert isinstance(driver.screen.hints.advised, Turn)


def test_a_piece_with_several_pivots_offers_the_others(tmp_path):
    path = tmp_path / "loose.toml"
    path.write_text('format = 1\nkind = "interlock"\nrules = "turning"\nlayers = [["111"], ["22."]]')
    driver = Driver(path).keys("2", "j").settle()
    [first] = driver.game.moves
    driver.press("other pivot").settle()
    [second] = driver.game.moves
    assert (second.axis, second.pivot != first.pivot) == (first.axis, True)


def test_a_file_that_is_locked_under_slides_offers_to_be_played_with_turns():
    driver = Driver(ROOT / "tests" / "fixtures" / "turning" / "latchkey.toml")
    assert "comes apart if its pieces may turn" in driver.words
    driver.press("play with turns").settle()
    assert driver.game.rules.play == 0
    assert load(driver.context.session.puzzle.id).rules.play == 0
    assert driver.keys("shift+h").settle().game.won


@pytest.mark.parametrize("backward", [False, True])
def test_the_animation_is_the_shift_and_the_turn_that_were_checked(backward):
    rules = FreeMoves([{(0, 0, 0)}, {(1, 0, 0)}], play=0.1)
    game = Game(rules)
    turn = rules.parse("2:rz+@1.5,0.5")
    shift = rules.shift_for(game.state, turn)
    assert any(shift)
    motion = FreeMotion(rules)
    poses = [motion.pose(game.states), game.play(turn) and motion.pose(game.states)]
    start, end = poses[::-1] if backward else poses
    turned = 0
    for share in np.linspace(0, 1, 60):
        pose = motion.between(start, end, share)
        matrix = motion.placements(pose)[1]
        offset = matrix @ (1.5, 0.5, 0.5, 1) + pose[0, ANCHOR] - (0, 0, pose[0, LIFT]) - (1.5, 0.5, 0.5)
        if 0.15 < abs(matrix[0, 0]) < 0.99:
            turned += 1
            assert offset == pytest.approx(shift, abs=1e-3)
    assert turned > 10


def test_the_studio_shows_a_short_cut_and_plays_it():
    driver = StudioDriver(puzzle="hand-square-dance").keys("y").settle()
    assert driver.screen.verdict.shown.short_cut == (6, 0.08)
    assert "With turns, a print is level 6." in driver.words
    driver.press("try turns").settle().keys("shift+h").settle()
    assert driver.game.won
    assert any(isinstance(move, Turn) for move in driver.game.moves)
