"""The booklet's type. Text is drawn as it is and never read as markup, so a user's words stay text."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import font_source_sans_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

_REGULAR = "SourceSansPro"
_BOLD = "SourceSansProSemibold"
# Our font lacks these scripts. These two are standard fonts of PDF, which the reader's program supplies.
_CHINESE_AND_JAPANESE = "STSong-Light"
_KOREAN = "HYGothic-Medium"
# These scripts are drawn by `shaping`. Each is named as the Unicode names of its characters begin.
_RIGHT_TO_LEFT = ("ARABIC", "HEBREW")
_ARABIC_DIGITS = "ARABIC DIGITS"  # which run from the left
_SHAPED = (*_RIGHT_TO_LEFT, _ARABIC_DIGITS, "DEVANAGARI", "THAI", "GEORGIAN")
_JOINERS = "\u200c\u200d"


class Font(NamedTuple):
    """A size in points, and a weight."""

    size: float
    is_bold: bool = False

    @property
    def line(self) -> float:
        """The distance from one line to the next."""
        return self.size * 1.3

    def width(self, text: str) -> float:
        """Return the width of one line."""
        return sum(self._run_width(face, run) for face, run in self._runs(text))

    def draw(
        self, canvas: Canvas, text: str, x: float, y: float, is_right_to_left: bool | None = None
    ) -> None:
        """Write one line in the canvas's colour, with the left end of its baseline at (x, y)."""
        if not is_right_to_left and not _needs_shaping(text):
            line = canvas.beginText(x, y)
            for face, run in self._runs(text):
                line.setFont(face, self.size)
                line.textOut(run)
            canvas.drawText(line)
            return
        from burrwood.models.printing.booklet import shaping

        # A reader who searches or copies gets the line itself, which needs some text to stand for.
        canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
        canvas.setFont(_registered(_REGULAR), self.size)
        canvas.drawString(x, y, " ")
        for face, shown in self._runs(shaping.in_visual_order(text, is_right_to_left)):
            run = shaping.in_reading_order(shown) if face in _RIGHT_TO_LEFT else shown
            if face in _SHAPED:
                shaping.draw(canvas, run, self.size, self.is_bold, x, y)
            else:
                canvas.setFont(face, self.size)
                canvas.drawString(x, y, run)
            x += self._run_width(face, run)
        canvas.addLiteral("EMC")

    def _runs(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each stretch of `text` that is drawn in one way, after its typeface or its shaped script."""
        face = _registered(_BOLD if self.is_bold else _REGULAR)
        faces = []
        for character in text:
            face = face if character in _JOINERS else _typeface(character, self.is_bold)
            faces.append((face, character))
        for face, pairs in groupby(faces, lambda pair: pair[0]):
            yield face, "".join(character for _face, character in pairs)

    def _run_width(self, face: str, run: str) -> float:
        if face not in _SHAPED:
            return pdfmetrics.stringWidth(run, face, self.size)
        from burrwood.models.printing.booklet import shaping

        return shaping.width(run, self.is_bold) * self.size

    def wrapped(self, text: str, width: float) -> list[str]:
        """Return `text` in lines no wider than `width`. A word that is too long alone is broken."""
        lines = [""]
        for word in text.split(" "):
            joined = f"{lines[-1]} {word}".lstrip()
            if self.width(joined) <= width:
                lines[-1] = joined
                continue
            lines.append("")
            for character in word:
                if self.width(lines[-1] + character) > width:
                    lines.append("")
                lines[-1] += character
        return [line for line in lines if line]


TITLE = Font(34, True)
FIGURE = Font(20, True)
HEADING = Font(19, True)
LABEL = Font(11, True)
BODY = Font(10.5)
SMALL = Font(9)
SMALL_BOLD = Font(9, True)


def is_right_to_left(text: str) -> bool:
    """Return whether a paragraph runs from the right, as it does if its first letter is Arabic or Hebrew."""
    directions = (each for each in map(unicodedata.bidirectional, text) if each in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def _needs_shaping(text: str) -> bool:
    return not text.isascii() and any(_typeface(character, False) in _SHAPED for character in text)


@cache
def _typeface(character: str, is_bold: bool) -> str:
    """Return the name of a registered typeface for a character, or of its script if that must be shaped."""
    name = unicodedata.name(character, "")
    if "ARABIC" in name and unicodedata.bidirectional(character) in ("AN", "EN"):
        return _ARABIC_DIGITS
    if (script := name.partition(" ")[0]) in _SHAPED:
        return script
    if unicodedata.east_asian_width(character) in "WF" and unicodedata.category(character) != "So":
        is_korean = script == "HANGUL"
        return _registered(_KOREAN if is_korean else _CHINESE_AND_JAPANESE)
    return _registered(_BOLD if is_bold else _REGULAR)


@cache
def _registered(name: str) -> str:
    is_ours = name in (_REGULAR, _BOLD)
    font = TTFont(name, font_source_sans_pro.font_files_ttf[name]) if is_ours else UnicodeCIDFont(name)
    pdfmetrics.registerFont(font)
    return name
