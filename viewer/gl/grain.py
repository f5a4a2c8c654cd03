"""The textures that the wood shader reads: noise, growth rings and stamped numbers. All are computed here."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from burrwood.engine import limits
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.scene.surfaces import STAMP_COLUMNS
from burrwood.viewer.ui.fonts import draw_text, text_width

# shaders/grain.glsl has the first two as well.
NOISE_SIDE = 64
_RINGS = 128
_NOISE_BLUR = 1.3  # texels
_STRIP_LENGTH = 4096
_STAMP_PIXELS = 96
_RULED_LINE_INK = 105


@cache
def textures() -> tuple[Array, Array, Array]:
    """Return the noise cube, the ring strip and the stamp sheet. Any thread may call this ahead of time."""
    return _noise_cube(), _ring_strip(), _stamp_sheet()


def _noise_cube() -> Array:
    """Return a cube of blurred white noise that tiles, in four channels of bytes.

    The range of a byte spans four standard deviations either way.
    """
    side = NOISE_SIDE
    noise = np.random.default_rng(1).standard_normal((side, side, side, 4), dtype=np.float32)
    # A Gaussian blur that wraps round is a product with a circulant matrix, once along each axis.
    distances = (np.subtract.outer(np.arange(side), np.arange(side)) + side // 2) % side - side // 2
    blur = np.exp(-0.5 * (distances / _NOISE_BLUR) ** 2).astype(np.float32)
    for axis in range(3):
        noise = blur @ noise.reshape(side**axis, side, -1)
    noise /= 8 * noise.std()  # in place, as each copy would take 4 MB
    noise += 0.5
    return _to_bytes(noise)


def _ring_strip() -> Array:
    """Return one row of RGBA bytes that runs through a log's growth rings, from the pith outward.

    Red is the share of latewood, green a slow variation of colour, and blue the porous start of each ring.
    """
    random = np.random.default_rng(2)
    climate = 1 + 0.3 * np.sin(np.arange(_RINGS) * 2 * np.pi / 11)  # good and lean years come in runs
    edges = np.concatenate([[0], np.cumsum(random.lognormal(0, 0.35, _RINGS) * climate)])
    radii = (np.arange(_STRIP_LENGTH) + 0.5) / _STRIP_LENGTH * edges[-1]
    years = np.interp(radii, edges, np.arange(_RINGS + 1))
    season = years % 1

    latewood = (0.3 * season + 0.7 * _smoothstep(0.5, 0.88, season)) * _smoothstep(1.0, 0.9, season)
    latewood *= random.uniform(0.45, 1, _RINGS)[years.astype(int)]
    bands = np.interp(years, np.arange(0, _RINGS, 2), random.uniform(0, 1, _RINGS // 2), period=_RINGS)
    pores = _smoothstep(0.4, 0.15, season)
    return _to_bytes(np.column_stack([latewood, bands, pores, np.ones(_STRIP_LENGTH)]))


def _stamp_sheet() -> Array:
    """Return the grey bytes of the stamp sheet that viewer/scene/surfaces.py describes."""
    cell = _STAMP_PIXELS
    sheet = Image.new("L", (cell * STAMP_COLUMNS,) * 2)
    pen = ImageDraw.Draw(sheet)
    for number in range(1, max(limits.BURRTOOLS_PIECES, limits.BOARD_SIDE) + 1):
        row, column = divmod(number, STAMP_COLUMNS)
        text = str(number)
        pixels = cell * (0.95 if number < 10 else 0.8)
        left = (column + 0.5) * cell - text_width(text, bold=True) * pixels / 2
        draw_text(pen, (round(left), round((row + 0.79) * cell)), text, pixels, bold=True)
    middle = sheet.height - cell // 2
    pen.rectangle((sheet.width - cell, middle - 5, sheet.width, middle + 4), fill=_RULED_LINE_INK)
    return np.asarray(sheet)


def _smoothstep(start: float, end: float, values: Array) -> Array:
    """Rise smoothly from 0 at `start` to 1 at `end`, as GLSL's function does."""
    share: Array = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _to_bytes(values: Array) -> Array:
    scaled = values * 255 + 0.5
    return np.asarray(scaled.clip(0, 255, out=scaled), dtype=np.uint8)
