"""Times the whole `burrwood export` command, from a new process.

    PYTHONPATH=tests .venv/bin/python tests/benchmarks/export.py [PUZZLE...]

For puzzles that are named, it times only the kit and the booklet.
For six pieces, the targets are 2 s for a plain export, 3 s for a kit and 5 s for a booklet.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.benchmark import sized

RUNS = sized(5, 1)
# The second is the six-piece puzzle of the campaign that is cut into the most parts.
PUZZLES = sized(("interlock-6", "avalanche", "peg-full"), ("interlock-3",))
OUTPUTS = {
    "3MF": ["plate.3mf"],
    "STL": ["stl"],
    "GLB": ["model.glb"],
    "kit": ["kit.3mf", "--joints", "--numbers", "--bed", "220x220"],
    "booklet": ["booklet.pdf"],
}


def seconds(puzzle, target, options):
    """Return the time that one export takes by the clock, and its CPU time, which Windows reports as 0."""
    command = [sys.executable, "-m", "burrwood.viewer", "export", puzzle, "-o", target, "--force", *options]
    began = time.perf_counter()
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - began, cpu


def main():
    labels = ["kit", "booklet"] if sys.argv[1:] else sized(list(OUTPUTS), ["kit"])
    with tempfile.TemporaryDirectory() as scratch:
        for puzzle in sys.argv[1:] or PUZZLES:
            for label in labels:
                name, *options = OUTPUTS[label]
                runs = [seconds(puzzle, Path(scratch, name), options) for _ in range(RUNS)]
                clock, cpu = map(statistics.median, zip(*runs, strict=True))
                print(
                    f"{puzzle:12} {label:8} median {clock:.2f} s by the clock, {cpu:.2f} s of CPU", flush=True
                )


if __name__ == "__main__":
    main()
