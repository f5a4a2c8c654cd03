"""What tells players where they are in a long puzzle: the bookmark, and the note that they have been here."""

from burrwood.models.events import Moved, StateChanged
from burrwood.models.i18n import _
from burrwood.viewer.play.context import LONGEST_RETRACE, PlayContext
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas

_LONG_SOLUTION = 8  # In a puzzle of fewer moves, nobody loses their way.
_NOTE_HEIGHT = 28


class Landmarks:
    """Offers the commands of the bookmark, and shows a small note in a position that the player knows."""

    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self._is_new_move = False  # After an undo or a redo, it is no news that a position was seen.
        context.events.listen(StateChanged, self._note_change)

    @property
    def is_at_bookmark(self) -> bool:
        """Whether the moves that stand are those of the bookmark."""
        game = self._context.game
        return game.bookmark is not None and len(game.bookmark) == game.played == game.shared_with_bookmark

    def commands(self) -> dict[str, Action]:
        """Return the commands to set the bookmark and to return to it, where they would do something."""
        game = self._context.game
        commands: dict[str, Action] = {}
        if not self.is_at_bookmark:
            if game.can_undo and not game.won:
                commands["bookmark"] = self._set_bookmark
            if game.bookmark is not None:
                commands["to bookmark"] = self._return_to_bookmark
        return commands

    def add_note(self, ui: Canvas, right: float, top: float) -> None:
        """Add the note, if this position has one, with its top right corner at a point."""
        if self.is_at_bookmark:
            icon, text = "bookmark", _("Bookmarked")
        elif self._is_new_move and self._is_long and self._context.session.repeats.last_move_repeats():
            icon, text = "restart", _("Seen before")
        else:
            return
        width = theme.SMALL_BOLD.width(text) + 44
        rect = Rect(right - width, top, width, _NOTE_HEIGHT)
        ui.panel(rect, radius=_NOTE_HEIGHT / 2)
        ui.icon(icon, rect.x + 18, rect.centre[1], theme.BRASS, 16)
        ui.text(text, rect.x + 32, rect.centre[1], theme.SMALL_BOLD)

    @property
    def _is_long(self) -> bool:
        """A puzzle that the solver could not win counts as long."""
        solution = self._context.session.solution
        return solution is not None and (solution.status != "solved" or len(solution.moves) >= _LONG_SOLUTION)

    def _note_change(self, event: StateChanged) -> None:
        self._is_new_move = isinstance(event, Moved)

    def _set_bookmark(self) -> None:
        self._context.session.act("bookmark")

    def _return_to_bookmark(self) -> None:
        """Retrace the game to where it left the bookmark's line, and then follow that line."""
        context = self._context
        game = context.game
        context.go_to(game.shared_with_bookmark)
        states = game.states
        moves = (game.bookmark or ())[game.played :]
        for move in moves:
            states.append(game.rules.apply(states[-1], move)[0])
            if len(moves) <= LONGEST_RETRACE:
                context.show(context.presenter.pose(states))
        if len(moves) > LONGEST_RETRACE:
            context.motion.jump(context.presenter.pose(states))
        context.act("return")
