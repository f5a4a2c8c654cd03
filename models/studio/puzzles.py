"""From a design to what can be played, counted and saved. Pieces that have no voxels are left out."""

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Problem, entries_for
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.search import Budget
from burrwood.models.api.from_voxels import from_voxels
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.problem_set import SingleProblem
from burrwood.models.formats.problem_toml import loose_pieces_text
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.i18n import _
from burrwood.models.problems.puzzles import load_problem
from burrwood.models.puzzle import NamedProblem, Puzzle
from burrwood.models.studio.design import Design


def problem_of(design: Design) -> SingleProblem:
    """Return the problem of building the design's shape from its pieces. Raises `PuzzleError` if it has none.

    The hidden voxels of a solid design may stay empty.
    """
    _check_is_begun(design)
    shapes = list(design.drawn.values())
    if not design.is_loose:
        return SingleProblem(NamedProblem(Problem.from_assembled(shapes), design.title))
    entries, places = entries_for(((shape, 1) for shape in shapes), design.may_flip)
    problem = Problem(
        dict.fromkeys(sorted(design.target), 0), entries, design.optional, may_flip=design.may_flip
    )
    names = list(map(design.name_of, design.drawn))
    piece_names = tuple(names[first] for first, *_others in places)
    return SingleProblem(NamedProblem(problem, design.title, piece_names=piece_names))


def puzzle_of(design: Design, budget: Budget | None = None) -> Puzzle:
    """Return a solid design as a puzzle, or the hardest solution of a loose one.

    Raises `PuzzleError` with what is missing, also if `budget` ends before a loose design is counted.
    """
    if design.is_loose:
        return load_problem(problem_of(design), budget=budget)
    _check_is_begun(design)
    for number, voxels in design.drawn.items():
        if detached(voxels):
            raise PuzzleError(_("Piece {piece} is in several parts.", piece=number))
    axes = [str(design.axes[number - 1]) for number in design.drawn] if design.axes else None
    return from_voxels(design.drawn.values(), axes, design.title)


def file_text(design: Design) -> str:
    """Return a puzzle file for a solid design, or a problem file for a loose one.

    Raises `PuzzleError` if the design is too unfinished or too large for that.
    """
    if not design.is_loose:
        return puzzle_text(puzzle_of(design))
    _check_is_begun(design)
    pieces = [(design.name_of(number), voxels) for number, voxels in design.drawn.items()]
    text = loose_pieces_text(design.title, design.target, design.optional, pieces, design.may_flip)
    if len(text.encode()) > limits.FILE_BYTES:  # We could not read it back.
        raise PuzzleError(_("The pieces are too large for a file of {limit} bytes.", limit=limits.FILE_BYTES))
    return text


def _check_is_begun(design: Design) -> None:
    if design.is_loose and not design.target:
        raise PuzzleError(_("Draw the shape to build."))
    if len(design.drawn) < 2:
        raise PuzzleError(_("A puzzle needs two pieces or more."))
