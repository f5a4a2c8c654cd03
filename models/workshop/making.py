"""From an order to a proved puzzle. docs/making.md has the guarantees and the method."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.interlock.design.difficulty import Difficulty
from burrwood.engine.interlock.design.mould import Mould
from burrwood.engine.search import Budget
from burrwood.models.language import _
from burrwood.models.puzzle_file import Puzzle, plain_text
from burrwood.models.workshop.orders import Order
from burrwood.models.workshop.shapes import SHAPES, mould_of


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
        mould, title = mould_of(order.shape, order.pieces), _(SHAPES[order.shape].title)
    else:
        from burrwood.models.workshop.meshes import voxels_of

        path = Path(order.shape)
        mould, title = Mould(voxels_of(path)), plain_text(path.stem)[: limits.NAME_LENGTH // 2]

    from burrwood.engine.interlock.design.designer import Designer

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        designer = Designer(
            mould, order.pieces, order.seed, threads, budget, progress or (lambda _level: None)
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
