"""Tells the player of a puzzle that is locked whether turning frees it, and offers to play it so."""

from functools import partial

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget
from burrwood.models.api.turning import Freeing, freeing_by_turns, under_turns
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import SolutionNoted
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Button, Message

_SECONDS = 30.0


class TurningOffer:
    """Looks for the play that frees a puzzle that its solver finds locked, and then has a `message`."""

    def __init__(self, context: PlayContext, rules: FreeMoves) -> None:
        self.message: Message | None = None
        self._context = context
        self._rules = rules
        context.events.listen(SolutionNoted, lambda _event: self._look())

    def _look(self) -> None:
        solution = self._context.session.solution
        if solution and solution.status == "unsolvable" and not self._rules.assembling:
            self._context.background.start(self._search, self._tell, _SECONDS)

    def _search(self, budget: Budget) -> Freeing:
        return freeing_by_turns(self._rules, budget)

    def _tell(self, freeing: Freeing) -> None:
        buttons = []
        if freeing.play is not None:
            puzzle = under_turns(self._context.session.puzzle, freeing.play)
            play = partial(self._context.open_puzzle, puzzle)
            buttons.append(Button("play with turns", _("Play with turns"), play, primary=True))
        self.message = self._context.remark = Message(
            freeing.describe(), theme.ADVICE, "info", buttons=buttons
        )
