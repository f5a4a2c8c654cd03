"""Raising the level of a puzzle that already exists, by changing only the voxels that its maker allows."""

from collections.abc import Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.solids import hidden_cells
from burrwood.engine.interlock.generator.maker_limits import MakerLimits, Stock
from burrwood.engine.interlock.generator.target_shape import (
    FREE_SIDE,
    FREE_VOXELS,
    PIECES,
    SIDE,
    Cut,
    TargetShape,
)
from burrwood.engine.interlock.necks import MOST_LOAD, weakest_neck
from burrwood.engine.interlock.stock import stick_length, stock_of
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, bounds, detached, minus, shifted
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.cores import usable_cores
from burrwood.models.errors import PuzzleError
from burrwood.models.generation.make import design_space
from burrwood.models.generation.orders import FIXED, FREE, LevelReached
from burrwood.models.i18n import _

_LEAST_PIECES = 2


class StockLimit(Enum):
    """What each piece must still be made from."""

    NONE = auto()
    OWN = auto()  # the box round it
    SAWN = auto()  # that box and, if it is a stick, only notches that go right across it


class Harder(NamedTuple):
    """A changed puzzle, with its pieces in the order and the coordinates in which they were given."""

    shapes: list[frozenset[Voxel]]
    axes: list[Axis] | None  # on the same dimensions as before, each pointing the way that its piece leaves
    level: int


def harder(
    shapes: Sequence[Set[Voxel]],
    axes: Sequence[Axis] | None,
    changeable: Set[Voxel],
    level: int,
    budget: Budget,
    seed: int = 0,
    stock: StockLimit = StockLimit.NONE,
) -> Harder | None:
    """Search until the budget ends, and return the highest proved puzzle if its level is above `level`.

    With no `axes` the rules are free moves. Only the `changeable` voxels may go to another piece or, if
    they are hidden, be emptied or filled, so the outline stays. The start may fall apart or be locked; pass
    a `level` of 0 if it has none. The result keeps the guarantees of a new puzzle, except that its pieces
    may be as small as the smallest given, and as weak as the weakest. It reports progress as `make` does.

    Raises `PuzzleError` if the puzzle is outside the designer's limits.
    """
    if not _LEAST_PIECES <= len(shapes) <= PIECES[-1] or any(
        not shape or detached(shape) for shape in shapes
    ):
        raise PuzzleError(
            _(
                "the designer works on {least} to {most} pieces, each in one part",
                least=_LEAST_PIECES,
                most=PIECES[-1],
            )
        )
    solid = frozenset[Voxel]().union(*shapes)
    outline = solid | hidden_cells(solid)
    _check_limits(outline, axes, changeable)

    # The designer takes coordinates from zero.
    corner = bounds(outline)[0]
    to_origin = minus(HOME, corner)
    target_shape = TargetShape(shifted(outline, to_origin), (shifted(outline - changeable, to_origin),))
    owners = {voxel: piece for piece, shape in enumerate(shapes) for voxel in shifted(shape, to_origin)}
    dimensions = tuple(axis.dimension for axis in axes) if axes else (0,) * len(shapes)
    space = design_space(FIXED if axes else FREE, target_shape, len(shapes), None)
    start = Cut(owners, dimensions)
    space.start_from(start)
    space.keep_to(_maker_limits(start.shapes(), stock))
    from burrwood.engine.interlock.generator.designer import Designer  # late: numba

    try:
        space.prepare(budget)
    except GaveUp:
        return None
    with ThreadPoolExecutor(usable_cores()) as threads:
        designer = Designer(space, seed, threads, budget, lambda found: budget.report(LevelReached(found)))
        proved = designer.of_level(None)
    if not proved or proved.level <= level:
        return None
    new_shapes = [shifted(shape, corner) for shape in proved.rules.shapes]
    return Harder(new_shapes, list(proved.axes) or None, proved.level)


def _maker_limits(shapes: Sequence[frozenset[Voxel]], limit: StockLimit) -> MakerLimits:
    most_load = max(MOST_LOAD, *(weakest_neck(shape).load for shape in shapes))
    stocks = tuple(
        Stock(stock_of(shape), stick_length(shape) if limit is StockLimit.SAWN else None) for shape in shapes
    )
    return MakerLimits(most_load, () if limit is StockLimit.NONE else stocks, is_blocky=True)


def _check_limits(outline: frozenset[Voxel], axes: Sequence[Axis] | None, changeable: Set[Voxel]) -> None:
    side, voxels = (SIDE, SIDE**3) if axes else (FREE_SIDE, FREE_VOXELS)
    low, high = bounds(outline)
    if len(outline) > voxels or max(minus(high, low)) > side:
        cause = _(
            "the designer works on at most {voxels} voxels, and {side} along each side",
            voxels=voxels,
            side=side,
        )
    elif axes and len({axis.dimension for axis in axes}) < 3:
        cause = _("the designer needs a piece on each of the three axes")
    elif outline.isdisjoint(changeable):
        cause = _("none of the puzzle's voxels may be changed")
    else:
        return
    raise PuzzleError(cause)
