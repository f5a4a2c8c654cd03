from burrwood.viewer.sound.sounds import Effect
from support.driver import Driver


def test_leaving_an_assembly_for_a_fresh_start_does_not_warn():
    driver = Driver("interlock-3").keys("b").settle().play("1-").keys("b").settle()
    assert not driver.app.dialog
    assert driver.game.state == (0, 0, 0)


def test_going_back_to_a_game_under_way_warns_that_it_would_restart():
    driver = Driver("interlock-3").play("1+").keys("b")
    assert "Switch to assembly?" in driver.words
    assert "Switch to the usual start?" in driver.keys("enter", "b").words


def test_the_mute_key_silences_the_game_and_is_remembered():
    driver = Driver("peg-full").keys("shift+m")
    assert "The sound is off. Shift+M turns it on again." in driver.words
    driver.context.act("4,2-4,4")
    assert driver.listen() == []

    driver = Driver("peg-full")
    assert driver.profile.settings.muted
    driver.keys("shift+m", "u")
    assert Effect.PEG in [sound.effect for sound, _pose in driver.listen()]
