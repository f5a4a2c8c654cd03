"""The strip above the design that holds the options of the tool in hand: a box's depth, and the colours."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial

from burrwood.engine import limits
from burrwood.models.formats.palette import Rgb
from burrwood.models.i18n import _
from burrwood.viewer.play.menus import command_button
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.layout import Box, Column, Grid, Item, Label, Padding, Row, button_row
from burrwood.viewer.ui.widgets import GAP, HEIGHT, PADDING, Button, row_width

_PALE = 420  # A colour whose red, green and blue add up to more than this takes a dark number.


def tool_options(editor: Editor, commands: Mapping[str, Action], room: float) -> Item | None:
    """Return the contents of the strip, which is up to `room` wide, or None if the tool has no options."""
    rows = []
    if editor.tool is Tool.COLOUR:
        rows.append(_colours(editor, commands, room - 2 * PADDING))
        switch = partial(setattr, editor, "colours_whole", not editor.colours_whole)
        tip = _("Colouring only a part can hide a symmetry, so that one solution counts as several.")
        rows.append(
            button_row(
                [Button("whole piece", _("Whole piece"), switch, "alone", editor.colours_whole, tip=tip)]
            )
        )
    if editor.draws_boxes:
        rows.append(_depth(editor, commands))
    if not rows:
        return None
    side_by_side = Row(*rows, gap=12)
    if (side_by_side.width or 0) + 2 * PADDING <= room:
        return Box(side_by_side, padding=Padding.all_round(PADDING))
    width = max(row.width or 0 for row in rows) + 2 * PADDING
    return Box(Column(*rows, gap=GAP), width=width, padding=Padding.all_round(PADDING))


def swatches(
    name: str, palette: Sequence[Rgb], chosen: Set[int], choose: Callable[[int], object], columns: int
) -> Item:
    """Return a numbered square for each colour, with a ring round those that are `chosen`."""

    def draw(number: int, ui: Canvas, rect: Rect) -> None:
        colour = palette[number - 1]
        ui.box(rect.inset(4), (*colour, 255), 6)
        if number in chosen:
            ui.box(rect, theme.BRIGHT_BRASS, outline=2)
        ui.text(str(number), *rect.centre, theme.LABEL, theme.INK if sum(colour) > _PALE else theme.TEXT, 0.5)
        ui.control(f"{name} {number}", rect, partial(choose, number), _("Colour {number}", number=number))

    columns = max(1, min(columns, len(palette)))
    cells = [partial(draw, number) for number in range(1, len(palette) + 1)]
    return Box(Grid(cells, columns, HEIGHT, gap=0), width=columns * HEIGHT)


def _colours(editor: Editor, commands: Mapping[str, Action], room: float) -> Item:
    palette = editor.design.with_palette_of(max(1, editor.colour)).palette
    choose = partial(setattr, editor, "colour")
    none = Button("colour 0", "", partial(choose, 0), "erase", not editor.colour, tip=_("Take colours off"))
    add = partial(choose, len(palette) + 1) if len(palette) < limits.COLOURS else None
    more = [
        Button("new colour", "", add, "plus", tip=_("Another colour")),
        command_button(commands, "colour details", "", "edit")._replace(
            tip=_("Its look, and what it may lie on")
        ),
    ]
    columns = int((room - row_width([none, *more]) - 2 * GAP) // HEIGHT)
    return Row(
        button_row([none]),
        swatches("colour", palette, {editor.colour}, choose, columns),
        button_row(more),
        gap=GAP,
    )


def _depth(editor: Editor, commands: Mapping[str, Action]) -> Item:
    label = Label(_("Depth {depth}", depth=editor.depth), theme.LABEL, align=0.5)
    return Row(
        button_row([command_button(commands, "shallower", "", "minus")]),
        Box(label, width=theme.LABEL.width(_("Depth {depth}", depth=limits.GRID_SIDE))),
        button_row([command_button(commands, "deeper", "", "plus")]),
        gap=10,
    )
