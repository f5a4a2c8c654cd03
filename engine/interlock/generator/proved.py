"""A design that has passed its proof."""

from typing import NamedTuple

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.difficulty import Difficulty
from burrwood.engine.interlock.voxels import Axis


class Proved(NamedTuple):
    """A new puzzle, with the figures that the exact solver found for it."""

    rules: FixedAxes | FreeMoves
    level: int
    par: int | None  # under free moves, None if no whole solution was proved shortest
    difficulty: Difficulty
    axes: tuple[Axis, ...] = ()  # of the pieces, under fixed axes
