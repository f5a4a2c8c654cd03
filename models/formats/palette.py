"""The colours that say where a piece may lie: how they look, and how they are written as text."""

import colorsys
import re
from itertools import chain

from burrwood.engine import limits
from burrwood.models.puzzle import NamedProblem

Rgb = tuple[int, int, int]

_FIRST_COLOURS = ((214, 48, 49), (36, 98, 220), (32, 160, 72), (240, 196, 25), (150, 62, 200))
_GOLDEN_TURN = 0.618  # Hues that are this far apart do not bunch up.


def default_colour(number: int) -> Rgb:
    """Return the look of a colour, counted from 1, for which the designer has chosen none."""
    if number <= len(_FIRST_COLOURS):
        return _FIRST_COLOURS[number - 1]
    red, green, blue = (
        round(255 * part) for part in colorsys.hsv_to_rgb(number * _GOLDEN_TURN % 1, 0.7, 0.9)
    )
    return red, green, blue


def colour_text(colour: Rgb) -> str:
    """Return a colour as in "#d63031"."""
    return "#" + bytes(colour).hex()


def parse_colour(text: str) -> Rgb | None:
    """Return the colour that six hexadecimal digits give, or None for any other text."""
    if not (match := re.fullmatch(r"\s*#?([0-9a-fA-F]{6})\s*", text)):
        return None
    red, green, blue = bytes.fromhex(match[1])
    return red, green, blue


def colour_pairs(source: NamedProblem) -> list[tuple[int, int]]:
    """Return the allowed pairs of colours, but for any that name a colour that no file can have."""
    return sorted(pair for pair in source.problem.colour_pairs if max(pair) <= limits.COLOURS)


def whole_palette(*sources: NamedProblem) -> tuple[Rgb, ...]:
    """Return the palette that some problems share, with a look for every colour that they use."""
    listed = max((source.palette for source in sources), key=len)
    used = {0}
    for source in sources:
        shapes = [source.problem.result, *(entry.cells for entry in source.problem.entries)]
        used.update(*(cells.values() for cells in shapes), chain(*colour_pairs(source)))
    return (*listed, *map(default_colour, range(len(listed) + 1, max(used) + 1)))
