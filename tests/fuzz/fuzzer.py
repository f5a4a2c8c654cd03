"""A small seeded mutation fuzzer. Every input must work or give our error, and quickly.

PYTHONPATH=tests .venv/bin/python -m fuzz.fuzzer [TARGET...] --seconds 600 [--seed N]
"""

import argparse
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from fuzz.targets import TARGETS

from burrwood.engine import BadMove, limits
from burrwood.models import PuzzleError

SLOW = 2.0  # CPU seconds for one input
_ODD_TEXT = [
    *"\0\r\n\t\x1b\x1a\x7f\x85\xa0\u0301\u0316\u200b\u2028\u202e\ufeff\uffff²٣İßﷺ−–—→“”…😀\"'\\{}[](),.:=+-#",
    *("0", "-1", "1e999", "nan", "true", "null", "9" * 30, "9" * 5000, "0x" + "f" * 5000, '""', "[]", "{}"),
    *(r"\u0000", r"\ud800", r"\u001b", "{0}", "%s", "a.", "\u0301\u0316"),
]
_ODD_BYTES = [*(text.encode() for text in _ODD_TEXT), b"\xff", b"\xff\xfe", b"\xfe\xff", b"\xc3"]


def mutated(data, samples, words, chance):
    at = chance.randint(0, len(data))
    before, after = data[:at], data[at:]
    span = chance.choice((0, 1, 1, 2, 4, 12))
    match chance.randrange(10):
        case 0:
            return before + after[span + 1 :]
        case 1:
            return before + chance.randbytes(1) + after[span:]
        case 2 | 3:
            return before + chance.choice(_ODD_BYTES) + after[span:]
        case 4 | 5:
            return before + chance.choice(words) + after[span:]
        case 6:
            other = chance.choice(samples)
            return before + other[chance.randint(0, len(other)) :]
        case 7:  # long runs find whatever is slower than linear
            run = chance.choice([after[: span + 1], chance.choice(_ODD_BYTES), chance.choice(words)])[:40]
            times = int(2 ** chance.uniform(0, 18 if chance.random() < 0.03 else 7))
            return before + run * min(times, limits.FILE_BYTES // 50 * 49 // (len(run) or 1)) + after
        case 8:  # another value in the same place, which often leaves the syntax sound
            for mark in chance.sample((b'"', b"\n", b",", b" "), 4):
                if len(parts := data.split(mark)) > 2:
                    parts[chance.randrange(len(parts))] = chance.choice([*words, *parts[:30], *_ODD_BYTES])
                    return mark.join(parts)
    return data.decode("utf-8", "replace").encode(chance.choice(("utf-8-sig", "cp1252")), "replace")


def inputs(target, seed):
    """The samples, then mutations of them without end."""
    chance = random.Random(seed)
    samples, words = target.samples(), target.words.encode().split()
    yield from samples
    while True:
        data = chance.choice(samples)
        for _ in range(chance.choice((1, 1, 1, 2, 2, 3, 6))):
            data = mutated(data, samples, words, chance)[: 2 * limits.FILE_BYTES]
        yield data.decode("utf-8", "replace").encode("utf-16") if chance.random() < 0.02 else data


def works(target, data, folder):
    """False for our refusal. Anything else that is raised is a fault."""
    try:
        return target.read(data, Path(folder))
    except (PuzzleError, BadMove):
        return False


def fuzz(name, seconds, seed):
    """Returns the number of kinds of fault. The first input of each kind is kept in a file."""
    tally, faults, slowest, start = Counter(), set(), 0.0, time.process_time()
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):  # Ctrl+C ends this target
        for number, data in enumerate(inputs(TARGETS[name], seed)):
            if (began := time.process_time()) > start + seconds:
                break
            try:
                tally[works(TARGETS[name], data, folder)] += 1
                slowest = max(slowest, spent := time.process_time() - began)
                assert spent < SLOW, f"took {spent:.1f} s"
            except Exception as error:
                kind = type(error), str(traceback.extract_tb(error.__traceback__)[-1])
                if kind not in faults:
                    faults.add(kind)
                    with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as kept:
                        kept.write(data)
                    print(f"{name}: input {number} of seed {seed} fails, and is kept in {kept.name}")
                    print(traceback.format_exc(-4)[:1500], flush=True)
    print(
        f"{name}, seed {seed}, {time.process_time() - start:.0f} s: {tally[True]} read, "
        f"{tally[False]} refused, slowest {slowest:.2f} s, {len(faults)} kinds of fault",
        flush=True,
    )
    return len(faults)


def verdicts(name, count, folder):
    return {works(TARGETS[name], data, folder) for data in islice(inputs(TARGETS[name], 0), count)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; else all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each target")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    sys.exit(sum(fuzz(name, options.seconds, options.seed) for name in options.targets or TARGETS) > 0)
