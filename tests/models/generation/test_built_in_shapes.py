import pytest

from burrwood.engine.interlock.generator.target_shape import SIDE, TargetShape
from burrwood.engine.interlock.voxels import bounds, detached
from burrwood.models.generation.built_in_shapes import SHAPES


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_is_one_solid_that_fits_the_designer(name):
    voxels = SHAPES[name].voxels
    low, high = bounds(voxels)
    assert low == (0, 0, 0)
    assert max(high) <= SIDE
    assert not detached(voxels)
    assert len(TargetShape(voxels).hidden) <= 126  # the most holes that a code can hold
