"""The lists of solutions that were slow to find, kept in the player's folder so that they load at once.

A file is named by a hash of its problem. Nothing is lost if one is missing or damaged: it is found again.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.tally import RankedSolution, Tally
from burrwood.models.files import read_start, write_whole
from burrwood.models.storage.data_dir import DataDir

_FORMAT = 1  # It must change if the numbering of placements or the order of solutions does.
_MOST_FILES = 100


def read_solutions(problem: Problem) -> tuple[Tally, list[RankedSolution]] | None:
    """Return the totals of a problem and its hardest solutions, if they were kept."""
    with suppress(OSError):
        checksum, _newline, body = read_start(_path(problem), limits.RECORD_BYTES).partition(b"\n")
        if checksum == _checksum(body):
            stored = json.loads(body)
            hardest = [RankedSolution(level, tuple(placements)) for level, *placements in stored["hardest"]]
            return Tally(**stored["totals"], finished=True), hardest
    return None


def write_solutions(problem: Problem, tally: Tally, hardest: list[RankedSolution]) -> None:
    """Keep the result of a finished count, if the disk allows, and drop the oldest of too many files."""
    lines = [[solution.level, *solution.placements] for solution in hardest]
    totals = {key: getattr(tally, key) for key in ("assemblies", "solutions", "highest_level", "undecided")}
    body = json.dumps({"format": _FORMAT, "totals": totals, "hardest": lines}).encode()
    path = _path(problem)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _checksum(body) + b"\n" + body, is_durable=False)
        for old in sorted(path.parent.glob("*.txt"), key=lambda each: each.stat().st_mtime)[:-_MOST_FILES]:
            old.unlink()


def _path(problem: Problem) -> Path:
    """Return the file for a problem. Its name changes with whatever bears on the list."""
    entries = [
        (sorted(entry.cells.items()), entry.least, entry.most, sorted(entry.groups.items()))
        for entry in problem.entries
    ]
    result = sorted(problem.result.items()), sorted(problem.optional), sorted(problem.colour_pairs)
    text = repr((_FORMAT, limits.LISTED_SOLUTIONS, result, problem.most_holes, entries))
    return DataDir().path / "solutions" / f"{_checksum(text.encode()).decode()}.txt"


def _checksum(data: bytes) -> bytes:
    """Return a hash of `data` in hexadecimal."""
    return hashlib.sha256(data).hexdigest()[:32].encode()
