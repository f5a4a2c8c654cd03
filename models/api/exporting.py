"""`export`, which writes a puzzle for a printer, a woodworker, a 3D viewer or another program."""

import os
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models.api.loading import load
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.printing import files
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.results import ExportResult
from burrwood.models.printing.sizes import Sizes, parse_bed
from burrwood.models.problems.budget import CountBudget
from burrwood.models.puzzle import Puzzle


def export(
    puzzle: Puzzle | str | os.PathLike[str] | None,
    path: str | os.PathLike[str],
    *,
    voxel_mm: float = Sizes.voxel,
    clearance_mm: float = Sizes.clearance,
    joints: bool = False,
    numbers: bool = False,
    bed: str | tuple[float, ...] | None = None,
    paper: str | None = None,
    test_print: bool = False,
    force: bool = False,
    problem: int | None = None,
    solution: int | None = None,
    seconds: float = limits.SEARCH_SECONDS,
    budget: Budget | None = None,
    load_budget: CountBudget | None = None,
) -> ExportResult:
    """Write a puzzle in the format that the ending of `path` names, and return what was written.

    `puzzle` is a `Puzzle`, what `load` takes, or None for the `test_print`. The options are those of
    `burrwood export`, and `bed` may also be a tuple of millimetres. A caller who wants to watch or cancel the
    searches gives a `budget` in place of `seconds`, and a `load_budget` for those of `load`.

    Raises `PuzzleError`, and writes nothing, if the input is wrong or a file cannot be written.

    >>> export("interlock-4", "kit.3mf", joints=True, bed="220x220").files
    ['kit.3mf']
    """
    if (puzzle is None) != test_print:
        raise PuzzleError(_("give either a puzzle or --test-print"))
    name = os.fspath(path)
    target = Path(os.path.expanduser(name))  # noqa: PTH111 - pathlib's raises for a name such as ~draft.3mf
    form = files.format_of(name)
    if bed is not None and not isinstance(bed, str):
        bed = "x".join(map(str, bed))
    sizes = Sizes(voxel_mm, clearance_mm)
    options = ExportOptions(form, sizes, joints, numbers, None if bed is None else parse_bed(bed), paper)
    files.check_target(target, force, is_folder=form == files.STL_FOLDER)
    if puzzle is not None and not isinstance(puzzle, Puzzle):
        puzzle = load(puzzle, problem, solution, budget=load_budget)

    from burrwood.models.api.contents import Exporter, prepare_test_print  # It loads numpy and trimesh.

    if puzzle is None:
        return prepare_test_print(options).write(target, force)
    return Exporter(puzzle).prepare(options, budget or Budget(seconds)).write(target, force)
