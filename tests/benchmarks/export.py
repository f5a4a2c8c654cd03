"""Times the whole `burrwood export` command, from a new process. The target for six pieces is 2 s.

.venv/bin/python tests/benchmarks/export.py
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5


def seconds(puzzle, target):
    began = time.perf_counter()
    command = [sys.executable, "-m", "burrwood.viewer", "export", puzzle, "-o", target, "--force"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for puzzle in sys.argv[1:] or ("interlock-6", "peg-full"):
            for name in ("plate.3mf", "stl", "model.glb"):
                times = [seconds(puzzle, Path(scratch, name)) for _ in range(RUNS)]
                print(f"{puzzle:12} {name:10} median {statistics.median(times):.2f} s")
