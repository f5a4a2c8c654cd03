"""From a problem to a puzzle: one of its assemblies, played under free moves."""

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Assembly
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import N_, _
from burrwood.models.problems.default_assembly import (
    Chosen,
    check_has_assembly,
    default_assembly,
    earlier_games,
)
from burrwood.models.problems.ids import PuzzleId
from burrwood.models.problems.solutions import Solutions
from burrwood.models.puzzle import NamedProblem, Origin, Puzzle

SLIDES_ONLY = N_(
    "This file stores solutions in which pieces rotate. Without --turns, Burrwood searches slides only."
)
FACE_UP = N_("Every piece stays face up: none may be turned over.")


def load_problem(
    problems: ProblemSet,
    number: int | None = None,
    solution: int | None = None,
    budget: Budget | None = None,
    play: float | None = None,
) -> Puzzle:
    """Return a puzzle from problem `number`, or else from the first problem that can be played.

    With no `solution`, it is the problem's `default_assembly`. Raises `PuzzleError`, also if the budget ends.
    With a `play`, the assembly is chosen among those that turns take apart.
    """
    budget = budget or Budget()
    seconds = budget.seconds
    refusals = []
    for each in problems.numbers(number):
        try:
            budget.spend(0)
            solutions = Solutions(problems, each, play)
            if solution is None:
                return _puzzle(solutions, default_assembly(solutions, budget), None)
            solutions.find(budget)
            check_has_assembly(solutions)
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
            return solution_puzzle(solutions, solution)
    raise PuzzleError(refusals[0])


def solution_puzzle(solutions: Solutions, solution: int) -> Puzzle:
    """Return one solution as a puzzle. Raises `PuzzleError` if it is not listed or cannot be played.

    Its id names the solution, unless that is the one at which the problem opens anyway.
    """
    assembly = solutions.assembly(solution)
    is_default = (
        solutions.play is None
        and solution == 1
        and solutions.problems.stored_assemblies(solutions.number) is None
    )
    if is_default and (saved := earlier_games(solutions).saved()):
        is_default = saved[0] == assembly
    return _puzzle(solutions, Chosen(assembly, solution), None if is_default else solution)


def assembly_puzzle(solutions: Solutions, assembly: Assembly) -> Puzzle:
    """Return any assembly of a problem as a puzzle, with no search. Raises `PuzzleError` as the others do."""
    return _puzzle(solutions, Chosen(assembly, None), None)


def _puzzle(solutions: Solutions, chosen: Chosen, number_in_id: int | None) -> Puzzle:
    """Return an assembly as a puzzle. Raises `PuzzleError` if it has too many pieces."""
    problems = solutions.problems
    source = solutions.source
    if len(chosen.assembly) > limits.BURRTOOLS_PIECES:
        excess = _("more than {limit} pieces", limit=limits.BURRTOOLS_PIECES)
        raise problems.error(_("the puzzle is over a limit: {excess}", excess=excess), solutions.number)
    name = source.name or problems.title
    collection = problems.title if name != problems.title else ""
    if number_in_id:
        suffix = _(", solution {number}", number=number_in_id)
        name = name[: limits.NAME_LENGTH - len(suffix)] + suffix
    return Puzzle(
        str(PuzzleId(problems.id, solutions.number, number_in_id)),
        "interlock",
        name,
        source.problem.rules(chosen.assembly),
        comment=_notes(source, solutions.play is not None),
        collection=collection,
        origin=Origin(source, chosen.assembly, solutions.number, chosen.solution, problems, chosen.by_chance),
    )


def _notes(source: NamedProblem, may_turn: bool) -> str:
    """Return what a player is shown about a problem: its comment and the names of its pieces."""
    names = ", ".join(filter(None, source.piece_names))[: limits.COMMENT_LENGTH]
    paragraphs = [
        _(SLIDES_ONLY) if source.has_rotations and not may_turn else "",
        "" if source.problem.may_flip else _(FACE_UP),
        source.comment,
        _("Pieces: {names}", names=names) if names else "",
    ]
    return "\n\n".join(filter(None, paragraphs))
