"""The woods of the pieces are easy to tell apart."""

import math
from itertools import combinations

import pytest

from burrwood.engine import limits
from burrwood.models.geometry.species import SPECIES, cielab, wood_of


def difference(first, second):
    """The CIE76 difference between the earlywoods of two pieces. About 2 can just be seen."""
    return math.dist(cielab(wood_of(first).early), cielab(wood_of(second).early))


@pytest.mark.parametrize(
    ("colour", "published"), [((255, 255, 255), (100, 0, 0)), ((255, 0, 0), (53.2, 80.1, 67.2))]
)
def test_cielab_gives_the_published_values(colour, published):
    assert cielab(colour).tolist() == pytest.approx(published, abs=0.2)


@pytest.mark.parametrize(("first", "second"), [(1, 4), (3, 5)])
def test_woods_of_the_same_family_are_far_apart(first, second):
    assert difference(first, second) > 26


def test_all_natural_species_differ_clearly():
    assert min(difference(*pair) for pair in combinations(range(1, len(SPECIES) + 1), 2)) > 20


def test_every_piece_up_to_the_limit_has_a_colour_of_its_own():
    assert min(difference(*pair) for pair in combinations(range(1, limits.PIECES + 1), 2)) > 14
