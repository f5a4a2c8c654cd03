"""How many solutions a puzzle's problem has, and how hard they are."""

from collections.abc import Sequence
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.problem_set import SingleProblem
from burrwood.models.i18n import _, _n
from burrwood.models.problems.budget import describe_levels
from burrwood.models.problems.solutions import Solutions
from burrwood.models.puzzle import Puzzle


class LevelRange(NamedTuple):
    """The solutions of a problem that has several."""

    solutions: int
    lowest: int
    highest: int

    is_complete: bool
    """Whether these are all the solutions, and not only those that were found in time."""

    def describe(self) -> str:
        """Return a text such as "223 solutions, levels 1 to 4", in the player's language."""
        count = _n("{count} solution", "{count} solutions", self.solutions)
        levels = describe_levels(self.lowest, self.highest)
        if self.is_complete:
            return f"{count}, {levels}"
        return _("At least {solutions}; those found: {levels}", solutions=count, levels=levels)


def level_range(puzzle: Puzzle, budget: Budget) -> LevelRange | None:
    """Count the problem that a puzzle came from, for as long as `budget` allows or it is of any use.

    Return None if it came from no problem, or if fewer than two solutions were found.
    """
    if not puzzle.origin:
        return None
    if listed := puzzle.origin.source.solutions:
        return _of_listed(puzzle.origin.source.problem, listed, budget) if listed[1:] else None
    solutions = Solutions(SingleProblem(puzzle.origin.source))
    try:
        solutions.try_to_find(budget)
        if solutions.tally.solutions and not solutions.tally.lowest_level:  # An older release kept the list.
            solutions.count(budget)
    except PuzzleError:  # It has too many placements to count.
        return None
    except GaveUp:
        pass
    tally = solutions.tally
    if tally.solutions < 2 or not (tally.lowest_level and tally.highest_level):
        return None
    is_complete = tally.finished and not tally.undecided
    return LevelRange(tally.solutions, tally.lowest_level, tally.highest_level, is_complete)


def _of_listed(problem: Problem, listed: Sequence[Sequence[int]], budget: Budget) -> LevelRange | None:
    """Return the range of solutions that come with the game, which are listed hardest first."""
    try:
        placements = Placements(problem, budget)
        ends = (problem.rules(placements.assembly(rows)) for rows in (listed[-1], listed[0]))
        lowest, highest = (level(rules, budget) or 1 for rules in ends)
    except GaveUp:
        return None
    return LevelRange(len(listed), lowest, highest, is_complete=True)
