"""Building a problem in a script, from loose pieces and the shape that they must make."""

import operator
from collections.abc import Iterable

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.voxels import bounds, minus
from burrwood.models.api.from_voxels import GivenCells, piece_shapes, voxels_of
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.piece_list import with_pieces
from burrwood.models.formats.problem_set import ProblemSet, SingleProblem
from burrwood.models.i18n import _
from burrwood.models.puzzle import ListedPiece, NamedProblem
from burrwood.models.text import plain_text

Count = int | tuple[int, int]


def problem_from_voxels(
    pieces: Iterable[GivenCells],
    target: GivenCells,
    optional: GivenCells = (),
    *,
    counts: Iterable[Count] | None = None,
    flip: bool = True,
    name: str = "",
) -> ProblemSet:
    """Return the problem of building `target` from loose pieces, which `analyse`, `load` and `export` take.

    Cells are given as for `from_voxels`, and a piece may lie anywhere and any way round. The `optional` cells
    may stay empty, whether or not `target` lists them too. `counts` gives each piece a number of copies, or
    the least and the most. Without `flip`, pieces stay face up. Raises `PuzzleError` for bad input.

    >>> problem = problem_from_voxels([[(0, 0, 0)], [(0, 0, 0), (0, 1, 0)]], [(x, 0, 0) for x in range(3)])
    >>> analyse(problem).problems[0].solutions
    1
    """
    shapes = piece_shapes(pieces)
    may_stay_empty = voxels_of(optional, "optional")
    result = voxels_of(target, "target") | may_stay_empty
    ranges = [(1, 1)] * len(shapes) if counts is None else _ranges(counts, len(shapes))
    if not result:
        raise PuzzleError(_("the result shape is empty"))
    if not any(most for _least, most in ranges):
        raise PuzzleError(_("the problem has no pieces"))
    if len(shapes) > limits.KINDS_OF_PIECE or sum(least for least, _most in ranges) > limits.BURRTOOLS_PIECES:
        excess = _("more than {limit} pieces", limit=limits.BURRTOOLS_PIECES)
        raise PuzzleError(_("the puzzle is over a limit: {excess}", excess=excess))
    if any(max(minus(high, low)) > limits.BURRTOOLS_SIDE for low, high in map(bounds, [result, *shapes])):
        raise PuzzleError(
            _("the puzzle is over the limit of {limit} voxels a side", limit=limits.BURRTOOLS_SIDE)
        )

    problem = Problem(dict.fromkeys(sorted(result), 0), [], may_stay_empty, may_flip=flip)
    source = NamedProblem(problem, plain_text(name)[: limits.NAME_LENGTH] or _("Untitled"))
    entries = (
        PieceEntry(dict.fromkeys(shape, 0), *copies) for shape, copies in zip(shapes, ranges, strict=True)
    )
    return SingleProblem(with_pieces(source, list(map(ListedPiece, entries))))


def _ranges(counts: Iterable[Count], pieces: int) -> list[tuple[int, int]]:
    """Return the least and the most copies of each piece."""
    try:
        pairs = [count if isinstance(count, Iterable) else (count, count) for count in counts]
        ranges = [(operator.index(least), operator.index(most)) for least, most in pairs]
    except (TypeError, ValueError):
        ranges = []
    if len(ranges) != pieces or not all(0 <= least <= most <= limits.COPIES for least, most in ranges):
        raise PuzzleError(
            _("counts must give each piece a whole number, or a least and a most such as (0, 2)")
        )
    return ranges
