"""Typefaces: the one that ships with the game, and the system's for the characters that it lacks.

Pillow draws with one font at a time, so a text is split into runs that each have one font. The system's
fonts are looked for only when a text needs one, which the game's own texts never do.
"""

import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import font_source_sans_pro
from PIL import ImageDraw, ImageFont


class FontFile(NamedTuple):
    """A font's path, or a file name for Pillow to find in the system's folders, and its index in the file."""

    path: str
    face: int = 0


_REGULAR = FontFile(font_source_sans_pro.font_files_otf["SourceSansPro"])
_BOLD = FontFile(font_source_sans_pro.font_files_otf["SourceSansProSemibold"])

# Windows and macOS each come with a known set of fonts. These cover the widely used scripts.
_STANDARD_FONTS = {
    "win32": (
        "segoeui.ttf",
        "msyh.ttc",
        "msjh.ttc",
        "YuGothM.ttc",
        "malgun.ttf",
        "simsun.ttc",
        "Nirmala.ttf",
        "Nirmala.ttc",
        "LeelawUI.ttf",
        "ebrima.ttf",
        "seguisym.ttf",
    ),
    "darwin": (
        "Hiragino Sans GB.ttc",
        "AppleSDGothicNeo.ttc",
        "Arial Unicode.ttf",
        "STHeiti Light.ttc",
        "Apple Symbols.ttf",
    ),
}
_RIGHT_TO_LEFT = {"R", "AL"}  # Unicode's classes for the letters of Hebrew and of Arabic
_MEASURING_SIZE = 100
_TESTING_SIZE = 16
_NOT_A_CHARACTER = "\uffff"
_MOST_LOOKUPS = 24  # A file full of rare characters must not start a program for each.


class SystemFonts:
    """Finds a font of the system for a character, and remembers those that were of use.

    It looks among the `standard` fonts, or with none asks fontconfig.
    """

    def __init__(self, standard: Sequence[str] = _STANDARD_FONTS.get(sys.platform, ())) -> None:
        self._standard = standard
        self._useful: list[FontFile] = []
        self._lookups = 0

    def find(self, character: str) -> FontFile | None:
        """Return a font that can draw `character`, or None if there seems to be none."""
        for font in self._candidates(character):
            if _has_glyph(font, character):
                if font not in self._useful:
                    self._useful.append(font)
                return font
        return None

    def _candidates(self, character: str) -> Iterator[FontFile]:
        yield from self._useful
        if self._standard:
            yield from map(FontFile, self._standard)
        elif self._lookups < _MOST_LOOKUPS:
            self._lookups += 1
            yield from _ask_fontconfig(character)


def _ask_fontconfig(character: str) -> Iterator[FontFile]:
    pattern = f"sans-serif:scalable=true:color=false:charset={ord(character):x}"
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        command = ["fc-match", "--format", "%{index} %{file}", pattern]
        answer = subprocess.run(command, capture_output=True, text=True, timeout=2, check=True).stdout
        face, path = answer.split(" ", 1)
        yield FontFile(path, int(face))


_system_fonts = SystemFonts()


def text_width(text: str, bold: bool) -> float:
    """Return the width of one line of text at a size of 1."""
    return _measured(text, bold) / _MEASURING_SIZE


def draw_text(
    pen: ImageDraw.ImageDraw, start: tuple[float, float], text: str, pixels: float, bold: bool
) -> None:
    """Draw one line of text in white, with the left end of its baseline at `start`."""
    x, y = start
    for run, font in runs(text, bold):
        loaded = _load(font, pixels)
        pen.text((x, y), _in_drawing_order(run, loaded), 255, loaded, "ls")
        x += loaded.getlength(run)


def is_right_to_left(text: str) -> bool:
    """Return whether a line is drawn from the right, as it is when its letters are all Arabic or Hebrew."""
    directions = set(map(unicodedata.bidirectional, text))
    return "L" not in directions and bool(directions & _RIGHT_TO_LEFT)


def runs(text: str, bold: bool) -> list[tuple[str, FontFile]]:
    """Split `text` into stretches that one font can draw, and return each with its font."""
    if text.isascii():
        return [(text, _BOLD if bold else _REGULAR)]
    chosen = [_font_for(character, bold) for character in text]
    # Runs are drawn from the left, so a phrase that reads from the right must be one run, spaces and all.
    directions = map(unicodedata.bidirectional, text)
    kinds = "".join("R" if each in _RIGHT_TO_LEFT else "L" if each == "L" else " " for each in directions)
    for phrase in re.finditer(r"R[R ]*$|R[R ]*R", kinds):
        font = chosen[phrase.start()]
        for place in range(*phrase.span()):
            if kinds[place] == " " and (text[place].isspace() or _has_glyph(font, text[place])):
                chosen[place] = font
    stretches = groupby(zip(text, chosen, strict=True), lambda pair: pair[1])
    return [("".join(character for character, _font in pairs), font) for font, pairs in stretches]


def _in_drawing_order(run: str, font: ImageFont.FreeTypeFont) -> str:
    """Pillow orders and joins letters only with Raqm, which needs a library that Windows and macOS lack."""
    if font.layout_engine == ImageFont.Layout.RAQM or not is_right_to_left(run):
        return run
    from bidi import get_display  # Few texts need it.

    return str(get_display(run))


@lru_cache(maxsize=4096)
def _measured(text: str, bold: bool) -> float:
    return sum(_load(font, _MEASURING_SIZE).getlength(run) for run, font in runs(text, bold))


@lru_cache(maxsize=16384)
def _font_for(character: str, bold: bool) -> FontFile:
    """Return the font to draw `character` with. If none has it, ours draws a box."""
    own = _BOLD if bold else _REGULAR
    if character.isascii() or _has_glyph(own, character):
        return own
    return _system_fonts.find(character) or own


@lru_cache(maxsize=48)
def _load(font: FontFile, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.path, pixels, font.face)


@lru_cache(maxsize=4096)
def _has_glyph(font: FontFile, character: str) -> bool:
    """Pillow cannot list a font's characters, but every one that is missing is drawn as the same box."""
    box = _missing_glyph(font)
    return box is not None and _drawing(font, character) != box


@lru_cache(maxsize=64)
def _missing_glyph(font: FontFile) -> tuple[object, ...] | None:
    """Return what `font` draws for a character that it lacks, or None if the font cannot be opened."""
    try:
        return _drawing(font, _NOT_A_CHARACTER)
    except OSError:
        return None


def _drawing(font: FontFile, character: str) -> tuple[object, ...]:
    mask = _load(font, _TESTING_SIZE).getmask(character)
    return mask.size, bytes(mask)
