"""The parts of a picture that the passes draw."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from burrwood.viewer.gl import tiles
from burrwood.viewer.gl.tiles import TILE, Region

SIZE = (6 * TILE - 5, 5 * TILE - 9)
MASKS = arrays(bool, (5, 6), elements=st.booleans(), fill=st.nothing()).filter(np.any)


def times_covered(shares):
    counts = np.zeros(SIZE[::-1], dtype=int)
    for left, bottom, right, top in np.rint(shares * (SIZE * 2)).astype(int):
        counts[bottom:top, left:right] += 1
    return counts


@given(MASKS)
def test_a_region_covers_each_pixel_of_its_mask_once(mask):
    pixels = mask.repeat(TILE, 0).repeat(TILE, 1)[: SIZE[1], : SIZE[0]]
    region = Region(mask, SIZE)
    assert np.array_equal(times_covered(region.shares), pixels)
    assert np.array_equal(times_covered(region.cells), pixels)


def test_the_whole_picture_is_one_box():
    assert tiles.whole(SIZE).boxes.tolist() == [[0, 0, *SIZE]]


@given(st.integers(1, 8))
def test_bands_share_out_the_picture(count):
    bands = tiles.bands(SIZE, count)
    assert len(bands) == min(count, 5)
    assert (sum(times_covered(band.shares) for band in bands) == 1).all()
