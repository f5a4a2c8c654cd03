"""Lets a search check its budget about once a millisecond, however short or long its steps are."""

import time

from burrwood.engine.search import Budget

CHECK_SECONDS = 0.001


class Pace:
    """A front for a `Budget` that is cheap enough to call at every step of a search."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._next_check = 0.0

    def tick(self, visited: int = 0) -> None:
        """Add `visited` positions to the budget's count, and check the budget if that is due.

        Raises `GaveUp` when the budget has run out or was cancelled.
        """
        self._budget.visited += visited
        if time.perf_counter() >= self._next_check:
            self._budget.spend(0)
            self._next_check = time.perf_counter() + CHECK_SECONDS
