"""`solve` and `hint` from Python, which must agree with the commands of the same names."""

import json

import pytest

from burrwood.engine import Game
from burrwood.models import load
from burrwood.models.api.solving import hint, solve
from burrwood.viewer.cli.main import main
from support.puzzles import LOCKED, SHORTEST_DEAD_END, write_puzzle

CUT_SHORT = ["1++", "2+", "3++", "2-"]


def game_after(puzzle, moves):
    game = Game(load(puzzle))
    assert all(map(game.play, moves))
    return game


@pytest.mark.parametrize("function", [solve, hint])
@pytest.mark.parametrize(
    ("puzzle", "moves"), [("interlock-3", CUT_SHORT), ("peg-after-24", []), ("peg-full", SHORTEST_DEAD_END)]
)
def test_every_key_of_the_command_is_an_attribute(function, puzzle, moves, capsys):
    result = function(game_after(puzzle, moves))
    main([function.__name__, puzzle, *moves, "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert "status" in printed
    assert {key: getattr(result, key) for key in printed} == printed


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_the_commands_continue_the_last_slide_and_say_that_it_is_free(command, capsys):
    main([command, "interlock-3", *CUT_SHORT])
    printed = capsys.readouterr().out
    assert printed.startswith("2--")
    assert "continues your last move, at no cost" in printed


def test_a_puzzle_its_rules_and_its_id_are_solved_from_the_start():
    puzzle = load("interlock-3")
    assert solve(puzzle) == solve(puzzle.rules) == solve("interlock-3") == solve(Game(puzzle))
    assert solve(puzzle).moves == ["1++", "2+", "3++", "2++"]
    assert hint(puzzle).move == "1++"


def test_the_game_is_left_as_it_was():
    game = game_after("interlock-3", CUT_SHORT)
    assert solve(game).moves == ["2--"]
    assert list(map(str, game.history)) == CUT_SHORT


def test_a_loss_has_a_proof(tmp_path):
    result = solve(write_puzzle(tmp_path / "locked.toml", **LOCKED))
    assert result.status == "unsolvable"
    assert result.proof == "exhausted"


def test_a_search_with_no_time_is_unknown():
    assert solve("interlock-6", seconds=-1).status == "unknown"
    assert not hint("interlock-6", seconds=-1).exact


def test_something_else_is_explained():
    with pytest.raises(TypeError, match="a puzzle or its rules"):
        solve((0, 0, 0))
