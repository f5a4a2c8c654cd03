"""The outline of a puzzle file, as the shape of a new puzzle."""

from pathlib import Path

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.table import reader_of
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.puzzle import Puzzle


def read_outline(path: Path) -> frozenset[Voxel]:
    """Return the voxels of an assembled puzzle, or the shape that a file's first problem builds.

    Raises `PuzzleError`, whose message names the file.
    """
    found = reader_of(path).read(path, "")
    if not isinstance(found, Puzzle):
        return frozenset(found.read(found.numbers(None)[0]).problem.result)
    rules = found.rules
    if pieces := kind_of(rules).pieces(rules):
        return frozenset[Voxel]().union(*pieces.shapes)
    raise PuzzleError(f"{path}: {_('only an interlocking puzzle has a shape to take')}")
