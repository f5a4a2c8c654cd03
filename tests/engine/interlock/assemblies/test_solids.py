"""Standard forms, hidden cells, and the problem that an assembled puzzle poses."""

from hypothesis import given, strategies

from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.assemblies.solids import hidden_cells, standard_form
from burrwood.engine.interlock.orientations import MATRICES
from burrwood.models import load
from support.plain_assemblies import SCREW, box, moved, totals

turns = strategies.integers(0, 47)


@given(turns)
def test_a_standard_form_ignores_rotations_but_not_mirroring(turn):
    turned = moved(SCREW, MATRICES[turn], (5, -2, 1))
    assert (standard_form(turned.keys()) == standard_form(SCREW.keys())) == (turn < 24)


def test_inner_voxels_and_enclosed_gaps_are_hidden():
    block = set(box(4, 3, 3))
    assert hidden_cells(block - {(1, 1, 1)}) == {(1, 1, 1), (2, 1, 1)}
    assert hidden_cells(block - {(0, 1, 1)}) == {(2, 1, 1)}
    assert hidden_cells(block - {(0, 1, 1), (1, 1, 1)}) == set()


def test_like_pieces_of_an_assembled_puzzle_become_copies():
    problem = Problem.from_assembled([{(0, 0, 0), (1, 0, 0)}, {(2, 0, 0)}, {(0, 1, 0), (0, 1, 1)}])
    assert [(len(entry.cells), entry.least, entry.most) for entry in problem.entries] == [
        (2, 2, 2),
        (1, 1, 1),
    ]


def test_the_pieces_of_the_knot_have_five_solutions():
    assert totals(Problem.from_assembled(load("interlock-6").rules.shapes), "plain")[1] == 5
