from itertools import product

import pytest

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.interlock.voxels import AXES, Piece
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.generation.harder import harder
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
