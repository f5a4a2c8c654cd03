"""The processor time that the playing screen takes to follow the pointer, without drawing.

Give it the puzzles to try, by id or path. It always tries the Carpenter's Knot and 35 loose rods.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from support.benchmark import sized
from support.driver import Driver
from support.puzzles import write_puzzle

MOTIONS = sized(1000, 5)
LOOSE_RODS = {"rules": "free", "layers": [["1234567", "89ABCDE", "FGHIJKL", "MNOPQRS", "TUVWXYZ"]] * 4}


def sweep(driver, with_frames):
    """Return the milliseconds for one motion of the pointer, and perhaps for a frame after each."""
    began = time.process_time()
    for motion in range(MOTIONS):
        driver.app.move(20 + motion * 1.2, 100 + motion % 50 * 12)
        if with_frames:
            driver.step(0.01)
    return 1000 * (time.process_time() - began) / MOTIONS


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BURRWOOD_HOME"] = folder
        rods = write_puzzle(Path(folder, "loose rods.toml"), **LOOSE_RODS)
        for puzzle in ("interlock-6", rods, *sys.argv[1:]):
            driver = Driver(puzzle).keys("h", "h", "h").settle().keys("2").settle()
            alone = sweep(driver, with_frames=False)
            rebuilt = sweep(driver, with_frames=True)
            print(f"{Path(puzzle).stem}: {alone:.2f} ms a motion, {rebuilt:.1f} ms with a rebuilt interface")


if __name__ == "__main__":
    main()
