"""The guarantees of a new free-move puzzle, checked by code that shares nothing with the search."""

from collections.abc import Sequence, Set

from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.problem import Problem, TooLarge
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.free.turns import PRINT_PLAY
from burrwood.engine.interlock.generator.difficulty import measure_free
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp

# Pieces that fit together in more ways than this are refused. Unlike a time, it is the same on any machine.
MOST_ASSEMBLIES = 5_000
_COUNT_SECONDS = 20.0  # a count usually takes milliseconds


def prove(shapes: Sequence[Set[Voxel]], budget: Budget, play: float | None = None) -> Proved | None:
    """Return the puzzle with its figures, or None if it was not shown in time to come wholly apart."""
    rules = FreeMoves(shapes, play=play)
    difficulty = measure_free(rules, budget)
    facts = FreeSolver(rules).analyse(budget)
    if not difficulty or not facts.comes_apart or not facts.level:
        return None
    return Proved(rules, facts.level, facts.par, difficulty)


def keeps_level_in_hand(shapes: Sequence[Set[Voxel]], level: int, budget: Budget) -> bool:
    """Return whether the first split still takes `level` moves when turns are allowed, as in a print.

    Raises `GaveUp`.
    """
    # Most short cuts need no play, and are found several times as fast without it.
    for play in (0.0, PRINT_PLAY):
        rules = FreeMoves(shapes, play=play)
        if len(Disassembler(rules).moves(rules.whole, rules.everyone, Pace(budget))) != level:
            return False
    return True


def has_one_assembly(shapes: Sequence[Set[Voxel]]) -> bool:
    """Return whether the loose pieces fit together in one way only. It is otherwise as `has_one_solution`."""
    tally = _counted(shapes, take_apart=False, most_assemblies=1)
    return tally is not None and tally.assemblies == 1


def has_one_solution(shapes: Sequence[Set[Voxel]]) -> bool:
    """Return whether just one assembly of the loose pieces comes apart, with hidden voxels allowed empty.

    Two pieces of the same shape could change places, so they are refused. Raises `GaveUp` if the count
    runs out of time.
    """
    tally = _counted(shapes, take_apart=True, most_assemblies=MOST_ASSEMBLIES)
    return tally is not None and tally.solutions == 1 and not tally.undecided


def _counted(shapes: Sequence[Set[Voxel]], take_apart: bool, most_assemblies: int) -> Tally | None:
    """Return the count of the loose pieces, or None if two are alike or they have too many assemblies."""
    problem = Problem.from_assembled(shapes)
    if len(problem.entries) < len(shapes):
        return None
    tally = Tally()

    def stop_if_too_many(budget: Budget) -> None:
        if tally.assemblies > most_assemblies:
            budget.cancel()

    try:
        count_assemblies(problem, tally, Budget(_COUNT_SECONDS, stop_if_too_many), 1, take_apart, enough=2)
    except TooLarge:
        return None
    except GaveUp:
        if tally.assemblies <= most_assemblies:
            raise
    return tally if tally.assemblies <= most_assemblies else None
