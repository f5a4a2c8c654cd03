from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.models.geometry.motion.poses import box_corners, overlapping
from burrwood.models.geometry.motion.tabletop import Tabletop

PUZZLE = np.array([(0.0, 0.0, 0.0), (6.0, 6.0, 6.0)])
LANES = np.array([[(-6, 0), (12, 6)], [(0, -6), (6, 12)]], dtype=float)
ROOM = box_corners(np.array([(-2, -2, 0), (8, 8, 10)]))
NOTHING = np.zeros((0, 2, 2))


def tabletop_and_sizes(*sizes):
    return Tabletop(PUZZLE, ROOM, LANES), dict(enumerate(np.array(sizes, dtype=float)))


@settings(max_examples=15)
@given(
    st.lists(st.tuples(*[st.integers(1, 6)] * 3), min_size=1, max_size=10),
    st.integers(0, 359),
    st.integers(0, 90),
)
def test_plots_and_rows_meet_neither_each_other_nor_the_lanes(sizes, turn, tilt):
    tabletop, sizes = tabletop_and_sizes(*sizes)
    tabletop.look_from(turn, tilt)
    plots = [*tabletop.lay_out(sizes, [0], NOTHING).values(), *tabletop.lay_in_rows(sizes, NOTHING).values()]
    assert not any(overlapping(plot, LANES).any() for plot in plots)
    assert not any(overlapping(one, other) for one, other in combinations(plots, 2))


def test_a_few_pieces_lie_in_order_in_one_row_behind_the_puzzle():
    tabletop, sizes = tabletop_and_sizes((2, 6, 2), (3, 3, 3), (2, 6, 2))
    tabletop.look_from(0, 25)
    across, back = np.array(list(tabletop.lay_out(sizes, [0], NOTHING).values())).mean(axis=1).T
    assert (np.diff(across) > 0).all()
    assert np.ptp(back) < 1e-9
    assert back[0] > 6


def test_the_rack_gives_way_only_where_a_piece_lies():
    tabletop, sizes = tabletop_and_sizes((2, 6, 2), (3, 3, 3), (6, 2, 2))
    first = tabletop.lay_out(sizes, [0], NOTHING)
    assert np.array_equal(tabletop.lay_out(sizes, [0], first[1][None])[0], first[0])
    assert not overlapping(tabletop.lay_out(sizes, [0, 1], first[1][None])[1], first[1])
