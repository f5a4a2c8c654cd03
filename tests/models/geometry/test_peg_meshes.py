import numpy as np
import pytest

from burrwood.models import catalogue, load
from burrwood.models.geometry.pegs import HOLE_DEPTH, BoardPlan, board_mesh, peg_mesh


@pytest.mark.parametrize("puzzle", ["peg-full", *catalogue.MORE_BOARDS])
def test_every_hole_is_really_bored(puzzle):
    rules = load(puzzle).rules
    plan = BoardPlan(rules.holes, rules.grid)
    mesh = board_mesh(plan)
    vertices = mesh.to_mesh().vert_properties
    floors = vertices[np.isclose(vertices[:, 2], -HOLE_DEPTH), :2]
    assert mesh.genus() == 0
    for hole in rules.holes:
        assert np.hypot(*(floors - plan.place(*hole)).T).min() < 0.3


def test_a_peg_is_watertight_and_clears_the_floor_of_its_hole():
    assert peg_mesh().genus() == 0
    assert peg_mesh().bounding_box()[2] > -HOLE_DEPTH
