"""Which of a problem's solutions the player has built."""

import hashlib
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import TooLarge
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.building.rules import Building
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.formats.problem_set import SingleProblem
from burrwood.models.problems.solutions import Solutions
from burrwood.models.puzzle import AnyRules, NamedProblem
from burrwood.models.storage.save_header import problem_hash


class Found(NamedTuple):
    """A solution that has been built. Those that only turn or mirror one another are the same."""

    problem: str
    """The hash of its problem."""

    solution: str
    """A hash that tells it from the problem's other solutions, whether or not they can be counted."""

    number: int | None
    """Its number in the list of solutions, or None if it is not listed."""

    total: int | None
    """How many solutions there are, or None if they were not all counted."""


def identify(rules: AnyRules, state: object, budget: Budget, seconds: float) -> Found | None:
    """Return the solution that `state` builds, counting the problem's solutions for at most `seconds`.

    Return None if it builds none, if the problem is too large to search, or if the budget ends.
    """
    if not isinstance(rules, Building):
        return None
    goal = rules.goal
    assembly = rules.built(state)
    try:
        own = assembly and Symmetries(Placements(goal.problem, budget)).class_of(assembly)
    except (GaveUp, TooLarge):
        return None
    if not own:
        return None
    listed = [tuple(rows) for rows in goal.listed]
    total = len(listed)
    if not listed:
        solutions = Solutions(SingleProblem(NamedProblem(goal.problem)))

        def stop_if_late(child: Budget) -> None:  # The clock of a budget would wait for the compiler.
            if child.elapsed > seconds:
                child.cancel()

        if solutions.try_to_find(budget.child(pulse=stop_if_late)):
            listed, total = solutions.listed, solutions.tally.solutions
    # The count knows only slides, so it says nothing of a puzzle in which pieces may turn.
    if rules.assembled.play is not None:
        listed, total = [], 0
    number = listed.index(own) + 1 if own in listed else None
    return Found(
        problem_hash(goal.problem), hashlib.sha256(repr(own).encode()).hexdigest()[:16], number, total or None
    )
