"""The panel with a chip for each piece."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from burrwood.models.i18n import _
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import woods
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas
from burrwood.viewer.ui.widgets import Button


class Chip(NamedTuple):
    """What the panel says about one piece."""

    piece: int
    text: str
    is_done: bool  # Whether the piece earns a tick.
    detail: str  # More for the tooltip.
    is_selected: bool


def chip_panel(ui: Canvas, area: Rect, chips: Sequence[Chip], select: Callable[[int], None]) -> float:
    """A chip for each piece, with its wood and its offset. Many pieces get narrow chips in columns."""
    rows = min(len(chips), int((area.height - 8) // 38))
    columns = -(-len(chips) // rows)
    width = 38 if columns > 1 else 96 if chips[0].text else 62
    ui.panel(Rect(area.x, area.y, columns * width + 8, rows * 38 + 8))
    for index, (piece, text, done, more, is_selected) in enumerate(chips):
        wood = woods.wood_of(piece)
        rect = Rect(area.x + 4 + index // rows * width, area.y + 4 + index % rows * 38, width, 38)
        tip = ", ".join(filter(None, (_("Piece {piece}", piece=piece), _(wood.name), more)))
        tip += f"  ·  {piece}" if piece < 10 else ""
        chip = Button(f"piece {piece}", "", partial(select, piece), lit=is_selected, tip=tip)
        widgets.button(ui, chip, rect, flat=True)
        swatch, y = Rect(rect.x + 5, rect.y + 5, 28, 28), rect.centre[1]
        ui.box(swatch, (*wood.early, 255), 6)
        ui.text(str(piece), *swatch.centre, theme.LABEL, theme.INK if wood.is_pale else theme.TEXT, 0.5)
        if columns == 1:
            ui.text(text, rect.x + 68, y, theme.LABEL, theme.TEXT if done else theme.MUTED, 1)
            if done:
                ui.icon("check", rect.right - 15, y, theme.BRASS, 16)
    return columns * width + 8
