"""An assembly to play when none is stored. Small problems are settled here, before any compiler is loaded."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.choice import Effort
from burrwood.engine.interlock.assemblies.placements import Placements, as_integer
from burrwood.engine.interlock.assemblies.problem import Assembly, Problem
from burrwood.engine.search import Budget, GaveUp


def find_assembly(problem: Problem, budget: Budget) -> Assembly | None:
    """Always the same one, and if possible one that comes apart. Raises `GaveUp` and `TooLarge`."""
    placements, effort, first = Placements(problem, budget), Effort(), None
    with suppress(GaveUp):
        for chosen in _covers(placements, effort):
            assembly = [placements.placed(placement) for placement in sorted(chosen)]
            volume = sum(len(piece.cells) for piece in assembly)
            effort.spend(3 * volume)
            if volume >= max(1, problem.least_volume):
                first = first or assembly
                if effort.level(problem.rules(assembly)):
                    return assembly
        return first
    from burrwood.engine.interlock.assemblies.counting import first_solution

    return first_solution(placements, budget)


def _covers(placements: Placements, effort: Effort) -> Iterator[list[int]]:
    """Every assembly, images and all. A set of placements is one big integer."""
    entries, entry_of = placements.problem.entries, placements.entry.tolist()
    cells = list(map(as_integer, placements.covers()))
    owned = [as_integer(placements.entry == entry) for entry in range(len(entries))]
    step = 10 + (len(cells) + len(entries)) * (1000 + len(placements)) // 5000

    def extend(chosen: list[int], fitting: int, bare: list[int]) -> Iterator[list[int]]:
        effort.spend(step)
        used = Counter(entry_of[placement] for placement in chosen)
        needs = bare + [owned[index] for index, entry in enumerate(entries) if used[index] < entry.least]
        if not needs:
            yield chosen
        tries = min((fitting & need for need in needs), key=int.bit_count, default=fitting)
        while tries and len(chosen) < limits.BURRTOOLS_PIECES:
            bit = tries & -tries
            tries, fitting, placement = tries ^ bit, fitting ^ bit, bit.bit_length() - 1
            entry = entry_of[placement]
            shut_out = owned[entry] if used[entry] + 1 == entries[entry].most else 0
            for cell in cells:
                if cell & bit:
                    shut_out |= cell
            yield from extend(
                [*chosen, placement], fitting & ~shut_out, [cell for cell in bare if not cell & bit]
            )

    required = [cell for cell, needed in zip(cells, placements.required, strict=True) if needed]
    return extend([], (1 << len(placements)) - 1, required)
