"""From a problem to a puzzle: one of its assemblies, played under free moves."""

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.choice import find_assembly, hardest_stored
from burrwood.engine.interlock.assemblies.problem import Assembly, Problem
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import N_, _
from burrwood.models.problems.budget import Counting
from burrwood.models.problems.ids import PuzzleId
from burrwood.models.problems.solutions import Solutions
from burrwood.models.puzzle import NamedProblem, Origin, Puzzle

SLIDES_ONLY = N_(
    "This file stores solutions in which pieces rotate. Burrwood searches slides only, so it may miss them."
)


def load_problem(
    problems: ProblemSet,
    number: int | None = None,
    solution: int | None = None,
    budget: Budget | None = None,
) -> Puzzle:
    """Return a puzzle from problem `number`, or else from the first problem that can be played.

    With no `solution`, a BurrTools file gives its hardest stored assembly, or else one that is searched
    for, and any other problem gives solution 1. Raises `PuzzleError`, also if the budget ends.
    """
    budget = budget or Budget()
    seconds = budget.seconds
    refusals = []
    for each in problems.numbers(number):
        try:
            budget.spend(0)
            solutions = Solutions(problems, each)
            stored = problems.stored_assemblies(each)
            if solution is None and stored is not None:
                assembly = hardest_stored(solutions.source.problem, stored) or _any_assembly(
                    solutions, budget
                )
                return _puzzle(solutions, assembly, None)
            solutions.find(budget)
            if not solutions.tally.assemblies:
                raise problems.error(_why_no_assembly(solutions.source.problem), each)
            if solution is None and not solutions:  # It cannot be won, but it can be looked at.
                return _puzzle(solutions, _any_assembly(solutions, budget), None)
        except GaveUp:  # Going on to the next problem would make the choice depend on the clock.
            if solution is None and problems.stored_assemblies(each) is not None:
                cause = _("no assembly is stored, and none was found in {seconds:g} s", seconds=seconds)
            else:
                cause = _(
                    "the solutions were not all found in {seconds:g} s; run “burrwood analyse --list” on it "
                    "first, which has no time limit and keeps the list",
                    seconds=seconds,
                )
            raise problems.error(cause, each) from None
        except PuzzleError as error:
            refusals.append(str(error))  # The error itself would keep the problem in memory.
        else:
            return solution_puzzle(solutions, 1 if solution is None else solution)
    raise PuzzleError(refusals[0])


def solution_puzzle(solutions: Solutions, solution: int) -> Puzzle:
    """Return one solution as a puzzle. Raises `PuzzleError` if it is not listed or cannot be played."""
    assembly = solutions.assembly(solution)
    if len(assembly) > limits.BURRTOOLS_PIECES:
        excess = _("more than {limit} pieces", limit=limits.BURRTOOLS_PIECES)
        raise solutions.problems.error(
            _("the puzzle is over a limit: {excess}", excess=excess), solutions.number
        )
    return _puzzle(solutions, assembly, solution)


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


def _any_assembly(solutions: Solutions, budget: Budget) -> Assembly:
    """Return the assembly that a search finds first. Raises `PuzzleError` if there is none, and `GaveUp`."""
    problem = solutions.source.problem
    budget.report(Counting(Tally()))
    with solutions.problems.refusing_too_large(solutions.number):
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
        return _("there is no assembly: {cause}", cause=mismatch)
    return _("there is no assembly: the pieces cannot make the shape")


def _puzzle(solutions: Solutions, assembly: Assembly, solution: int | None) -> Puzzle:
    """Return an assembly as a puzzle. Its id names the solution, unless that is played anyway."""
    problems = solutions.problems
    source = solutions.source
    is_default = solution == 1 and problems.stored_assemblies(solutions.number) is None
    puzzle_id = PuzzleId(problems.id, solutions.number, None if is_default else solution)
    name = source.name or problems.title
    collection = problems.title if name != problems.title else ""
    if puzzle_id.solution:
        suffix = _(", solution {number}", number=solution)
        name = name[: limits.NAME_LENGTH - len(suffix)] + suffix
    return Puzzle(
        str(puzzle_id),
        "interlock",
        name,
        source.problem.rules(assembly),
        comment=_notes(source),
        collection=collection,
        origin=Origin(source, assembly, solutions.number, solution),
    )


def _notes(source: NamedProblem) -> str:
    """Return what a player is shown about a problem: its comment and the names of its pieces."""
    names = ", ".join(filter(None, source.piece_names))[: limits.COMMENT_LENGTH]
    paragraphs = [
        _(SLIDES_ONLY) if source.has_rotations else "",
        source.comment,
        _("Pieces: {names}", names=names) if names else "",
    ]
    return "\n\n".join(filter(None, paragraphs))
