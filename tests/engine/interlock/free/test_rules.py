"""The free-move rules, against plain sets of voxels."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine import BadMove, Game
from burrwood.engine.interlock.free.rules import FreeMoves, NothingStays, NotTogether, Shift
from burrwood.engine.interlock.orientations import ROTATIONS, Placement
from burrwood.engine.interlock.voxels import HOME, Axis, bounds, shifted
from support.plain_free_moves import movable_sets, plain_room, slid
from support.puzzles import HOLLOW_CUBE, in_the_hand, scattered_pieces


def scattered_puzzle(rng, sides):
    pieces = scattered_pieces(rng, rng.choice(sides), rng.randint(2, 6))
    return FreeMoves([piece.voxels for piece in pieces])


@given(st.integers())
def test_slides_agree_with_sets_of_voxels(seed):
    rng = random.Random(seed)
    rules = scattered_puzzle(rng, (3, 5, 9))
    state = start = rules.start
    shapes = rules.shapes
    if rng.random() < 0.5:
        # The same wood in the same places, but every piece has to be turned to lie there.
        turns = [Placement(HOME, rng.randrange(ROTATIONS)) for _ in shapes]
        rules = FreeMoves([turn.inverse().voxels(shape) for turn, shape in zip(turns, shapes, strict=True)])
        state = start = start._replace(placements=tuple(turns))
    for _ in range(60):
        if rules.won(state):
            state = start
        group = rng.choice([group for group in state.groups if len(group) > 1])
        movers = tuple(sorted(rng.sample(sorted(group), rng.randint(1, len(group) - 1))))
        move = Shift(movers, rng.choice(list(Axis)), rng.choice([1, 1, 1, 2, 3, 5, None]))
        room, struck = plain_room(shapes, state.positions, movers, group, move.axis)
        after, outcome = rules.apply(state, str(move))
        if room is None and after.groups != state.groups:
            assert {frozenset(movers), group - set(movers)} <= set(after.groups)
            assert outcome == (True, None)
        elif room is None or (move.distance is not None and move.distance <= room):
            assert (after.positions, after.groups) == (
                slid(state.positions, movers, move.axis, move.distance),
                state.groups,
            )
            assert outcome == (True, None)
        else:
            distance = 0 if move.distance else room
            assert (after.positions, after.groups) == (
                slid(state.positions, movers, move.axis, distance),
                state.groups,
            )
            assert outcome.accepted == (distance > 0)
            assert {(contact.blocker, contact.ahead) for contact in outcome.obstacle.contacts} == struck
        assert rules.extent(after, {1}) == bounds(shifted(shapes[0], after.positions[0]))
        state = after


@given(st.integers())
def test_legal_moves_are_the_smallest_sets_that_can_move(seed):
    rules = scattered_puzzle(random.Random(seed), (2, 3, 4))
    everyone = rules.everyone
    sets = [side for movers in movable_sets(everyone) for side in (movers, everyone - movers)]
    game = Game(rules)
    smallest = set()
    for axis in Axis:
        movable = [each for each in sets if rules.apply(rules.start, Shift(tuple(each), axis, 1))[1]]
        for piece in everyone:
            movers = min((each for each in movable if piece in each), key=len, default=None)
            pushes = rules.pushes(rules.start, {piece}, axis)
            assert (frozenset(pushes[0].pieces) if pushes else None) == movers
            if movers:
                smallest.add((movers, axis))
    assert {(frozenset(move.pieces), move.axis) for move in game.legal_moves} == smallest
    assert all(rules.apply(rules.start, move)[1] for move in game.legal_moves)
    assert game.stuck == (not smallest)


def test_asking_whether_a_move_is_left_stops_at_the_first(monkeypatch):
    rods = FreeMoves([{(x, y, z) for z in range(4)} for x in range(7) for y in range(5)])
    questions = []
    room = rods.sweep.room
    monkeypatch.setattr(rods.sweep, "room", lambda *question: questions.append(question) or room(*question))
    game = Game(rods)
    assert not game.stuck
    asked = len(questions)
    assert asked < 35 * 35  # Listing every move asks more than six times as many.
    assert not game.stuck
    assert len(questions) == asked


@pytest.fixture
def three_cubes():
    return Game(FreeMoves([{(0, 0, 0)}, {(2, 0, 0)}, {(2, 1, 0)}]))


def test_a_free_place_behind_a_block_is_refused(three_cubes):
    assert three_cubes.play("1:x+3").obstacle.blockers == (2,)
    assert three_cubes.play("1:x++")
    assert three_cubes.state.positions[0] == (1, 0, 0)


def test_a_whole_group_cannot_slide(three_cubes):
    assert three_cubes.play("1,2,3:y+") == (False, NothingStays((1, 2, 3)))


def test_pieces_that_came_apart_move_apart(three_cubes):
    assert three_cubes.play("2,3:z+")
    assert three_cubes.play("2,3:z++")
    assert three_cubes.score == 1
    assert three_cubes.play("1,2:x-") == (False, NotTogether((1, 2)))
    assert not three_cubes.won
    assert three_cubes.play("3:y+500")
    assert three_cubes.won


@pytest.mark.parametrize("distance", [0, -3])
def test_a_distance_must_be_positive(three_cubes, distance):
    with pytest.raises(BadMove):
        three_cubes.play(Shift((1,), Axis.MINUS_X, distance))


@pytest.mark.parametrize("text", ["1,3:z-2", " 3, 1 : Z−2 ", "1,1,3:z-02"])
def test_moves_are_read_as_people_type_them(text):
    assert str(in_the_hand("interlock-4").parse(text)) == "1,3:z-2"


@pytest.mark.parametrize("text", ["1+", ":x+", "1:w+", "1:x", "1:x+0", "5:x+", "0:x+", "1,:x+", "1:x++2"])
def test_other_text_is_no_move(text):
    with pytest.raises(BadMove):
        in_the_hand("interlock-4").parse(text)


@given(st.sets(st.integers(1, 4), min_size=1), st.sampled_from(Axis), st.none() | st.integers(1, 999))
def test_a_written_move_reads_back(pieces, axis, distance):
    move = Shift(tuple(sorted(pieces)), axis, distance)
    assert in_the_hand("interlock-4").parse(str(move)) == move


def test_a_push_takes_along_what_it_runs_into():
    rules = FreeMoves([{(0, 0, 0)}, {(2, 0, 0)}, {(5, 0, 0)}, {(0, 1, 0)}])
    assert list(map(str, rules.pushes(rules.start, {1}, Axis.PLUS_X))) == ["1:x+", "1,2:x+2", "1,2,3:x++"]


def test_a_caged_piece_is_stuck():
    rules = FreeMoves([HOLLOW_CUBE, {(1, 1, 1)}])
    assert rules.pushes(rules.start, {2}, Axis.PLUS_X) == []
    assert Game(rules).stuck


def test_an_assembly_may_be_finished_on_the_table():
    game = Game(FreeMoves([{(0, 0, 0)}, {(1, 0, 0)}], assembling=True))
    assert all(map(game.play, ["1:x+", "2:x-", "1,2:z++"]))
    assert not game.won
    assert game.play("2:x-")
    assert game.won
