"""The designer at work on an order from the window, and what the waiting dialog says of it."""

from typing import TYPE_CHECKING

from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.generation.orders import LevelReached, Order
from burrwood.models.i18n import N_, _
from burrwood.viewer.screens.dialogs.waiting import Status
from burrwood.viewer.ui.widgets import Button

if TYPE_CHECKING:
    from burrwood.models.generation.make import Made

_COMPILING = N_(
    "Getting the designer ready. The first time, it is compiled for this computer, which can take a minute. "
    "After that it starts at once."
)
_SECONDS_BEFORE_ADVICE = 30.0


def design(order: Order, budget: Budget) -> "Made":
    """Return the puzzle, or the best so far if the budget is cancelled. Raise `PuzzleError` if none."""
    from burrwood.models.generation.make import make  # It is slow to load.

    if made := make(order, budget):
        return made
    raise PuzzleError(_("no puzzle was found; try fewer pieces or a larger shape"))


def design_status(order: Order, budget: Budget) -> Status:
    """Return how far `design` has come, with a button to settle for that once there is a puzzle."""
    if not budget.visited:
        return Status(_(_COMPILING))
    advice = ""
    if budget.elapsed > _SECONDS_BEFORE_ADVICE:
        advice = " " + _("A larger shape, or another number of pieces, may get there sooner.")
    best = budget.progress(LevelReached)
    if not best:
        return Status(_("Looking for a first design that holds together.") + advice)
    settle = Button("settle", _("Take the best so far"), budget.cancel)
    if wanted := order.level:
        text = _("Level {level} so far, of {wanted}.", level=best.level, wanted=wanted)
        return Status(text + advice, best.level / wanted, (settle,))
    return Status(_("Level {level} so far.", level=best.level) + advice, None, (settle,))
