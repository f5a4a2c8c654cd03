"""Letters and digits sunk into a face of a part, in such a way that the grooves never overhang."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from manifold3d import Manifold, OpType

from burrwood.models.printing.parts import Array

# Every surface that we add rises this much for each unit that it leans out, which is 36° from upright.
# That is steeper than the usual limit of 45°, because PrusaSlicer's defaults support whatever leans over 37°.
RISE = 1.4
# A roof over a hollow is steeper still. The slicer closes the last 0.1 mm under its ridge, which widens the
# step from the layer below.
ROOF_RISE = 1.8
DEPTH = 0.05  # of a groove, in voxels

# A mark stands in a strip beside its joint. These are shares of a voxel's face.
_MARK_WIDTH = 0.17
_MARK_HEIGHT = 0.4  # of a lone letter
_MARK_ROOM = 0.8
_MARK_PEN = 0.034
_GLYPH_SHARE = 0.68  # of the distance from one character to the next

# A stroke font. Each word is one line of the pen, as pairs of digits: a column from 0 to 2 and a row from
# 0 to 4.
_GLYPHS = {
    "0": "0004242000",
    "1": "031410 0020",
    "2": "042422020020",
    "3": "04242000 0222",
    "4": "040222 2420",
    "5": "240402222000",
    "6": "240400202202",
    "7": "04242310",
    "8": "0004242000 0222",
    "9": "002024040222",
    "A": "0003142320 0121",
    "B": "0004142312211000 0212",
    "C": "24040020",
    "D": "00041423211000",
    "E": "24040020 0212",
    "F": "240400 0212",
    "G": "2404002022",
    "H": "0004 2024 0222",
    "J": "24200001",
    "K": "0004 240220",
    "L": "040020",
    "M": "0004122420",
    "N": "00042024",
    "P": "0004242202",
    "R": "0004242202 1220",
    "S": "241403211000",
    "T": "0424 1410",
    "U": "04002024",
    "V": "0402102224",
    "X": "0420 0024",
    "Y": "041224 1210",
    "Z": "04240020",
}
# The letters that stay legible when they are only three strokes wide.
LETTERS = "".join(filter(str.isalpha, _GLYPHS))

_PEN = np.array([(math.cos(angle), math.sin(angle)) for angle in np.radians(np.arange(22.5, 360, 45))])


def glyph_strokes(character: str, width: float, height: float) -> Iterator[Array]:
    """Yield the two ends of each straight stroke of a character, in a box of that size round the origin."""
    for line in _GLYPHS[character].split():
        points = np.array(list(map(int, line)), dtype=float).reshape(-1, 2)
        for ends in pairwise((points - (1, 2)) * (width / 2, height / 4)):
            yield np.array(ends)


def mark_name(number: int) -> str:
    """Return the mark of a joint, counted from 0: "A" to "Z", then "A2" to "Z2", and so on."""
    rounds, letter = divmod(number, len(LETTERS))
    return LETTERS[letter] + (str(rounds + 1) if rounds else "")


def mark_number(mark: str) -> int:
    """Return the number that `mark_name` gives this mark."""
    return (int(mark[1:] or 1) - 1) * len(LETTERS) + LETTERS.index(mark[0])


def mark_strokes(mark: str) -> tuple[list[Array], float]:
    """Return the strokes of a mark, which is read from the top down, and the radius of its pen."""
    pitch = _MARK_ROOM / len(mark)
    height = min(_MARK_HEIGHT, _GLYPH_SHARE * pitch)
    strokes = [
        np.add(ends, (0, ((len(mark) - 1) / 2 - place) * pitch))
        for place, character in enumerate(mark)
        for ends in glyph_strokes(character, _MARK_WIDTH, height)
    ]
    return strokes, min(_MARK_PEN, height / 8.5)


def grooves(strokes: list[Array], radius: float, up: Array) -> Manifold:
    """Return the solid to subtract from a face in order to sink `strokes` into it.

    The face is the plane z = 0 and the part lies below it. `up` is the way that the printer builds, in
    the same frame. Each groove is the convex hull of a cutter at both ends of its stroke. Under a part
    the cutter is pointed, which gives the groove a pitched roof. In a wall it leans, so that the groove
    runs down as it goes in.
    """
    ring = _PEN * radius
    lean = up[:2] * RISE
    is_underneath = up[2] < 0
    floor = DEPTH / 2 if is_underneath else DEPTH
    cutter = [(*(point + lean * z), z) for point in ring for z in (DEPTH / 4, -floor)]
    if is_underneath:
        cutter.append((0, 0, -floor - ROOF_RISE * radius))
    hulls = [
        Manifold.hull_points(np.concatenate([np.add(cutter, (x, y, 0)) for x, y in ends])) for ends in strokes
    ]
    return Manifold.batch_boolean(hulls, OpType.Add)


def number_strokes(number: int) -> tuple[list[Array], float]:
    """Return the strokes of a number that fills the face of a unit cube, and the radius of its pen.

    A line under it tells a 6 from a 9.
    """
    digits = str(number)
    pitch = min(0.42, 0.76 / len(digits))
    radius = pitch / 9
    strokes = [
        np.add(ends, ((place - (len(digits) - 1) / 2) * pitch, 0.08))
        for place, digit in enumerate(digits)
        for ends in glyph_strokes(digit, 0.6 * pitch, 0.44)
    ]
    return [*strokes, np.array([(-0.15, -0.3), (0.15, -0.3)])], radius
