"""Switches between taking a puzzle apart and putting it together."""

from typing import Any

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Solution
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.kinds.registry import solver_for
from burrwood.models.puzzle import AnyRules
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.ui.widgets import Button

_CHECK_SECONDS = 5


class ModeSwitch:
    """Offers assembly unless a search in the background proves that it cannot be won."""

    def __init__(self, context: PlayContext, rules: FixedAxes | FreeMoves) -> None:
        self._context = context
        self._is_assembling = rules.assembling
        self._assembly: Solution[Any] | None = None
        if not rules.assembling:
            other: AnyRules = rules.other_way()
            context.background.start(
                lambda budget: solver_for(other).solve(other.start, budget), self._note, _CHECK_SECONDS
            )

    def switch(self) -> None:
        """Go to the other mode, or say why there is none."""
        context = self._context
        if self._is_assembling:
            context.switch(STANDARD)
        elif self._assembly is None:  # Wait in line behind the search that decides it.
            context.say(_("Checking that it can be put together…"))
            context.background.start(lambda _budget: None, lambda _nothing: self.switch())
        elif self._problem:
            context.say(self._problem)
        else:
            context.switch(ASSEMBLE)

    def button(self) -> Button:
        """Return the row of the menu that switches."""
        if self._is_assembling:
            return Button("assembly", _("Disassemble"), self.switch, "explode")
        problem = self._problem
        return Button("assembly", _("Assemble"), None if problem else self.switch, "assemble", tip=problem)

    def after_win(self) -> list[Button]:
        """Return the button that leads on from a finished disassembly, if assembly is offered."""
        if self._is_assembling or self._problem:
            return []
        return [Button("put back", _("Put it back together"), self.switch)]

    @property
    def _problem(self) -> str:
        """Why the puzzle cannot be assembled, or an empty string."""
        found = self._assembly
        if found and found.status == "unsolvable":
            return self._context.messages.no_assembly(found.proof)
        return ""

    def _note(self, assembly: Solution[Any]) -> None:
        self._assembly = assembly
