"""The pixels that the wood shader reads: noise, growth rings and stamped numbers. All are made here."""

import numpy as np
from PIL import Image, ImageDraw

from burrwood.engine import limits
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.scene.surfaces import STAMP_COLUMNS
from burrwood.viewer.ui.theme import typeface


def noise_cube(side: int = 64) -> Array:
    """Four channels of blurred white noise that tile. A byte's range spans four deviations either way."""
    noise = np.random.default_rng(1).standard_normal((side, side, side, 4), dtype=np.float32)
    apart = (np.subtract.outer(np.arange(side), np.arange(side)) + side // 2) % side - side // 2
    blur = np.exp(-0.5 * (apart / 1.3) ** 2).astype(np.float32)
    for axis in range(3):
        noise = blur @ noise.reshape(side**axis, side, -1)
    return _bytes(noise / noise.std() / 8 + 0.5)


def ring_strip(rings: int = 128, length: int = 4096) -> Array:
    """Good years and lean ones, from the heart outward."""
    random = np.random.default_rng(2)
    widths = random.lognormal(0, 0.35, rings) * (1 + 0.3 * np.sin(np.arange(rings) * 2 * np.pi / 11))
    edges = np.concatenate([[0], np.cumsum(widths)])
    age = np.interp((np.arange(length) + 0.5) / length * edges[-1], edges, np.arange(rings + 1))
    season = age % 1
    late = (0.3 * season + 0.7 * _rise(season, 0.5, 0.88)) * _rise(season, 1.0, 0.9)
    late *= random.uniform(0.45, 1, rings)[age.astype(int)]
    bands = np.interp(age, np.arange(0, rings, 2), random.uniform(0, 1, rings // 2), period=rings)
    return _bytes(np.column_stack([late, bands, _rise(season, 0.4, 0.15), np.ones(length)]))


def stamp_sheet(cell: int = 96) -> Array:
    sheet = Image.new("L", (cell * STAMP_COLUMNS,) * 2)
    pen = ImageDraw.Draw(sheet)
    for number in range(1, max(limits.BURRTOOLS_PIECES, limits.BOARD_SIDE) + 1):
        row, column = divmod(number, STAMP_COLUMNS)
        place = (column + 0.5) * cell, (row + 0.79) * cell
        pen.text(
            place,
            str(number),
            fill=255,
            font=typeface(cell * (0.95 if number < 10 else 0.8), True),
            anchor="ms",
        )
    middle = sheet.height - cell // 2
    pen.rectangle((sheet.width - cell, middle - 5, sheet.width, middle + 4), fill=105)
    return np.asarray(sheet.convert("RGBA"))


def _rise(values: Array, start: float, end: float) -> Array:
    share: Array = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _bytes(values: Array) -> Array:
    return np.asarray(np.clip(values * 255 + 0.5, 0, 255), dtype=np.uint8)
