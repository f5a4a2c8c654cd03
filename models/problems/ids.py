"""The ids of the puzzles that come from problems: `NAME`, then `#PROBLEM` and `@SOLUTION` where needed.

Any puzzle that has been put under turning rules adds `~turns`, and then its play if it has any.
"""

import os
import re
from typing import NamedTuple

_ID = r"(?s)(.+?)(?:#([1-9][0-9]{0,5}))?(?:@([1-9][0-9]{0,5}))?(?:~turns(0\.[0-9]{1,3})?())?"


class PuzzleId(NamedTuple):
    """An id in its parts. `str` puts it together again."""

    name: str
    """A path, a burr id, or the id of a puzzle that comes with the game."""

    problem: int | None = None
    solution: int | None = None

    play: float | None = None
    """None for a puzzle under its own rules."""

    def __str__(self) -> str:
        problem = f"#{self.problem}" if self.problem not in (None, 1) else ""
        turns = "" if self.play is None else f"~turns{self.play or ''}"
        return self.name + problem + (f"@{self.solution}" if self.solution else "") + turns


def parse_id(puzzle_id: str) -> PuzzleId:
    """Return the parts of an id. The name of a file that exists is never split."""
    match = re.fullmatch(_ID, puzzle_id)
    if not match or match[1] == puzzle_id or os.path.exists(puzzle_id):
        return PuzzleId(puzzle_id)
    name, problem, solution, play, turns = match.groups()
    return PuzzleId(
        name,
        int(problem) if problem else None,
        int(solution) if solution else None,
        None if turns is None else float(play or 0),
    )


def is_burr_id(name: str) -> bool:
    """Return whether `name` is meant as the catalogue numbers of a burr, whether or not it is well formed."""
    return bool(re.match(r"(?i)\s*burr\s*[0-9]*\s*:", name)) and not os.path.exists(name)
