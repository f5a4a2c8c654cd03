"""The interface's colours and type. Lengths are interface points, from the top left."""

from functools import lru_cache
from typing import NamedTuple

import font_source_sans_pro
from PIL import ImageFont

from burrwood.viewer.primitives import Colour

CLEAR = (0, 0, 0, 0)
BACKDROP = (30, 26, 23, 255)
PANEL = (33, 28, 25, 232)
SHEET = (42, 36, 32, 255)
VEIL = (14, 11, 9, 170)
EDGE = (255, 240, 220, 30)
RAISED = (255, 240, 220, 18)
HOVER = (255, 240, 220, 44)
PRESSED = (0, 0, 0, 90)
TEXT = (245, 237, 225, 255)
MUTED = (190, 177, 161, 255)
DISABLED = (190, 177, 161, 96)
INK = (38, 28, 18, 255)
BRASS = (232, 186, 110, 255)
BRIGHT_BRASS = (248, 208, 140, 255)
DULL_BRASS = (198, 152, 82, 255)
# Blue against orange, always with a word or a shape as well: nothing rests on red against green.
CHOSEN = (130, 208, 255, 255)
WARNING = (255, 138, 76, 255)
ADVICE = (255, 226, 110, 255)


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(colour[3] * opacity))


class Font(NamedTuple):
    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        return round(self.size * 1.36)

    def width(self, text: str) -> float:
        return _length(text, self.bold) * self.size

    def shortened(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        while text and self.width(text + "…") > width:
            text = text[:-1]
        return text.rstrip() + "…"


SMALL = Font(13)
SMALL_BOLD = Font(13, True)
BODY = Font(15.5)
LABEL = Font(15, True)
HEADING = Font(19, True)
TITLE = Font(28, True)


@lru_cache(maxsize=32)
def typeface(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    name = "SourceSansProSemibold" if bold else "SourceSansPro"
    return ImageFont.truetype(font_source_sans_pro.font_files_otf[name], pixels)


@lru_cache(maxsize=4096)
def _length(text: str, bold: bool) -> float:
    return typeface(100, bold).getlength(text) / 100


@lru_cache(maxsize=512)
def wrapped(text: str, font: Font, width: float) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is too long alone, such as a path, is broken."""
    lines = [""]
    for word in text.split():
        if font.width(joined := f"{lines[-1]} {word}".lstrip()) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        for letter in word:
            if font.width(lines[-1] + letter) > width:
                lines.append("")
            lines[-1] += letter
    return tuple(line for line in lines if line)
