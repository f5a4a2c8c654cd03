from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.models.geometry.motion.poses import overlapping
from burrwood.models.geometry.motion.tabletop import Request, Tabletop

PUZZLE = np.array([(0.0, 0.0), (6.0, 6.0)])
LANES = np.array([[(-10, 0), (16, 6)], [(0, -10), (6, 16)]], dtype=float)
NOTHING = np.zeros((0, 2, 2))


def tabletop_and_requests(sizes):
    requests = {
        key: Request(np.array(size[:2], dtype=float), size[2], np.zeros(2)) for key, size in enumerate(sizes)
    }
    return Tabletop(PUZZLE, LANES, np.array(sizes)[:, :2]), requests


@settings(max_examples=15)
@given(st.lists(st.tuples(*[st.integers(1, 6)] * 3), min_size=1, max_size=10), st.integers(0, 359))
def test_plots_and_rows_meet_neither_each_other_nor_the_lanes(sizes, turn):
    tabletop, requests = tabletop_and_requests(sizes)
    tabletop.turn = turn
    plots = [*tabletop.lay_out(requests, NOTHING).values(), *tabletop.lay_in_rows(requests, NOTHING).values()]
    assert not any(overlapping(plot, LANES).any() for plot in plots)
    assert not any(overlapping(one, other) for one, other in combinations(plots, 2))


def test_a_piece_returns_to_its_own_spot_and_the_others_stay():
    tabletop, requests = tabletop_and_requests([(2, 6, 2), (3, 3, 3), (6, 2, 2)])
    first = tabletop.lay_out(requests, NOTHING)
    tabletop.lay_out({2: requests[2]}, NOTHING)
    tabletop.turn = 200
    again = tabletop.lay_out(requests, NOTHING)
    assert all(np.array_equal(first[key], again[key]) for key in requests)
