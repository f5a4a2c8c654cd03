"""Which assembly to play. Saves depend on the choice, so effort is counted in work and never by the clock."""

from collections.abc import Iterable
from itertools import chain, islice, takewhile

from burrwood.engine.interlock.assemblies.problem import Assembly, Problem
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget, GaveUp

_EFFORT = 1_000_000  # each unit takes about a microsecond
_READING = 4  # for each entry and each voxel of an assembly


def hardest(problem: Problem, assemblies: Iterable[Assembly]) -> FreeMoves | None:
    """The first of highest level among those that fit, as far as the effort goes."""
    effort = Effort()

    def fits(assembly: Assembly) -> bool:
        effort.left -= _READING * (len(problem.entries) + sum(len(piece.cells) for piece in assembly))
        return bool(assembly) and problem.is_built_by(assembly)

    fitting = map(problem.rules, filter(fits, takewhile(lambda _: effort.left > 0, assemblies)))
    first_two = list(islice(fitting, 2))
    if len(first_two) < 2:
        return next(iter(first_two), None)
    best, highest = first_two[0], 0
    for rules in chain(first_two, fitting):
        try:
            found = effort.level(rules) or 0
        except GaveUp:
            return best if highest else rules  # one that may come apart beats one that does not
        if found > highest:
            best, highest = rules, found
    return best


class Effort:
    """About a second of plain Python."""

    def __init__(self) -> None:
        self.left = _EFFORT

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise GaveUp

    def level(self, rules: FreeMoves) -> int | None:
        """Raises `GaveUp` if that takes more than is left, however fast the machine is."""
        each = 200 + len(rules.shapes) ** 2

        def check(budget: Budget) -> None:
            if budget.visited * each > self.left:
                raise GaveUp

        budget = Budget(pulse=check)
        found = level(rules, budget)
        self.spend(budget.visited * each)
        return found
