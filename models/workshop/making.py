"""From an order to a proved puzzle. docs/making.md has the guarantees and the method."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from burrwood.engine.interlock.design.difficulty import Difficulty
from burrwood.engine.interlock.design.proof import prove
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.language import _
from burrwood.models.puzzle_file import Puzzle
from burrwood.models.workshop.orders import TOP_LEVEL, Order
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
    """The puzzle ordered or, once the budget is cancelled or spent, the nearest so far. None if there is none.

    `progress` is called on the caller's thread with each better level. A bad mesh raises `PuzzleError`.
    """
    from burrwood.engine.interlock.design.search import Search

    mould = mould_of(order.shape, order.pieces)
    target = order.level or (TOP_LEVEL if order.difficulty is None else 3 + 5 * order.difficulty)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        search = Search(mould, order.pieces, order.seed, threads)
        with suppress(GaveUp):
            search.climb(target, budget, progress or (lambda _level: None))
        proved = prove(search.polished(), mould, Budget()) if search.level else None
    if not proved:
        return None
    reached = order.level in (None, proved.level) and order.difficulty in (None, proved.difficulty.grade)
    name = _("{shape}, level {level}", shape=_(SHAPES[order.shape].title), level=proved.level)
    puzzle = Puzzle("", "interlock", name, proved.rules)
    return Made(puzzle, proved.level, proved.par, proved.difficulty, reached, order.code if reached else None)
