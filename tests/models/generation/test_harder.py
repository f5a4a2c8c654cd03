from itertools import product

import pytest

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.interlock.stock import is_sawn_along, stock_of
from burrwood.engine.interlock.voxels import AXES, Piece
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.generation.harder import StockLimit, harder
from support import budgets
from support.guarantees import check_free_guarantees

# Three slabs of a 5-cube that lies away from the origin.
SLABS = [frozenset(product(range(-9, -4), range(20, 25), layers)) for layers in ((0, 1), (2,), (3, 4))]
CUBE = frozenset().union(*SLABS)
THREE_AXES = [AXES[name] for name in ("+x", "+y", "+z")]
KEPT = {voxel for voxel in CUBE if voxel[2] == 0}


def until_level(wanted, axes, level=1):
    return harder(SLABS, axes, CUBE - KEPT, level, budgets.until_level(wanted))


def test_slabs_become_a_free_move_puzzle_and_kept_voxels_stay():
    result = until_level(3, None)
    assert result.axes is None
    assert result.shapes[0] >= KEPT
    assert check_free_guarantees(FreeMoves(result.shapes), CUBE)["level"] == result.level >= 3


def test_fixed_axes_keep_their_dimensions_and_the_outline():
    result = until_level(3, THREE_AXES)
    rules = FixedAxes(list(map(Piece, result.shapes, result.axes)))
    assert [axis.dimension for axis in result.axes] == [0, 1, 2]
    assert result.shapes[0] >= KEPT
    assert TargetShape(CUBE).surface <= frozenset().union(*result.shapes) <= CUBE
    assert FixedAxesSolver(rules).analyse(Budget()).level == result.level >= 3


@pytest.mark.parametrize("stock", [StockLimit.OWN, StockLimit.SAWN])
def test_sticks_in_a_frame_stay_sticks(stock):
    sticks = [frozenset(product((x, x + 1), (y, y + 1), range(6))) for x in (1, 3) for y in (1, 3)]
    frame = frozenset(product(range(6), range(6), (2, 3))).difference(*sticks)
    outline = TargetShape(frame.union(*sticks))
    result = harder([frame, *sticks], None, outline.hidden, 0, budgets.until_level(2), stock=stock)
    assert result.level >= 2
    assert frame <= result.shapes[0] <= stock_of(frame)
    assert all(shape <= stick for shape, stick in zip(result.shapes[1:], sticks, strict=True))
    assert stock is StockLimit.OWN or all(is_sawn_along(shape, 2) for shape in result.shapes[1:])


def test_nothing_is_offered_unless_it_is_harder():
    assert until_level(1, None, level=200) is None


@pytest.mark.parametrize(
    ("shapes", "axes", "changeable", "cause"),
    [
        ([CUBE], None, CUBE, "2 to 8 pieces"),
        ([SLABS[0] | SLABS[2], SLABS[1]], None, CUBE, "each in one part"),
        ([{(x, y, 0) for x in range(21)} for y in (0, 1)], None, CUBE, "20 along each side"),
        ([{(x, y, 0) for x in range(9)} for y in (0, 1, 2)], THREE_AXES, CUBE, "8 along each side"),
        (SLABS, [AXES["+x"]] * 3, CUBE, "three axes"),
        (SLABS, None, set(), "may be changed"),
    ],
)
def test_what_the_designer_cannot_work_on_is_explained(shapes, axes, changeable, cause):
    with pytest.raises(PuzzleError, match=cause):
        harder(shapes, axes, changeable, 1, Budget())
