"""Plays the game's sounds without ever making the window wait.

The audio device belongs to a helper process, `speaker.py`. Opening a device is slow, prints errors where
there is none, and on some systems must happen on the main thread. An open device also uses some processor
time and can keep a computer awake, and pyglet cannot close one and open it again. A separate process
settles all of that: it starts at the player's first input, and ends after a minute with none.
"""

import queue
import threading
import time
from contextlib import suppress
from typing import IO, NamedTuple

import numpy as np

from burrwood.viewer.gl import speaker
from burrwood.viewer.helper_process import start_helper
from burrwood.viewer.sound.sounds import Sound
from burrwood.viewer.sound.synthesis import SAMPLE_RATE, synthesise, to_pcm

IDLE_SECONDS = 60.0
"""How long the device stays open after the last input or sound."""

RETRY_SECONDS = 5.0
"""How long to wait before trying again to open a device that has gone, such as a headset that is off."""

LATEST_SECONDS = 0.15
"""A sound that has waited longer no longer matches the picture, and is dropped."""


class _Request(NamedTuple):
    sound: Sound
    volume: int
    made_at: float


class AudioPlayer:
    """Synthesises sounds on a thread and sends them to the helper process. No method blocks or raises."""

    def __init__(self) -> None:
        self.has_device: bool | None = None  # Whether one has ever opened. None until the first attempt.
        self.is_open = False  # Whether the device is open at this moment.
        self.idle_seconds = IDLE_SECONDS
        self.latest_seconds = LATEST_SECONDS
        self.retry_seconds = RETRY_SECONDS
        self._retry_at = 0.0
        self._requests: queue.SimpleQueue[_Request | None] = queue.SimpleQueue()  # None only wakes.
        self._thread = threading.Thread(target=self._serve, name="audio", daemon=True)
        self._random = np.random.default_rng()

    def wake(self) -> None:
        """Open the device, or keep it open, because a sound may be wanted soon."""
        self._send(None)

    def play(self, sound: Sound, volume: int) -> None:
        """Play `sound` now, at a `volume` from 0 to 100."""
        self._send(_Request(sound, volume, time.monotonic()))

    def _send(self, request: _Request | None) -> None:
        if self.has_device is not False and time.monotonic() >= self._retry_at:
            self._requests.put(request)
            if self._thread.ident is None:
                self._thread.start()

    def _serve(self) -> None:
        while self.has_device is not False:
            self._requests.get()  # Even if this is a sound, it would be late by the time the device is open.
            if time.monotonic() < self._retry_at:
                continue
            # If the helper dies, as it may when a device is unplugged, the next request starts another.
            with suppress(OSError):
                self._run_helper()
            self.is_open = False

    def _run_helper(self) -> None:
        """Start the helper and feed it until all has been idle for long. It ends when its input closes."""
        is_ready = False
        try:
            with start_helper("speaker", str(SAMPLE_RATE)) as helper:
                assert helper.stdin and helper.stdout
                is_ready = speaker.READY in helper.stdout  # An audio library may print lines before it.
                if is_ready:
                    self.has_device = self.is_open = True
                    self._feed(helper.stdin)
        finally:
            if not is_ready:
                self._retry_at = time.monotonic() + self.retry_seconds
                self.has_device = bool(self.has_device)

    def _feed(self, helper: IO[bytes]) -> None:
        with suppress(queue.Empty):
            while True:
                request = self._requests.get(timeout=self.idle_seconds)
                if request and time.monotonic() - request.made_at < self.latest_seconds:
                    pcm = to_pcm(synthesise(request.sound, self._random), request.volume)
                    helper.write(speaker.HEADER.pack(len(pcm)) + pcm)
                    helper.flush()
