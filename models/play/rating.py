"""How hard a puzzle is, and its par, as the gallery shows them."""

import bisect
from typing import Any, NamedTuple

from burrwood.engine.rules import Rules
from burrwood.engine.search import Budget
from burrwood.models.catalogue import interlock_campaigns, packing_campaign, peg_campaign
from burrwood.models.kinds.registry import kind_of, solver_for
from burrwood.models.puzzle import Puzzle

# Where the designer's measure does not apply, these are the most moves for each grade but the last.
_MOST_MOVES = (4, 8, 16, 32)


class Rating(NamedTuple):
    """A puzzle's grade, which is an index of `DIFFICULTIES`, and its par. Either is None if unknown."""

    grade: int | None = None
    par: int | None = None


# These spare the gallery a search for each card. A test checks them against `rate`.
STORED_RATINGS = {
    "interlock-3": Rating(0, 4),
    "interlock-4": Rating(0, 8),
    "interlock-6": Rating(0, 12),
    **{packing.id: Rating(packing.grade) for packing in packing_campaign.ENTRIES.values()},
    **{entry.id: Rating(entry.grade, entry.par) for entry in interlock_campaigns.ALL_ENTRIES.values()},
    **{problem.id: Rating(problem.grade) for problem in peg_campaign.ENTRIES.values()},
}


def known_rating(puzzle: Puzzle) -> Rating | None:
    """Return the puzzle's rating if that takes no search, or else None."""
    if puzzle.id in STORED_RATINGS:
        return STORED_RATINGS[puzzle.id]
    moves = kind_of(puzzle.rules).fixed_length(puzzle.rules)
    return None if moves is None else Rating(_grade_by_length(moves))


def rate(rules: Rules[Any, Any], budget: Budget) -> Rating:
    """Solve a puzzle and return its rating, which is empty if no solution is found within `budget`."""
    solution = solver_for(rules).solve(rules.start, budget)
    if solution.status != "solved":
        return Rating()
    moves = len(solution.moves)
    grade = kind_of(rules).grade(rules, budget)
    return Rating(_grade_by_length(moves) if grade is None else grade, moves if solution.optimal else None)


def _grade_by_length(moves: int) -> int:
    return bisect.bisect_left(_MOST_MOVES, moves)
