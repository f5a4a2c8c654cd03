"""The assembly at which a problem opens when no solution is asked for by its number.

A problem that has been played opens at the assembly of its save. Any other opens at the hardest that its file
stores, or else at its hardest solution if they can all be counted quickly, or else at one that was found.
"""

import time
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.choice import find_assembly, hardest_stored, released_choices
from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.problem import Assembly, Problem
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.problems.budget import Counting
from burrwood.models.problems.earlier_games import EarlierGames
from burrwood.models.problems.ids import PuzzleId
from burrwood.models.problems.solutions import Solutions

_TRIED_WITH_TURNS = 20


class Chosen(NamedTuple):
    """An assembly, with what an `Origin` says of it."""

    assembly: Assembly
    solution: int | None = None
    by_chance: bool = False


def default_assembly(solutions: Solutions, budget: Budget) -> Chosen:
    """Return the assembly to play. Raises `PuzzleError` if there is none, and `GaveUp`."""
    if solutions.play is not None:
        return Chosen(_with_turns(solutions, budget))
    earlier = earlier_games(solutions)
    if stored := _stored(solutions, earlier, budget):
        return Chosen(stored)
    if saved := earlier.saved():
        assembly, number = saved
        return Chosen(assembly, number, by_chance=not number)
    if solutions.problems.stored_assemblies(solutions.number) is not None:
        return Chosen(_first_or_harder(solutions, earlier, budget), by_chance=True)

    # An older save is of solution 1, however long that takes to find.
    if earlier.is_only_fingerprinted and not solutions.try_to_find(budget):
        budget.spend(0)
    hardest = solutions.hardest_within(budget, limits.OPENING_SECONDS)
    if not solutions.tally.finished:
        if not hardest:
            raise GaveUp
        return Chosen(hardest, by_chance=True)
    if hardest:
        return Chosen(hardest, 1)
    check_has_assembly(solutions)
    return Chosen(_first_found(solutions, earlier, budget), by_chance=True)  # It is locked, but can be seen.


def earlier_games(solutions: Solutions) -> EarlierGames:
    """Return the games of a problem under the id that names no solution."""
    return EarlierGames(solutions.source.problem, str(PuzzleId(solutions.problems.id, solutions.number)))


def check_has_assembly(solutions: Solutions) -> None:
    """Raise `PuzzleError`, with the cause, if a finished count found no assembly."""
    if not solutions.tally.assemblies:
        raise solutions.problems.error(_why_no_assembly(solutions.source.problem), solutions.number)


def volume_mismatch(problem: Problem) -> str | None:
    """Return a remark if the pieces have too many or too few voxels for the shape, or else None."""
    least = sum(entry.least * len(entry.cells) for entry in problem.entries)
    most = sum(entry.most * len(entry.cells) for entry in problem.entries)
    required = len(problem.result) - len(problem.optional)
    if least > len(problem.result):
        return _(
            "the pieces have {count} voxels, and the shape has room for {limit}",
            count=least,
            limit=len(problem.result),
        )
    if most < required:
        return _("the shape needs {limit} voxels, and the pieces have {count}", count=most, limit=required)
    return None


def nothing_fits(problem: Problem) -> str | None:
    """Return a `volume_mismatch` in sentences, with how to allow gaps if wood is lacking, or None."""
    mismatch = volume_mismatch(problem)
    return mismatch and " ".join([_("Nothing fits, as {cause}.", cause=mismatch), *_advice_on_gaps(problem)])


def _advice_on_gaps(problem: Problem) -> list[str]:
    most = sum(entry.most * len(entry.cells) for entry in problem.entries)
    if most >= len(problem.result) - len(problem.optional):
        return []
    return [_('If gaps are meant, make those cells optional: in a problem file, draw them as "+".')]


def _stored(solutions: Solutions, earlier: EarlierGames, budget: Budget) -> Assembly | None:
    """Return the stored assembly that has been played, or else the hardest, or None if none fits."""
    problem = solutions.source.problem
    hardest = hardest_stored(problem, solutions.problems.stored_assemblies(solutions.number) or ())
    if hardest and earlier.is_other_than(hardest):
        for assembly in solutions.problems.stored_assemblies(solutions.number) or ():
            budget.spend(0)
            if assembly and problem.is_built_by(assembly) and not earlier.is_other_than(assembly):
                return assembly
        if solutions.source.has_rotations:  # Its game may be from before such assemblies were read.
            return None
    return hardest


def _with_turns(solutions: Solutions, budget: Budget) -> Assembly:
    """Return the first stored assembly that turns take apart, or else the hardest of the first few found."""
    problem = solutions.source.problem
    stored = filter(
        problem.is_built_by, filter(None, solutions.problems.stored_assemblies(solutions.number) or ())
    )
    tried = list(islice(stored, _TRIED_WITH_TURNS))
    if tried:
        freed = (each for each in tried if level(problem.rules(each).with_play(solutions.play), budget))
        return next(freed, tried[0])
    with solutions.problems.refusing_too_large(solutions.number):
        count_assemblies(problem, solutions.tally, budget, enough=_TRIED_WITH_TURNS, play=solutions.play)
    return solutions.some_hardest() or _first_found(solutions, earlier_games(solutions), budget)


def _first_or_harder(solutions: Solutions, earlier: EarlierGames, budget: Budget) -> Assembly:
    """Return the assembly that is found first, unless it is unplayed and a quick count finds a harder."""
    first = _first_found(solutions, earlier, budget)
    if earlier.is_played_anywhere(first):
        return first
    deadline = time.monotonic() + limits.OPENING_SECONDS

    def stop_if_late(own: Budget) -> None:  # The clock of a budget would wait for the compiler.
        if time.monotonic() > deadline:
            own.cancel()

    allowed = budget.child(pulse=stop_if_late)
    with suppress(GaveUp, PuzzleError):
        if solutions.try_to_find(allowed, limits.OPENING_SECONDS) and solutions:
            hardest = solutions.assembly(1)
            is_harder = solutions.level(1) > (level(solutions.source.problem.rules(first), allowed) or 0)
            if is_harder and len(hardest) <= limits.BURRTOOLS_PIECES:
                return hardest
    return first


def _first_found(solutions: Solutions, earlier: EarlierGames, budget: Budget) -> Assembly:
    """Return the assembly that a search finds first, or found first when an older save was made.

    Raises `PuzzleError` if there is none, and `GaveUp`.
    """
    problem = solutions.source.problem
    budget.report(Counting(Tally()))
    with solutions.problems.refusing_too_large(solutions.number):
        for released in released_choices(problem, budget) if earlier.is_only_fingerprinted else ():
            if not earlier.is_other_than(released):
                return released
        assembly = find_assembly(problem, budget)
    if assembly:
        return assembly
    if sum(entry.most for entry in problem.entries) > limits.BURRTOOLS_PIECES:
        cause = _("there is no assembly of {limit} pieces or fewer", limit=limits.BURRTOOLS_PIECES)
    else:
        cause = _why_no_assembly(problem)
    raise solutions.problems.error(cause, solutions.number)


def _why_no_assembly(problem: Problem) -> str:
    """Return the cause to give for a problem that has no assembly."""
    if mismatch := volume_mismatch(problem):
        return ". ".join([_("there is no assembly: {cause}", cause=mismatch), *_advice_on_gaps(problem)])
    return _("there is no assembly: the pieces cannot make the shape")
