"""The solutions of a problem with ranges, by the set of pieces that they use."""

import json
from itertools import product

import pytest

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies import counting
from burrwood.engine.search import Budget
from burrwood.models import analyse, load, problem_from_voxels
from burrwood.models.problems import solutions as solutions_module
from burrwood.models.problems.solutions import Solutions

BOX = list(product(range(3), range(2), range(2)))
PIECES = [
    [(0, 0, 0), (1, 0, 0), (2, 0, 0)],
    [(0, 0, 0), (1, 0, 0), (0, 1, 0)],
    [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)],
    [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0)],
    [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)],
    [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, -1)],  # the mirror image of the one before
    [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0), (0, 0, 1)],
    [(0, 0, 0), (1, 0, 0)],
]
FAMILY = problem_from_voxels(PIECES, BOX, counts=[(0, 2)] * len(PIECES))


@pytest.mark.parametrize("is_compiled", [False, True])
def test_each_set_has_the_solutions_that_it_has_alone(monkeypatch, is_compiled):
    if is_compiled:
        counting.prepare_compiled(Budget(600))
    monkeypatch.setattr(counting.compiled_start, "try_within", lambda *_arguments: is_compiled)
    (family,) = analyse(FAMILY, sets=True).problems
    monkeypatch.setattr(counting.compiled_start, "try_within", lambda *_arguments: False)
    assert sum(each.solutions for each in family.set_list) == family.solutions
    assert 0 < family.unique_sets < family.sets == len(family.set_list)
    for each in family.set_list:
        (alone,) = analyse(problem_from_voxels([PIECES[number - 1] for number in each.pieces], BOX)).problems
        assert (alone.solutions, alone.highest_level) == (each.solutions, each.highest_level)
        assert len(each.solution_numbers) == each.solutions


def test_a_set_with_one_solution_opens_though_it_is_not_among_the_hardest(monkeypatch):
    monkeypatch.setattr(limits, "LISTED_SOLUTIONS", 8)
    monkeypatch.setattr(solutions_module, "SLOW_SECONDS", 0)
    listed = analyse(FAMILY, unique=True).problems[0].set_list
    assert [each.solutions for each in listed] == [1] * 8
    assert max(each.solution_numbers[0] for each in listed) > 8
    for each in listed:
        puzzle = load(FAMILY, solution=each.solution_numbers[0])
        assert sorted(map(len, puzzle.voxels)) == sorted(len(PIECES[number - 1]) for number in each.pieces)
    counted, kept = Solutions(FAMILY), Solutions(FAMILY)
    counted.count(Budget())
    kept.find(Budget(0))
    assert json.dumps(kept.sets) == json.dumps(counted.sets)
