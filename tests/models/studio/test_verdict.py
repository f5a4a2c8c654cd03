from itertools import product

import pytest

from burrwood.engine.search import Budget
from burrwood.models import analyse, catalogue, load
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio import starts
from burrwood.models.studio.harder import changeable_voxels, made_harder
from burrwood.models.studio.opening import open_draft
from burrwood.models.studio.puzzles import puzzle_of
from burrwood.models.studio.verdict import Verdict
from support import budgets
from support.studio import GROOVE, maze_cube


def verdict_on(design):
    verdict = Verdict(design)
    verdict.judge(Budget())
    verdict.count(Budget())
    return verdict


def test_a_sound_solid():
    verdict = verdict_on(maze_cube())
    assert verdict.level == 4
    assert verdict.holds_together
    assert verdict.comes_apart
    assert verdict.tally.finished
    assert verdict.tally.solutions == 2


def test_a_weak_neck_is_remarked_on():
    ends = [frozenset(product(range(x, x + 4), range(4), range(4))) for x in (0, 5)]
    dumbbell = ends[0] | ends[1] | {(4, 0, 0)}
    verdict = Verdict(starts.assembled([dumbbell, {(4, 1, 1)}]))
    verdict.judge(Budget())
    assert {piece: neck.load for piece, neck in verdict.weak_necks.items()} == {1: 64}
    assert not verdict_on(maze_cube()).weak_necks


def test_a_locked_solid():
    verdict = verdict_on(maze_cube().with_voxels(2, GROOVE))
    assert verdict.level == 0
    assert verdict.comes_apart is False


def test_the_smaller_parts_of_a_piece_are_its_strays():
    assert verdict_on(maze_cube().with_voxels(3, {(0, 0, 0), (4, 4, 4)})).stray == {3: {(0, 0, 0), (4, 4, 4)}}


@pytest.mark.parametrize("puzzle_id", catalogue.INTERLOCKING[:2])
def test_fixed_axes_agree_with_analyse(puzzle_id):
    verdict = verdict_on(starts.solid_of(load(puzzle_id)))
    facts = analyse(puzzle_id)
    assert verdict.level == facts.level
    assert verdict.hand_level == facts.hand_level
    assert verdict.holds_together == facts.holds_together
    assert verdict.comes_apart


def test_loose_pieces_have_the_level_of_their_hardest_solution():
    burr = "burr6:240,416,768,928,960,999"
    verdict = verdict_on(open_draft(DataDir(), burr).design)
    assert verdict.level == 5
    assert verdict.tally.solutions == analyse(burr).problems[0].solutions


def test_too_much_wood_is_explained():
    assert "144 voxels" in verdict_on(starts.burr_sticks(6)).obstacle


def test_a_cancelled_verdict_claims_nothing():
    budget = Budget()
    budget.cancel()
    verdict = Verdict(maze_cube())
    verdict.judge(budget)
    verdict.count(budget)
    assert verdict.level is None
    assert verdict.comes_apart is None
    assert not (verdict.tally and verdict.tally.finished)


def test_the_hidden_voxels_include_gaps_and_leave_out_locks():
    design = maze_cube().with_locked({(3, 3, 3)}, True)
    assert changeable_voxels(design, hidden_only=True) == set(product((1, 2, 3), repeat=3)) - {(3, 3, 3)}


def test_harder_raises_the_level_and_leaves_locked_voxels_alone():
    front = frozenset(product(range(5), [0], range(5)))
    design = maze_cube().with_new_piece().with_locked(front, True)
    harder, level = made_harder(design, False, budgets.until_level(6))
    harder.check()
    assert [piece & front for piece in harder.pieces] == [piece & front for piece in design.pieces]
    assert level > 4
    assert analyse(puzzle_of(harder)).level == level
