"""The outline of a puzzle file, as the shape of a new puzzle."""

from pathlib import Path

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.detection import is_burrtools
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.formats.problem_toml import parse_problem
from burrwood.models.formats.toml import parse_puzzle
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.registry import kind_of

PUZZLE_FORMATS = ("toml", "xmpuzzle", "xml")


def read_outline(path: Path) -> frozenset[Voxel]:
    """Return the voxels of an assembled puzzle, or the shape that a file's first problem builds.

    Raises `PuzzleError`, whose message names the file.
    """
    if is_burrtools(path):
        problems = BurrToolsFile(path, "")
        return frozenset(problems.read(problems.numbers(None)[0]).problem.result)
    document = Document.read(path)
    if "target" in document.values:
        return frozenset(parse_problem(document, "").read(1).problem.result)
    rules = parse_puzzle(document, "").rules
    if pieces := kind_of(rules).pieces(rules):
        return frozenset[Voxel]().union(*pieces.shapes)
    raise PuzzleError(f"{path}: {_('only an interlocking puzzle has a shape to take')}")
