import random

import pytest

from burrwood.engine import BadMove, Game
from burrwood.engine.pegs.rules import Fault, Jump, PegSolitaire
from burrwood.models import load
from support.puzzles import SHORTEST_DEAD_END


@pytest.fixture
def game():
    return Game(load("peg-full").rules)


@pytest.mark.parametrize("text", ["4,2-4,4", "d2-d4", "D2-D4", "(4, 2) -> (4, 4)", "4,2−4,4", "(4,2) (4,4)"])
def test_the_first_jump_leaves_31_pegs(game, text):
    assert game.play(text).accepted
    assert len(game.state) == 31
    assert game.rules.start ^ game.state == {(4, 2), (4, 3), (4, 4)}


@pytest.mark.parametrize(
    ("text", "fault", "hole"),
    [
        ("1,1-1,3", Fault.NO_HOLE, (1, 1)),
        ("4,2-4,0", Fault.NO_HOLE, (4, 0)),
        ("4,4-4,2", Fault.NO_PEG, (4, 4)),
        ("3,3-4,4", Fault.DIAGONAL, (4, 4)),
        ("4,3-4,4", Fault.TOO_NEAR, (4, 4)),
        ("4,1-4,4", Fault.TOO_FAR, (4, 4)),
        ("4,1-4,3", Fault.OCCUPIED, (4, 3)),
    ],
)
def test_a_refusal_says_why(game, text, fault, hole):
    assert game.play(text) == (False, (fault, hole))
    assert game.state == game.rules.start and not game.can_undo


@pytest.mark.parametrize("row", ["o..", "o-."])
def test_a_jump_needs_a_peg_to_take(row):
    assert Game(PegSolitaire.from_rows([row])).play("1,1-3,1").obstacle == (Fault.NOTHING_TO_JUMP, (2, 1))


@pytest.mark.parametrize("text", ["4,2", "4,2-4", "42-44", "4,2-4,4-4,6", "a-b"])
def test_what_is_no_jump(game, text):
    with pytest.raises(BadMove):
        game.play(text)


def test_one_peg_wins_in_any_hole():
    game = Game(PegSolitaire.from_rows(["oo...", "....."]))
    assert game.play("1,1-3,1").accepted and game.won and not game.stuck


def test_a_dead_end_is_no_win_and_can_be_undone(game):
    assert all(game.play(move).accepted for move in SHORTEST_DEAD_END)
    assert game.stuck and not game.won
    assert game.undo().accepted and not game.stuck


@pytest.mark.parametrize("seed", range(10))
def test_the_legal_jumps_are_the_patterns_in_rows_and_columns(seed):
    chance = random.Random(seed)
    rows = ["o" + "".join(chance.choices("oo.-", k=5)) for _ in range(6)]
    expected = set()
    for lines, order in ((rows, 1), (["".join(column) for column in zip(*rows, strict=True)], -1)):
        for y, line in enumerate(lines, 1):
            for x in range(1, 5):
                ends = (x, y)[::order], (x + 2, y)[::order]
                expected |= {Jump(*ends[::way]) for way in (1, -1) if line[x - 1 : x + 2][::way] == "oo."}
    rules = PegSolitaire.from_rows(rows)
    assert set(Game(rules).legal_moves) == expected
    jumps = [Jump(source, target) for source in rules.holes for target in rules.holes]
    assert {jump for jump in jumps if rules.apply(rules.start, jump)[1].accepted} == expected
