import random

import pytest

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
    """The rules as written, one unit at a time on sets of voxels: the state, the verdict and the contacts."""

    def solid(index, offset):
        step = pieces[index].axis.value
        return {
            tuple(a + offset * b for a, b in zip(voxel, step, strict=True)) for voxel in pieces[index].voxels
        }

    mover = move.piece - 1
    at = state[mover]
    goal = (
        0
        if isinstance(move, Insert)
        else at + move.distance
        if isinstance(move, Slide)
        else 10 * move.direction
    )
    way = 1 if goal > at else -1
    struck = set()
    while at != goal and abs(at + way) <= 10 and not struck:
        ahead = solid(mover, at + way)
        struck = {(i + 1, v) for i in range(len(state)) if i != mover for v in ahead & solid(i, state[i])}
        at += 0 if struck else way
    accepted = at != state[mover] and (at == goal or not isinstance(move, Slide))
    return (*state[:mover], at, *state[mover + 1 :]) if accepted else state, accepted, struck


@pytest.mark.parametrize("seed", range(40))
def test_the_sweep_agrees_with_sets_of_voxels(seed):
    chance = random.Random(seed)
    pieces = scattered_pieces(chance, chance.choice([3, 5, 8, 14]), chance.randint(2, 6))
    rules = FixedAxes(pieces)
    state = rules.start
    for _ in range(120):
        piece, way = chance.randint(1, len(pieces)), chance.choice([1, -1])
        move = chance.choice(
            [Slide(piece, way), Slide(piece, way * chance.randint(2, 22)), Extract(piece, way), Insert(piece)]
        )
        expected, accepted, struck = plain_apply(pieces, state, move)
        state, outcome = rules.apply(state, rules.parse(str(move)))
        assert (state, outcome.accepted) == (expected, accepted)
        assert getattr(outcome.obstacle, "blockers", ()) == tuple(sorted({blocker for blocker, _ in struck}))
        assert {(each.blocker, each.ahead) for each in getattr(outcome.obstacle, "contacts", [])} == struck


@pytest.fixture
def gate(tmp_path):
    return Game(load(write_puzzle(tmp_path / "gate.toml", **GATE)).rules)


def test_a_free_destination_behind_a_block_is_refused(gate):
    outcome = gate.play("1+3")
    assert not outcome.accepted
    assert outcome.obstacle.contacts == [(2, (1, 0, 0), (2, 0, 0))]
    assert (gate.state, gate.moves, gate.can_undo) == ((0, 0), [], False)
    assert gate.play("2+").accepted and gate.play("1+3").accepted


def test_extraction_stops_at_a_block_and_is_refused_against_it(gate):
    first, second = gate.play("1++"), gate.play("1++")
    assert (first.accepted, second.accepted, gate.state) == (True, False, (1, 0))
    assert first.obstacle.blockers == second.obstacle.blockers == (2,)


def test_travel_ends_at_the_exits_and_insertion_at_home(gate):
    assert gate.play("1-11") == (False, EndOfTravel(1, -10))
    assert gate.play("1=") == (False, EndOfTravel(1, 0))
    assert gate.play("1--").accepted and gate.play("2++").accepted and gate.won
    assert gate.play("1=").accepted and not gate.won


def test_assembly_runs_from_plus_ten_to_zero(gate):
    game = Game(gate.rules.other_way())
    assert game.state == (10, 10) and not game.won
    assert game.play("2=").accepted and game.play("1=").obstacle.blockers == (2,)
    assert all(game.play(move).accepted for move in ["2+", "1=", "2="]) and game.won


def test_pieces_that_overlap_at_plus_ten_are_named(tmp_path):
    rules = load(write_puzzle(tmp_path / "clash.toml", **CLASH)).rules
    assert (rules.overlaps, rules.other_way().overlaps) == ([], [(1, 2)])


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
