"""The peg boards that ship, against what is published about them."""

import pytest

from burrwood.engine import Game
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.catalogue import MORE_BOARDS, PEG_STARTS, TRIANGULAR_BOARDS
from burrwood.models.kinds.pegs.table_file import load_table

OTHER_BOARDS = MORE_BOARDS + TRIANGULAR_BOARDS
SOLUTION = """
    4,6-4,4 6,5-4,5 5,7-5,5 3,7-5,7 4,5-6,5 7,5-5,5 3,5-3,7 1,5-3,5
    5,4-5,6 5,7-5,5 3,4-3,6 3,7-3,5 5,2-5,4 7,3-5,3 3,2-3,4 1,3-3,3
    5,4-5,2 7,4-5,4 5,1-5,3 5,4-5,2 3,4-5,4 1,4-3,4 3,1-5,1 5,1-5,3
    4,3-6,3 5,5-5,3 6,3-4,3 4,3-2,3 3,5-3,3 2,3-4,3 4,2-4,4
"""


def test_the_short_starts_lie_on_one_solution():
    game = Game(load("peg-full").rules)
    assert all(game.play(jump).accepted for jump in SOLUTION.split())
    assert game.state == {(4, 4)}
    for jumps in (8, 16, 24):
        rules = load(f"peg-after-{jumps}").rules
        assert rules.holes == game.rules.holes
        assert rules.start == game.states[jumps]


@pytest.mark.parametrize(
    ("puzzle", "holes"), list(zip(OTHER_BOARDS, (37, 45, 39, 41, 36, 15, 21, 37), strict=True))
)
def test_the_other_boards_start_with_one_vacancy(puzzle, holes):
    rules = load(puzzle).rules
    assert len(rules.holes) == holes
    assert len(rules.start) == holes - 1


@pytest.mark.parametrize("puzzle", PEG_STARTS + OTHER_BOARDS)
def test_following_hints_wins(puzzle):
    game = Game(load(puzzle).rules)
    solver = PegSolver(game.rules, load_table)
    while (hint := solver.hint(game.states, Budget(), thorough=False)).status == "move":
        assert hint.remaining == len(game.state) - 1
        assert game.play(hint.move).accepted
    assert hint.status == "won"
    assert game.won
    assert puzzle not in PEG_STARTS or game.state == {(4, 4)}


@pytest.mark.parametrize(
    ("puzzle", "published"),
    [
        ("peg-full", None),
        ("peg-wiegleb", None),
        ("peg-asymmetric", None),
        ("peg-6x6", None),
        ("peg-french", [(3, 1), (4, 2), (4, 3)]),
        ("peg-diamond", [(4, 2), (5, 3)]),
    ],
)
def test_every_vacancy_is_won_or_ruled_out_as_published(puzzle, published):
    board = load(puzzle).rules
    side = board.columns + 1
    images = {(u, v) for x, y in published or () for u in (x, side - x) for v in (y, side - y)}
    winnable = images | {(v, u) for u, v in images} if published else board.holes
    for hole in board.holes:
        game = Game(board.with_vacancy(hole))
        solver = PegSolver(game.rules, load_table)
        solution = solver.solve(game.state, Budget())
        assert all(game.play(jump).accepted for jump in solution.moves)
        assert game.won == (hole in winnable)
        assert solution.proof == solver.ruled_out(game.rules.start)
        assert game.won or solution.proof


@pytest.mark.parametrize("puzzle", TRIANGULAR_BOARDS)
def test_every_start_on_a_triangular_board_is_won_or_crossed_out(puzzle):
    board = load(puzzle).rules
    solver = PegSolver(board, load_table)
    for hole in board.holes:
        start = board.holes - {hole}
        assert bool(solver.solve(start, Budget()).moves) == (solver.ruled_out(start) is None)
