"""The panel that lists the moves, to scrub back and forth through the game and to copy it."""

from collections.abc import Callable
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.widgets import HEIGHT, PADDING, Button

_WIDTH = 184
_ROW_HEIGHT = 28
_UNDONE = theme.faded(theme.MUTED, 0.7)


class MoveList:
    """Shows every move that has been played or undone. `copy` puts a text on the clipboard."""

    def __init__(self, context: PlayContext, copy: Callable[[str], None]) -> None:
        self._context = context
        self._copy_text = copy
        self._scroll = Scroll()
        self._is_copied = False
        self._scrolled_to: int | None = None
        context.events.listen(PositionShown, lambda _event: setattr(self, "_is_copied", False))

    def scroll_to_present(self) -> None:
        """Bring the present move into sight when the panel is next built."""
        self._scrolled_to = None

    def build(self, ui: Canvas, area: Rect, close: Action) -> float:
        """Add the panel at the right of `area`, and return its width."""
        game = self._context.game
        panel = Rect(area.right - _WIDTH, area.y, _WIDTH, area.height)
        inside = panel.inset(PADDING)
        ui.panel(panel)
        ui.text(_("Move list"), inside.x + 6, inside.y + 14, theme.LABEL)
        closing = Button("close moves", "", close, "close", tip=f"{_('Close')}  ·  {keys.shortcut('moves')}")
        widgets.button(ui, closing, Rect(inside.right - 28, inside.y, 28, 28), flat=True)
        track = Rect(inside.x, inside.y + 30, inside.width, 26)
        widgets.slider(ui, "scrub", track, game.played, len(game.history), self._context.go_to)
        self._rows(ui, Rect(panel.x, inside.y + 60, panel.width, inside.height - 66 - HEIGHT))

        action = self._copy if game.played else None
        copy = Button("copy", _("Copy as text"), action, tip=_("For `burrwood replay`"))
        if self._is_copied:
            copy = copy._replace(label=_("Copied"), icon="check")
        widgets.button(ui, copy, Rect(inside.x, inside.bottom - HEIGHT, inside.width, HEIGHT))
        return _WIDTH

    def _rows(self, ui: Canvas, window: Rect) -> None:
        """Add the rows that are in sight. Row 0 is the start, and row n the position after n moves."""
        context = self._context
        played = context.game.played
        moves = context.game.history
        scroll = self._scroll
        scroll.window = window
        scroll.height = (len(moves) + 1) * _ROW_HEIGHT + 8
        if self._scrolled_to != played:
            self._scrolled_to = played
            scroll.reveal(Rect(0, window.y - scroll.offset + played * _ROW_HEIGHT, 0, _ROW_HEIGHT))
        with ui.scrolling(scroll, window) as top:
            first = max(0, int(scroll.offset // _ROW_HEIGHT) - 1)
            end = min(len(moves) + 1, first + int(window.height // _ROW_HEIGHT) + 4)
            for index in range(first, end):
                y = top + 4 + index * _ROW_HEIGHT
                rect = Rect(window.x + PADDING, y, window.width - 3 * PADDING, _ROW_HEIGHT - 2)
                row = Button(f"move {index}", "", partial(context.go_to, index), lit=index == played)
                widgets.button(ui, row, rect, flat=True)
                text = context.messages.brief(moves[index - 1]) if index else _("Start")
                ui.text(text, rect.x + 10, rect.centre[1], colour=theme.TEXT if index <= played else _UNDONE)

    def _copy(self) -> None:
        self._is_copied = True
        self._copy_text(" ".join(map(str, self._context.game.moves)))
