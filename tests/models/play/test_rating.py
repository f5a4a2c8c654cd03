"""The ratings on the gallery's cards."""

import pytest

from burrwood.engine.search import Budget
from burrwood.models import catalogue, load
from burrwood.models.play import rating


@pytest.mark.parametrize("puzzle_id", [*catalogue.INTERLOCKING, *catalogue.CAMPAIGN[::10]])
def test_a_stored_rating_is_the_measured_one(puzzle_id):
    assert rating.rate(load(puzzle_id).rules, Budget()) == rating.STORED_RATINGS[puzzle_id]


def test_none_of_our_puzzles_needs_a_search_to_be_rated():
    assert all(rating.known_rating(load(puzzle_id)) for puzzle_id in catalogue.IDS)
