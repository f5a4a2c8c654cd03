"""Choosing the assembly that is played when no solution is asked for by its number.

The effort that goes into it is counted in steps and not by the clock, so that every machine chooses alike.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.counting import prepare_compiled
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.plain_cover import PlainCover
from burrwood.engine.interlock.assemblies.problem import Assembly, Problem
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget, GaveUp

EFFORT = 1_000_000  # Each unit takes about a microsecond.
_COST_OF_CHECKING = 4  # for each entry and each voxel of a stored assembly
_COST_OF_BUILDING = 3  # for each voxel of an assembly that the search finds


def hardest_stored(problem: Problem, assemblies: Iterable[Assembly]) -> Assembly | None:
    """Return the first assembly of the highest level among those that fit, or None if none fits.

    It looks only at as many as about a second's effort allows.
    """
    effort = _Effort()
    fitting = _fitting(problem, assemblies, effort)
    first_two = list(islice(fitting, 2))
    if len(first_two) < 2:
        return first_two[0] if first_two else None
    best = first_two[0]
    highest_level = 0
    for assembly in chain(first_two, fitting):
        try:
            found = effort.level(problem.rules(assembly)) or 0
        except GaveUp:  # One that may come apart is better than one that does not.
            return best if highest_level else assembly
        if found > highest_level:
            best = assembly
            highest_level = found
    return best


def find_assembly(problem: Problem, budget: Budget) -> Assembly | None:
    """Return an assembly, if possible one that comes apart, or None if there is none.

    It is always the same one. The compiled search is used only if about a second of plain Python does not
    settle it. Raises `GaveUp` and `TooLarge`.
    """
    placements = Placements(problem, budget)
    effort = _Effort()
    first = None
    with suppress(GaveUp):
        for assembly in _plain_assemblies(placements, effort, budget):
            first = first or assembly
            if effort.level(problem.rules(assembly)):
                return assembly
        return first

    prepare_compiled(budget)
    from burrwood.engine.interlock.assemblies.compiled.workers import first_assemblies  # late: numba

    found = list(first_assemblies(placements, budget))
    return found[-1] if found else None


def released_choices(problem: Problem, budget: Budget) -> Iterator[Assembly]:
    """Yield some assemblies, among which is the one that `find_assembly` gave in version 0.1.0.

    Raises `GaveUp` and `TooLarge`.
    """
    placements = Placements(problem, budget)
    with suppress(GaveUp):
        yield from _plain_assemblies(placements, _Effort(), budget)
        return

    from burrwood.engine import jit  # late: numba
    from burrwood.engine.interlock.assemblies.compiled.workers import first_assemblies, warm_up_released

    jit.prepare(warm_up_released, budget)
    yield from first_assemblies(placements, budget, as_released=True)


def _plain_assemblies(placements: Placements, effort: "_Effort", budget: Budget) -> Iterator[Assembly]:
    """Yield the assemblies that can be played, by the plain search. Raises `GaveUp` when the effort ends."""
    problem = placements.problem
    cover = PlainCover(placements, lambda: budget.spend(0))
    columns = len(problem.result) + len(problem.entries)
    cost_of_step = 10 + columns * (1000 + len(placements)) // 5000
    for found in cover.search(cover.all_rows, limits.BURRTOOLS_PIECES, lambda: effort.spend(cost_of_step)):
        assembly = placements.assembly(found)
        volume = sum(len(piece.cells) for piece in assembly)
        effort.spend(_COST_OF_BUILDING * volume)
        if volume >= max(1, problem.least_volume):
            yield assembly


class _Effort:
    """An allowance of work that is the same on every machine: about a second of plain Python."""

    def __init__(self) -> None:
        self.left = EFFORT

    def spend(self, units: int) -> None:
        """Take `units` from what is left. Raises `GaveUp` if that is not enough."""
        self.left -= units
        if self.left < 0:
            raise GaveUp

    def level(self, rules: FreeMoves) -> int | None:
        """Return the puzzle's level, or None if it is locked. Raises `GaveUp` if that costs too much."""
        cost_of_position = 200 + len(rules.shapes) ** 2

        def check(budget: Budget) -> None:
            if budget.visited * cost_of_position > self.left:
                raise GaveUp

        budget = Budget(pulse=check)
        found = level(rules, budget)
        self.spend(budget.visited * cost_of_position)
        return found


def _fitting(problem: Problem, assemblies: Iterable[Assembly], effort: _Effort) -> Iterator[Assembly]:
    """Yield the assemblies that build the result, while there is effort left."""
    for assembly in assemblies:
        if effort.left <= 0:
            return
        voxels = sum(len(piece.cells) for piece in assembly)
        effort.left -= _COST_OF_CHECKING * (len(problem.entries) + voxels)
        if assembly and problem.is_built_by(assembly):
            yield assembly
