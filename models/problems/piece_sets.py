"""The list of the sets of pieces that solve a problem with ranges, which is how a family is searched."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.piece_sets import SetCensus
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.assemblies.tally import RankedSolution
from burrwood.models.i18n import _, _n
from burrwood.models.problems.budget import describe_levels


class PieceSet(NamedTuple):
    """One set of pieces, and its solutions."""

    entries: Sequence[int]
    solutions: int
    lowest_level: int
    highest_level: int

    numbers: Sequence[int]
    """Those of its solutions that have a number, the hardest first."""


class SetList(NamedTuple):
    """The hardest sets of a problem, and the hardest of those that have one solution."""

    sets: Sequence[PieceSet]

    total: int
    unique_count: int
    """These two count the sets that are not listed too."""

    is_whole: bool
    """Whether every set was counted."""

    further: Sequence[RankedSolution]
    """The only solutions of listed sets that are not among the hardest. They are numbered after those."""

    def listed(self, unique_only: bool) -> Sequence[PieceSet]:
        """Return the hardest sets, or else the hardest of those that have one solution."""
        return [each for each in self.sets if each.solutions == 1 or not unique_only][
            : limits.LISTED_SOLUTIONS
        ]

    def describe(self) -> str:
        """Return a text such as "12 sets of pieces, 3 with one solution"."""
        sets = _n("{count} set of pieces", "{count} sets of pieces", self.total)
        text = _("{sets}, {count} with one solution", sets=sets, count=self.unique_count)
        return text if self.is_whole else _("At least {counts}", counts=text)


def list_sets(census: SetCensus, symmetries: Symmetries, hardest: Sequence[RankedSolution]) -> SetList:
    """Return the list for a count whose numbered solutions are `hardest`."""
    numbers = defaultdict(list)
    for number, solution in enumerate(hardest, 1):
        numbers[census.set_of(solution.placements)].append(number)
    counts = census.hardest_first()
    unique = [each for each in counts if each.solutions == 1]
    kept = {*counts[: limits.LISTED_SOLUTIONS], *unique[: limits.LISTED_SOLUTIONS]}
    sets = []
    further: list[RankedSolution] = []
    for each in filter(kept.__contains__, counts):
        if each.only and not numbers[each.entries]:
            further.append(RankedSolution(each.highest_level, symmetries.representative(each.only)))
            numbers[each.entries].append(len(hardest) + len(further))
        sets.append(
            PieceSet(
                each.entries, each.solutions, each.lowest_level, each.highest_level, numbers[each.entries]
            )
        )
    return SetList(sets, len(counts), len(unique), census.is_whole, further)


def describe_pieces(numbers: Sequence[int]) -> str:
    """Return the numbers of a set's pieces as a text such as "1, 2 (×3), 5"."""
    copies = sorted(Counter(numbers).items())
    return ", ".join(f"{number} (×{count})" if count > 1 else str(number) for number, count in copies)


def describe_solutions(count: int, lowest: int, highest: int) -> str:
    """Return a text such as "1 solution, level 5" or "3 solutions, levels 1 to 4"."""
    levels = _("level {level}", level=highest) if count == 1 else describe_levels(lowest, highest)
    return f"{_n('{count} solution', '{count} solutions', count)}, {levels}"
