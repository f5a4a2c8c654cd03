from itertools import product

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.difficulty import Difficulty, measure_fixed, measure_free
from burrwood.engine.interlock.voxels import AXES, Piece
from burrwood.engine.search import Budget
from burrwood.models import catalogue

CAGE = frozenset(product(range(3), repeat=3)) - {(1, 1, 1)}
CAGED = frozenset({(1, 1, 1)})


def in_a_maze(*corridor):
    """A single voxel at the start of a corridor, which runs through the middle layer of a 7 by 7 block."""
    cells = [(x, y, 1) for x, y in corridor]
    return FreeMoves([set(product(range(7), range(7), range(3))) - set(cells), {cells[0]}])


def test_the_first_three_are_gentle_and_rise():
    measured = [measure_fixed(catalogue.load(each).rules, Budget()) for each in catalogue.INTERLOCKING]
    assert measured == [(4, 0, 0, 0), (8, 2, 2, 1), (12, 2, 4, 3)]
    assert [each.score for each in measured] == [4, 14, 20]
    assert [each.grade for each in measured] == [0, 0, 0]


def test_a_maze_is_harder_than_a_forced_line_of_the_same_length():
    assert Difficulty(30, 0, 0, 0).grade == 1
    assert Difficulty(30, 20, 20, 25).grade == 4


def test_free_moves_count_a_turn_back_along_an_axis_as_a_reversal():
    u_turn = in_a_maze((1, 1), (2, 1), (2, 2), (2, 3), (1, 3), (0, 3))
    assert measure_free(u_turn, Budget())._replace(dead_ends=0) == Difficulty(3, 0, 1, 0)


def test_free_moves_count_a_fork_as_a_choice_and_its_blind_branch_as_a_dead_end():
    fork = in_a_maze((2, 1), (1, 1), (3, 1), (3, 2), *((x, 2) for x in range(4, 7)))
    assert measure_free(fork, Budget()) == Difficulty(moves=3, choices=1, reversals=0, dead_ends=1)


def test_free_moves_count_every_split():
    row = FreeMoves([{(x, 0, 0)} for x in range(4)])
    assert measure_free(row, Budget()) == Difficulty(3, 0, 0, 0)


def test_there_is_no_measure_of_what_cannot_be_won():
    assert measure_fixed(FixedAxes([Piece(CAGE, AXES["+y"]), Piece(CAGED, AXES["+x"])]), Budget()) is None
    assert measure_free(FreeMoves([CAGE, CAGED]), Budget()) is None


def test_there_is_no_measure_once_cancelled():
    budget = Budget()
    budget.cancel()
    assert measure_fixed(catalogue.load("interlock-3").rules, budget) is None
