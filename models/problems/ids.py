"""The ids of the puzzles that come from problems: `NAME`, then `#PROBLEM` and `@SOLUTION` where needed."""

import os
import re
from typing import NamedTuple


class PuzzleId(NamedTuple):
    """An id in its parts. `str` puts it together again."""

    name: str
    """A path, a burr id, or the id of a puzzle that comes with the game."""

    problem: int | None = None
    solution: int | None = None

    def __str__(self) -> str:
        problem = f"#{self.problem}" if self.problem not in (None, 1) else ""
        return self.name + problem + (f"@{self.solution}" if self.solution else "")


def parse_id(puzzle_id: str) -> PuzzleId:
    """Return the parts of an id. The name of a file that exists is never split."""
    match = re.fullmatch(r"(?s)(.+?)(?:#([1-9][0-9]{0,5}))?(?:@([1-9][0-9]{0,5}))?", puzzle_id)
    if not match or match[1] == puzzle_id or os.path.exists(puzzle_id):
        return PuzzleId(puzzle_id)
    name, problem, solution = match.groups()
    return PuzzleId(name, int(problem) if problem else None, int(solution) if solution else None)


def is_burr_id(name: str) -> bool:
    """Return whether `name` is meant as the catalogue numbers of a burr, whether or not it is well formed."""
    return bool(re.match(r"(?i)\s*burr\s*[0-9]*\s*:", name)) and not os.path.exists(name)
