"""The counts that were slow, kept with their lists in the player's folder so that they load at once.

A file is named by a hash of its problem. Nothing is lost if one is missing or damaged: it is found again.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.tally import RankedSolution, Tally
from burrwood.models.files import read_start, write_whole
from burrwood.models.problems.piece_sets import PieceSet, SetList
from burrwood.models.storage.data_dir import DataDir

_NUMBERING = 1  # It must change if the numbering of placements or the order of solutions does.
_FORMAT = 2  # Format 1 has no `lowest_level`, and only finished counts.
_MOST_FILES = 100
_TOTALS = "assemblies", "solutions", "lowest_level", "highest_level", "undecided", "finished", "hardest"


class Count(NamedTuple):
    """What is kept of a count."""

    tally: Tally
    hardest: list[RankedSolution]
    sets: SetList | None = None


def read_count(problem: Problem) -> Count | None:
    """Return the totals of a problem and its hardest solutions, if they were kept."""
    with suppress(OSError):
        checksum, _newline, body = read_start(_path(problem), limits.RECORD_BYTES).partition(b"\n")
        if checksum == _checksum(body) and (stored := json.loads(body))["format"] <= _FORMAT:
            hardest = [RankedSolution(level, tuple(placements)) for level, *placements in stored["hardest"]]
            tally = Tally(**{"finished": True} | stored["totals"])
            if hardest and (len(hardest) == tally.solutions or hardest[-1].level == 1):
                tally.lowest_level = hardest[-1].level
            if not stored.get("sets"):
                return Count(tally, hardest)
            sets, total, unique_count, is_whole, further = stored["sets"]
            further = [RankedSolution(level, tuple(placements)) for level, placements in further]
            sets = [PieceSet(*each) for each in sets]
            return Count(tally, hardest, SetList(sets, total, unique_count, is_whole, further))
    return None


def has_count(problem: Problem) -> bool:
    """Return whether anything is kept for a problem."""
    return os.path.exists(_path(problem))


def write_count(
    problem: Problem, tally: Tally, hardest: list[RankedSolution], sets: SetList | None = None
) -> None:
    """Keep the result of a count, if the disk allows, and drop the oldest of too many files."""
    lines = [[solution.level, *solution.placements] for solution in hardest]
    totals = {key: getattr(tally, key) for key in _TOTALS}
    body = json.dumps({"format": _FORMAT, "totals": totals, "hardest": lines, "sets": sets}).encode()
    path = _path(problem)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _checksum(body) + b"\n" + body, is_durable=False)
        for old in sorted(path.parent.glob("*.txt"), key=lambda each: each.stat().st_mtime)[:-_MOST_FILES]:
            old.unlink()


def _path(problem: Problem) -> Path:
    """Return the file for a problem. Its name changes with whatever bears on the list."""
    text = repr((_NUMBERING, limits.LISTED_SOLUTIONS, *problem.essence()))
    return DataDir().path / "solutions" / f"{_checksum(text.encode()).decode()}.txt"


def _checksum(data: bytes) -> bytes:
    """Return a hash of `data` in hexadecimal."""
    return hashlib.sha256(data).hexdigest()[:32].encode()
