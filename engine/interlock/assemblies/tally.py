"""What a count finds: its totals, and the hardest solutions."""

import threading
from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.piece_sets import SetCensus
from burrwood.engine.interlock.assemblies.problem import Assembly
from burrwood.engine.interlock.assemblies.symmetry import Symmetries


class RankedSolution(NamedTuple):
    """A solution with its exact level. `Placements.assembly` turns its placements into pieces."""

    level: int
    placements: tuple[int, ...]  # of the representative of its class

    @property
    def rank(self) -> tuple[int, tuple[int, ...]]:
        """The key that sorts solutions: by falling level, and then by their placements."""
        return -self.level, self.placements


class Ranking:
    """The first `limit` solutions in order of rank. Any thread may add to it or read it.

    The order depends on the problem alone, and not on how or in what order the solutions were found.
    """

    def __init__(self, symmetries: Symmetries, limit: int) -> None:
        self._symmetries = symmetries
        self._limit = limit
        self._solutions: list[RankedSolution] = []
        self._lock = threading.Lock()

    def solutions(self) -> list[RankedSolution]:
        """Return the solutions that are kept so far, hardest first."""
        with self._lock:
            return list(self._solutions)

    def to_beat(self) -> RankedSolution | None:
        """Return the solution that a new one must come before, or None while there is room for any."""
        with self._lock:
            return self._solutions[-1] if len(self._solutions) == self._limit else None

    def add(self, level: int, placements: Sequence[int]) -> None:
        """Keep a solution if it is among the first. Each class of assemblies must be added once only."""
        solution = RankedSolution(level, self._symmetries.representative(placements))
        with self._lock:
            insort(self._solutions, solution, key=lambda each: each.rank)
            del self._solutions[self._limit :]


@dataclass
class Tally:
    """The results of a count. It grows as the count runs, so it can be shown then, or kept if that stops."""

    assemblies: int = 0
    solutions: int = 0
    lowest_level: int | None = None
    highest_level: int | None = None
    hardest: Sequence[int] = ()  # the placements of some solution of that level
    undecided: int = 0  # assemblies with more positions than memory holds
    finished: bool = False
    share_done: float = 0.0  # a rough guess, from 0 to 1
    symmetries: Symmetries | None = None  # once the search has begun
    ranking: Ranking | None = None  # if the count was asked to keep solutions
    census: SetCensus | None = None  # if it was, and the problem has ranges

    def add(self, assemblies: int, levels: Sequence[int], hardest: Sequence[int]) -> None:
        """Count more assemblies, given the levels of those that come apart and the hardest of them."""
        self.assemblies += assemblies
        if not levels:
            return
        self.lowest_level = min(min(levels), self.lowest_level or levels[0])
        if max(levels) > (self.highest_level or 0):
            self.highest_level = max(levels)
            self.hardest = hardest
        self.solutions += len(levels)  # Last, so that a reader who sees a solution sees its level too.

    def is_hardest(self, assembly: Assembly) -> bool:
        """Return whether an assembly is in the class of `hardest`. Others may have the same level."""
        if not self.hardest or not self.symmetries:
            return False
        return self.symmetries.class_of(assembly) == self.symmetries.representative(self.hardest)

    def restart(self) -> None:
        """Clear the totals, for a count that starts again. `hardest` stays until another is found."""
        self.assemblies = 0
        self.solutions = 0
        self.lowest_level = None
        self.highest_level = None
        self.share_done = 0.0
