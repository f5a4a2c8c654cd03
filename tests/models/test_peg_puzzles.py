import lzma
from itertools import pairwise

import numpy as np
import pytest

from burrwood.engine import Game
from burrwood.engine.pegs.board import among, distinct
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.pegs.table import START, Table, cross
from burrwood.engine.search import Budget
from burrwood.models import load, peg_table
from burrwood.models.catalogue import MORE_BOARDS, PEG_STARTS
from burrwood.models.peg_table import load_table

SOLUTION = """
    4,6-4,4 6,5-4,5 5,7-5,5 3,7-5,7 4,5-6,5 7,5-5,5 3,5-3,7 1,5-3,5
    5,4-5,6 5,7-5,5 3,4-3,6 3,7-3,5 5,2-5,4 7,3-5,3 3,2-3,4 1,3-3,3
    5,4-5,2 7,4-5,4 5,1-5,3 5,4-5,2 3,4-5,4 1,4-3,4 3,1-5,1 5,1-5,3
    4,3-6,3 5,5-5,3 6,3-4,3 4,3-2,3 3,5-3,3 2,3-4,3 4,2-4,4
"""


def test_the_short_starts_lie_on_one_solution():
    game = Game(load("peg-full").rules)
    assert all(game.play(jump).accepted for jump in SOLUTION.split())
    assert game.won and game.state == {(4, 4)}
    for jumps in (8, 16, 24):
        rules = load(f"peg-after-{jumps}").rules
        assert (rules.holes, rules.start) == (game.rules.holes, game.states[jumps])


@pytest.mark.parametrize(("puzzle", "holes"), list(zip(MORE_BOARDS, (37, 45, 39, 41, 36), strict=True)))
def test_the_other_boards_start_with_one_vacancy(puzzle, holes):
    rules = load(puzzle).rules
    assert (len(rules.holes), len(rules.start)) == (holes, holes - 1)


@pytest.mark.parametrize("puzzle", PEG_STARTS + MORE_BOARDS)
def test_following_hints_wins(puzzle):
    game = Game(load(puzzle).rules)
    solver = PegSolver(game.rules, load_table)
    while (hint := solver.hint(game.states, Budget(), thorough=False)).status == "move":
        assert hint.remaining == len(game.state) - 1
        assert game.play(hint.move).accepted
    assert hint.status == "won" and game.won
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


def test_the_table_has_the_published_counts():
    board, table = cross(), load_table()
    everything = distinct(np.concatenate([table.stored, board.least(table.stored ^ board.full)]))
    pegs = np.bitwise_count(everything)
    layers = [everything[pegs == count] for count in range(1, 32)] + [board.batch([START])]
    assert len(table) == sum(map(len, layers)) == 1_679_073

    # Each position's solutions, ending anywhere and ending in the centre.
    ways = np.array([[1] * len(layers[0]), layers[0] == START ^ board.full], np.int64)
    to_the_centre = np.count_nonzero(ways[1])
    for below, layer in pairwise(layers):
        jumps, parents = board.legal(layer)
        children = board.least(layer[parents] ^ board.flips[jumps])
        order = children.argsort()  # sorted keys are looked up several times faster
        order = order[among(children[order], below)]
        onward, ways = ways[:, below.searchsorted(children[order])], np.zeros((2, len(layer)), np.int64)
        for total, part in zip(ways, onward, strict=True):
            np.add.at(total, parents[order], part)
        assert ways[0].all()
        to_the_centre += np.count_nonzero(ways[1])
    assert to_the_centre == 1_679_072
    assert ways[:, 0].tolist() == [81_723_294_080_159_936, 40_861_647_040_079_968]


def test_the_shortest_dead_end_is_six_jumps():
    board = cross()
    layer = board.batch([START])
    for _ in range(6):
        assert all(board.moves(position) for position in layer.tolist())
        layer = board.next_layer(layer)
    game = Game(load("peg-full").rules)
    assert all(game.play(jump).accepted for jump in ("d2-d4", "d5-d3", "b4-d4", "e4-c4", "g4-e4", "d7-d5"))
    assert game.stuck
    assert [board.pack(state) in load_table() for state in game.states] == [True] * 6 + [False]


def test_the_command_rebuilds_the_table_bit_for_bit(tmp_path, monkeypatch):
    shipped = peg_table.PATH.read_bytes()
    monkeypatch.setattr(peg_table, "PATH", tmp_path / "winnable.xz")
    peg_table.main()
    assert peg_table.PATH.read_bytes() == shipped


def test_a_damaged_or_newer_table_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        Table.decode(peg_table.PATH.read_bytes()[:1000])
    with pytest.raises(ValueError, match="version 1"):
        Table.decode(lzma.compress(b"BURRPEGS\2\0\0\0"))
