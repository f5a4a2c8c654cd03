"""The picture of the plates in the export dialog."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from burrwood.models.printing.parts import Array, solid_of
from burrwood.models.printing.plates import PlacedPart, Plate, covered
from burrwood.models.printing.sizes import Bed
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas

MOST_PLATES_SHOWN = 12
_PIXELS_A_SIDE = 260  # of a plate, when the parts are turned into rectangles
_LEVELS = 4  # the most heights at which one part is shaded
_GAP = 6
_BED_COLOUR = (112, 118, 124, 255)
_RIM_COLOUR = (16, 14, 13, 255)
_RIM = 1.0


class Patch(NamedTuple):
    """A rectangle of one colour on a plate, in millimetres from its far left corner."""

    rect: Rect
    colour: Colour
    is_foot: bool  # whether it is of the part's whole outline, and not of something that stands higher


class PlatePictures(NamedTuple):
    """Plates seen from above. The canvas paints only rectangles, so that is what the parts are made of."""

    size: tuple[float, float]
    plates: list[list[Patch]]
    plate_count: int
    part_count: int


def picture_plates(plates: Sequence[Plate], bed: Bed | None, voxel: float) -> PlatePictures:
    """Return pictures of the first plates, in which a part is paler where it stands higher."""
    low, high = covered(plates[0])
    width, depth = bed[:2] if bed else (low + high).tolist()
    pixel = max(width, depth) / _PIXELS_A_SIDE
    pictures = [
        [patch for each in plate for patch in _patches(each, depth, pixel, voxel)]
        for plate in plates[:MOST_PLATES_SHOWN]
    ]
    return PlatePictures((width, depth), pictures, len(plates), sum(map(len, plates)))


def draw_plates(ui: Canvas, area: Rect, pictures: PlatePictures) -> None:
    """Draw the plates in rows, as large as they fit in `area`."""
    count = len(pictures.plates)
    width, depth = pictures.size

    def scale_with(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(
            ((area.width + _GAP) / columns - _GAP) / width, ((area.height + _GAP) / rows - _GAP) / depth
        )

    columns = max(range(1, count + 1), key=scale_with)
    scale = scale_with(columns)
    left = area.centre[0] - (columns * (width * scale + _GAP) - _GAP) / 2
    top = area.centre[1] - (math.ceil(count / columns) * (depth * scale + _GAP) - _GAP) / 2
    for index, patches in enumerate(pictures.plates):
        row, column = divmod(index, columns)
        x = left + column * (width * scale + _GAP)
        y = top + row * (depth * scale + _GAP)
        ui.box(Rect(x, y, width * scale, depth * scale), _BED_COLOUR, 5)
        ui.box(Rect(x, y, width * scale, depth * scale), theme.EDGE, 5, outline=1)
        rects = [
            Rect(x + r.x * scale, y + r.y * scale, r.width * scale, r.height * scale) for r, *_ in patches
        ]
        for rect, patch in zip(rects, patches, strict=True):
            if patch.is_foot:
                ui.box(rect.inset(-_RIM), _RIM_COLOUR, 0)
        for rect, patch in zip(rects, patches, strict=True):
            ui.box(rect, patch.colour, 0)


def _patches(part: PlacedPart, depth: float, pixel: float, voxel: float) -> Iterator[Patch]:
    """Yield the outline of a part, and then of what stands above each of a few heights."""
    solid = solid_of(part.mesh)
    low, high = part.mesh.bounds
    size = np.ceil((high - low)[:2] / pixel).astype(int) + 1
    step = max(0.7 * voxel, high[2] / _LEVELS)
    for level, height in enumerate(np.arange(0, high[2], step)):
        image = Image.new("1", tuple(size))
        polygons = solid.trim_by_plane((0, 0, 1), height).project().to_polygons()
        # Holes run clockwise, and so have a negative area. Larger outlines come first, as they hold the
        # smaller.
        for polygon in sorted(polygons, key=lambda polygon: -abs(_area(polygon))):
            points = (polygon - (low[0], high[1])) * (1, -1) / pixel
            ImageDraw.Draw(image).polygon(points.ravel().tolist(), fill=int(_area(polygon) > 0))
        red, green, blue = (
            round(min(255, own * (0.8 + 0.12 * level) + 14 * level)) for own in part.part.material.colour
        )
        for x, y, across, down in _rectangles(np.asarray(image)):
            rect = Rect(low[0] + x * pixel, depth - high[1] + y * pixel, across * pixel, down * pixel)
            yield Patch(rect, (red, green, blue, 255), is_foot=level == 0)


def _area(polygon: Array) -> float:
    """Return twice the signed area of a polygon, by the shoelace formula."""
    x, y = polygon.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1))


def _rectangles(pixels: Array) -> Iterator[tuple[int, int, int, int]]:
    """Cover the set pixels with runs that are merged down the rows. Yield each x, y, width and height."""
    first_rows: dict[tuple[int, int], int] = {}  # of the runs that are still growing
    for y, changes in enumerate(np.diff(np.pad(pixels, ((0, 1), (1, 1))), axis=1)):
        runs = [(start, end) for start, end in np.flatnonzero(changes).reshape(-1, 2).tolist()]
        for (start, end), first in first_rows.items():
            if (start, end) not in runs:
                yield start, first, end - start, y - first
        first_rows = {run: first_rows.get(run, y) for run in runs}
