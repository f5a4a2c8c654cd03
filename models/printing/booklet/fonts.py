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

_REGULAR = "SourceSansPro"
_BOLD = "SourceSansProSemibold"
# Our font lacks these scripts. These two are standard fonts of PDF, which the reader's program supplies.
_CHINESE_AND_JAPANESE = "STSong-Light"
_KOREAN = "HYGothic-Medium"


class Font(NamedTuple):
    """A size in points, and a weight."""

    size: float
    is_bold: bool = False

    @property
    def line(self) -> float:
        """The distance from one line to the next."""
        return self.size * 1.3

    def runs(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each stretch of `text` that one typeface can draw, after the name of that typeface."""
        for face, characters in groupby(text, lambda character: _typeface(character, self.is_bold)):
            yield face, "".join(characters)

    def width(self, text: str) -> float:
        """Return the width of one line."""
        return sum(pdfmetrics.stringWidth(run, face, self.size) for face, run in self.runs(text))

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


@cache
def _typeface(character: str, is_bold: bool) -> str:
    """Return the name of a registered typeface for a character."""
    if unicodedata.east_asian_width(character) in "WF" and unicodedata.category(character) != "So":
        is_korean = unicodedata.name(character, "").startswith("HANGUL")
        return _registered(_KOREAN if is_korean else _CHINESE_AND_JAPANESE)
    return _registered(_BOLD if is_bold else _REGULAR)


@cache
def _registered(name: str) -> str:
    is_ours = name in (_REGULAR, _BOLD)
    font = TTFont(name, font_source_sans_pro.font_files_ttf[name]) if is_ours else UnicodeCIDFont(name)
    pdfmetrics.registerFont(font)
    return name
