"""The picture of the plates in the export dialog."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from burrwood.models.printing.parts import Array, solid_of
from burrwood.models.printing.plates import PlacedPart, Plate, covered
from burrwood.models.printing.sizes import Bed
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Bitmap, Canvas

MOST_PLATES_SHOWN = 12
_PIXELS_ACROSS = 768  # for all the plates together, which is about three for each point
_RIM_PIXELS = 3
_LEVELS = 4  # the most heights at which one part is shaded
_GAP = 6
_BED_COLOUR = (112, 118, 124, 255)
_RIM_COLOUR = (16, 14, 13, 255)


class PlatePictures(NamedTuple):
    """The first plates, seen from above, and how many plates and parts there are in all."""

    plates: list[Bitmap]
    plate_count: int
    part_count: int

    def draw(self, ui: Canvas, area: Rect) -> None:
        """Draw the plates in rows, as large as they fit in `area`."""
        count = len(self.plates)
        aspect = self.plates[0].image.width / self.plates[0].image.height

        def width_with(columns: int) -> float:
            rows = math.ceil(count / columns)
            return min((area.width + _GAP) / columns - _GAP, ((area.height + _GAP) / rows - _GAP) * aspect)

        columns = max(range(1, count + 1), key=width_with)
        width = width_with(columns)
        height = width / aspect
        grid = area.place(
            columns * (width + _GAP) - _GAP, math.ceil(count / columns) * (height + _GAP) - _GAP
        )
        for index, plate in enumerate(self.plates):
            rect = grid.cell(index, columns, height, _GAP)
            ui.image(rect, plate, 5)
            ui.box(rect, theme.EDGE, 5, outline=1)


def picture_plates(plates: Sequence[Plate], bed: Bed | None, voxel: float) -> PlatePictures:
    """Return pictures of the first plates, in which a part is paler where it stands higher."""
    low, high = covered(plates[0])
    width, depth = bed[:2] if bed else (low + high).tolist()
    shown = plates[:MOST_PLATES_SHOWN]
    pixel = max(width, depth) * math.ceil(math.sqrt(len(shown))) / _PIXELS_ACROSS
    pictures = []
    for plate in shown:
        picture = Image.new("RGBA", (math.ceil(width / pixel), math.ceil(depth / pixel)), _BED_COLOUR)
        for part in plate:
            _draw_part(picture, part, pixel, voxel)
        pictures.append(Bitmap(picture))
    return PlatePictures(pictures, len(plates), sum(map(len, plates)))


def _draw_part(picture: Image.Image, part: PlacedPart, pixel: float, voxel: float) -> None:
    """Draw the whole outline of a part with a dark rim, and then what stands above each of a few heights."""
    solid = solid_of(part.mesh)
    low, high = part.mesh.bounds
    size = np.ceil((high - low)[:2] / pixel).astype(int) + 1 + 2 * _RIM_PIXELS
    corner = round(low[0] / pixel) - _RIM_PIXELS, picture.height - round(high[1] / pixel) - _RIM_PIXELS
    step = max(0.7 * voxel, high[2] / _LEVELS)
    for level, height in enumerate(np.arange(0, high[2], step)):
        mask = Image.new("L", tuple(size))
        polygons = solid.trim_by_plane((0, 0, 1), height).project().to_polygons()
        # Holes run clockwise, and so have a negative area. Larger outlines come first, as they hold the
        # smaller.
        for polygon in sorted(polygons, key=lambda polygon: -abs(_area(polygon))):
            points = (polygon - (low[0], high[1])) * (1, -1) / pixel + _RIM_PIXELS
            ImageDraw.Draw(mask).polygon(points.ravel().tolist(), fill=255 if _area(polygon) > 0 else 0)
        if level == 0:
            grown = mask.filter(ImageFilter.BoxBlur(_RIM_PIXELS)).point(lambda value: 255 if value else 0)
            picture.paste(_RIM_COLOUR, corner, grown)
        red, green, blue = (
            round(min(255, own * (0.8 + 0.12 * level) + 14 * level)) for own in part.part.material.colour
        )
        picture.paste((red, green, blue, 255), corner, mask)


def _area(polygon: Array) -> float:
    """Return twice the signed area of a polygon, by the shoelace formula."""
    x, y = polygon.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1))
