"""The interface's colours and sizes of text. Lengths are in interface points."""

import math
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from burrwood.viewer.primitives import Colour
from burrwood.viewer.ui import fonts

CLEAR = (0, 0, 0, 0)
BACKDROP = (30, 26, 23, 255)
PANEL = (33, 28, 25, 232)
DIALOG = (42, 36, 32, 255)
BEHIND_DIALOG = (14, 11, 9, 170)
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
# For colour-blind players these are blue against orange, and always come with a word or a shape.
CHOSEN = (130, 208, 255, 255)
WARNING = (255, 138, 76, 255)
ADVICE = (255, 226, 110, 255)


def faded(colour: Colour, opacity: float) -> Colour:
    """Return `colour` with its opacity multiplied by `opacity`."""
    return (*colour[:3], round(colour[3] * opacity))


class Font(NamedTuple):
    """A size and weight of text."""

    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        """The height of one line."""
        return round(self.size * 1.36)

    def width(self, text: str) -> float:
        """Return the width of `text` on one line."""
        return fonts.text_width(text, self.bold) * self.size

    def shortened(self, text: str, width: float) -> str:
        """Return `text` if it fits in `width`, and otherwise as much as fits with an ellipsis after it."""
        if self.width(text) <= width:
            return text
        too_long = bisect_right(range(len(text)), width, key=lambda end: self.width(text[:end] + "…"))
        return text[: max(0, too_long - 1)].rstrip() + "…"


SMALL = Font(13)
SMALL_BOLD = Font(13, True)
BODY = Font(15.5)
LABEL = Font(15, True)
HEADING = Font(19, True)
LARGE_HEADING = Font(23, True)
TITLE = Font(28, True)


@lru_cache(maxsize=512)
def wrapped(text: str, font: Font, width: float) -> tuple[str, ...]:
    """Return `text` as lines no wider than `width`. A word that is too long, such as a path, is broken."""
    lines = [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if font.width(joined) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        for letter in word:
            if font.width(lines[-1] + letter) > width:
                lines.append("")
            lines[-1] += letter
    return tuple(line for line in lines if line)


@lru_cache(maxsize=64)
def balanced(text: str, font: Font, width: float) -> tuple[str, ...]:
    """Return as many lines as `wrapped` does, but of about equal length, so that no word is left alone."""
    lines = wrapped(text, font, width)
    if len(lines) > 1:
        longest_word = max(map(font.width, text.split()))
        for narrower in range(math.ceil(max(font.width(text) / len(lines), longest_word)), int(width), 12):
            if len(wrapped(text, font, narrower)) == len(lines):
                return wrapped(text, font, narrower)
    return lines
