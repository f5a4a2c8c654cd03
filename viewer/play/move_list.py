"""The panel that lists the moves, to scrub back and forth through the game and to copy it."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.play.review import Detour, Review
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Drawn,
    Label,
    Padding,
    Row,
    Space,
    filling_button,
    panel,
    slider,
)
from burrwood.viewer.ui.widgets import PADDING, Button

_WIDTH = 184
_ROW_HEIGHT = 28
_HEADING_HEIGHT = 2 * _ROW_HEIGHT + 4  # A detour's caption and its button.
_UNDONE = theme.faded(theme.MUTED, 0.7)


class MoveList:
    """Shows every move that has been played or undone. `copy` puts a text on the clipboard.

    Row 0 is the start, and row n the position after n moves. Each detour has a heading above its first move.
    """

    def __init__(self, context: PlayContext, copy: Callable[[str], None]) -> None:
        self._context = context
        self._copy_text = copy
        self._review = Review(context)
        self._detours: list[Detour] = []  # Those that the last frame showed.
        self._scroll = Scroll()
        self._is_copied = False
        self._scrolled_to: int | None = None
        context.events.listen(PositionShown, lambda _event: setattr(self, "_is_copied", False))

    def scroll_to_present(self) -> None:
        """Bring the present move into sight when the panel is next built, or else the last detour."""
        self._scrolled_to = None
        self._detours = []

    def build(self, ui: Canvas, area: Rect, close: Action) -> float:
        """Add the panel at the right of `area`, and return its width."""
        game = self._context.game
        closing = Button("close moves", "", close, "close", tip=f"{_('Close')}  ·  {keys.shortcut('moves')}")
        action = self._copy if game.played else None
        copy = Button("copy", _("Copy as text"), action, tip=_("For `burrwood replay`"))
        if self._is_copied:
            copy = copy._replace(label=_("Copied"), icon="check")
        heading = _("Looking back…") if self._review.is_searching else _("Move list")
        title = Box(Label(heading, theme.LABEL), padding=Padding(left=6))
        rows = Drawn(lambda ui, rect: self._rows(ui, rect, close), stretches=True)
        contents = Column(
            Row(title, Space(), filling_button(closing, 28, 28, flat=True)),
            Space(2),
            slider("scrub", game.played, len(game.history), self._context.go_to, height=26),
            Box(rows, padding=Padding(-PADDING, 4, -PADDING, 6)),
            filling_button(copy),
        )
        padding = Padding.all_round(PADDING)
        panel(ui, Box(contents, width=_WIDTH, height=area.height, padding=padding), area, across=1)
        return _WIDTH

    def _rows(self, ui: Canvas, window: Rect, close: Action) -> None:
        """Add the rows and the detours that are in sight."""
        rows = range(len(self._context.game.history) + 1)
        self._follow(window, len(rows))
        with ui.scrolling(self._scroll, window) as top:
            column = Rect(window.x + PADDING, top + 4, window.width - 3 * PADDING, _ROW_HEIGHT - 2)
            first = max(0, bisect_right(rows, self._scroll.offset, key=self._top_of) - 2)
            in_sight = rows[first : first + int(window.height // _ROW_HEIGHT) + 4]
            for detour in self._detours:
                if detour.moves.start < in_sight.stop and detour.moves.stop >= first:
                    self._add_detour(ui, detour, column, close)
            for row in in_sight:
                self._add_row(ui, row, column._replace(y=column.y + self._top_of(row)))

    def _follow(self, window: Rect, row_count: int) -> None:
        """Scroll to the present move when that changes, and to the last detour when it is first shown."""
        played = self._context.game.played
        earlier, self._detours = self._detours, self._review.detours()
        scroll = self._scroll
        scroll.window = window
        scroll.height = self._top_of(row_count) + 8
        if self._scrolled_to != played:
            self._scrolled_to = played
            scroll.reveal(Rect(0, window.y - scroll.offset + self._top_of(played), 0, _ROW_HEIGHT))
        if self._detours and self._detours is not earlier:
            scroll.by(self._top_of(self._detours[-1].moves.start + 1) - window.height / 2 - scroll.offset)

    def _top_of(self, row: int) -> float:
        headings = bisect_right(self._detours, row - 1, key=lambda detour: detour.moves.start)
        return row * _ROW_HEIGHT + headings * _HEADING_HEIGHT

    def _add_row(self, ui: Canvas, row: int, rect: Rect) -> None:
        context = self._context
        game = context.game
        button = Button(f"move {row}", "", partial(context.go_to, row), lit=row == game.played)
        widgets.button(ui, button, rect, flat=True)
        text = context.messages.brief(game.history[row - 1]) if row else _("Start")
        ui.text(text, rect.x + 10, rect.centre[1], colour=theme.TEXT if row <= game.played else _UNDONE)
        if game.bookmark is not None and row == len(game.bookmark) == game.shared_with_bookmark:
            ui.icon("bookmark", rect.right - 12, rect.centre[1], theme.BRASS, 16)

    def _add_detour(self, ui: Canvas, detour: Detour, column: Rect, close: Action) -> None:
        """Add a detour's heading, and tint that and its moves."""

        def try_from_here() -> None:
            self._context.go_to(detour.moves.start)
            close()

        top = column.y + self._top_of(detour.moves.start + 1) - _HEADING_HEIGHT
        bottom = column.y + self._top_of(detour.moves.stop) + column.height
        ui.box(column._replace(y=top, height=bottom - top), theme.faded(detour.colour, 0.16))
        ui.text(detour.caption, column.x + 10, top + _ROW_HEIGHT / 2, theme.SMALL_BOLD, detour.colour)
        button = Button(f"try from {detour.moves.start}", _("Try from here"), try_from_here)
        widgets.button(ui, button, Rect(column.x + 6, top + _ROW_HEIGHT, column.width - 12, _ROW_HEIGHT))

    def _copy(self) -> None:
        self._is_copied = True
        self._copy_text(" ".join(map(str, self._context.game.moves)))
