"""Records what the game really plays, through the driver of OpenAL Soft that writes a WAV file."""

import ctypes.util
import struct
import sys

import numpy as np

RATE = 44_100


def can_record():
    """On macOS pyglet loads Apple's OpenAL, which has no such driver."""
    return sys.platform == "linux" and ctypes.util.find_library("openal") is not None


class Recording:
    """Pass `variables` to the game's environment, and then read what it has played so far."""

    def __init__(self, folder):
        self._path = folder / "heard.wav"
        configuration = folder / "alsoft.conf"
        configuration.write_text(
            f"[general]\ndrivers=wave\nfrequency={RATE}\nchannels=mono\nsample-type=float32\n"
            f"[wave]\nfile={self._path}\n"
        )
        self.variables = {"PYGLET_AUDIO": "openal,silent", "ALSOFT_CONF": str(configuration)}

    def samples(self):
        """The lengths in the header are not filled in until the device closes, so they are ignored."""
        data = self._path.read_bytes()
        start = data.index(b"data") + len(b"data") + struct.calcsize("<I")
        return np.frombuffer(data, "<f4", (len(data) - start) // 4, start)

    def bursts(self):
        """Return each stretch of sound that has at least a fifth of a second of silence after it."""
        samples = self.samples()
        loud = np.flatnonzero(np.abs(samples) > 0.002)
        stretches = np.split(loud, np.flatnonzero(np.diff(loud) > RATE / 5) + 1)
        return [samples[s[0] : s[-1]] for s in stretches if len(s) and s[-1] + RATE / 5 < len(samples)]


def strongest_frequency(samples, rate=RATE):
    spectrum = np.abs(np.fft.rfft(samples, 2**17))
    return spectrum.argmax() * rate / 2**17
