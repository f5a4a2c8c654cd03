import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.viewer.sound.sounds import Effect, Sound
from burrwood.viewer.sound.synthesis import SAMPLE_RATE, synthesise, to_pcm
from support.recording import strongest_frequency

MUSICAL = (Effect.NOTE, Effect.CHORD)


def samples_of(effect, seed=0, **fields):
    return synthesise(Sound(effect, **fields), np.random.default_rng(seed))


def power_spectrum(samples):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE), power / power.sum()


@given(effect=st.sampled_from(Effect), size=st.integers(1, 32**3), seed=st.integers(0, 1000))
@settings(max_examples=60)
def test_every_sound_is_soft_and_short_and_neither_clicks_nor_hisses(effect, size, seed):
    samples = samples_of(effect, seed, size=size)
    frequencies, power = power_spectrum(samples)
    assert 0.1 < np.abs(samples).max() <= 0.5
    assert len(samples) / SAMPLE_RATE < (1.7 if effect in MUSICAL else 0.35)
    assert samples[0] == 0
    assert samples[-1] == 0
    assert power[frequencies > 9000].sum() < 0.02
    assert power[frequencies < 60].sum() < 0.03


def test_a_knock_rises_at_once_and_dies_away():
    samples = np.abs(samples_of(Effect.KNOCK))
    assert samples.argmax() / SAMPLE_RATE < 0.005
    quarters = [part.max() for part in np.array_split(samples, 4)]
    assert quarters == sorted(quarters, reverse=True)
    assert quarters[-1] < quarters[0] / 50


@pytest.mark.parametrize("effect", [Effect.KNOCK, Effect.CLICK])
def test_a_piece_twice_as_long_sounds_an_octave_lower_and_rings_longer(effect):
    small = samples_of(effect, size=8)
    large = samples_of(effect, size=64)
    assert strongest_frequency(small) / strongest_frequency(large) == pytest.approx(2, rel=0.03)
    assert len(large) > len(small)


def test_a_slide_is_noise_and_is_duller_for_a_large_piece():
    centroids = []
    for size in (8, 64):
        frequencies, power = power_spectrum(samples_of(Effect.SLIDE, size=size))
        assert power.max() < 0.1
        centroids.append(frequencies @ power)
    assert centroids[0] > 1.5 * centroids[1]


def test_the_notes_rise_through_a_major_chord_and_the_chord_holds_them_all():
    pitches = np.array([strongest_frequency(samples_of(Effect.NOTE, note=note)) for note in range(4)])
    assert 12 * np.log2(pitches / pitches[0]) == pytest.approx([0, 4, 7, 12], abs=0.05)
    frequencies, power = power_spectrum(samples_of(Effect.CHORD))
    for pitch in pitches:
        assert power[np.abs(frequencies - pitch) < 10].sum() > 0.15


def test_no_two_knocks_are_quite_alike():
    first, second = (strongest_frequency(samples_of(Effect.KNOCK, seed)) for seed in (1, 2))
    assert 0 < abs(first / second - 1) < 0.06


def test_strength_and_volume_scale_the_amplitude():
    def peak(volume, strength):
        return np.abs(np.frombuffer(to_pcm(samples_of(Effect.KNOCK, strength=strength), volume), "<i2")).max()

    assert peak(100, 0.5) == pytest.approx(peak(100, 1) / 2, abs=1)
    assert peak(50, 1) == pytest.approx(peak(100, 1) / 4, abs=1)
    assert peak(0, 1) == 0
