"""The designer at work on an order from the window, and what the waiting dialog says of it."""

from typing import TYPE_CHECKING

from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.generation.orders import Order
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


class DesignJob:
    """`run` is called on another thread, and `status` on the drawing thread meanwhile."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._level = 0
        self._share_compiled: float | None = None

    def run(self, budget: Budget) -> "Made":
        """Return the puzzle, or the best so far if the budget is cancelled. Raises `PuzzleError` if none."""
        from burrwood.models.generation.make import make  # It is slow to load.

        if made := make(self._order, budget, self._note_level, self._note_compiling):
            return made
        raise PuzzleError(_("no puzzle was found; try fewer pieces or a larger shape"))

    def status(self, budget: Budget) -> Status:
        """Return how far the work has come, with a button to settle for that once there is a puzzle."""
        if not budget.visited:
            return Status(_(_COMPILING), self._share_compiled)
        advice = ""
        if budget.elapsed > _SECONDS_BEFORE_ADVICE:
            advice = " " + _("A larger shape, or another number of pieces, may get there sooner.")
        if not self._level:
            return Status(_("Looking for a first design that holds together.") + advice)
        settle = Button("settle", _("Take the best so far"), budget.cancel)
        if wanted := self._order.level:
            text = _("Level {level} so far, of {wanted}.", level=self._level, wanted=wanted)
            return Status(text + advice, self._level / wanted, (settle,))
        return Status(_("Level {level} so far.", level=self._level) + advice, None, (settle,))

    def _note_level(self, level: int) -> None:
        self._level = level

    def _note_compiling(self, share: float) -> None:
        self._share_compiled = share
