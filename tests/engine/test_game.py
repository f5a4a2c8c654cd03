import doctest
import random

import pytest

from burrwood.engine import Game
from burrwood.models import load
from support import ROOT


@pytest.mark.parametrize("puzzle", ["interlock-4", "peg-after-8"])
def test_undo_and_redo_behave_like_two_stacks(puzzle):
    chance, game = random.Random(1), Game(load(puzzle).rules)
    past, future = [game.state], []
    for _ in range(1500):
        action = chance.choice(["undo", "redo", "move", "move"])
        if action == "move" and game.legal_moves:
            assert game.play(chance.choice(game.legal_moves)).accepted
            past, future = [*past, game.state], []
        elif action != "move":
            source, target, least = (past, future, 1) if action == "undo" else (future, past, 0)
            assert game.play(action).accepted == (len(source) > least)
            if len(source) > least:
                target.append(source.pop())
        assert game.states == past and len(game.undone) == len(future)


def test_slides_of_one_piece_one_way_count_once_but_undo_singly():
    game = Game(load("interlock-3").rules)
    scores = [
        (game.play(move), game.score)[1] for move in ["1+", "3+", "1+2", "1-", "1++", "2+", "undo", "undo"]
    ]
    assert scores == [1, 1, 1, 2, 3, 4, 3, 2]
    assert game.state == (2, 0, 0)


def test_history_works_after_a_win_and_after_a_restart():
    game = Game(load("interlock-3").rules)
    assert all(game.play(move).accepted for move in ["1++", "2+", "3++", "2++"]) and game.won
    assert game.undo().accepted and not game.won
    game.restart()
    assert game.state == (0, 0, 0)
    assert all(game.redo().accepted for _ in range(4)) and game.won


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted and not result.failed
