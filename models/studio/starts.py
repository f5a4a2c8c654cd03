"""The designs that the studio starts from: nothing, a shape, a burr's sticks, a puzzle or a problem."""

from collections.abc import Sequence, Set
from dataclasses import replace

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.solids import hidden_cells
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, bounds, minus, shifted
from burrwood.models import catalogue
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burr_id import read_burr
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.puzzle import NamedProblem, Puzzle
from burrwood.models.studio.design import Design, Voxels

_FIRST_PIECES = 3


def from_shape(voxels: Set[Voxel], is_loose: bool, name: str = "") -> Design:
    """Return a design of three pieces for a shape, which may be empty.

    In a solid design the first piece has the whole shape. In a loose one the shape is the target, whose
    hidden voxels may stay empty.
    """
    empty = (Voxels(),) * _FIRST_PIECES
    if not is_loose:
        return Design(name, pieces=(Voxels(voxels), *empty[1:]))
    hidden = hidden_cells(voxels) if voxels else Voxels()
    return Design(name, True, empty, target=hidden | voxels, optional=hidden)


def burr_sticks(length: int) -> Design:
    """Return six uncut sticks of a length that burr ids allow, and the six-piece burr as their target."""
    design = from_problem(read_burr(f"burr{length}:1,1,1,1,1,1").read(1))
    assert design
    return replace(design, name="", piece_names=())


def from_puzzle(puzzle: Puzzle) -> Design:
    """Return a solid design that copies a puzzle. Raises `PuzzleError` if no design can hold it.

    Only loose pieces can be kept face up, so a puzzle from such a problem gives those.
    """
    if puzzle.origin and not puzzle.origin.source.problem.may_flip:
        if design := from_problem(puzzle.origin.source):
            return design
        raise PuzzleError(_("A design can have up to {limit} pieces.", limit=limits.PIECES))
    kind = kind_of(puzzle.rules)
    pieces = kind.pieces(puzzle.rules)
    if pieces is None:
        raise PuzzleError(_("Only interlocking puzzles can be edited in the studio."))
    return assembled(pieces.shapes, pieces.axes, catalogue.title(puzzle))


def assembled(shapes: Sequence[Set[Voxel]], axes: Sequence[Axis] = (), name: str = "") -> Design:
    """Return a solid design of some pieces, moved so that their box begins at the origin."""
    corner = bounds(Voxels().union(*shapes))[0]
    pieces = tuple(shifted(shape, minus(HOME, corner)) for shape in shapes)
    return Design(name[: limits.NAME_LENGTH], pieces=pieces, axes=tuple(axes))


def from_problem(source: NamedProblem) -> Design | None:
    """Return a loose design that copies a problem, or None if the problem has more than a design can hold.

    That is so if it has ranges of pieces, colours, groups, or too many pieces.
    """
    problem = source.problem
    entries = [entry for entry in problem.entries if entry.most]
    has_colours = any(problem.result.values()) and any(any(entry.cells.values()) for entry in entries)
    if has_colours or any(entry.least != entry.most or entry.groups for entry in entries):
        return None
    if not 0 < sum(entry.most for entry in entries) <= limits.PIECES:
        return None
    pieces = tuple(Voxels(entry.cells) for entry in entries for _copy in range(entry.most))
    name = source.name[: limits.NAME_LENGTH]
    names = [each for entry in range(len(problem.entries)) for each in source.names_of_copies(entry)]
    return Design(
        name,
        True,
        pieces,
        target=Voxels(problem.result),
        optional=problem.optional,
        piece_names=tuple(names) if any(names) else (),
        may_flip=problem.may_flip,
    )


def taken_apart(design: Design) -> Design:
    """Return a solid design's pieces as loose ones, with its outer form as their target."""
    return replace(from_shape(design.solid, True, design.name), pieces=design.pieces)
