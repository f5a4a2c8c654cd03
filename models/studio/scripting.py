"""The studio's "Make it harder", for a script."""

from dataclasses import replace

from burrwood.engine.search import Budget
from burrwood.models.api.loading import Loadable, load
from burrwood.models.errors import PuzzleError
from burrwood.models.generation.orders import fresh_seed
from burrwood.models.i18n import _
from burrwood.models.puzzle import Puzzle
from burrwood.models.studio import starts
from burrwood.models.studio.harder import made_harder
from burrwood.models.studio.puzzles import puzzle_of


def make_harder(
    puzzle: Loadable,
    seconds: float = 10,
    *,
    hidden_only: bool = True,
    saw: bool = False,
    seed: int | None = None,
) -> Puzzle:
    """Return the puzzle of the highest level that the designer makes from this one in `seconds`.

    The pieces keep the outline, and with `hidden_only` all that can be seen and their own stock. With `saw`,
    sticks get only notches that go right across. If no higher level is found, the puzzle comes back as it
    was. Raises `PuzzleError` if it is not one that the designer can take.

    >>> analyse(make_harder(load("interlock-6"), seconds=5)).level > analyse("interlock-6").level
    True
    """
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise PuzzleError(_("the time must be more than 0 seconds"))
    loaded = load(puzzle)
    if loaded.origin and not loaded.origin.source.problem.may_flip:
        raise PuzzleError(_("The designer cannot keep pieces face up."))
    design = starts.solid_of(loaded)
    design.check()
    found = made_harder(design, hidden_only, Budget(seconds), fresh_seed() if seed is None else seed, saw)
    return replace(puzzle_of(found[0]), name=loaded.name) if found else loaded
