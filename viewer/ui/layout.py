"""Columns, rows and what goes in them, so that a dialog or a panel needs no arithmetic.

Describe the parts as nested items, such as `Column(Text(question), Space(20), button_bar(buttons))`.
They are made anew for each frame. An item says how much room it needs, and is then built in what it is given.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas, Scroll
from burrwood.viewer.ui.theme import Font
from burrwood.viewer.ui.widgets import GAP, HEIGHT, PADDING, Button

Draw = Callable[[Canvas, Rect], object]
"""A function that adds something to a canvas, in the room that it is given."""

SCROLL_BAR_ROOM = 18
"""How far to the right of its room a `Scrolling` reaches, for its bar."""

_FOCUS_RING_ROOM = 4
_NOTE_HEIGHT = 22


class Item(ABC):
    """Something that can be laid out."""

    width: float | None = None
    """The width that it takes in a row, or None to share what the others leave."""

    stretches = False
    """Whether it grows or shrinks with a column that is given more or less height than it asked for."""

    @abstractmethod
    def height(self, width: float) -> float:
        """Return the height that it needs at this width."""

    @abstractmethod
    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add it to `ui`."""


# What holds other items. An item that is None is left out.


class Column(Item):
    """Items one under another. The gaps close up if there is too little room and nothing stretches."""

    def __init__(self, *items: Item | None, gap: float = 0) -> None:
        self._items = [item for item in items if item]
        self._gap = gap
        self.stretches = any(item.stretches for item in self._items)

    def height(self, width: float) -> float:
        """Return the height of the items and the gaps."""
        return sum(item.height(width) for item in self._items) + self._gap * max(0, len(self._items) - 1)

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the items from the top, each at the full width."""
        spare = rect.height - self.height(rect.width)
        gap = self._gap
        if self.stretches:
            spare /= sum(item.stretches for item in self._items)
        elif spare < 0:
            gap = max(0, gap + spare / max(1, len(self._items) - 1))
        y = rect.y
        for item in self._items:
            height = item.height(rect.width) + (spare if item.stretches else 0)
            item.build(ui, rect._replace(y=y, height=height))
            y += height + gap


class Row(Item):
    """Items side by side. Those with no width of their own share the rest equally."""

    def __init__(self, *items: Item | None, gap: float = 0) -> None:
        self._items = [item for item in items if item]
        self._gap = gap
        self._taken = sum(item.width or 0 for item in self._items) + gap * max(0, len(self._items) - 1)
        self._sharers = sum(item.width is None for item in self._items)
        self.width = None if self._sharers else self._taken
        self.stretches = any(item.stretches for item in self._items)

    def height(self, width: float) -> float:
        """Return the height of the tallest item."""
        return max((item.height(self._width_of(item, width)) for item in self._items), default=0)

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the items from the left, each at the full height."""
        x = rect.x
        for item in self._items:
            width = self._width_of(item, rect.width)
            item.build(ui, rect._replace(x=x, width=width))
            x += width + self._gap

    def _width_of(self, item: Item, whole: float) -> float:
        return (whole - self._taken) / self._sharers if item.width is None else item.width


class Grid(Item):
    """Cells of one size, in rows of `columns`. Each is drawn by its own function."""

    def __init__(
        self, cells: Sequence[Draw], columns: int, height: float, gap: float = GAP, stretches: bool = False
    ) -> None:
        self._cells = cells
        self._columns = columns
        self._rows = -(-len(cells) // columns)
        self._height = height
        self._gap = gap
        self.stretches = stretches

    def height(self, width: float) -> float:
        """Return the height of the rows and the gaps."""
        return max(0, self._rows * (self._height + self._gap) - self._gap)

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the cells, a row at a time."""
        height = (rect.height + self._gap) / self._rows - self._gap if self.stretches else self._height
        for index, draw in enumerate(self._cells):
            draw(ui, rect.cell(index, self._columns, height, self._gap))


class Padding(NamedTuple):
    """The space on each side of an item. Where it is negative, the item reaches out of its room."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    @classmethod
    def all_round(cls, size: float) -> "Padding":
        """Return the same space on every side."""
        return cls(size, size, size, size)


class Box(Item):
    """An item with a size of our choosing, space round it, or a background. The sizes include the padding."""

    def __init__(
        self,
        item: Item | None,
        *,
        width: float | None = None,
        height: float | None = None,
        padding: Padding = Padding(),  # noqa: B008 - It is immutable.
        colour: Colour = theme.CLEAR,
        stretches: bool = False,
    ) -> None:
        self._item = item or Space()
        self._height = height
        self._padding = padding
        self._colour = colour
        if width is None and self._item.width is not None:
            width = self._item.width + padding.left + padding.right
        self.width = width
        self.stretches = stretches or (height is None and self._item.stretches)

    def height(self, width: float) -> float:
        """Return the chosen height, or else that of the item and its padding."""
        left, top, right, bottom = self._padding
        return (
            self._item.height(width - left - right) + top + bottom if self._height is None else self._height
        )

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Paint the background, and add the item inside the padding."""
        ui.box(rect, self._colour)
        self._item.build(ui, rect.trimmed(*self._padding))


class Scrolling(Item):
    """An item that scrolls when it is taller than its room. It asks for a height of `tallest` at most.

    The scroll bar stands to the right of the room, in the margin of the dialog.
    """

    stretches = True

    def __init__(self, scroll: Scroll, item: Item, tallest: float = 0) -> None:
        self._scroll = scroll
        self._item = item
        self._tallest = tallest

    def height(self, width: float) -> float:
        """Return the height of the item, up to the limit."""
        return min(self._item.height(width), self._tallest) if self._tallest else 0

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the part of the item that is in sight, and the scroll bar."""
        self._scroll.height = self._item.height(rect.width)
        window = rect.trimmed(left=-_FOCUS_RING_ROOM, right=-SCROLL_BAR_ROOM)
        with ui.scrolling(self._scroll, window) as top:
            self._item.build(ui, rect._replace(y=top, height=self._scroll.height))


class LongList(Item):
    """Any number of rows of one height, for `Scrolling`. `draw` is called only for those in or near sight."""

    def __init__(self, count: int, height: float, draw: Callable[[int, Canvas, Rect], object]) -> None:
        self._count = count
        self._height = height
        self._draw = draw

    def height(self, width: float) -> float:
        """Return the height of all the rows."""
        return self._count * self._height

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Add the rows in sight, and one more at each end, which gives the arrow keys somewhere to go."""
        first = int((ui.clip.y - rect.y) // self._height) - 1
        last = int((ui.clip.bottom - rect.y) // self._height) + 1
        for index in range(max(0, first), min(self._count, last + 1)):
            self._draw(index, ui, rect.cell(index, 1, self._height))


# What goes in them


class Drawn(Item):
    """Whatever a function draws, in a room of the given size."""

    def __init__(
        self, draw: Draw, height: float = 0, width: float | None = None, stretches: bool = False
    ) -> None:
        self._draw = draw
        self._height = height
        self.width = width
        self.stretches = stretches

    def height(self, width: float) -> float:
        """Return the height that was given."""
        return self._height

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Call the function."""
        self._draw(ui, rect)


class Space(Drawn):
    """An empty height in a column, or whatever width is left in a row."""

    def __init__(self, height: float = 0, stretches: bool = False) -> None:
        super().__init__(lambda _ui, _rect: None, height, stretches=stretches)


class Label(Item):
    """One line of text halfway down its room. `align` runs from 0 at the left to 1 at the right."""

    def __init__(
        self,
        text: str,
        font: Font = theme.BODY,
        colour: Colour = theme.TEXT,
        align: float = 0,
        height: float | None = None,
    ) -> None:
        self._text = text
        self._font = font
        self._colour = colour
        self._align = align
        self._height = font.line if height is None else height
        self.width = font.width(text)

    def height(self, width: float) -> float:
        """Return the height that was given, or that of a line."""
        return self._height

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Paint the text."""
        x = rect.x + rect.width * self._align
        ui.text(self._shown(rect.width), x, rect.centre[1], self._font, self._colour, self._align)

    def _shown(self, width: float) -> str:
        return self._text


class ShortenedLabel(Label):
    """A label that ends in an ellipsis where it would not fit, for a player's own text."""

    def _shown(self, width: float) -> str:
        return self._font.shortened(self._text, width)


class Text(Item):
    """A paragraph that wraps to its room. `down` runs from 0 at the top of the room to 1 at the bottom."""

    def __init__(
        self, text: str, font: Font = theme.BODY, colour: Colour = theme.TEXT, down: float = 0
    ) -> None:
        self._text = text
        self._font = font
        self._colour = colour
        self._down = down

    def height(self, width: float) -> float:
        """Return the height of its lines."""
        return len(theme.wrapped(self._text, self._font, width)) * self._font.line

    def build(self, ui: Canvas, rect: Rect) -> None:
        """Paint the lines."""
        y = rect.y + (rect.height - self.height(rect.width)) * self._down
        ui.paragraph(self._text, rect.x, y, rect.width, self._font, self._colour)


def note(text: str, colour: Colour = theme.MUTED, down: float = 0) -> Item:
    """Return a paragraph of small text."""
    return Text(text, theme.SMALL, colour, down)


def path_label(path: Path, font: Font = theme.BODY, colour: Colour = theme.TEXT) -> Item:
    """Return a path on one line. Its end says the most, so it is shortened at its start."""

    def draw(ui: Canvas, rect: Rect) -> None:
        text = font.shortened(plain_text(str(path))[::-1], rect.width - 6)[::-1]
        Label(text, font, colour).build(ui, rect)

    return Drawn(draw, font.line)


def icon(name: str, colour: Colour = theme.TEXT, size: float = 20) -> Item:
    """Return an icon, which stands in the middle of its room."""
    return Drawn(lambda ui, rect: ui.icon(name, *rect.centre, colour, size), size, size)


def slider(name: str, value: int, steps: int, change: Callable[[int], object], height: float = 28) -> Item:
    """Return a slider whose `value` runs from 0 to `steps`. It calls `change` with each new value."""
    return Drawn(lambda ui, rect: widgets.slider(ui, name, rect, value, steps, change), height)


def filling_button(
    button: Button, height: float = HEIGHT, width: float | None = None, flat: bool = False
) -> Item:
    """Return a button that fills its room, whatever its label."""
    return Drawn(lambda ui, rect: widgets.button(ui, button, rect, flat), height, width)


def button_row(buttons: Sequence[Button], has_own_keys: bool = False) -> Item:
    """Return buttons side by side. With `has_own_keys` the focus passes them by."""

    def draw(ui: Canvas, rect: Rect) -> None:
        widgets.row(ui, buttons, rect.x, rect.centre[1] - HEIGHT / 2, has_own_keys)

    return Drawn(draw, HEIGHT, widgets.row_width(buttons))


def button_bar(buttons: Sequence[Button], beside: Item | None = None) -> Item:
    """Return buttons at the right, as at the foot of a dialog. `beside` has the room to their left."""
    rest = Row(beside, Space()) if beside and beside.width is not None else beside or Space()
    return Box(Row(rest, button_row(buttons), gap=16), height=HEIGHT)


def panel(ui: Canvas, contents: Item, area: Rect, across: float = 0, down: float = 0) -> Rect:
    """Add a panel that just holds `contents`, at the place in `area` that `Rect.place` gives. Return it."""
    width = area.width if contents.width is None else contents.width
    rect = area.place(width, contents.height(width), across, down)
    ui.panel(rect)
    contents.build(ui, rect)
    return rect


def toolbar(buttons: Sequence[Button]) -> Item:
    """Return buttons side by side with the padding that they have on a `panel`."""
    return Box(button_row(buttons), padding=Padding.all_round(PADDING))


def title_bar(back: Button, title: str, subtitle: str, width: float) -> Item:
    """Return the way back and two lines that are `width` wide, for the `panel` at a screen's top left."""
    lines = Column(
        ShortenedLabel(title, theme.HEADING, height=24), ShortenedLabel(subtitle, theme.SMALL, theme.MUTED)
    )
    # The lines are a little taller than the button, and one point more keeps rounding from shortening them.
    beside = Box(lines, width=width, height=HEIGHT, padding=Padding(top=-3, right=-1))
    return Box(Row(button_row([back]), beside, gap=12), padding=Padding.all_round(PADDING)._replace(right=14))


def form_row(label: str, control: Item, indent: float, meaning: str | None = None) -> Item:
    """Return a label with a control `indent` from its start, and a line under that for any `meaning`."""
    row = Row(Box(Label(label, theme.LABEL), width=indent), control)
    if meaning is None:
        return row
    line = Label(meaning, theme.SMALL, theme.MUTED, height=_NOTE_HEIGHT)
    return Column(row, Box(line, padding=Padding(left=indent)))
