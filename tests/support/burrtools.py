"""Our own small BurrTools file, and damaged copies of it."""

import gzip
import math
import re
from contextlib import suppress

from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.search import Budget, GaveUp
from burrwood.models import PuzzleError, load
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.kinds.registry import fingerprint
from support import ROOT

SAMPLE = ROOT / "tests" / "fixtures" / "burrtools-2.xmpuzzle"
TEXT = SAMPLE.read_text("utf-8")

_NUMBERS = ["0", "1", "2", "3", "5", "23", "24", "64", "-1", "", "x", "1e3", "4294967295", "9" * 30, "٣"]
_SCRAPS = [
    "#",
    "+",
    "_",
    "#63",
    "<",
    "&",
    "&#0;",
    "&#x9b;",
    "\0",
    "\x1b[2J",
    ' maxHoles="0"',
    ' hy="7"',
    ' group="2"',
]


def essence(puzzle):
    """Return what two readings of one puzzle must have in common."""
    return fingerprint(puzzle), puzzle.name, puzzle.comment


def edited(folder, *changes, text=TEXT):
    """Return the path of a copy of the sample with each (old, new) replaced."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "edited.xmpuzzle").write_text(text, "utf-8")
    return folder / "edited.xmpuzzle"


def mutated(random, text=TEXT):
    """Return the bytes of the sample after a few random changes."""
    for _ in range(random.choice([1, 1, 2, 4])):
        pattern, choices = random.choice(
            [
                *[(r"[0-9]+", _NUMBERS)] * 3,
                (r"[#+_]", "#+_"),
                (r' \w+="[^"]*"', [""]),
                (r"<\w+[^<>]*/>|<(voxel|shapes|solution|assembly)\b.*?</\1>", ["", r"\g<0>\g<0>"]),
                (r"(?s).", _SCRAPS),
            ]
        )
        if matches := list(re.finditer(pattern, text)):
            match = random.choice(matches)
            text = text[: match.start()] + match.expand(random.choice(choices)) + text[match.end() :]
    data = text.encode(random.choice(["utf-8", "utf-8", "utf-16"]))
    data = bytearray(gzip.compress(data, mtime=0) if random.random() < 0.2 else data)
    if random.random() < 0.1:
        data[random.randrange(len(data))] = random.randrange(256)
    return bytes(data[: random.randrange(len(data))] if random.random() < 0.05 else data)


def finds_an_assembly(problem):
    """Return whether a count finds any assembly. It is stopped at the first, and not by the clock."""
    tally = Tally()

    def stop_at_the_first(budget):
        if tally.assemblies:
            budget.cancel()

    with suppress(GaveUp):
        count_assemblies(problem, tally, Budget(math.inf, stop_at_the_first), take_apart=False)
    return tally.assemblies > 0


def survives(path, number):
    """Return whether the problem is played, written and counted. If not, it must be refused in one line."""
    try:
        puzzle = load(path, number)
    except PuzzleError as error:
        assert str(error).startswith(str(path))
        assert str(error).isprintable()
        return False
    assert all(line.isprintable() for line in [puzzle.name, *puzzle.comment.split("\n")] if line.isascii())
    problem = BurrToolsFile(path).read(number).problem
    assert finds_an_assembly(problem) or problem.most_holes is not None
    path.write_bytes(xmpuzzle_bytes(puzzle))
    assert load(path).rules.shapes == puzzle.rules.shapes
    assert BurrToolsFile(path).read(1).problem.result == problem.result
    return True
