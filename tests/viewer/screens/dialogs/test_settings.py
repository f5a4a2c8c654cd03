from burrwood.models.storage.settings import Settings
from support.driver import Driver


def test_the_volume_is_set_by_keys_and_each_change_is_heard_and_stored():
    driver = Driver().keys("f2")
    driver.app.input_state.focus = "volume"
    driver.keys(*["right"] * 5)
    assert len(driver.app.sounds) == 3
    assert Driver().profile.settings.volume == 100


def test_unmuting_at_no_volume_makes_the_game_audible():
    driver = Driver().keys("f2")
    track = driver.app.canvas.named("volume").rect
    driver.drag(track.centre, (track.x - 50, track.y))
    assert not driver.profile.settings.is_audible
    assert driver.press("mute").profile.settings.volume == Settings.volume
    assert driver.profile.settings.is_audible
