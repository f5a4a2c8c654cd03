"""Budgets that end at a point that a test chooses."""

from burrwood.engine.search import Budget
from burrwood.models.generation.orders import LevelReached


def until_level(wanted):
    """Return a budget that is cancelled once the designer reports that level or a higher one."""

    def stop_if_reached(budget):
        best = budget.progress(LevelReached)
        if best and best.level >= wanted:
            budget.cancel()

    return Budget(300, stop_if_reached)
