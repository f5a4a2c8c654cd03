import numpy as np

from burrwood.models.geometry.motion.pegs import HEIGHT
from burrwood.viewer.sound.sounds import Effect
from support.driver import Driver
from support.puzzles import write_puzzle


def effects(heard):
    return [sound.effect for sound, _pose in heard]


def test_a_jump_sounds_when_the_peg_lands_and_again_when_the_taken_one_reaches_the_groove():
    driver = Driver("peg-full")
    driver.context.act("4,2-4,4")
    assert not driver.app.sounds
    (landing, at_landing), (taking, at_taking) = driver.listen()
    assert (landing.effect, taking.effect) == (Effect.PEG, Effect.PEG_TAKEN)
    assert np.count_nonzero(at_landing[:, HEIGHT] > 0.01) == 1  # Only the taken peg is still in the air.
    assert np.array_equal(at_taking, driver.context.motion.pose)


def test_lifting_a_peg_is_silent_and_putting_it_back_is_not():
    driver = Driver("peg-full").click_hole((4, 2))
    assert driver.listen() == []
    assert effects(driver.keys("escape").listen()) == [Effect.PEG]


def test_the_wave_after_a_win_makes_no_clatter(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "line.toml", board=["oo.o"])).play("1,1-3,1")
    driver.context.act("4,1-2,1")
    heard = effects(driver.listen())
    assert heard.count(Effect.PEG) == 1
    assert heard.count(Effect.PEG_TAKEN) <= 1
    assert heard[-1] == Effect.CHORD
