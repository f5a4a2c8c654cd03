"""A puzzle: its rules, and what it is called."""

from dataclasses import dataclass, field
from typing import Any

from burrwood.engine.rules import Rules
from burrwood.models.origin import Origin


@dataclass(frozen=True)
class Puzzle:
    """A puzzle as `load` returns it. Pass it, or its `rules`, to `Game` to play it."""

    id: str
    """The id of a puzzle that comes with the game, or else the full path of the puzzle's file."""

    kind: str
    """The `kind` key of its file: "interlock" or "peg"."""

    name: str
    """Its name. Those of the puzzles that come with the game are in English."""

    rules: Rules[Any, Any]
    """The engine's rules for it, which hold its pieces or its board."""

    comment: str = ""
    """The designer's comment, as plain text."""

    collection: str = ""
    """The name of the file that it came from, where that says more than `name` does."""

    origin: Origin | None = field(default=None, compare=False, repr=False)
    """The problem of which it is one assembly, if it was loaded from one."""
