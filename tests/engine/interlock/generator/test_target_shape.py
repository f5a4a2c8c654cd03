from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.interlock.voxels import detached
from support.guarantees import box


def test_the_hidden_voxels_of_a_box_are_its_inner_box():
    assert box(4, 4, 3).hidden == set(product((1, 2), (1, 2), (1,)))


def test_the_outer_layer_adds_the_voxels_in_a_concave_edge():
    step = TargetShape(box(5, 5, 5).voxels - set(product((3, 4), range(5), (3, 4))))
    assert step.outer_layer - step.surface == {(2, 1, 2), (2, 2, 2), (2, 3, 2)}


@given(st.tuples(*[st.integers(3, 6)] * 3), st.integers(3, 8), st.integers(0, 2**64 - 1))
def test_a_rough_cut_fills_the_shape_with_connected_pieces_on_every_axis(sides, pieces, seed):
    cut = box(*sides).rough_cut(pieces, SplitMix64(seed))
    assert cut.owners.keys() == box(*sides).voxels
    assert [detached(shape) for shape in cut.shapes()] == [set()] * pieces
    assert set(cut.dimensions) == {0, 1, 2}
