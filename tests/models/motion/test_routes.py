import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from burrwood.models.geometry.motion.poses import overlapping
from burrwood.models.geometry.motion.routes import find_route, is_straight_free, points_along

CORNERS = st.tuples(st.integers(-12, 12), st.integers(-12, 12), st.just(0))
SIZES = st.tuples(*[st.integers(1, 6)] * 3)
BOXES = st.builds(lambda low, size: np.array([low, np.add(low, size)], dtype=float), CORNERS, SIZES)


def meets_on_the_way(box, route, obstacles):
    """Try many points of a route, one by one."""
    return overlapping((box + points_along(route, np.linspace(0, 1, 600))[:, None])[:, None], obstacles).any()


@given(BOXES, CORNERS, st.lists(BOXES, min_size=1, max_size=6).map(np.array))
def test_there_is_always_a_free_route_between_two_free_places_on_the_table(box, goal, obstacles):
    goal = np.array(goal, dtype=float)
    obstacles = obstacles[~(overlapping(box, obstacles) | overlapping(box + goal, obstacles))]
    assume(len(obstacles))
    route = find_route(box, goal, obstacles, obstacles[:0], table=0)
    assert np.allclose(route[[0, -1]], [(0, 0, 0), goal])
    assert route[:, 2].min() > -1e-9
    assert not meets_on_the_way(box, route, obstacles)


@given(BOXES, CORNERS, st.lists(BOXES, min_size=1, max_size=3).map(np.array))
def test_the_slab_test_agrees_with_trying_points(box, goal, obstacles):
    line = np.array([(0, 0, 0), goal], dtype=float)
    assert is_straight_free(box, line[1], obstacles) != meets_on_the_way(box, line, obstacles)
