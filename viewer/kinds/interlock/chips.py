"""The panel with a chip for each piece."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from burrwood.models.geometry import species
from burrwood.models.i18n import _
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import Button

_SIDE = 38  # The height of a chip, and the width of one that shows only its number.
_PADDING = 4


class Chip(NamedTuple):
    """What the panel says about one piece."""

    piece: int
    text: str  # Such as its offset.
    is_done: bool  # Whether the piece earns a tick.
    detail: str  # More for the tooltip.
    is_selected: bool


def chip_panel(ui: Canvas, area: Rect, chips: Sequence[Chip], select: Callable[[int], None]) -> float:
    """Add the chips at the top left of `area`, and return their width. A click on one calls `select`.

    If they do not fit in one column, they show only their numbers and ticks.
    """
    rows = min(len(chips), int((area.height - 2 * _PADDING) // _SIDE))
    columns = math.ceil(len(chips) / rows)
    rows = math.ceil(len(chips) / columns)  # This evens out the columns.
    has_text = columns == 1 and any(chip.text for chip in chips)
    width = 78 if has_text else _SIDE
    panel = Rect(area.x, area.y, columns * width + 2 * _PADDING, rows * _SIDE + 2 * _PADDING)
    ui.panel(panel)
    for index, chip in enumerate(chips):
        column, row = divmod(index, rows)
        rect = Rect(area.x + _PADDING + column * width, area.y + _PADDING + row * _SIDE, width, _SIDE)
        _add_chip(ui, rect, chip, partial(select, chip.piece))
        if has_text:
            colour = theme.TEXT if chip.is_done else theme.MUTED
            ui.text(chip.text, rect.right - 10, rect.centre[1], theme.LABEL, colour, align=1)
    return panel.width


def _add_chip(ui: Canvas, rect: Rect, chip: Chip, select: Action) -> None:
    """Add the button, the piece's number on the colour of its wood, and any tick."""
    wood = species.wood_of(chip.piece)
    name = f"piece {chip.piece}"
    tip = ", ".join(filter(None, (_("Piece {piece}", piece=chip.piece), _(wood.name), chip.detail)))
    if key := keys.shortcut(name):
        tip += f"  ·  {key}"
    widgets.button(ui, Button(name, "", select, lit=chip.is_selected, tip=tip), rect, flat=True)
    swatch = Rect(rect.x, rect.y, _SIDE, _SIDE).inset(5)
    ui.box(swatch, (*wood.early, 255), 6)
    ui.text(str(chip.piece), *swatch.centre, theme.LABEL, theme.INK if wood.is_pale else theme.TEXT, 0.5)
    if chip.is_done:
        badge = Rect(swatch.right - 2, swatch.bottom - 3, 0, 0)
        ui.box(badge.inset(-8), theme.INK, 8)
        ui.box(badge.inset(-6.5), theme.BRASS, 6.5)
        ui.icon("check", badge.x, badge.y, theme.INK, 12)
