"""Every guarantee of a new puzzle, checked by code that shares nothing with the search that made it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.generator.difficulty import Difficulty, measure, slides
from burrwood.engine.interlock.generator.target_shape import DRIFT, TargetShape
from burrwood.engine.interlock.voxels import Piece, detached
from burrwood.engine.search import Budget


class Proved(NamedTuple):
    rules: FixedAxes
    level: int
    par: int
    difficulty: Difficulty


def prove(pieces: Sequence[Piece], target_shape: TargetShape, budget: Budget) -> Proved | None:
    """None if a guarantee is broken, or was not settled within the budget."""
    rules = FixedAxes(pieces)
    if not fills(pieces, target_shape) or drift(rules) > DRIFT or rules.other_way().overlaps:
        return None
    facts: Any = FixedAxesSolver(rules).analyse(budget)
    if not all(facts[key] for key in ("holds_together", "level", "par", "assembly_par")):
        return None
    difficulty = measure(rules, budget)
    return difficulty and Proved(rules, facts["level"], facts["par"], difficulty)


def fills(pieces: Sequence[Piece], target_shape: TargetShape) -> bool:
    """Whether solid pieces of fair sizes, on all three axes, fill enough of the mould and no more."""
    filled = {voxel for piece in pieces for voxel in piece.voxels}
    sizes = [len(piece.voxels) for piece in pieces]
    return (
        filled <= target_shape.voxels
        and len(filled) == sum(sizes) >= len(target_shape.voxels) - target_shape.most_gaps
        and min(sizes) >= target_shape.least_size(len(pieces))
        and not any(detached(piece.voxels) for piece in pieces)
        and len({piece.axis.dimension for piece in pieces}) == 3
    )


def drift(rules: FixedAxes) -> int:
    """The farthest that a piece can go, by any moves from positions in which none is free to leave.

    It stops at the first offset over DRIFT.
    """
    everyone = list(range(len(rules.pieces)))
    waiting = [(0,) * len(everyone)]
    seen, farthest = set(waiting), 0
    while waiting and farthest <= DRIFT:
        reached = {position for _, _, position in slides(rules.tracks, waiting.pop(), everyone)}
        offset = max((abs(offset) for position in reached for offset in position), default=0)
        if offset < EXIT:
            farthest = max(farthest, offset)
            waiting += reached - seen
            seen |= reached
    return farthest
