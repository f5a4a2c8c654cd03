import time
import wave

import numpy as np
import pytest

from burrwood.viewer.gl import speaker
from burrwood.viewer.gl.audio import AudioPlayer
from burrwood.viewer.sound.sounds import Effect, Sound
from burrwood.viewer.sound.synthesis import pitch_of
from support.recording import Recording, can_record, strongest_frequency


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(not can_record(), reason="OpenAL Soft is not installed")
def test_sounds_reach_the_device_which_is_let_go_when_idle_and_opened_again(tmp_path, monkeypatch):
    recording = Recording(tmp_path)
    for name, value in recording.variables.items():
        monkeypatch.setenv(name, value)
    player = AudioPlayer()
    player.latest_seconds = 60  # However busy the machine is.
    for size in (8, 64):
        player.idle_seconds = 60
        player.wake()
        wait_until(lambda: player.is_open)
        player.play(Sound(Effect.KNOCK, size), volume=100)
        wait_until(recording.bursts)
        (heard,) = recording.bursts()
        assert strongest_frequency(heard) == pytest.approx(pitch_of(size), rel=0.04)
        assert 0.2 < np.abs(heard).max() < 0.6

        player.idle_seconds = 0.01
        player.wake()
        wait_until(lambda: not player.is_open)


@pytest.mark.parametrize("fault", ["no device", "no helper"])
def test_without_a_device_nothing_is_said_and_it_is_not_tried_again(fault, monkeypatch, capfd):
    monkeypatch.setenv("PYGLET_AUDIO", "silent")
    if fault == "no helper":
        monkeypatch.setattr("sys.executable", "no-such-python")
    player = AudioPlayer()
    player.play(Sound(Effect.KNOCK), volume=100)
    wait_until(lambda: not player._thread.is_alive())
    player.play(Sound(Effect.KNOCK), volume=100)
    assert player.has_device is False
    assert player._requests.empty()
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(not can_record(), reason="OpenAL Soft is not installed")
def test_a_device_that_has_gone_for_a_while_is_opened_again(tmp_path, monkeypatch):
    variables = Recording(tmp_path).variables
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    player = AudioPlayer()
    player.idle_seconds = player.retry_seconds = 0.01
    player.wake()
    wait_until(lambda: player.has_device and not player.is_open)

    monkeypatch.setenv("PYGLET_AUDIO", "silent")
    player.wake()
    wait_until(lambda: player._retry_at)
    assert not player.is_open

    monkeypatch.setenv("PYGLET_AUDIO", variables["PYGLET_AUDIO"])
    player.idle_seconds = 1
    wait_until(lambda: player.wake() or player.is_open)


def test_making_a_player_starts_nothing():
    player = AudioPlayer()
    assert not player._thread.is_alive()
    assert player.has_device is None


def test_a_short_sound_is_padded_so_that_pulseaudio_starts_it():
    with wave.open(speaker._wav_file(b"\1\2" * 100, 44_100)) as file:
        assert file.getnframes() / 44_100 > 0.45  # This is the size of the buffer that pyglet asks for.
        assert file.readframes(101) == b"\1\2" * 100 + b"\0\0"
