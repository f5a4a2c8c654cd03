"""The helper process that owns the audio device. `audio.py` starts it, and says why it exists.

Its one argument is the sample rate. If there is a device it prints `READY`, and otherwise it exits. Then it
plays each sound that comes on standard input, as a `HEADER` and that many bytes of 16-bit mono PCM, until
the input closes.
"""

import io
import queue
import struct
import sys
import threading
import time
import wave
from contextlib import suppress
from types import SimpleNamespace

READY = b"ready\n"
HEADER = struct.Struct("<I")

_GRACE_SECONDS = 0.5  # A device may start a sound this much later than it was asked to.
_SHORTEST_SECONDS = 0.5  # PulseAudio never starts a sound that is too short to fill its buffer.


def main(sample_rate: int) -> None:
    """Open the device, and play sounds until standard input closes."""
    # The game imports this module for its constants, and must not open the device by doing so.
    import pyglet

    pyglet.options["shadow_window"] = False
    # A player reports the end of its sound to pyglet's event loop. There is none here, and making one
    # would put a second icon in the Dock on macOS.
    no_loop = SimpleNamespace(post_event=lambda *_event: None)
    pyglet.app = SimpleNamespace(platform_event_loop=no_loop)  # type: ignore[assignment]
    from pyglet import media
    from pyglet.media.codecs.wave import WaveDecoder
    from pyglet.media.drivers.silent.adaptation import SilentDriver

    if isinstance(media.get_audio_driver(), SilentDriver):  # type: ignore[no-untyped-call]
        return
    sys.stdout.buffer.write(READY)
    sys.stdout.buffer.flush()

    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_sounds, args=(inbox,), daemon=True).start()
    ends: dict[media.Player, float] = {}
    while True:
        with suppress(queue.Empty):
            pcm = inbox.get(timeout=_GRACE_SECONDS if ends else None)
            if not pcm:
                return
            source = media.load("sound.wav", _wav_file(pcm, sample_rate), False, WaveDecoder())
            player = media.Player()
            player.queue(source)
            player.play()
            ends[player] = time.monotonic() + source.duration + _GRACE_SECONDS
        # pyglet keeps polling a player until it is deleted, even one that has finished.
        for finished in [player for player, end in ends.items() if end < time.monotonic()]:
            finished.pause()
            finished.delete()
            del ends[finished]
        pyglet.clock.tick()  # On Windows, this is when the driver recycles its voices.


def _read_sounds(inbox: queue.SimpleQueue[bytes]) -> None:
    """Put each sound from standard input in `inbox`, and then an empty one to mark the end."""
    # Python aborts if it exits while another thread is reading `sys.stdin` itself.
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        while len(header := pipe.read(HEADER.size)) == HEADER.size:
            (length,) = HEADER.unpack(header)
            inbox.put(pipe.read(length))
    inbox.put(b"")


def _wav_file(pcm: bytes, sample_rate: int) -> io.BytesIO:
    """Return `pcm` as a WAV file, with silence after it if it is short."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(sample_rate)
        writer.writeframes(pcm.ljust(2 * round(_SHORTEST_SECONDS * sample_rate), b"\0"))
    file.seek(0)
    return file
