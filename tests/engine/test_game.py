"""The history, the score, and what `Game` makes of the slips that are natural in Python."""

import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine import BadMove, Game
from burrwood.engine.game import HistoryEnd
from burrwood.engine.interlock.fixed.rules import Extract, Slide
from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.pegs.rules import Jump
from burrwood.models import load
from support import ROOT

FIXED = load("interlock-3").rules
FREE = FreeMoves(FIXED.shapes)
PEGS = load("peg-full").rules
OPENING_MOVES = {FIXED: Extract(1, 1), FREE: Shift((1,), Axis.PLUS_X), PEGS: Jump((4, 2), (4, 4))}

every_kind = pytest.mark.parametrize("rules", OPENING_MOVES, ids=["fixed", "free", "pegs"])


@every_kind
@given(actions=st.lists(st.sampled_from(["undo", "redo"]) | st.integers(0, 99), min_size=10, max_size=50))
def test_undo_and_redo_behave_like_two_stacks(rules, actions):
    game = Game(rules)
    past = [game.state]
    future = []
    for action in actions:
        if action == "undo":
            assert game.play(action).accepted == (len(past) > 1)
            if len(past) > 1:
                future.append(past.pop())
        elif action == "redo":
            assert game.play(action).accepted == bool(future)
            if future:
                past.append(future.pop())
        elif moves := game.legal_moves:
            assert game.play(moves[action % len(moves)])
            past.append(game.state)
            future.clear()
        assert game.states == past
        assert list(game.past) == past
        assert game.previous_state == (past[-2] if len(past) > 1 else None)
        assert game.played == len(past) - 1
        assert len(game.undone) == len(future)
        assert list(game.history) == game.moves + game.undone


def test_slides_of_one_piece_one_way_count_once_but_undo_singly():
    game = Game(FIXED)
    scores = []
    for action in "1+", "3+", "1+2", "1-", "1++", "2+", "undo", "undo":
        game.play(action)
        scores.append(game.score)
    assert scores == [1, 1, 1, 2, 3, 4, 3, 2]
    assert game.state == (2, 0, 0)


def test_history_works_after_a_win_and_after_a_restart():
    game = Game(FIXED)
    assert all(map(game.play, ["1++", "2+", "3++", "2++"]))
    assert game.won
    assert game.undo()
    assert not game.won
    game.restart()
    assert game.state == (0, 0, 0)
    assert all(game.redo() for _ in range(4))
    assert game.won


def test_an_outcome_is_true_only_if_it_was_accepted():
    game = Game(FIXED)
    assert not game.play("3+")
    assert not game.undo()
    assert game.redo() == (False, HistoryEnd.NOTHING_TO_REDO)
    stopped_short = game.play("2++")
    assert stopped_short
    assert stopped_short.obstacle.blockers == (3,)


def test_a_compound_move_is_played_whole_or_not_at_all():
    game = Game(PEGS)
    assert not game.play("d2-d4-d6")
    assert game.moves == []
    assert all(map(game.play, ["d2-d4", "f3-d3", "e1-e3", "e4-e2"]))
    assert game.play("c1-e1-e3")
    assert game.moves[4:] == [Jump((3, 1), (5, 1)), Jump((5, 1), (5, 3))]


def test_stuck_follows_the_position():
    game = Game(PEGS)
    for jump in "d2-d4", "d5-d3", "b4-d4", "e4-c4", "g4-e4", "d7-d5":
        assert not game.stuck
        game.play(jump)
    assert game.stuck
    game.undo()
    assert not game.stuck


def test_a_puzzle_serves_in_place_of_its_rules():
    puzzle = load("peg-full")
    assert Game(puzzle).rules is puzzle.rules


@pytest.mark.parametrize("value", ["peg-full", ROOT / "mine.toml", None, load, FreeMoves, FIXED.other_way])
def test_anything_else_is_told_to_load_a_puzzle(value):
    with pytest.raises(TypeError, match=r"Game\(load\("):
        Game(value)


@every_kind
def test_the_rules_take_a_move_as_text(rules):
    move = OPENING_MOVES[rules]
    assert rules.apply(rules.start, str(move)) == rules.apply(rules.start, move)


@every_kind
def test_what_is_not_a_move_of_this_kind_is_explained(rules):
    game = Game(rules)
    foreign = [move for other, move in OPENING_MOVES.items() if other is not rules]
    for value in *foreign, None, 3, b"1+", ["1+", "2+"], game.legal_moves:
        with pytest.raises(BadMove, match="is not a move of this kind of puzzle"):
            game.play(value)
    for move in foreign:
        with pytest.raises(BadMove, match="is not a move of this puzzle"):
            game.play(str(move))
    assert game.moves == []


@pytest.mark.parametrize(("rules", "move"), [(FIXED, Slide(0, 1)), (FREE, Shift((4,), Axis.PLUS_X))])
def test_a_piece_that_does_not_exist_is_explained(rules, move):
    with pytest.raises(BadMove, match="numbered from 1"):
        Game(rules).play(move)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted
    assert not result.failed
