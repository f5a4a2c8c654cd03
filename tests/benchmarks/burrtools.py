"""Times `burrwood analyse` on published BurrTools files, beside BurrTools 0.7.1's recorded times.

FOLDER holds the files and an answers.json, which docs/performance.md describes.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from burrwood.engine.interlock.assemblies.counting import prepare_compiled
from burrwood.engine.search import Budget
from burrwood.models import analyse, load
from support import ROOT
from support.benchmark import sized

SMALL_SECONDS = 0.1  # A problem is small if BurrTools takes less.

# For a tiny run, one problem of ours stands in as both a small and a large one.
_SAMPLE = {"problem": 1, "assemblies": 4, "solutions": 4, "highest_level": 2}
SAMPLES = [
    (ROOT / "tests" / "fixtures" / "burrtools-2.xmpuzzle", _SAMPLE | {"analyse_s": seconds})
    for seconds in (0, 1)
]


def cpu_time():
    """Return the processor time of this process and of its children that have ended."""
    return time.process_time() + os.times().children_user + os.times().children_system


class Timer:
    """Gives the median time of some runs of a function."""

    def __init__(self, runs, clock):
        self._runs = runs
        self._clock = clock

    def __call__(self, function, *arguments, **options):
        times = []
        for _ in range(self._runs):
            began = self._clock()
            function(*arguments, **options)
            times.append(self._clock() - began)
        return statistics.median(times)


def command(*arguments, cache_is_empty=False):
    """Run a whole `burrwood` command in a new process, with a new folder for the player."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"BURRWOOD_HOME": folder}
        if cache_is_empty:
            environment["NUMBA_CACHE_DIR"] = folder
        line = [sys.executable, "-m", "burrwood.viewer", *map(str, arguments)]
        subprocess.run(line, check=True, capture_output=True, env=environment)


def counts(path, number):
    """Return the assemblies, the solutions and the highest level of one problem."""
    (found,) = analyse(path, number).problems
    return found.assemblies, found.solutions, found.highest_level


def check(problems, timer):
    """Compare every count with BurrTools', and times loading each problem for play."""
    known = [(path, answer) for path, answer in problems if answer["assemblies"] is not None]
    for path, answer in known:
        expected = answer["assemblies"], answer["solutions"], answer["highest_level"]
        assert counts(path, answer["problem"]) == expected, path
    print(f"All {len(known)} counts and levels match.")
    seconds, path = max((timer(load, path, answer["problem"]), path) for path, answer in problems)
    print(f"The slowest to load for play takes {seconds:.2f} s: {path.name}")


def time_small(problems, timer):
    """Time the whole command on the small problems, in turn with `burrwood list`."""
    listing = []
    warm = []
    cold = []
    for path, answer in problems:
        if answer["analyse_s"] is not None and answer["analyse_s"] < SMALL_SECONDS:
            arguments = "analyse", path, "--problem", answer["problem"]
            listing.append(timer(command, "list"))
            warm.append((timer(command, *arguments), path.name))
            cold.append((timer(command, *arguments, cache_is_empty=True), path.name))
    baseline = statistics.median(listing)
    print(f"{len(listing)} small problems. `burrwood list` takes {baseline:.2f} s.")
    for cache, times in ("full", warm), ("empty", cold):
        median = statistics.median(seconds for seconds, _name in times)
        slowest, name = max(times)
        print(f"With the compiler's cache {cache}: median {median:.2f} s", end=" ")
        print(f"({median / baseline:.2f} times `list`), slowest {slowest:.2f} s ({name})")


def time_large(problems, timer):
    """Print a table of the other problems."""
    print("| Problem | Assemblies | Solutions | Level | BurrTools 0.7.1 | Our search | Our whole command |")
    print("|---" * 7 + "|")
    for path, answer in problems:
        theirs = answer["analyse_s"]
        number = answer["problem"]
        if theirs is None or theirs >= SMALL_SECONDS:
            search = timer(counts, path, number)
            whole = timer(command, "analyse", path, "--problem", number)
            cells = [f"{path.parent.name}/{path.stem}", *counts(path, number)]
            cells += [f"{theirs:.2f}" if theirs else "unfinished", f"{search:.3f}", f"{whole:.2f}"]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


PARTS = {"check": check, "small": time_small, "large": time_large}


def published_problems(folder):
    """Return the path of each problem's file, with BurrTools' answer for it."""
    answers = json.loads((folder / "answers.json").read_text())
    return [(folder / name, each) for name, facts in answers.items() for each in facts["problems"]]


def main():
    """Run the parts that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs=sized(None, "?"))
    parser.add_argument("--only", choices=PARTS, help="run just this part")
    parser.add_argument("--runs", type=int, default=sized(3, 1), help="how many runs each median is of")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    options = parser.parse_args()
    problems = published_problems(options.folder) if options.folder else SAMPLES
    prepare_compiled(Budget())
    timer = Timer(options.runs, cpu_time if options.cpu else time.perf_counter)
    for name, part in PARTS.items():
        if options.only in (None, name):
            part(problems, timer)


if __name__ == "__main__":
    main()
