"""The rules of peg solitaire, on both grids and with every kind of goal."""

import math

import pytest
from hypothesis import given

from burrwood.engine import BadMove, Game
from burrwood.engine.pegs.grid import SQUARE, TRIANGLE
from burrwood.engine.pegs.rules import Fault, Jump, jump_between
from burrwood.models import load
from support.plain_pegs import drawn, played, rectangle, small_games, solution_counter, triangle
from support.puzzles import SHORTEST_DEAD_END

STANDARD = load("peg-full").rules


@pytest.mark.parametrize("move", ["4,2-4,4", Jump((4, 2), (4, 4)), ((4, 2), (4, 4)), [[4, 2], [4, 4]]])
def test_the_first_jump_leaves_31_pegs(move):
    state, outcome = STANDARD.apply(STANDARD.start, move)
    assert outcome.accepted
    assert len(state) == 31
    assert STANDARD.start ^ state == {(4, 2), (4, 3), (4, 4)}


@pytest.mark.parametrize("value", [None, 42, (4, 2), ((4, 2), (4.5, 4))])
def test_an_object_that_is_no_move_is_an_error(value):
    with pytest.raises(BadMove, match="not a move"):
        STANDARD.apply(STANDARD.start, value)


@pytest.mark.parametrize(
    ("rules", "text", "fault", "hole"),
    [
        (STANDARD, "1,1-1,3", Fault.NO_HOLE, (1, 1)),
        (STANDARD, "4,2-4,0", Fault.NO_HOLE, (4, 0)),
        (STANDARD, "4,4-4,2", Fault.NO_PEG, (4, 4)),
        (STANDARD, "3,3-4,4", Fault.DIAGONAL, (4, 4)),
        (STANDARD, "4,3-4,4", Fault.TOO_NEAR, (4, 4)),
        (STANDARD, "4,3-4,3", Fault.TOO_NEAR, (4, 3)),
        (STANDARD, "4,1-4,4", Fault.TOO_FAR, (4, 4)),
        (STANDARD, "4,1-4,3", Fault.OCCUPIED, (4, 3)),
        (drawn("o.."), "1,1-3,1", Fault.NOTHING_TO_JUMP, (2, 1)),
        (drawn("o-."), "1,1-3,1", Fault.NOTHING_TO_JUMP, (2, 1)),
        (triangle(5, (3, 3)), "1,5-3,3", Fault.DIAGONAL, (3, 3)),
        (triangle(5, (1, 1)), "2,2-1,1", Fault.TOO_NEAR, (1, 1)),
        (triangle(5, (1, 1)), "4,4-1,1", Fault.TOO_FAR, (1, 1)),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(rules, text, fault, hole):
    game = Game(rules)
    assert game.play(text) == (False, (fault, hole))
    assert game.states == [rules.start]


def test_one_peg_wins_in_any_hole():
    game = played(drawn("oo.../....."), ["1,1-3,1"])
    assert game.won
    assert not game.stuck


def test_with_a_finish_only_that_position_wins():
    rules = drawn(".oo.").with_finish([(1, 1)])
    assert played(rules, ["3,1-1,1"]).won
    assert played(rules, ["2,1-4,1"]).stuck


def test_a_dead_end_is_no_win_and_can_be_undone():
    game = played(STANDARD, SHORTEST_DEAD_END)
    assert game.stuck
    game.undo()
    assert not game.stuck


def test_a_chain_scores_each_of_its_jumps():
    game = played(drawn("oo.o."), ["a1-c1-e1"])
    assert game.won
    assert game.score == 2
    assert game.moves == [Jump((1, 1), (3, 1)), Jump((3, 1), (5, 1))]


def test_a_chain_with_one_illegal_jump_is_refused_whole():
    rules = drawn("oo...o")
    refusal = (False, (Fault.NOTHING_TO_JUMP, (4, 1)))
    assert rules.apply(rules.start, "a1-c1-e1") == (rules.start, refusal)
    game = Game(rules)
    assert game.play("a1-c1-e1") == refusal
    assert not game.can_undo


@given(small_games())
def test_the_legal_jumps_are_those_over_a_touching_peg_in_the_drawing(game):
    rules, pegs = game.rules, game.state
    points = {hole: rules.grid.point(*hole) for hole in rules.holes}

    def is_apart(first, second, distance):
        return math.isclose(math.dist(points[first], points[second]), distance)

    expected = {
        Jump(source, target)
        for source in pegs
        for target in rules.holes - pegs
        if is_apart(source, target, 2)
        if any(is_apart(source, over, 1) and is_apart(over, target, 1) for over in pegs)
    }
    assert set(game.legal_moves) == expected
    every_pair = [Jump(source, target) for source in rules.holes for target in rules.holes]
    assert {jump for jump in every_pair if rules.apply(pegs, jump)[1].accepted} == expected
    assert {jump_between(pegs, rules.apply(pegs, jump)[0]) for jump in expected} == expected


@pytest.mark.parametrize(
    ("hole", "anywhere", "in_that_hole"), [((1, 1), 29760, 6816), ((1, 3), 85258, 51452)]
)
def test_the_triangle_has_the_known_numbers_of_solutions(hole, anywhere, in_that_hole):
    rules = triangle(5, hole)
    assert solution_counter(rules)(rules.start) == anywhere
    assert solution_counter(rules.with_finish([hole]))(rules.start) == in_that_hole


@pytest.mark.parametrize(
    ("grid", "holes", "count"),
    [
        (SQUARE, STANDARD.holes, 8),
        (SQUARE, set(rectangle(3, 4)), 4),
        (TRIANGLE, triangle(5, (1, 1)).holes, 6),
        (TRIANGLE, {(x, y) for x, y in rectangle(5, 5) if abs(x - y) < 3}, 12),
    ],
)
def test_a_board_has_its_symmetries(grid, holes, count):
    assert len(list(grid.symmetries(holes))) == count


@pytest.mark.parametrize("grid", [SQUARE, TRIANGLE])
def test_the_distance_is_the_fewest_steps(grid):
    seen = ring = {(0, 0)}
    for steps in range(1, 6):
        ring = {other for hole in ring for other in grid.neighbours(hole)} - seen
        seen = seen | ring
        assert {grid.distance(*hole) for hole in ring} == {steps}
