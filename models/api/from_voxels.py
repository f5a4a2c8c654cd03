"""Building a puzzle in a script, from the voxels of its pieces."""

from collections.abc import Iterable
from typing import SupportsInt

from burrwood.engine import limits
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Axis, Piece, Voxel, bounds, detached, minus
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.fixed.file import parse_axis
from burrwood.models.puzzle import Puzzle
from burrwood.models.text import plain_text, quoted

GivenCells = Iterable[Iterable[SupportsInt]]
"""A list of (x, y, z) cells, or an array with one cell in each row."""


def from_voxels(pieces: Iterable[GivenCells], axes: Iterable[str] | None = None, name: str = "") -> Puzzle:
    """Return the interlocking puzzle whose pieces, in their assembled places, have the given cells.

    Each piece is a list of (x, y, z) cells, or an array with one cell in each row. `axes` gives each
    piece's axis, such as "+x". Without it the puzzle is played under free moves.

    Raises `PuzzleError` if a cell is not three whole numbers, if two pieces share a cell, if a piece is
    empty or in several parts, or if the puzzle is larger than a puzzle file can hold.

    >>> from_voxels([[(0, 0, 0)], [(1, 0, 0)]], axes=["-x", "+x"]).kind
    'interlock'
    """
    shapes = piece_shapes(pieces)
    for number, shape in enumerate(shapes, 1):
        if detached(shape):
            raise PuzzleError(_("piece {piece} is in more than one part", piece=number))
    _check_fit(shapes)
    title = plain_text(name)[: limits.NAME_LENGTH] or _("Untitled")
    if axes is None:
        return Puzzle("", "interlock", title, FreeMoves(shapes))
    directions = [_axis(text) for text in axes]
    if len(directions) != len(shapes):
        cause = _(
            "the axes ({axes}) and the pieces ({pieces}) differ in number",
            axes=len(directions),
            pieces=len(shapes),
        )
        raise PuzzleError(cause)
    return Puzzle("", "interlock", title, FixedAxes(list(map(Piece, shapes, directions))))


def piece_shapes(pieces: Iterable[GivenCells]) -> list[frozenset[Voxel]]:
    """Return the voxels of each piece. Raises `PuzzleError` if one is empty, or is not a list of cells."""
    if not isinstance(pieces, Iterable) or isinstance(pieces, str):
        raise PuzzleError(_("pieces must be a list with the cells of each piece, such as a puzzle's voxels"))
    shapes = []
    for number, cells in enumerate(pieces, 1):
        shapes.append(voxels_of(cells, _("piece {piece}", piece=number)))
        if not shapes[-1]:
            raise PuzzleError(_("piece {piece} has no cells", piece=number))
    return shapes


def voxels_of(cells: GivenCells, subject: str) -> frozenset[Voxel]:
    """Return a script's cells as voxels, or raise a `PuzzleError` that names the `subject`."""
    try:
        return frozenset(map(_voxel, cells))
    except (TypeError, ValueError, OverflowError):
        cause = _("{subject} must be a list of cells, each three whole numbers (x, y, z)", subject=subject)
        raise PuzzleError(cause) from None


def _voxel(cell: Iterable[SupportsInt]) -> Voxel:
    """Return a cell as plain integers. Raises `ValueError` or `TypeError` if it is anything else."""
    x, y, z = cell
    voxel = int(x), int(y), int(z)
    # A grid of true and false values is not a list of cells, even where its rows are three long.
    if voxel != (x, y, z) or str(x) in ("True", "False"):
        raise ValueError(cell)
    return voxel


def _axis(text: object) -> Axis:
    if axis := parse_axis(str(text)):
        return axis
    raise PuzzleError(_("{value} is not an axis; use +x, -x, +y, -y, +z or -z", value=quoted(text)))


def _check_fit(shapes: list[frozenset[Voxel]]) -> None:
    """Raise `PuzzleError` unless the pieces are within the limits and no two of them share a cell."""
    if not 1 <= len(shapes) <= limits.PIECES:
        raise PuzzleError(_("a puzzle has from 1 to {limit} pieces", limit=limits.PIECES))
    owners: dict[Voxel, int] = {}
    for number, shape in enumerate(shapes, 1):
        if shared := shape & owners.keys():
            cell = min(shared)
            cause = _(
                "pieces {first} and {second} share the cell {cell}",
                first=owners[cell],
                second=number,
                cell=cell,
            )
            raise PuzzleError(cause)
        owners |= dict.fromkeys(shape, number)
    low, high = bounds(owners)
    if max(minus(high, low)) > limits.GRID_SIDE:
        raise PuzzleError(_("the puzzle is over the limit of {limit} voxels a side", limit=limits.GRID_SIDE))
