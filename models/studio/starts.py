"""The designs that the studio starts from: a shape, a holder, a burr's sticks, a puzzle or a problem."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.solids import hidden_cells
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, bounds, minus, shifted
from burrwood.models import catalogue
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burr_id import read_burr
from burrwood.models.formats.palette import colour_pairs, whole_palette
from burrwood.models.formats.piece_list import listed_pieces
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.puzzle import NamedProblem, ProblemFile, Puzzle
from burrwood.models.studio.design import Design, Voxels, box_between
from burrwood.models.studio.details import Details, colours_of

_FIRST_PIECES = 3


class Holder(NamedTuple):
    """A piece that holds the others, with walls one voxel thick."""

    title: str
    usual_size: Voxel
    least_size: Voxel

    has_wood: Callable[[Voxel, Voxel], bool]
    """Takes a voxel of its box and the size of that box."""


def _walls_at(voxel: Voxel, size: Voxel, dimensions: int) -> int:
    """Return along how many of the first `dimensions` axes a voxel is at an end of the box."""
    return sum(voxel[axis] in (0, size[axis] - 1) for axis in range(dimensions))


def _is_wall_or_floor(voxel: Voxel, size: Voxel) -> bool:
    return voxel[2] == 0 or _walls_at(voxel, size, 2) > 0


HOLDERS = {
    "frame": Holder(N_("Frame"), (6, 6, 2), (3, 3, 1), lambda voxel, size: _walls_at(voxel, size, 2) > 0),
    "cage": Holder(N_("Cage"), (6, 6, 6), (3, 3, 3), lambda voxel, size: _walls_at(voxel, size, 3) > 1),
    "tray": Holder(N_("Tray"), (8, 7, 2), (3, 3, 2), _is_wall_or_floor),
    "box": Holder(N_("Open box"), (5, 5, 4), (3, 3, 2), _is_wall_or_floor),
}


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
    design = from_problems(read_burr(f"burr{length}:1,1,1,1,1,1"), 1, [])
    return replace(design, name="", details=())


def from_holder(holder: Holder, size: Voxel, is_loose: bool) -> Design:
    """Return a design whose first piece is a frame, a cage, a tray or a box of an outer size.

    In a loose design the target is that piece and the room inside it, which may stay empty.
    """
    block = box_between(HOME, minus(size, (1, 1, 1)))
    wood = Voxels(voxel for voxel in block if holder.has_wood(voxel, size))
    design = from_shape(wood, False)
    return replace(design, is_loose=True, target=block, optional=block - wood) if is_loose else design


def from_puzzle(puzzle: Puzzle, notices: list[str]) -> Design:
    """Return a design that copies a puzzle, or all the problems of the file that it came from.

    What had to be left out is added to `notices`. Raises `PuzzleError` if no design can hold it.
    """
    if puzzle.origin:
        return from_problems(puzzle.origin.problems, puzzle.origin.problem, notices)
    return solid_of(puzzle)


def solid_of(puzzle: Puzzle) -> Design:
    """Return a solid design of a puzzle's assembled pieces. Raises `PuzzleError` if it has none."""
    pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
    if pieces is None:
        raise PuzzleError(_("Only interlocking puzzles can be edited in the studio."))
    design = assembled(pieces.shapes, pieces.axes, catalogue.title(puzzle))
    if not (origin := puzzle.origin):
        return replace(design, comment=puzzle.comment)
    names = [origin.source.result_name, *(origin.source.piece_name(piece.entry) for piece in origin.assembly)]
    return replace(design, comment=origin.source.comment).with_all_details(map(Details, names))


def assembled(shapes: Sequence[Set[Voxel]], axes: Sequence[Axis] = (), name: str = "") -> Design:
    """Return a solid design of some pieces, moved so that their box begins at the origin."""
    corner = bounds(Voxels().union(*shapes))[0]
    pieces = tuple(shifted(shape, minus(HOME, corner)) for shape in shapes)
    return Design(name[: limits.NAME_LENGTH], pieces=pieces, axes=tuple(axes))


def from_problems(problems: ProblemFile, number: int | None, notices: list[str]) -> Design:
    """Return a loose design that copies every problem of a file, with one of them open.

    Faulty problems are left out, and named in `notices`. Raises `PuzzleError` if all are faulty.
    """
    sources = problems.read_all(notices)
    first = next(iter(sources.values()))
    designs = list(map(_loose_problem, sources.values()))
    name = problems.title
    if len(designs) == 1:  # Its name is the design's.
        name = first.name or name
        designs = [replace(designs[0], problem_name="")]
    whole = Design(
        name[: limits.NAME_LENGTH], comment=first.comment, palette=whole_palette(*sources.values())
    )
    return whole.with_problems(designs, list(sources).index(number) + 1 if number else 1)


def taken_apart(design: Design) -> Design:
    """Return a solid design's pieces as loose ones, with its outer form as their target."""
    loose = replace(from_shape(design.solid, True), pieces=design.pieces, details=design.details)
    colours = range(1, len(design.palette) + 1)
    return design.with_problem(replace(loose, colour_pairs=frozenset(zip(colours, colours, strict=True))))


def _loose_problem(source: NamedProblem) -> Design:
    problem = source.problem
    pieces = listed_pieces(source)
    design = Design(
        is_loose=True,
        pieces=tuple(Voxels(piece.entry.cells) for piece in pieces),
        target=Voxels(problem.result),
        optional=problem.optional,
        may_flip=problem.may_flip,
        colour_pairs=frozenset(colour_pairs(source)),
        most_holes=problem.most_holes,
        problem_name=source.name,
    )
    target = Details(source.result_name, colours=colours_of(problem.result))
    return design.with_all_details([target, *map(Details.of, pieces)])
