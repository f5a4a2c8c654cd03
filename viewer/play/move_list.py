"""The list of actions, to scrub back and forth through and to copy."""

from collections.abc import Callable
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas, Scroll
from burrwood.viewer.ui.widgets import HEIGHT, Button

_WIDTH = 176
_ROW = 28
_UNDONE = theme.faded(theme.MUTED, 0.7)


class MoveList:
    def __init__(self, context: PlayContext, copy: Callable[[str], None]) -> None:
        self._context, self._copy_text = context, copy
        self.is_open = False
        self._scroll = Scroll()
        self._copied = False
        context.events.listen(PositionShown, lambda _event: setattr(self, "_copied", False))
        self._revealed: int | None = None

    def toggle(self) -> None:
        self.is_open, self._revealed = not self.is_open, None

    def build(self, ui: Canvas, area: Rect) -> float:
        """At the right of `area`. Returns its width."""
        context = self._context
        played, moves = context.game.played, context.game.history
        panel = Rect(area.right - _WIDTH, area.y, _WIDTH, area.height)
        ui.panel(panel)
        inside = panel.inset(8)
        ui.text(_("Move list"), inside.x + 6, inside.y + 12, theme.LABEL)
        widgets.slider(
            ui, "scrub", Rect(inside.x, inside.y + 26, inside.width, 26), played, len(moves), context.go_to
        )

        scroll = self._scroll
        scroll.window = window = Rect(panel.x, inside.y + 56, panel.width, inside.height - 62 - HEIGHT)
        scroll.height = (len(moves) + 1) * _ROW + 8
        if self._revealed != played:
            self._revealed = played
            scroll.reveal(Rect(0, window.y - scroll.offset + played * _ROW, 0, _ROW))
        with ui.scrolling(scroll, window) as top:
            first = max(0, int(scroll.offset // _ROW) - 1)
            for index in range(first, min(len(moves) + 1, first + int(window.height // _ROW) + 4)):
                rect = Rect(inside.x, top + 4 + index * _ROW, inside.width - 8, _ROW - 2)
                row = Button(f"move {index}", "", partial(context.go_to, index), lit=index == played)
                widgets.button(ui, row, rect, flat=True)
                text = context.messages.brief(moves[index - 1]) if index else _("Start")
                ui.text(text, rect.x + 10, rect.centre[1], colour=theme.TEXT if index <= played else _UNDONE)
        copy = Button(
            "copy", _("Copy as text"), self._copy if played else None, tip=_("For `burrwood replay`")
        )
        if self._copied:
            copy = copy._replace(label=_("Copied"), icon="check")
        widgets.button(ui, copy, Rect(inside.x, inside.bottom - HEIGHT, inside.width, HEIGHT))
        return _WIDTH

    def _copy(self) -> None:
        self._copied = True
        self._copy_text(" ".join(map(str, self._context.game.moves)))
