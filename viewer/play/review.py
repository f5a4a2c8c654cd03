"""Where a game that is over went astray: its loops, and the move that lost it."""

from typing import NamedTuple

from burrwood.engine.search import Hint
from burrwood.models.events import Moved, Returned
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.primitives import Colour
from burrwood.viewer.ui import theme

_SEARCH_SECONDS = 10.0


class Detour(NamedTuple):
    """Moves that the player would do without, as indices into the game's history."""

    moves: range
    caption: str
    colour: Colour


class Review:
    """Finds the detours of a history that ends in a win or with nothing to move.

    They hold while the player steps through that history, and go with the first new move. A game that is
    still open has none, as naming a losing move would be a hint.
    """

    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self._searches = context.background.sibling()
        self._detours: list[Detour] | None = None
        context.events.listen(Moved, lambda _event: self._forget())
        context.events.listen(Returned, lambda _event: self._forget())

    @property
    def is_searching(self) -> bool:
        """Whether the losing move is still being sought, which takes seconds on a large board."""
        return self._searches.is_busy

    def detours(self) -> list[Detour]:
        """Return those that are known, in order. The first call starts the search for a losing move."""
        if self._detours is None:
            self._detours = []
            self._examine()
        return self._detours

    def _examine(self) -> None:
        session = self._context.session
        rules = session.rules
        states = list(session.game.history_states)
        is_won = rules.won(states[-1])
        if not is_won and next(rules.legal_moves(states[-1]), None) is not None:
            return
        self._detours = [
            Detour(loop, _n("A loop of {count} move", "A loop of {count} moves", len(loop)), theme.BRASS)
            for loop in session.repeats.loops()
        ]
        if not is_won:
            self._searches.start(
                lambda budget: solver_for(rules).hint(states, budget), self._note_loss, _SEARCH_SECONDS
            )

    def _note_loss(self, hint: Hint[object]) -> None:
        """The last position that can be won is just before the move that lost."""
        if hint.status == "undo":
            losing = len(self._context.game.history) - hint.undo
            caption = _("This lost the game") if hint.exact else _("Lost here or later")
            self._detours = [*self.detours(), Detour(range(losing, losing + 1), caption, theme.WARNING)]

    def _forget(self) -> None:
        self._searches.cancel()
        self._detours = None
