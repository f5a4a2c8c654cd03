"""From an order to a proved puzzle. docs/making.md has the guarantees, and docs/designer.md the method."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.interlock.generator.difficulty import Difficulty
from burrwood.engine.interlock.generator.maker_limits import MakerLimits, PrintParts
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.interlock.necks import MOST_LOAD, weakest_neck
from burrwood.engine.interlock.voxels import Voxel, bounds, minus
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.cores import usable_cores
from burrwood.models.generation.built_in_shapes import SHAPES, target_shape_of
from burrwood.models.generation.orders import EDITION, FREE, TURNING, LevelReached, Order
from burrwood.models.i18n import _
from burrwood.models.printing.sizes import Sizes, millimetres
from burrwood.models.puzzle import Puzzle
from burrwood.models.text import plain_text

if TYPE_CHECKING:
    from burrwood.engine.interlock.generator.space import DesignSpace


@dataclass(frozen=True)
class Made:
    """A new puzzle, with the figures that the exact solver found for it."""

    puzzle: Puzzle  # its id is empty until it is written to a file and read back
    level: int
    par: int | None  # under free moves, None if no whole solution was proved shortest
    difficulty: Difficulty
    reached: bool  # whether it has the level or difficulty that was ordered
    code: str | None  # None if no code would make it again
    is_coarse: bool = False  # whether fixed axes lost much of the form of the player's model
    left_out: tuple[str, ...] = ()  # the other objects in the model's file
    size_notice: str = ""  # for a model: how large its print is, and in how many parts


def make(order: Order, budget: Budget) -> Made | None:
    """Return the puzzle ordered or, once the budget is cancelled or spent, the nearest so far, if any.

    The budget's progress is `Compiling` if the search must be compiled first, which is not charged, and then
    each `LevelReached`. Raises `PuzzleError` for a mesh that cannot be used.
    """
    target_shape, title, is_coarse, left_out = _shape_of(order)
    space = design_space(order.rules, target_shape, order.pieces, order.holes, order.edition)
    # What a share code makes must not change with the cutter, so only a model's pieces meet it.
    cutter = None if order.shape in SHAPES else cache(_print_parts)
    if order.edition > 1:
        # A neck of the shape itself may lie in any piece.
        most_load = max(MOST_LOAD, weakest_neck(target_shape.voxels).load)
        space.keep_to(MakerLimits(most_load, is_blocky=True, cutter=cutter))
    from burrwood.engine.interlock.generator.designer import Designer  # late: numba

    try:
        space.prepare(budget)
    except GaveUp:
        return None
    with ThreadPoolExecutor(usable_cores()) as threads:
        designer = Designer(
            space, order.seed, threads, budget, lambda level: budget.report(LevelReached(level))
        )
        if order.difficulty is None:
            proved = designer.of_level(order.level)
        else:
            proved = designer.of_grade(order.difficulty)
    if not proved:
        return None
    reached = order.level in (None, proved.level) and order.difficulty in (None, proved.difficulty.grade)
    is_repeatable = reached and not designer.gave_up and not space.timed_out
    name = _("{shape}, level {level}", shape=title, level=proved.level)
    return Made(
        puzzle=Puzzle("", "interlock", name, proved.rules),
        level=proved.level,
        par=proved.par,
        difficulty=proved.difficulty,
        reached=reached,
        code=order.code if is_repeatable else None,
        is_coarse=is_coarse,
        left_out=left_out,
        size_notice=_size_notice(target_shape, map(cutter, proved.rules.shapes)) if cutter else "",
    )


def _print_parts(voxels: frozenset[Voxel]) -> PrintParts:
    from burrwood.models.printing.cutting.plan import cut_piece  # It is slow to load.

    cut = cut_piece(voxels)
    return cut.parts if cut else ()


def _size_notice(target_shape: TargetShape, pieces: Iterable[PrintParts]) -> str:
    low, high = bounds(target_shape.voxels)
    return _(
        "With voxels of {voxel} it measures {size}, and prints in {count} parts.",
        voxel=millimetres(Sizes.voxel),
        size=millimetres(*(side * Sizes.voxel for side in minus(high, low))),
        count=sum(len(parts) or 1 for parts in pieces),
    )


def _shape_of(order: Order) -> tuple[TargetShape, str, bool, tuple[str, ...]]:
    """Return the order's shape, its title, whether a model lost much of its form, and what was left out."""
    if order.shape in SHAPES:
        return target_shape_of(order.shape, order.pieces), _(SHAPES[order.shape].title), False, ()
    from burrwood.models.generation.own_model import Model  # It is slow to load.

    path = Path(order.shape)
    model = Model(path, order.object or 1)
    shape = model.shape(order.rules == FREE, order.voxels, order.up)
    title = plain_text(path.stem)[: limits.NAME_LENGTH // 2]
    return TargetShape(shape.voxels), title, shape.is_coarse, tuple(model.left_out)


def design_space(
    rules: str, target_shape: TargetShape, pieces: int, holes: int | None, edition: int = EDITION
) -> "DesignSpace":
    """Return the design space for the rules of this name, loading only the code that they need."""
    if rules == FREE:
        from burrwood.engine.interlock.generator.free.space import FreeMovesSpace  # late: numba

        return FreeMovesSpace(target_shape, pieces, holes, ignores_turns=edition == 1)
    if rules == TURNING:
        from burrwood.engine.interlock.generator.turning.space import TurningSpace  # late: numba

        return TurningSpace(target_shape, pieces, holes)
    from burrwood.engine.interlock.generator.fixed.space import FixedAxesSpace  # late: numba

    return FixedAxesSpace(target_shape, pieces, holes)
