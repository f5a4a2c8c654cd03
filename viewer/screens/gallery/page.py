"""The grid of the gallery's page, which is laid out from the top down."""

from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.gallery.card_painting import CAPTION
from burrwood.viewer.screens.thumbnails import ASPECT
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas

COLUMNS = 4
GAP = 16

_WIDEST = 1080


class Page:
    """A column in the middle of `ui` that begins at `top`. `y` is where the next thing goes."""

    def __init__(self, ui: Canvas, top: float) -> None:
        self.ui = ui
        self.width = min(ui.width - 56, _WIDEST)
        self.x = (ui.width - self.width) / 2
        self.right = self.x + self.width
        self.top = top
        self.y = top

    @property
    def depth(self) -> float:
        """How far down the page `y` is, however it is scrolled."""
        return self.y - self.top

    @property
    def rest(self) -> Rect:
        """The room from `y` on. It has no height, as the page has no end."""
        return Rect(self.x, self.y, self.width, 0)

    def heading(self, text: str) -> None:
        """Paint a heading, and move on past it."""
        self.y = self.ui.paragraph(text, self.x, self.y + 6, self.width, theme.HEADING) + 8

    def card_width(self, columns: int = COLUMNS) -> float:
        """Return the width of a card in a grid of `columns`."""
        return (self.width - GAP * (columns - 1)) / columns

    def card_places(self, count: int, columns: int = COLUMNS) -> list[Rect]:
        """Return the places of `count` cards, and move on past them."""
        return self.places(count, columns, self.card_width(columns) / ASPECT + CAPTION)

    def places(self, count: int, columns: int, height: float) -> list[Rect]:
        """Return the places of `count` tiles of one height, and move on past them."""
        places = [self.rest.cell(index, columns, height, GAP) for index in range(count)]
        self.y = places[-1].bottom + GAP
        return places
