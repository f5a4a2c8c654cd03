from itertools import product

import pytest

from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.interlock.hand_level import STORED_HAND_LEVELS, hand_level, hand_level_notice


@pytest.mark.parametrize(("puzzle", "level"), [("loom", 2), ("acorn", 2), *STORED_HAND_LEVELS.items()])
def test_a_fixed_axis_puzzle_is_measured_under_free_moves(puzzle, level):
    assert hand_level(load(puzzle).rules.shapes) == level


def test_a_caged_piece_has_no_level():
    cage = set(product(range(3), repeat=3)) - {(1, 1, 1)}
    assert hand_level([cage, {(1, 1, 1)}]) is None


def test_a_single_piece_has_no_level():
    assert hand_level([{(0, 0, 0)}]) is None


def test_there_is_no_answer_once_the_budget_is_spent():
    budget = Budget()
    budget.cancel()
    assert hand_level(load("loom").rules.shapes, budget) is None


def test_the_notice_gives_the_lower_level_and_points_to_the_campaign():
    notice = hand_level_notice(36, 2)
    assert "only level 2" in notice
    assert "“In the hand”" in notice


@pytest.mark.parametrize(("level", "in_hand"), [(2, 2), (None, 2), (2, None)])
def test_there_is_no_notice_unless_the_level_is_known_to_be_lower(level, in_hand):
    assert hand_level_notice(level, in_hand) is None
