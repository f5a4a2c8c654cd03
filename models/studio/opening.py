"""Opening a puzzle, a problem, a model or a stored draft in the studio."""

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models.api.loading import open_source
from burrwood.models.files import user_path
from burrwood.models.formats.table import MODEL_ENDINGS
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.left_out import left_out_notice
from burrwood.models.generation.own_model import Model
from burrwood.models.i18n import _
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio import starts
from burrwood.models.studio.draft import ENDING, Draft
from burrwood.models.text import plain_text


def open_draft(
    data_dir: DataDir,
    name: str,
    problem: int | None = None,
    solution: int | None = None,
    *,
    is_loose: bool = False,
    budget: Budget | None = None,
) -> Draft:
    """Return a draft of whatever `name` is: a shape, a model, a draft's file, or anything that `load` takes.

    The original is never changed. `is_loose` applies to shapes and models. A problem gives its loose pieces,
    unless a `solution` is asked for and a solid can hold all the problem's rules. Raises `PuzzleError`.
    """
    path = user_path(name)
    if name.lower() in SHAPES:
        return Draft(data_dir, starts.from_shape(SHAPES[name.lower()].voxels, is_loose))
    if path.suffix.lower() == ENDING:
        return Draft.open(data_dir, path)
    if path.suffix.lower() in MODEL_ENDINGS:
        model = Model(path)
        voxels = model.shape().voxels
        if model.left_out:
            data_dir.notices.append(left_out_notice(model.left_out))
        title = plain_text(path.stem)[: limits.NAME_LENGTH]
        return Draft(data_dir, starts.from_shape(voxels, is_loose, title))

    source = open_source(name, problem, solution)
    if source.problems and source.is_counted:
        if source.problem is not None:  # This refuses one that is faulty or is not there.
            source.problems.read(*source.problems.numbers(source.problem))
        return Draft(data_dir, starts.from_problems(source.problems, source.problem, data_dir.notices))
    puzzle = source.load(budget)
    design = starts.from_puzzle(puzzle, data_dir.notices)
    if not design.has_own_rules:
        return Draft(data_dir, starts.solid_of(puzzle))
    data_dir.notices.append(
        _(
            "A solid cannot hold this problem's rules, so these are its loose pieces. "
            "Solutions shows them in place."
        )
    )
    return Draft(data_dir, design)
