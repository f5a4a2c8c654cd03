"""Six-piece burrs by their catalogue numbers."""

import pytest

from burrwood.models import PuzzleError, analyse, load
from burrwood.models.formats.burr_id import read_burr, stick


def test_a_burr_is_counted_and_plays_its_hardest_solution():
    burr = "burr6:240,416,768,928,960,999"
    (problem,) = analyse(burr).problems
    assert (problem.assemblies, problem.solutions, problem.highest_level) == (16, 7, 5)
    assert analyse(load(burr)).level == 5


def test_a_number_is_one_plus_the_values_of_the_voxels_that_are_cut():
    solid = stick(1, 8)
    assert len(solid) == 32
    cut = {value: solid - stick(1 + value, 8) for value in (1, 8, 16, 256, 1024, 4096, 8192, 32768)}
    assert cut == {
        1: {(2, 0, 1)},
        8: {(5, 0, 1)},
        16: {(2, 1, 1)},
        256: {(3, 0, 0)},
        1024: {(3, 1, 0)},
        4096: {(2, 0, 0)},
        8192: {(5, 0, 0)},
        32768: {(5, 1, 0)},
    }


def test_sticks_that_are_the_same_turned_round_are_copies():
    entries = read_burr("burr6:2,9,1,1,1,3").read(1).problem.entries
    assert [entry.most for entry in entries] == [2, 3, 1]


def test_the_shape_has_32_hidden_voxels():
    problem = read_burr("burr6:1,1,1,1,1,1").read(1).problem
    assert len(problem.result) == 104
    assert len(problem.optional) == 32


def test_an_id_may_be_typed_loosely():
    assert read_burr(" BURR6 : 1, 2 3;4,05,6,").id == "burr6:1,2,3,4,5,6"


@pytest.mark.parametrize(
    ("burr", "cause"),
    [
        ("burr7:1,1,1,1,1,1", "burr6, burr8"),
        ("burr:1,1,1,1,1,1", "burr6, burr8"),
        ("burr6:1,1,1", "six numbers.*has 3"),
        ("burr6:", "six numbers.*has 0"),
        ("burr6:0,1,1,1,1,1", '"0" is not a stick'),
        ("burr6:65537,1,1,1,1,1", "from 1 to 65536"),
        ("burr6:a,1,1,1,1,1", '"a" is not a stick'),
        ("burr6:1,1,1,1,1,1", "the pieces have 144 voxels, and the shape has room for 104"),
    ],
)
def test_a_faulty_id_is_refused_by_its_cause(burr, cause):
    with pytest.raises(PuzzleError, match=cause):
        load(burr)
