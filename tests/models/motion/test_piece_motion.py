"""The poses and animations of interlocking pieces, under both sets of rules."""

from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Axis, Piece
from burrwood.models import load
from burrwood.models.geometry.motion.fixed import FixedMotion
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.geometry.motion.poses import LIFT, PLACE, STATUS, Status, is_held, is_lying, overlapping
from support import ROOT
from support.motion import clash, frames, resting_poses
from support.puzzles import solution

# This ends with pieces 4 and 1 at the same end of the same line, seated in each other.
KNOT_SOLUTION = "3-- 6++ 4++ 6++ 3++ 5-- 1-- 6-- 4++ 5++ 6++ 2++"
# The last slide runs wide of the usual lanes, to where piece 4 lies.
GARDEN_PATH_SOLUTION = "1:y+ 4:x+ 3:y+ 4:z- 3:x+ 3:y+ 3:x+ 3:y+ 3:x+ 3:y+ 2,4:z+ 2:y-- 4:y-- 3:x++"


@cache
def rules_of(puzzle, kind, assembling):
    rules = load(puzzle).rules
    rules = FreeMoves(rules.shapes) if kind == "free" else rules
    return rules.other_way() if assembling else rules


def motion_of(rules):
    return FreeMotion(rules) if isinstance(rules, FreeMoves) else FixedMotion(rules)


def assert_sound(motion, rules, start, end):
    """Check that an animation joins its two poses, and that no frame of it has wood in wood."""
    drawn = frames(motion, start, end, per_second=20)
    assert np.allclose(drawn[0][:, PLACE], start[:, PLACE])
    assert np.array_equal(drawn[-1], end)
    for pose in drawn:
        assert not clash(motion, rules.shapes, pose)


def test_the_plain_check_finds_wood_in_wood_and_in_the_table():
    rules = rules_of("interlock-3", "fixed", False)
    motion = FixedMotion(rules)
    pose = motion.pose([rules.start])
    assert not clash(motion, rules.shapes, pose)
    pose[0, PLACE] = 0, 0.1, 0
    assert "piece 1 is in piece" in clash(motion, rules.shapes, pose)
    pose[0, PLACE] = 20, 0, -0.1
    assert "table" in clash(motion, rules.shapes, pose)


@pytest.mark.parametrize("puzzle", ["interlock-4", "tiptoe"])
@pytest.mark.parametrize("kind", ["fixed", "free"])
@pytest.mark.parametrize("assembling", [False, True])
def test_no_piece_passes_through_wood_in_a_whole_game(puzzle, kind, assembling):
    rules = rules_of(puzzle, kind, assembling)
    motion = motion_of(rules)
    moves = solution(rules)
    for start, end in pairwise(resting_poses(motion, rules, [*moves, "undo", "undo"])):
        assert_sound(motion, rules, start, end)
        assert motion.boxes(end)[is_lying(end), 0, 2] == pytest.approx(motion.table)


@settings(max_examples=12)
@given(st.sampled_from(["interlock-6", "nobody-home", "three-doors"]), st.randoms(use_true_random=False))
def test_no_piece_passes_through_wood_however_pieces_are_moved_and_raised(puzzle, chance):
    rules = rules_of(puzzle, "fixed", True)
    motion = FixedMotion(rules)
    game = Game(rules)
    pose = motion.pose(game.states)
    for _ in range(8):
        piece = chance.randint(1, len(rules.pieces))
        game.play(f"{piece}{chance.choice(['++', '--', '=', '-', '+2'])}")
        motion.raised = {chance.randint(1, len(rules.pieces)) for _ in range(chance.randrange(3))}
        start, pose = pose, motion.pose(game.states)
        assert_sound(motion, rules, start, pose)


def test_the_knot_ends_as_a_row_in_which_no_piece_is_seated_in_another():
    rules = rules_of("interlock-6", "fixed", False)
    motion = FixedMotion(rules)
    poses = resting_poses(motion, rules, KNOT_SOLUTION.split())
    for start, end in pairwise(poses):
        assert_sound(motion, rules, start, end)
    assert (poses[-1][:, STATUS] == Status.IN_ROW).all()
    boxes = motion.boxes(poses[-1])
    assert not any(overlapping(one, other) for one, other in combinations(boxes, 2))
    steps = np.diff(boxes.mean(axis=1)[:, :2], axis=0)
    assert np.degrees(np.arctan2(steps[:, 1], steps[:, 0])) == pytest.approx(motion.tabletop.viewpoint.turn)


def test_the_puzzle_rises_for_a_piece_that_goes_down_and_settles_again():
    rules = rules_of("interlock-6", "fixed", False)
    motion = FixedMotion(rules)
    *_, start, end = resting_poses(motion, rules, KNOT_SOLUTION.split()[:10])
    drawn = frames(motion, start, end)
    assert 4 < max(pose[0, LIFT] for pose in drawn) < 10  # It goes only as far as it must to come clear.
    assert all(np.array_equal(pose[is_lying(start), PLACE], start[is_lying(start), PLACE]) for pose in drawn)
    assert motion.boxes(end)[is_held(end), 0, 2].min() == motion.table
    assert 0 < motion.arrival(start, end) < motion.seconds(start, end)


def test_a_piece_that_cannot_be_unhooked_is_carried_as_a_ghost():
    # A cube is shut in a long case with room to slide, and both go the same way.
    case = {(x, y, z) for x in range(5) for y in range(3) for z in range(3)} - {(x, 1, 1) for x in (1, 2, 3)}
    rules = FixedAxes([Piece(frozenset(case), Axis.PLUS_X), Piece(frozenset({(1, 1, 1)}), Axis.PLUS_X)])
    motion = FixedMotion(rules)
    start, end = motion.pose([(8, 9)]), motion.pose([(8, 10)])
    assert_sound(motion, rules, start, end)
    assert any(pose[1, STATUS] == Status.FADED for pose in frames(motion, start, end))


def test_a_piece_rubs_only_while_it_slides_against_wood_and_lands_once():
    rules = rules_of("interlock-3", "fixed", False)
    motion = FixedMotion(rules)
    steps = list(pairwise(frames(motion, *resting_poses(motion, rules, ["1++"]), per_second=100)))
    rubbings = [motion.rubbing(*step) for step in steps]
    assert {piece for rubbing in rubbings for piece in rubbing} == {1}
    assert 1 < sum(rubbing.get(1, 0) for rubbing in rubbings) < 7
    assert [pieces for step in steps if (pieces := motion.landed(*step))] == [(1,)]


def row_of_cubes(count):
    return FreeMoves([{(x, 0, 0)} for x in range(count)])


def test_the_chosen_group_comes_to_the_middle_and_the_other_lies_down():
    rules = row_of_cubes(4)
    motion = FreeMotion(rules)
    state = rules.apply(rules.start, "3,4:y++")[0]
    start = motion.pose([state])
    assert is_held(start).tolist() == [True, True, False, False]
    motion.chosen = 3
    end = motion.pose([state])
    assert is_held(end).tolist() == [False, False, True, True]
    assert np.abs(end[2:, PLACE]).max() <= 3
    assert_sound(motion, rules, start, end)


@pytest.mark.parametrize("turn", [70, 160, 212, 300])
def test_the_rack_comes_round_to_another_view_without_meeting_wood(turn):
    rules = rules_of("interlock-6", "fixed", True)
    motion = FixedMotion(rules)
    start = motion.pose([(0, 10, 10, 10, 10, 10)])
    motion.tabletop.look_from(turn, 25)
    end = motion.pose([(0, 10, 10, 10, 10, 10)])
    assert np.abs(end - start)[1:, PLACE].max() > 10
    assert_sound(motion, rules, start, end)


def test_a_piece_on_the_table_gives_way_to_the_winning_slide():
    rules = load(ROOT / "models/catalogue/puzzles/hand-garden-path.toml").rules
    motion = FreeMotion(rules)
    moves = GARDEN_PATH_SOLUTION.split()
    assert_sound(motion, rules, *resting_poses(motion, rules, moves)[-2:])


def test_a_piece_on_the_table_gives_way_to_one_that_slides_there():
    rules = row_of_cubes(3)
    motion = FreeMotion(rules)
    game = Game(rules)
    game.play("3:z++")
    pose = motion.pose(game.states)
    first_spot = motion.boxes(pose)[2, 0]
    x, y, _z = (first_spot - motion.bounds[1, 0]).round()
    for move in (f"2:y{y:+.0f}", f"2:x{x:+.0f}"):
        assert game.play(move).accepted
        start, pose = pose, motion.pose(game.states)
        assert_sound(motion, rules, start, pose)
    assert is_held(pose)[1]
    assert np.abs(motion.boxes(pose)[2, 0] - first_spot).max() > 0.5
