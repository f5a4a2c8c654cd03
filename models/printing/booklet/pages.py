"""Pages, headings and text. Lengths are points, with y upward from the foot of the page."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from burrwood.models.i18n import _, language_in_use
from burrwood.models.printing.booklet import fonts
from burrwood.models.printing.booklet.fonts import Font
from burrwood.models.printing.parts import Array
from burrwood.models.text import plain_text

Colour = tuple[float, float, float]  # red, green and blue, from 0 to 1
Point = Sequence[float] | Array

INK: Colour = (0.15, 0.11, 0.08)
MUTED: Colour = (0.42, 0.37, 0.32)
ACCENT: Colour = (0.6, 0.36, 0.12)
RULE: Colour = (0.82, 0.78, 0.72)
TINT: Colour = (0.973, 0.957, 0.93)
WHITE: Colour = (1, 1, 1)

GAP = 10.0  # between cells
_PAPERS = {"a4": A4, "letter": LETTER}
# By whether a path is filled and stroked. These fill by non-zero winding, so overlaps leave no holes.
_PAINT = {(True, True): "B", (True, False): "f", (False, True): "S"}
_MARGIN = 42.0
_FOOTER = 14.0
_CONTINUED_HEIGHT = 26.0
_SUBHEADING_HEIGHT = 24.0
_COVER_COMMENT_LINES = 12

rl_config.useA85 = 0  # Encoding the pages as ASCII would only make them slower and larger.


class Box(NamedTuple):
    """A rectangle on a page."""

    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The x of its right side."""
        return self.left + self.width

    @property
    def top(self) -> float:
        """The y of its top."""
        return self.bottom + self.height

    @property
    def centre(self) -> tuple[float, float]:
        """Its middle."""
        return self.left + self.width / 2, self.bottom + self.height / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Its corners, in order round it."""
        return [
            (self.left, self.bottom),
            (self.right, self.bottom),
            (self.right, self.top),
            (self.left, self.top),
        ]

    def inset(self, sides: float, top: float, bottom: float) -> "Box":
        """Return what is left inside these margins."""
        return Box(
            self.left + sides, self.bottom + bottom, self.width - 2 * sides, self.height - top - bottom
        )


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Return `colour` moved by `share` of the way to `other`."""
    red, green, blue = (own + (wanted - own) * share for own, wanted in zip(colour, other, strict=True))
    return red, green, blue


def colour_of(levels: tuple[int, int, int]) -> Colour:
    """Return the colour with these levels from 0 to 255."""
    return levels[0] / 255, levels[1] / 255, levels[2] / 255


class Booklet:
    """A PDF that is filled from the top of each page down. The designer's `comment` goes on the cover."""

    def __init__(
        self, title: str, paper: str | None = None, cover_lines: Sequence[str] = (), comment: str = ""
    ) -> None:
        self.title = plain_text(title)
        self.hides_solution = False  # Whether the solution is kept for the end, as finding it is the puzzle.
        self._cover_lines = cover_lines
        self._file = io.BytesIO()
        width, height = _PAPERS[(paper or "a4").lower()]
        # With `invariant`, the file has no date in it, so the same puzzle gives the same bytes.
        self.canvas = Canvas(self._file, (width, height), invariant=True, lang=language_in_use())
        self.canvas.setTitle(self.title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Burrwood")
        self.body = Box(0, 0, width, height).inset(_MARGIN, _MARGIN, _MARGIN + _FOOTER)
        self._y = self.body.top
        self._section = ""
        self._subheading = ""
        paragraphs = [" ".join(plain_text(line).split()) for line in comment.splitlines()]
        self._comment = [
            line for each in paragraphs if each for line in fonts.BODY.wrapped(each, self.body.width)
        ]

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self._y - self.body.bottom

    def finish(self) -> tuple[bytes, int]:
        """Return the file, and the number of its pages."""
        if len(self._comment) > _COVER_COMMENT_LINES:
            self.section(_("The designer's comment"), "", first_row=_COVER_COMMENT_LINES * fonts.BODY.line)
            for line in self._comment:
                row = self.row(fonts.BODY.line, gap=0)
                self.paragraph(line, row.left, row.top, row.width)
        self.new_page()
        pages = self.canvas.getPageNumber() - 1
        self.canvas.save()
        return self._file.getvalue(), pages

    def new_page(self) -> None:
        """Put the footer on this page, unless it is the cover, and start the next."""
        number = self.canvas.getPageNumber()
        if number > 1:
            y = self.body.bottom - _FOOTER - 10
            title, *cut_off = fonts.SMALL.wrapped(self.title, self.body.width / 2) or [""]
            self.text(title + ("…" if cut_off else ""), self.body.left, y, fonts.SMALL, MUTED)
            self.text(f"{self._section}  ·  {number}", self.body.right, y, fonts.SMALL, MUTED, align=1)
        self.canvas.showPage()
        self._y = self.body.top

    def cover(self, subtitle: str, facts: Sequence[tuple[str, str]], remark: str) -> Box:
        """Write the first page, with labelled `facts` and a `remark`. Return the place for its picture."""
        body = self.body
        self.text("BURRWOOD", body.left, body.top - 12, fonts.LABEL, ACCENT)
        font = fonts.TITLE if fonts.TITLE.width(self.title) < 2 * body.width else fonts.FIGURE
        y = self.paragraph(self.title, body.left, body.top - 26, body.width, font)
        y = self.paragraph(subtitle, body.left, y, body.width, Font(14), MUTED)
        for line in self._cover_lines:
            y = self.paragraph(line, body.left, y - 6, body.width, fonts.LABEL)
        y -= 8 if self._comment else 0
        for line in self._comment[:_COVER_COMMENT_LINES]:
            y = self.paragraph(line, body.left, y, body.width)
        if len(self._comment) > _COVER_COMMENT_LINES:
            y = self.paragraph(_("The whole comment is at the end."), body.left, y, body.width, colour=MUTED)
        self.paragraph(remark, body.left, body.bottom + 40, body.width, fonts.BODY, MUTED)
        widths = [max(fonts.FIGURE.width(value), fonts.BODY.width(label)) for label, value in facts]
        spare = (body.width - sum(widths)) / len(facts)
        x = body.left
        for (label, value), width in zip(facts, widths, strict=True):
            self.text(value, x, body.bottom + 80, fonts.FIGURE)
            self.text(label, x, body.bottom + 64, fonts.BODY, MUTED)
            x += width + spare
        picture = Box(body.left, body.bottom + 122, body.width, y - body.bottom - 142)
        self.panel(picture)
        self._y = body.bottom
        return picture.inset(44, 44, 44)

    def section(self, title: str, introduction: str, first_row: float = math.inf) -> None:
        """Start a section, on a new page unless its heading and a row as high as `first_row` fit here."""
        height = fonts.HEADING.line + len(fonts.BODY.wrapped(introduction, self.body.width)) * fonts.BODY.line
        if self.room < height + first_row + 30:
            self.new_page()
        else:
            self._y -= 14
        self._section = title
        self._subheading = ""
        key = f"section {title}"
        self.canvas.bookmarkHorizontalAbsolute(key, self._y)
        self.canvas.addOutlineEntry(title, key)
        self._y = self.paragraph(title, self.body.left, self._y, self.body.width, fonts.HEADING, ACCENT) - 2
        self._y = self.paragraph(introduction, self.body.left, self._y, self.body.width) - 12

    def subheading(self, title: str, summary: str, first_row: float) -> None:
        """Start a part of a section, under a rule, on a page that has room for `first_row` after it."""
        self._subheading = ""
        self._make_room(_SUBHEADING_HEIGHT + first_row)
        row = self.row(_SUBHEADING_HEIGHT, gap=0)
        self._subheading = title
        self.lines([[(row.left, row.top), (row.right, row.top)]], RULE)
        self.text(title, row.left, row.bottom + 8, fonts.LABEL)
        self.text(summary, row.right, row.bottom + 8, fonts.SMALL, MUTED, align=1)

    def _make_room(self, height: float) -> None:
        """Go on to a new page if this one lacks the room, and repeat the headings there."""
        if height > self.room + 0.01:
            self.new_page()
            heading = "  ·  ".join(filter(None, (self._section, self._subheading)))
            text = _("{heading} (continued)", heading=heading)
            self.paragraph(text, self.body.left, self._y, self.body.width, Font(13, True), ACCENT)
            self._y -= _CONTINUED_HEIGHT

    def row(self, height: float, gap: float = GAP) -> Box:
        """Return the next strip across the page, on a new page if this one lacks the room."""
        self._make_room(height)
        box = Box(self.body.left, self._y - height, self.body.width, height)
        self._y = box.bottom - gap
        return box

    def skip(self, height: float) -> None:
        """Leave some room empty."""
        self._y -= height

    def cells(self, columns: int, height: float) -> Iterator[Box]:
        """Yield tinted cells from left to right and row after row, for as long as they are asked for."""
        while True:
            row = self.row(height)
            width = (row.width - (columns - 1) * GAP) / columns
            for column in range(columns):
                cell = row._replace(left=row.left + column * (width + GAP), width=width)
                self.panel(cell)
                yield cell

    def cell_height(self, rows: float) -> float:
        """Return the height at which `rows` rows of cells fit on a page under a heading."""
        return (self.body.height - 84 - (rows - 1) * GAP) / rows

    def panel(self, box: Box) -> None:
        """Draw a tinted background."""
        self.canvas.setFillColorRGB(*TINT)
        self.canvas.roundRect(*box, radius=6, stroke=0, fill=1)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        font: Font = fonts.BODY,
        colour: Colour = INK,
        align: float = 0,
        is_right_to_left: bool | None = None,
    ) -> None:
        """Write one line on the baseline `y`. `align` is the share of it that lies left of `x`.

        A line of a paragraph is told the paragraph's direction. Any other finds its own.
        """
        self.canvas.setFillColorRGB(*colour)
        font.draw(self.canvas, text, x - align * font.width(text), y, is_right_to_left)

    def centred(self, text: str, at: Point, font: Font, colour: Colour = INK) -> None:
        """Write capitals or digits with their middle at a point."""
        self.text(text, at[0], at[1] - 0.33 * font.size, font, colour, align=0.5)

    def paragraph(
        self, text: str, x: float, top: float, width: float, font: Font = fonts.BODY, colour: Colour = INK
    ) -> float:
        """Write wrapped text from its top left corner, and return the y of its bottom."""
        align = 1 if fonts.is_right_to_left(text) else 0
        for line in font.wrapped(text, width):
            self.text(
                line, x + align * width, top - font.size, font, colour, align, is_right_to_left=bool(align)
            )
            top -= font.line
        return top

    def shapes(
        self,
        outlines: Iterable[Iterable[Point]],
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 0.5,
        is_closed: bool = True,
    ) -> None:
        """Draw polygons, or else open lines, as one path. Where they overlap they are filled once."""
        operators = []
        for outline in outlines.tolist() if isinstance(outlines, np.ndarray) else outlines:
            first, *others = (f"{x:.2f} {y:.2f}" for x, y in outline)
            operators.append(f"{first} m {' l '.join(others)} l{' h' if is_closed else ''}")
        if operators:
            # reportlab's own path takes ten times as long to write its numbers.
            paint = _PAINT[bool(fill), bool(stroke)]
            self.canvas.addLiteral(" ".join([_style(fill, stroke, width), *operators, paint]))

    def lines(self, lines: Iterable[Iterable[Point]], colour: Colour = INK, width: float = 0.5) -> None:
        """Draw open lines."""
        self.shapes(lines, stroke=colour, width=width, is_closed=False)

    def circle(
        self, at: Point, radius: float, fill: Colour | None, stroke: Colour | None = None, width: float = 0.5
    ) -> None:
        """Draw a disc, a ring or both."""
        self.canvas.addLiteral(_style(fill, stroke, width))
        self.canvas.circle(at[0], at[1], radius, stroke=bool(stroke), fill=bool(fill))

    def badge(self, text: str, at: Point, is_dark: bool = False, font: Font = fonts.SMALL_BOLD) -> None:
        """Write a short label on a round plate."""
        height = font.size * 1.55
        width = max(height, font.width(text) + 0.7 * font.size)
        self.canvas.addLiteral(_style(INK if is_dark else WHITE, WHITE if is_dark else INK, 0.7))
        self.canvas.roundRect(at[0] - width / 2, at[1] - height / 2, width, height, height / 2, fill=1)
        self.centred(text, at, font, WHITE if is_dark else INK)

    def arrow(self, tail: Point, tip: Point, width: float = 3.2, has_rim: bool = True) -> None:
        """Draw a black arrow. With its white rim it shows on any background."""
        length = math.dist(tail, tip)
        along_x, along_y = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
        neck = length - 3 * width
        half = [(0, width / 2), (neck, width / 2), (neck, 1.7 * width)]
        profile = [*half, (length, 0), *((along, -across) for along, across in reversed(half))]
        outline = [
            (tail[0] + a * along_x - b * along_y, tail[1] + a * along_y + b * along_x) for a, b in profile
        ]
        if has_rim:
            self.shapes([outline], stroke=WHITE, width=0.8 * width)
        self.shapes([outline], fill=INK)


@lru_cache(maxsize=1024)
def _style(fill: Colour | None, stroke: Colour | None, width: float) -> str:
    """Return the PDF operators that choose the colours, and a pen with round ends and corners."""
    operators = []
    if fill:
        operators.append("{:.3f} {:.3f} {:.3f} rg".format(*fill))
    if stroke:
        operators.append("{:.3f} {:.3f} {:.3f} RG {:.2f} w 1 j 1 J".format(*stroke, width))
    return " ".join(operators)
