"""Says in words what the see-through view shows. Each line has the colour of what it speaks of."""

from collections.abc import Iterable

from burrwood.models.i18n import _, _n
from burrwood.models.text import listed
from burrwood.viewer.kinds.interlock.see_through import Stop
from burrwood.viewer.kinds.interlock.see_through_drawing import GAP_COLOUR, MOVABLE_COLOUR, SeeThrough
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas

_PADDING = 12
_SWATCH = 11
_ROW_HEIGHT = 22
_COLUMN_WIDTH = 230  # at least, so that the panel seldom changes its size


def caption_lines(see_through: SeeThrough, own_axis: Array) -> list[tuple[Colour, str]]:
    """Returns a sentence for each way along the axis, then any on what can move and on the gaps.

    `own_axis` is the direction that is the piece's +, or zeros if it has no fixed axis.
    """
    stops = sorted(see_through.stops, key=lambda stop: -stop.direction @ own_axis)
    lines = [
        (theme.WARNING if stop.room == 0 else theme.CHOSEN, _stop_text(stop, own_axis)) for stop in stops
    ]
    chain = see_through.chain
    if len(chain) == 1:
        lines.append((MOVABLE_COLOUR, _("Piece {piece} holds it and can move.", piece=chain[0])))
    elif chain:
        text = _("Piece {piece} can move, and holds piece {held}.", piece=chain[-1], held=chain[-2])
        lines.append((MOVABLE_COLOUR, text))
    if len(see_through.gaps):
        lines.append((GAP_COLOUR, _("Pale blue blocks are hidden gaps.")))
    return lines


def add_caption(ui: Canvas, area: Rect, see_through: SeeThrough, own_axis: Array) -> float:
    """Draws the caption in two columns of two lines, at the top of `area`. Returns its bottom."""
    lines = caption_lines(see_through, own_axis)
    columns = [lines[:2], lines[2:]] if lines[2:] else [lines]
    indent = _SWATCH + 8
    widths = [
        max(_COLUMN_WIDTH, *(indent + theme.BODY.width(text) + _PADDING for _colour, text in column))
        for column in columns
    ]
    if sum(widths) + _PADDING > area.width:
        columns = [lines]
        widths = [min(max(widths), area.width - _PADDING)]
    width = sum(widths) + _PADDING
    panel = Rect(area.centre[0] - width / 2, area.y, width, len(columns[0]) * _ROW_HEIGHT + _PADDING)
    ui.panel(panel)
    left = panel.x + _PADDING
    for column, column_width in zip(columns, widths, strict=True):
        for row, (colour, text) in enumerate(column):
            middle = panel.y + _PADDING / 2 + (row + 0.5) * _ROW_HEIGHT
            swatch = Rect(left, middle - _SWATCH / 2, _SWATCH, _SWATCH)
            ui.box(swatch, colour, 2)
            ui.box(swatch, (*colour[:3], 255), 2, outline=1)
            ui.text(theme.BODY.shortened(text, column_width - indent), left + indent, middle)
        left += column_width
    return panel.bottom


def _stop_text(stop: Stop, own_axis: Array) -> str:
    if own_axis.any():
        sign = "+" if stop.direction @ own_axis > 0 else "−"
    else:
        sign = ("+" if stop.way > 0 else "−") + "xyz"[stop.axis]
    if stop.room is None:
        return _("Toward {sign}: nothing is in the way.", sign=sign)
    if stop.room == 0:
        return _n(
            "Toward {sign}: held by piece {pieces}.",
            "Toward {sign}: held by pieces {pieces}.",
            len(stop.holders),
            sign=sign,
            pieces=_numbers(stop.holders),
        )
    return _n(
        "Toward {sign}: room for {count} step.",
        "Toward {sign}: room for {count} steps.",
        stop.room,
        sign=sign,
    )


def _numbers(pieces: Iterable[int]) -> str:
    return listed([str(piece) for piece in sorted(pieces)])
