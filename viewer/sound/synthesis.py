"""Makes the samples of each sound by modal synthesis.

A struck object rings at a few frequencies, its modes, each of which dies away exponentially. So a knock is
a sum of damped sine waves. Rubbing drives the same modes with noise in place of a single blow.

Samples are mono floats between -1 and 1.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from burrwood.viewer.sound.sounds import USUAL_SIZE, Effect, Sound

Samples = NDArray[np.float64]
Modes = Sequence[tuple[float, float]]
"""For each mode, its frequency as a multiple of the lowest, and its amplitude."""

SAMPLE_RATE = 44_100

# The ratios are those of a uniform bar with free ends.
_BAR: Modes = ((1.0, 1.0), (2.756, 0.45), (5.404, 0.16), (8.933, 0.05))
# A marimba's bar is hollowed until its overtones are in tune.
_TUNED_BAR: Modes = ((1.0, 1.0), (4.0, 0.16), (10.0, 0.02))
# A slab has many modes close together, which makes a thud with no clear pitch.
_SLAB: Modes = ((1.0, 1.0), (1.58, 0.7), (2.31, 0.5), (3.4, 0.25))

# The loss factor of a material sets how fast it rings down: a mode at f falls by 1/e in 1 / (pi * loss * f).
_LOSS_IN_HAND = 0.028
_LOSS_OF_TABLE = 0.09
_LOSS_OF_MARIMBA = 0.0028

_USUAL_PITCH = 620.0  # Hertz, for a piece of the usual size.
_PITCH_RANGE = (240.0, 1400.0)  # Small speakers lose what is lower, and what is higher is shrill.
_TABLE_PITCH = 165.0
_PEG_PITCH = 1150.0
_BOARD_PITCH = 330.0
_CHORD_PITCHES = (392.00, 493.88, 587.33, 783.99)  # G major.
_DETUNING = 0.025  # No two blows on wood sound quite alike.
_SLIDE_SECONDS = 0.18
_RING_DOWN = math.log(300)  # A sound ends when it has fallen to 1/300, which is about -50 dB.


def pitch_of(size: float) -> float:
    """Return the lowest mode, in hertz, of a piece of `size` voxels.

    Among solids of one shape, frequency is inversely proportional to length.
    """
    pitch = _USUAL_PITCH * math.cbrt(USUAL_SIZE / max(size, 1))
    return min(max(pitch, _PITCH_RANGE[0]), _PITCH_RANGE[1])


def synthesise(sound: Sound, random: np.random.Generator) -> Samples:
    """Return the samples of `sound`, which begin and end in silence. `random` varies them a little."""
    make, peak = _RECIPES[sound.effect]
    samples = make(sound, random)
    return np.asarray(samples * (peak * sound.strength / np.abs(samples).max()))


def to_pcm(samples: Samples, volume: int) -> bytes:
    """Return 16-bit little-endian PCM at a `volume` from 0 to 100, on which equal steps sound about equal."""
    gain = (volume / 100) ** 2
    return np.round(samples * gain * 32767).astype("<i2").tobytes()


def _strike(pitch: float, modes: Modes, loss: float, contact_seconds: float) -> Samples:
    """Return the ring of one blow. A longer contact is a softer blow, which starts less sharply."""
    seconds = _RING_DOWN / (math.pi * loss * pitch)
    times = np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    ring = np.zeros_like(times)
    for ratio, amplitude in modes:
        frequency = pitch * ratio
        if frequency < SAMPLE_RATE / 2:
            decay = np.exp(-math.pi * loss * frequency * times)
            ring += amplitude * decay * np.sin(2 * math.pi * frequency * times)
    return ring * _envelope(len(times), contact_seconds, seconds / 5)


def _envelope(length: int, attack_seconds: float, release_seconds: float) -> Samples:
    """Return gains that rise from 0 and fall back to 0 along quarters of a sine, so that nothing clicks."""
    times = np.arange(length) / SAMPLE_RATE
    rise = np.minimum(times / attack_seconds, 1)
    fall = np.minimum(times[::-1] / release_seconds, 1)
    return np.asarray(np.sin(rise * math.pi / 2) * np.sin(fall * math.pi / 2))


def _mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Add up parts, each given as its delay in seconds, its gain and its samples."""
    placed = [(round(delay * SAMPLE_RATE), gain * samples) for delay, gain, samples in parts]
    mixed = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        mixed[start : start + len(samples)] += samples
    return mixed


def _detuned(pitch: float, random: np.random.Generator) -> float:
    return pitch * (1 + random.uniform(-_DETUNING, _DETUNING))


def _slide(sound: Sound, random: np.random.Generator) -> Samples:
    """Shape white noise in the frequency domain: a broad hump of hiss, with a peak at each mode."""
    length = round(_SLIDE_SECONDS * SAMPLE_RATE)
    frequencies = np.fft.rfftfreq(length, 1 / SAMPLE_RATE)
    pitch = pitch_of(sound.size)
    resonance = np.full_like(frequencies, 0.5)
    for ratio, amplitude in _BAR:
        resonance += amplitude / np.hypot(1, 7 * (frequencies / (pitch * ratio) - 1))
    high_pass = frequencies**2 / (frequencies**2 + (0.5 * pitch) ** 2)
    low_pass = 1 / (1 + (frequencies / (3.5 * pitch)) ** 3)
    spectrum = np.fft.rfft(random.normal(size=length)) * resonance * high_pass * low_pass
    return np.fft.irfft(spectrum, length) * _envelope(length, 0.03, 0.14)


def _knock(sound: Sound, random: np.random.Generator) -> Samples:
    """Both pieces ring, and the table beneath them."""
    pitch = _detuned(pitch_of(sound.size), random)
    return _mix(
        (0, 1.0, _strike(pitch, _BAR, _LOSS_IN_HAND, 0.0008)),
        (0, 0.45, _strike(pitch * 0.71, _BAR, 2 * _LOSS_IN_HAND, 0.001)),
        (0, 0.25, _strike(_TABLE_PITCH, _SLAB, _LOSS_OF_TABLE, 0.002)),
    )


def _click(sound: Sound, random: np.random.Generator) -> Samples:
    """A light tick as the edges meet, and then a brighter one as the piece seats."""
    pitch = 2 * _detuned(pitch_of(sound.size), random)
    return _mix(
        (0, 0.35, _strike(pitch * 0.8, _BAR, _LOSS_IN_HAND, 0.0004)),
        (0.022, 1.0, _strike(pitch, _BAR, 0.7 * _LOSS_IN_HAND, 0.0003)),
    )


def _set_down(sound: Sound, random: np.random.Generator) -> Samples:
    """One edge touches the table just before the other."""
    piece = _strike(_detuned(pitch_of(sound.size), random), _BAR, 2 * _LOSS_IN_HAND, 0.0015)
    table = _strike(_detuned(_TABLE_PITCH, random), _SLAB, _LOSS_OF_TABLE, 0.003)
    return _mix((0, 0.8, piece), (0, 1.0, table), (0.04, 0.3, piece))


def _peg(_sound: Sound, random: np.random.Generator) -> Samples:
    return _mix(
        (0, 1.0, _strike(_detuned(_PEG_PITCH, random), _BAR, _LOSS_IN_HAND, 0.0005)),
        (0, 0.55, _strike(_BOARD_PITCH, _SLAB, 0.6 * _LOSS_OF_TABLE, 0.001)),
    )


def _peg_taken(_sound: Sound, random: np.random.Generator) -> Samples:
    """The peg bounces twice, each time sooner and more softly."""
    tap = _strike(_detuned(1.3 * _PEG_PITCH, random), _BAR, _LOSS_IN_HAND, 0.0006)
    return _mix((0, 1.0, tap), (0.055, 0.4, tap), (0.09, 0.16, tap))


@cache
def _marimba(note: int) -> Samples:
    return _strike(_CHORD_PITCHES[note % len(_CHORD_PITCHES)], _TUNED_BAR, _LOSS_OF_MARIMBA, 0.003)


def _note(sound: Sound, _random: np.random.Generator) -> Samples:
    return _marimba(sound.note)


def _chord(_sound: Sound, _random: np.random.Generator) -> Samples:
    """The notes are rolled from the lowest up."""
    return _mix(*((0.03 * note, 0.7 + 0.1 * note, _marimba(note)) for note in range(len(_CHORD_PITCHES))))


# How each effect is made, and its peak at full strength. Any two together stay below 1.
_RECIPES: dict[Effect, tuple[Callable[[Sound, np.random.Generator], Samples], float]] = {
    Effect.SLIDE: (_slide, 0.11),
    Effect.KNOCK: (_knock, 0.48),
    Effect.CLICK: (_click, 0.4),
    Effect.SET_DOWN: (_set_down, 0.36),
    Effect.PEG: (_peg, 0.42),
    Effect.PEG_TAKEN: (_peg_taken, 0.16),
    Effect.NOTE: (_note, 0.22),
    Effect.CHORD: (_chord, 0.42),
}
