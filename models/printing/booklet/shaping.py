"""Scripts whose letters join, change places or run from the right. This is loaded only if a text has one.

HarfBuzz chooses and places the glyphs of FiraGO. They are drawn as outlines, because reportlab can embed only
the glyphs that stand for single characters.
"""

import unicodedata
from functools import cache

import pymupdf_fonts
import uharfbuzz as harfbuzz
from bidi import get_display
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

_NON_ZERO_WINDING = 1  # the rule that fills glyphs where they overlap

_Point = tuple[float, float]


def in_visual_order(line: str, is_right_to_left: bool | None) -> str:
    """Return the characters of a line from left to right, by Unicode's bidirectional algorithm."""
    return str(get_display(line, base_dir={True: "R", False: "L", None: None}[is_right_to_left]))


def in_reading_order(shown: str) -> str:
    """Undo `in_visual_order` for a text that runs wholly from the right, which is how HarfBuzz takes it."""
    return in_visual_order(shown, is_right_to_left=True)


def width(run: str, is_bold: bool) -> float:
    """Return the width, at a size of 1, of a text in one script."""
    advances = sum(place.x_advance for place in _shaped(run, is_bold).glyph_positions)
    return float(advances / _font(is_bold).face.upem)


def draw(canvas: Canvas, run: str, size: float, is_bold: bool, x: float, y: float) -> None:
    """Draw a text in one script, with the left end of its baseline at (x, y)."""
    font = _font(is_bold)
    shaped = _shaped(run, is_bold)
    pen = _Pen(canvas.beginPath())
    advance = 0
    for glyph, place in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
        pen.origin = (advance + place.x_offset, place.y_offset)
        font.draw_glyph_with_pen(glyph.codepoint, pen)
        advance += place.x_advance
    scale = size / font.face.upem
    canvas.saveState()
    canvas.transform(scale, 0, 0, scale, x, y)
    canvas.drawPath(pen.path, stroke=0, fill=1, fillMode=_NON_ZERO_WINDING)
    canvas.restoreState()


class _Pen:
    """Adds the outlines of glyphs to a path. The names of its methods are those that HarfBuzz calls."""

    def __init__(self, path: PDFPathObject) -> None:
        self.path = path
        self.origin: _Point = (0, 0)
        self._last: _Point = (0, 0)

    def moveTo(self, point: _Point) -> None:
        self.path.moveTo(*self._placed(point))
        self._last = point

    def lineTo(self, point: _Point) -> None:
        self.path.lineTo(*self._placed(point))
        self._last = point

    def curveTo(self, first: _Point, second: _Point, end: _Point) -> None:
        self.path.curveTo(*self._placed(first), *self._placed(second), *self._placed(end))
        self._last = end

    def qCurveTo(self, control: _Point, end: _Point) -> None:
        """Add a quadratic curve as a cubic one, which is all that PDF has."""
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._last, end))
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.path.close()

    def _placed(self, point: _Point) -> _Point:
        return point[0] + self.origin[0], point[1] + self.origin[1]


def _shaped(run: str, is_bold: bool) -> harfbuzz.Buffer:
    """Return the glyphs of a text, from left to right."""
    buffer = harfbuzz.Buffer()
    buffer.add_str(run)
    buffer.guess_segment_properties()
    if unicodedata.bidirectional(run[0]) in ("AN", "EN"):  # Arabic digits run from the left.
        buffer.direction = "ltr"
    harfbuzz.shape(_font(is_bold), buffer)
    return buffer


@cache
def _font(is_bold: bool) -> harfbuzz.Font:
    return harfbuzz.Font(harfbuzz.Face(pymupdf_fonts.myfont("figbo" if is_bold else "figo")))
