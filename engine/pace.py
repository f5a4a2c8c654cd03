"""Reports to a budget at a steady beat, however short or long a search's steps are."""

import time

from burrwood.engine.search import Budget

_BEAT_SECONDS = 0.001


class Pace:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._due = 0.0

    def tick(self, visited: int = 0) -> None:
        """Count work done. Raises `GaveUp` when the budget has run out."""
        self._budget.visited += visited
        if time.perf_counter() >= self._due:
            self._budget.spend(0)
            self._due = time.perf_counter() + _BEAT_SECONDS
