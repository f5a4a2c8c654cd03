"""How much a person must try before a packing comes out."""

from itertools import islice

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.plain_cover import PlainCover
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.separation import PlacementSeparator
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget

_SAMPLE = 500  # solutions


def tries(problem: Problem, budget: Budget) -> int | None:
    """Return how many pieces are put down for each solution that is met, or None if there is none.

    The player always fills the spot, or places the piece, that has the fewest choices, and takes a piece back
    at a dead end. An assembly whose pieces cannot get in is a dead end too. Raises `GaveUp`.
    """
    pace = Pace(own := budget.child())
    placements = Placements(problem, budget)
    cover = PlainCover(placements, pace.tick)
    separator = PlacementSeparator(placements, pace.tick)
    assemblies = cover.search(cover.all_rows, limits.BURRTOOLS_PIECES, lambda: pace.tick(1))
    found = len(list(islice(filter(separator.separate, assemblies), _SAMPLE)))
    return round(own.visited / found) if found else None
