"""What docs/python.md and docs/problems.md promised at commit 73b9704, beyond their own examples."""

import pytest

from burrwood import engine, models
from burrwood.engine.search import GaveUp
from burrwood.models.api.loading import open_source
from burrwood.models.problems.budget import CountBudget
from burrwood.models.problems.puzzles import solution_puzzle
from burrwood.models.problems.solutions import Solutions

BURR = "burr6:240,416,768,928,960,999"


def test_the_public_names_give_the_documented_types(tmp_path):
    puzzle = models.from_voxels(pieces=[[(0, 0, 0)], [(1, 0, 0)]], axes=None, name="Pair")
    game = engine.Game(puzzle)
    assert isinstance(models.load(puzzle=BURR, problem=1, solution=2), models.Puzzle)
    assert (puzzle.kind, puzzle.name, puzzle.comment) == ("interlock", "Pair", "")
    assert isinstance(models.solve(game), models.SolveResult)
    assert isinstance(models.hint(game), models.HintResult)
    assert isinstance(models.analyse(puzzle), models.Analysis)
    assert isinstance(models.export(puzzle, tmp_path / "pair.toml"), models.ExportResult)
    assert isinstance(game.restart(), engine.Outcome)
    assert issubclass(models.GeneratedPuzzle, models.Puzzle)
    assert issubclass(models.NoPuzzleFound, models.PuzzleError)
    with pytest.raises(engine.BadMove):
        game.play("nonsense")


def test_a_count_budget_shows_the_progress_and_cancels():
    lines = []
    budget = CountBudget(on_progress=lambda budget: lines.append(budget.describe()))
    (problem,) = models.analyse(BURR, budget=budget).problems
    assert lines
    assert budget.tally.solutions == problem.solutions > 1

    cancelled = CountBudget()
    cancelled.cancel()
    with pytest.raises(GaveUp):
        Solutions(open_source(BURR).problems, 1).find(cancelled)


def test_the_solutions_of_a_problem_can_be_browsed():
    solutions = Solutions(open_source(BURR).problems, 1)
    solutions.find(CountBudget())
    assert len(solutions) > 1
    assert (solutions.level(1), solutions.dotted_level(1, CountBudget())) == (5, "5")
    assert len(solutions.assembly(1)) == 6
    assert models.analyse(solution_puzzle(solutions, 2)).level == 4
