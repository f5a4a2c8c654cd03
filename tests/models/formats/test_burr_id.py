"""Six-piece burrs by their catalogue numbers."""

import pytest

from burrwood.models import PuzzleError, analyse, load
from burrwood.models.formats.burr_id import read_burr, stick


@pytest.mark.parametrize(
    ("burr", "counts"),
    [
        ("burr6:88,512,768,922,1008,1008", (10, 1, 9)),  # Peter Marineau's Piston
        ("burr6:88,512,704,960,992,1008", (154, 90, 12)),  # Bruce Love's Dozen
        ("burr8:624,702,768,883,1015,1024", (7, 1, 10)),  # Bill Cutler's Computer's Choice Unique 10
    ],
)
def test_published_burrs_have_their_known_counts(burr, counts):
    (problem,) = analyse(burr).problems
    assert (problem.assemblies, problem.solutions, problem.highest_level) == counts
    assert analyse(load(burr)).level == counts[2]


def test_a_number_is_one_plus_the_voxels_that_are_cut():
    solid = stick(1, 8)
    assert len(solid) == 32
    assert solid - stick(1 + 1 + 32768, 8) == {(2, 0, 1), (5, 1, 0)}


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
