"""What sound costs in the real window: at the start, at rest, and from a key to the device. Linux only.

The device is the driver of OpenAL Soft that writes a WAV file, so this needs no sound card.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from support.benchmark import IS_TINY, player_folder, sized
from support.desktop import Desktop, x_display
from support.recording import RATE, Recording

REST_SECONDS = sized(20, 0.1)


def cpu_seconds(process_id):
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def helpers_of(game):
    lists = Path(f"/proc/{game.process.pid}/task").glob("*/children")
    return [int(word) for path in lists for word in path.read_text().split()]


def report_rest(game, label):
    game.settle()
    time.sleep(sized(2, 0))
    processes = [game.process.pid, *helpers_of(game)]
    before = sum(map(cpu_seconds, processes))
    time.sleep(REST_SECONDS)
    used = sum(map(cpu_seconds, processes)) - before
    print(f"At rest, {label}: {100 * used / REST_SECONDS:.2f}% of a core in {len(processes)} processes")


def knock_delay(game, recording):
    """Return the seconds from asking for a refused step until its knock is in the recording."""
    start = len(recording.samples())
    began = time.perf_counter()
    game.keys("plus")
    while not (np.abs(recording.samples()[start:]) > 0.002).any():
        time.sleep(0.002)
    delay = time.perf_counter() - began
    time.sleep(0.5)
    return delay


def main():
    with tempfile.TemporaryDirectory() as folder, x_display() as display:
        recording = Recording(Path(folder))
        with Desktop(
            display, player_folder(Path(folder, "home")), "play", "interlock-3", **recording.variables
        ) as game:
            print("Audio libraries loaded by the game:", game.ask("'pyglet.media' in sys.modules"))
            began = time.perf_counter()
            game.keys("3")
            game.until("window.audio.is_open")
            print(f"Device open after the first key: {time.perf_counter() - began:.2f} s")
            game.settle()
            delays = [knock_delay(game, recording) for _ in range(sized(9, 1))]
            print(f"From a key to its knock: {1000 * statistics.median(delays):.0f} ms")

            game.keys("1", "e", "2", "plus", "3", "e", "2", "e")
            report_rest(game, "device open")
            heard = recording.samples()
            print(f"Loudest sample in a whole game: {np.abs(heard).max():.2f}")
            print(f"Last sound: {len(recording.bursts()[-1]) / RATE:.1f} s")
            status = Path(f"/proc/{helpers_of(game)[0]}/status").read_text()
            print(f"Memory of the helper: {int(status.split('VmRSS:')[1].split()[0]) / 1024:.0f} MB")
            if IS_TINY:
                game.ask("setattr(window.audio, 'idle_seconds', 0.1) or window.audio.wake()")
            game.until("not window.audio.is_open")
            report_rest(game, "device closed")


if __name__ == "__main__":
    main()
