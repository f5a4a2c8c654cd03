"""The `Printable` of each kind of puzzle. Importing this loads numpy and trimesh."""

from collections.abc import Callable
from typing import Any

from burrwood.models.kinds.registry import kind_of
from burrwood.models.printing.kinds.fixed import printable_fixed
from burrwood.models.printing.kinds.interlock import printable_free
from burrwood.models.printing.kinds.pegs import PrintableBoard
from burrwood.models.printing.kinds.printable import Printable
from burrwood.models.puzzle import Puzzle

# By the name of the kind. Each takes that kind's own class of rules.
PRINTABLES: dict[str, Callable[[Any], Printable]] = {
    "fixed": printable_fixed,
    "free": printable_free,
    "pegs": PrintableBoard,
}


def printable_of(puzzle: Puzzle) -> Printable:
    """Return what makes a puzzle's solids and its booklet."""
    return PRINTABLES[kind_of(puzzle.rules).name](puzzle.rules)
