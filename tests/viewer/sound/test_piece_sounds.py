import numpy as np

from burrwood.viewer.sound.sounds import Effect
from support.driver import Driver
from support.puzzles import write_puzzle

# Piece 1 slides three voxels along the face of piece 2, and then meets its lip.
CHANNEL = {"axes": ["+x", "+y"], "layers": [["11...2", "222222"]]}


def effects(heard):
    return [sound.effect for sound, _pose in heard]


def test_a_piece_is_heard_sliding_and_knocks_only_when_it_is_seen_to_arrive(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "channel.toml", **CHANNEL))
    driver.context.act("1++")
    assert not driver.app.sounds
    heard = driver.listen()
    assert effects(heard).count(Effect.SLIDE) >= 3
    assert effects(heard)[0] == Effect.SLIDE
    ((knock, pose),) = [each for each in heard if each[0].effect == Effect.KNOCK]
    assert np.allclose(pose, driver.context.motion.pose)
    assert knock.size == 2


def test_every_refused_step_knocks_with_the_size_of_the_piece():
    driver = Driver("interlock-3")
    size = len(driver.game.rules.shapes[2])
    for _ in range(2):
        driver.context.act("3+")
        assert [(sound.effect, sound.size) for sound, _pose in driver.listen()] == [(Effect.KNOCK, size)]


def test_a_drag_into_a_block_knocks_once_although_it_is_then_let_go(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "channel.toml", **CHANNEL))
    heard = effects(driver.slide(1, 5).listen())
    assert driver.game.state == (3, 0)
    assert heard.count(Effect.KNOCK) == 1
    assert Effect.SLIDE in heard


def test_a_piece_clicks_as_it_gets_home():
    driver = Driver("interlock-3").play("1+2")
    driver.context.act("1-2")
    assert [effect for effect in effects(driver.listen()) if effect != Effect.SLIDE] == [Effect.CLICK]


def test_an_extracted_piece_is_heard_to_land_on_the_table():
    driver = Driver("interlock-3")
    driver.context.act("1++")
    heard = effects(driver.listen())
    assert heard[0] == Effect.SLIDE
    assert heard.count(Effect.SET_DOWN) == 1
    assert heard[-1] == Effect.SET_DOWN


def test_turning_and_selecting_are_silent():
    assert Driver("interlock-3").keys("1", "d", "x").listen() == []
