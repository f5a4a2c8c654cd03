"""Counting published BurrTools files, beside BurrTools' own times, recorded separately on one thread."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time

from burrwood.engine.interlock.assemblies.counting import count_assemblies, prepare_compiled
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.search import Budget
from burrwood.models.formats.burrtools.importer import load_problem
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from support import ROOT

FOLDER = ROOT.parent / "shared" / "data" / "xmpuzzle"


def median_seconds(runs, function, *arguments, **options):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        result = function(*arguments, **options)
        times.append(time.perf_counter() - began)
    return statistics.median(times), result


def search(path, number, threads, take_apart=True):
    """From reading the file to the last count."""
    count_assemblies(BurrToolsFile(path).problem(number), tally := Tally(), Budget(600), threads, take_apart)
    return tally.assemblies, tally.solutions, tally.highest_level


def row(path, known, options):
    number, theirs = known["problem"], known["analyse_s"]
    assembling, _ = median_seconds(options.runs, search, path, number, options.threads, False)
    ours, counts = median_seconds(options.runs, search, path, number, options.threads)
    command = [sys.executable, "-m", "burrwood.viewer", "analyse", path, "--problem", str(number)]
    whole, _ = median_seconds(options.runs, subprocess.run, command, check=True, capture_output=True)
    cells = [f"{path.parent.name}/{path.stem}", *counts]
    cells += [f"{known['assemble_s']:.2f}", f"{theirs:.2f}"] if theirs else ["over 30", "over 30"]
    cells += [f"{assembling:.3f}", f"{ours:.3f}", f"{theirs / ours:.0f}×" if theirs else "", f"{whole:.2f}"]
    return f"| {' | '.join(map(str, cells))} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="for the searches timed here")
    parser.add_argument("--runs", type=int, default=3, help="of which the median is shown")
    options = parser.parse_args()
    if not FOLDER.exists():
        sys.exit("The outside data is absent.")
    seconds, _ = median_seconds(1, prepare_compiled, Budget())
    print(f"The compiled loops were ready in {seconds:.1f} s. Seconds on {options.threads} threads:\n")
    print("| Problem | Assemblies | Solutions | Level | BurrTools: assemble | and take apart | ", end="")
    print("Burrwood: assemble | and take apart | Faster | Whole command |\n" + "|---" * 10 + "|")
    checked, loads = 0, []
    for name, facts in json.loads((FOLDER / "answers.json").read_text()).items():
        for known in facts["problems"]:
            path, number = FOLDER / name, known["problem"]
            if known["assemblies"] is not None:
                expected = known["assemblies"], known["solutions"], known["highest_level"]
                assert search(path, number, options.threads) == expected, name
                checked += 1
            if known["analyse_s"] is None or known["analyse_s"] > 0.5:
                print(row(path, known, options), flush=True)
            loads.append((median_seconds(1, load_problem, path, name, number)[0], name))
    print(f"\nAll {checked} counts and levels match. The slowest to load for play takes", end=" ")
    print("{:.2f} s: {}".format(*max(loads)))


if __name__ == "__main__":
    main()
