"""The solutions of a problem with ranges, counted for each set of pieces that they use."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.symmetry import Symmetries

Entries = tuple[int, ...]
"""The entry of each piece of a set, in ascending order."""


class SetCount(NamedTuple):
    """The solutions of one set of pieces."""

    entries: Entries
    solutions: int
    lowest_level: int
    highest_level: int

    only: tuple[int, ...] = ()
    """The placements of its solution, if it has just one."""


class SetCensus:
    """Counts solutions by their sets. Any thread may add to it or read it.

    An assembly and its mirror image count once, so a set and its mirror image are one set too.
    """

    def __init__(self, placements: Placements, symmetries: Symmetries) -> None:
        self.is_whole = True
        """Whether there was room for every set. Those that it holds are counted exactly either way."""
        self._entry = placements.entry
        self._symmetries = symmetries
        self._standard: dict[Entries, Entries] = {}
        self._counts: dict[Entries, SetCount] = {}
        self._lock = threading.Lock()

    def set_of(self, placements: Sequence[int]) -> Entries:
        """Return the set of an assembly or of its mirror image, whichever sorts first."""
        entries = self._entries(placements)
        return self._standard.get(entries) or min(
            map(self._entries, self._symmetries.equivalents(placements))
        )

    def add(self, level: int, placements: Sequence[int]) -> None:
        """Count a solution with its exact level. Each class of assemblies must be added once only."""
        entries = self.set_of(placements)
        with self._lock:
            if known := self._counts.get(entries):
                lowest, highest = min(level, known.lowest_level), max(level, known.highest_level)
                self._counts[entries] = SetCount(entries, known.solutions + 1, lowest, highest)
            elif len(self._counts) < limits.PIECE_SETS:
                self._counts[entries] = SetCount(entries, 1, level, level, tuple(placements))
            else:
                self.is_whole = False
                return
            self._standard[self._entries(placements)] = entries

    def hardest_first(self) -> list[SetCount]:
        """Return the sets by falling level. Of two that tie, the one with fewer solutions comes first."""
        with self._lock:
            counts = list(self._counts.values())
        return sorted(counts, key=lambda each: (-each.highest_level, each.solutions, each.entries))

    def _entries(self, placements: Sequence[int]) -> Entries:
        return tuple(sorted([self._entry[placement] for placement in placements]))
