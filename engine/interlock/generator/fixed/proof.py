"""The guarantees of a new fixed-axis puzzle, checked by code that shares nothing with the search."""

from collections.abc import Sequence

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.generator.difficulty import fixed_steps, measure_fixed
from burrwood.engine.interlock.generator.fixed.chain import DRIFT
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.voxels import Piece
from burrwood.engine.search import Budget


def prove(pieces: Sequence[Piece], budget: Budget) -> Proved | None:
    """Return the puzzle with its figures, or None if a guarantee is broken or was not settled in time.

    The pieces must use all three axes, never drift, hold together, and be winnable both ways.
    """
    rules = FixedAxes(pieces)
    if len({piece.axis.dimension for piece in pieces}) < 3:
        return None
    if drift(rules) > DRIFT or rules.other_way().overlaps:
        return None
    facts = FixedAxesSolver(rules).analyse(budget)
    if not (facts.holds_together and facts.level and facts.par and facts.assembly_par):
        return None
    difficulty = measure_fixed(rules, budget)
    axes = tuple(piece.axis for piece in pieces)
    return Proved(rules, facts.level, facts.par, difficulty, axes) if difficulty else None


def drift(rules: FixedAxes) -> int:
    """Return the farthest that a piece can go, by any moves from positions in which none is free to leave.

    The search stops at the first offset over `DRIFT`.
    """
    everyone = list(range(len(rules.pieces)))
    waiting = [(0,) * len(everyone)]
    seen = set(waiting)
    farthest = 0
    while waiting and farthest <= DRIFT:
        reached = {step.reached for step in fixed_steps(rules.tracks, everyone, waiting.pop())}
        offset = max((abs(offset) for position in reached for offset in position), default=0)
        if offset < EXIT:
            farthest = max(farthest, offset)
            waiting += reached - seen
            seen |= reached
    return farthest
