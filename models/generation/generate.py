"""From an order to a proved puzzle. docs/making.md has the guarantees and the method."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.interlock.generator.difficulty import Difficulty
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.search import Budget
from burrwood.models.generation.orders import Order
from burrwood.models.generation.shapes import SHAPES, target_shape_of
from burrwood.models.i18n import _
from burrwood.models.puzzle import Puzzle
from burrwood.models.text import plain_text


@dataclass(frozen=True)
class Made:
    puzzle: Puzzle  # its id is empty until it is written to a file and read back
    level: int
    par: int
    difficulty: Difficulty  # with its `score` and `grade`
    reached: bool  # whether it has the level or difficulty that was ordered
    code: str | None  # None if no code would make it again


def make(order: Order, budget: Budget, progress: Callable[[int], None] | None = None) -> Made | None:
    """The puzzle ordered or, once the budget is cancelled or spent, the nearest so far, if any.

    `progress` is called on the caller's thread with each better level. A bad mesh raises `PuzzleError`.
    """
    if order.shape in SHAPES:
        target_shape, title = target_shape_of(order.shape, order.pieces), _(SHAPES[order.shape].title)
    else:
        from burrwood.models.formats.meshes import voxels_of

        path = Path(order.shape)
        target_shape, title = TargetShape(voxels_of(path)), plain_text(path.stem)[: limits.NAME_LENGTH // 2]

    from burrwood.engine.interlock.generator.designer import Designer
    from burrwood.engine.interlock.generator.fixed.space import FixedAxesSpace

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        designer = Designer(
            FixedAxesSpace(target_shape, order.pieces),
            order.seed,
            threads,
            budget,
            progress or (lambda _level: None),
        )
        proved = (
            designer.of_level(order.level)
            if order.difficulty is None
            else designer.of_grade(order.difficulty)
        )
    if not proved:
        return None
    reached = order.level in (None, proved.level) and order.difficulty in (None, proved.difficulty.grade)
    puzzle = Puzzle(
        "", "interlock", _("{shape}, level {level}", shape=title, level=proved.level), proved.rules
    )
    code = order.code if reached and not designer.gave_up else None
    return Made(puzzle, proved.level, proved.par, proved.difficulty, reached, code)
