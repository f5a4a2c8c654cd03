"""The guarantees of a new free-move puzzle, checked by code that shares nothing with the search."""

from collections.abc import Sequence, Set

from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.problem import Problem, TooLarge
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.generator.difficulty import measure_free
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.search import Budget, GaveUp

# Pieces that fit together in more ways than this are refused. Unlike a time, it is the same on any machine.
MOST_ASSEMBLIES = 5_000
_COUNT_SECONDS = 20.0  # a count usually takes milliseconds


def prove(shapes: Sequence[Set[Voxel]], budget: Budget) -> Proved | None:
    """Return the puzzle with its figures, or None if it was not shown in time to come wholly apart."""
    rules = FreeMoves(shapes)
    difficulty = measure_free(rules, budget)
    facts = FreeSolver(rules).analyse(budget)
    if not difficulty or not facts.comes_apart or not facts.level:
        return None
    return Proved(rules, facts.level, facts.par, difficulty)


def has_one_solution(shapes: Sequence[Set[Voxel]]) -> bool:
    """Return whether just one assembly of the loose pieces comes apart, with hidden voxels allowed empty.

    Two pieces of the same shape could change places, so they are refused. Raises `GaveUp` if the count
    runs out of time.
    """
    problem = Problem.from_assembled(shapes)
    if len(problem.entries) < len(shapes):
        return False
    tally = Tally()

    def stop_if_too_many(budget: Budget) -> None:
        if tally.assemblies > MOST_ASSEMBLIES:
            budget.cancel()

    try:
        count_assemblies(problem, tally, Budget(_COUNT_SECONDS, stop_if_too_many), enough=2)
    except TooLarge:
        return False
    except GaveUp:
        if tally.assemblies <= MOST_ASSEMBLIES:
            raise
    return tally.assemblies <= MOST_ASSEMBLIES and tally.solutions == 1 and not tally.undecided
