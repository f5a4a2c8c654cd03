"""From a design to what can be played, counted and saved. Pieces that have no voxels are left out."""

from dataclasses import replace

from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.search import Budget
from burrwood.models.api.from_voxels import from_voxels
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.piece_list import with_pieces
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.formats.toml import commented_text
from burrwood.models.formats.writers.problem_file import problems_text
from burrwood.models.i18n import _
from burrwood.models.problems.budget import problem_title
from burrwood.models.problems.puzzles import assembly_puzzle, load_problem
from burrwood.models.problems.solutions import Solutions
from burrwood.models.puzzle import NamedProblem, Puzzle
from burrwood.models.studio.comparison import Comparer, Comparison
from burrwood.models.studio.design import TARGET, Design


class DesignProblems(ProblemSet):
    """The problems of a design. One that is too unfinished to be counted is faulty."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self.id = ""
        self.title = self.label = design.title
        problems = design.problems
        self.names = [each.problem_name for each in problems] if len(problems) > 1 else [design.title]

    def read(self, number: int) -> NamedProblem:
        """Return the problem of building a shape from its pieces. A solid's hidden voxels may stay empty."""
        design = self._design.with_open(number)
        _check_is_begun(design)
        name = self.names[number - 1]
        pieces = [design.details_of(piece).listed(voxels, piece) for piece, voxels in design.drawn.items()]
        target = design.details_of(TARGET)
        if design.is_loose:
            problem = Problem(
                target.cells(design.target),
                [],
                design.optional,
                design.colour_pairs,
                design.most_holes,
                design.may_flip,
            )
        else:
            problem = Problem.from_assembled(list(design.drawn.values()))
        source = NamedProblem(problem, name, design.comment, result_name=target.name, palette=design.palette)
        return with_pieces(source, pieces)


def puzzle_of(design: Design, budget: Budget | None = None, chosen: Comparison | None = None) -> Puzzle:
    """Return a solid design as a puzzle, or else the `chosen` solution if it still fits, or the hardest.

    Raises `PuzzleError` with what is missing, also if `budget` ends before a loose design is counted.
    """
    if design.is_loose:
        solutions = Solutions(DesignProblems(design), design.problem_number)
        if chosen and (assembly := Comparer(design, solutions).fitted(chosen.copies)):
            return assembly_puzzle(solutions, assembly)
        return load_problem(solutions.problems, solutions.number, budget=budget)
    _check_is_begun(design)
    for number, voxels in design.drawn.items():
        if detached(voxels):
            raise PuzzleError(_("Piece {piece} is in several parts.", piece=number))
    axes = [str(design.axes[number - 1]) for number in design.drawn] if design.axes else None
    return replace(from_voxels(design.drawn.values(), axes, design.title), comment=design.comment)


def file_text(design: Design) -> str:
    """Return a puzzle file for a design that is one solid, or else a problem file.

    Raises `PuzzleError` if the design is too unfinished or too large for that.
    """
    if not (design.is_loose or design.earlier or design.later):
        return commented_text(puzzle_of(design))
    problems = DesignProblems(design)
    return problems_text(design.title, [problems.read(number) for number in problems.numbers(None)])


def _check_is_begun(design: Design) -> None:
    if design.is_loose and not design.target:
        cause = _("Draw the shape to build.")
    elif sum(design.details_of(piece).most for piece in design.drawn) < 2:
        cause = _("A puzzle needs two pieces or more.")
    else:
        return
    if design.earlier or design.later:
        cause = f"{problem_title(design.problem_number, design.problem_name)}: {cause}"
    raise PuzzleError(cause)
