"""The fixed-axis rules, against plain sets of voxels."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine import BadMove, Game
from burrwood.engine.interlock.fixed.rules import EndOfTravel, Extract, FixedAxes, Insert, Slide
from burrwood.models import load
from support.puzzles import CLASH, GATE, scattered_pieces, write_puzzle


def test_the_first_key_extracts_and_undo_restores():
    game = Game(load("interlock-3").rules)
    assert game.state == (0, 0, 0)
    assert game.play("1++").accepted
    assert game.state == (10, 0, 0)
    assert game.undo().accepted
    assert game.state == (0, 0, 0)


def plain_apply(pieces, state, move):
    """Apply the rules as written, one unit at a time.

    Return the new state, whether the move is accepted, and the (piece, voxel) pairs that stop it.
    """
    mover = move.piece - 1
    offset = state[mover]
    if isinstance(move, Slide):
        goal = offset + move.distance
    else:
        goal = 0 if isinstance(move, Insert) else 10 * move.direction
    step = 1 if goal > offset else -1
    others = {index + 1: pieces[index].at(state[index]) for index in range(len(state)) if index != mover}
    struck = set()
    while offset != goal and abs(offset + step) <= 10:
        ahead = pieces[mover].at(offset + step)
        struck = {(other, voxel) for other, solid in others.items() for voxel in ahead & solid}
        if struck:
            break
        offset += step
    if offset == state[mover] or (isinstance(move, Slide) and offset != goal):
        return state, False, struck
    return (*state[:mover], offset, *state[mover + 1 :]), True, struck


@given(st.integers())
def test_the_sweep_agrees_with_sets_of_voxels(seed):
    rng = random.Random(seed)
    pieces = scattered_pieces(rng, rng.choice([3, 5, 8, 14]), rng.randint(2, 6))
    rules = FixedAxes(pieces)
    state = rules.start
    for _ in range(120):
        piece = rng.randint(1, len(pieces))
        way = rng.choice([1, -1])
        move = rng.choice(
            [Slide(piece, way), Slide(piece, way * rng.randint(2, 22)), Extract(piece, way), Insert(piece)]
        )
        expected, accepted, struck = plain_apply(pieces, state, move)
        state, outcome = rules.apply(state, rules.parse(str(move)))
        assert state == expected
        assert outcome.accepted == accepted
        assert getattr(outcome.obstacle, "blockers", ()) == tuple(sorted({blocker for blocker, _ in struck}))
        assert {(each.blocker, each.ahead) for each in getattr(outcome.obstacle, "contacts", [])} == struck


@pytest.fixture
def gate(tmp_path):
    return Game(load(write_puzzle(tmp_path / "gate.toml", **GATE)).rules)


def test_a_free_destination_behind_a_block_is_refused(gate):
    outcome = gate.play("1+3")
    assert not outcome.accepted
    assert outcome.obstacle.contacts == [(2, (1, 0, 0), (2, 0, 0))]
    assert gate.state == (0, 0)
    assert gate.moves == []
    assert not gate.can_undo
    assert gate.play("2+").accepted
    assert gate.play("1+3").accepted


def test_extraction_stops_at_a_block_and_is_refused_against_it(gate):
    first = gate.play("1++")
    second = gate.play("1++")
    assert first.accepted
    assert not second.accepted
    assert gate.state == (1, 0)
    assert first.obstacle.blockers == second.obstacle.blockers == (2,)


def test_travel_ends_at_the_exits_and_insertion_at_home(gate):
    assert gate.play("1-11") == (False, EndOfTravel(1, -10))
    assert gate.play("1=") == (False, EndOfTravel(1, 0))
    assert gate.play("1--").accepted
    assert gate.play("2++").accepted
    assert gate.won
    assert gate.play("1=").accepted
    assert not gate.won


def test_assembly_runs_from_plus_ten_to_zero(gate):
    game = Game(gate.rules.other_way())
    assert game.state == (10, 10)
    assert not game.won
    assert game.play("2=").accepted
    assert game.play("1=").obstacle.blockers == (2,)
    assert all(game.play(move).accepted for move in ["2+", "1=", "2="])
    assert game.won


def test_pieces_that_overlap_at_plus_ten_are_named(tmp_path):
    rules = load(write_puzzle(tmp_path / "clash.toml", **CLASH)).rules
    assert rules.overlaps == []
    assert rules.other_way().overlaps == [(1, 2)]


@pytest.mark.parametrize(
    "text", ["", "1", "+", "1+0", "0+", "3+", "1+++", "1=2", "1+-", "one+", "1+" + "9" * 5000]
)
def test_what_is_no_move_is_not_merely_refused(gate, text):
    with pytest.raises(BadMove):
        gate.play(text)


@pytest.mark.parametrize(
    ("text", "move"), [(" 2 − 3 ", Slide(2, -3)), ("1—", Extract(1, -1)), ("1+1", Slide(1, 1))]
)
def test_moves_are_read_as_people_type_them(gate, text, move):
    assert gate.rules.parse(text) == move
