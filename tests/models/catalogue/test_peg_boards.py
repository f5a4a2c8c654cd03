"""The plan and the mesh of a peg board, for any holes."""

import math
from itertools import combinations

import numpy as np
from hypothesis import given

from burrwood.models.geometry.pegs import DISH_RADIUS, HOLE_DEPTH, NUMBER_SIZE, BoardPlan, board_mesh
from support.plain_pegs import small_games


def is_inside(point, outline, margin):
    """Return whether a point is at least `margin` inside a convex, anticlockwise outline."""
    sides = np.roll(outline, -1, axis=0) - outline
    to_point = point - outline
    depths = (sides[:, 0] * to_point[:, 1] - sides[:, 1] * to_point[:, 0]) / np.hypot(*sides.T)
    return depths.min() >= margin


@given(small_games())
def test_every_hole_is_bored_inside_the_field_of_one_solid(game):
    plan = BoardPlan(game.rules.holes, game.rules.grid, snug=True)
    assert all(
        is_inside(plan.place(*hole), plan.outline(plan.field_offset), DISH_RADIUS) for hole in plan.holes
    )
    mesh = board_mesh(plan, 0.4)
    assert mesh.genus() == 0
    vertices = mesh.to_mesh().vert_properties
    floors = vertices[np.isclose(vertices[:, 2], -HOLE_DEPTH)]
    assert {plan.nearest_hole(x, y) for x, y, _z in floors} == plan.holes


@given(small_games())
def test_the_numbers_are_on_the_board_and_clear_of_each_other(game):
    plan = BoardPlan(game.rules.holes, game.rules.grid, snug=True)
    places = [place for _number, place in plan.numbers]
    assert all(is_inside(place, plan.outline(), NUMBER_SIZE / 2) for place in places)
    assert all(math.dist(first, second) > NUMBER_SIZE for first, second in combinations(places, 2))
