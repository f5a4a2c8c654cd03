"""Pictures of voxels that are made without OpenGL."""

import io
import math
from collections.abc import Sequence, Set

import numpy as np
from PIL import Image, ImageDraw

from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.geometry.projection import Points, Projection
from burrwood.models.geometry.species import Rgb, wood_of

_SMALL_SIDE = 384
_LARGE_SIDE = 800  # pixels, which is twice the size at which it is shown
_LEAST_SPAN = 8  # voxels; smaller shapes share one scale, so that their sizes can be compared
_USUAL_ANGLE = math.radians(32)
_TILT = math.radians(24)
_PLAIN_WOOD = (240, 208, 156)
_PEG_WOOD = (150, 84, 52)
_NOTEBOOK_SIZE = (400, 320)
_LIGHT = np.array((-0.45, 0.72, 0.53))  # toward the lamp: right, up and toward the viewer
_SEAM_LIGHT = np.array((0.5, 0.41, 0.32))


def sketch(voxels: Set[Voxel]) -> Image.Image:
    """Return a small square picture of a shape in one pale wood, on a clear ground."""
    seam = (_SEAM_LIGHT * _PLAIN_WOOD).astype(int).tolist()
    picture = Image.new("RGBA", (_SMALL_SIDE, _SMALL_SIDE), (*seam, 0))
    _draw_to_fit(picture, [voxels], [_PLAIN_WOOD], 4, _LEAST_SPAN)
    return picture


def sketch_pieces(shapes: Sequence[Set[Voxel]], size: tuple[int, int], ground: Rgb) -> Image.Image:
    """Return a picture of assembled pieces, each in the colour of its wood."""
    picture = Image.new("RGB", size, ground)
    _draw_to_fit(picture, shapes, _woods(shapes), size[1] // 12, 1)
    return picture


def notebook_png(shapes: Sequence[Set[Voxel]], woods: Sequence[Rgb] = ()) -> bytes:
    """Return a PNG picture of assembled pieces on a clear ground, in their usual woods or in `woods`."""
    width, height = _NOTEBOOK_SIZE
    picture = Image.new("RGBA", (2 * width, 2 * height), (*_PLAIN_WOOD, 0))
    _draw_to_fit(picture, shapes, woods or _woods(shapes), height // 12, 1)
    file = io.BytesIO()
    picture.reduce(2).save(file, "PNG")
    return file.getvalue()


def board_png(rules: PegSolitaire) -> bytes:
    """Do as `notebook_png` does for a peg board, which is drawn with three voxels from hole to hole."""
    points = {hole: rules.grid.point(*hole) for hole in rules.holes}
    places = {hole: (round(3 * across), round(-3 * down)) for hole, (across, down) in points.items()}
    board = {(x + dx, y + dy, 0) for x, y in places.values() for dx in range(-2, 3) for dy in range(-2, 3)}
    pegs = {(*places[hole], z) for hole in rules.start for z in (0, 1)}
    return notebook_png([board - {(x, y, 0) for x, y in places.values()}, pegs], [_PLAIN_WOOD, _PEG_WOOD])


def sketch_turned(voxels: frozenset[Voxel], angle: float, ground: Rgb) -> Image.Image:
    """Return a large square picture of a shape, seen from `angle` radians round it, at one scale for all."""
    cells = np.array(list(voxels))
    middle = (cells.min(axis=0) + cells.max(axis=0) + 1) / 2
    far_corners = np.abs(cells + 0.5 - middle) + 0.5
    reach = np.hypot(far_corners[:, 0], far_corners[:, 1])
    rise = far_corners[:, 2] * math.cos(_TILT) + reach * math.sin(_TILT)
    scale = 0.45 * _LARGE_SIDE / max(reach.max(), rise.max())
    view = Projection(angle, _TILT)
    picture = Image.new("RGB", (_LARGE_SIDE, _LARGE_SIDE), ground)
    _paint(picture, [voxels], [_PLAIN_WOOD], view, view.flat(middle), scale)
    return picture


def _woods(shapes: Sequence[Set[Voxel]]) -> list[Rgb]:
    return [wood_of(piece).early for piece in range(1, len(shapes) + 1)]


def _draw_to_fit(
    picture: Image.Image, shapes: Sequence[Set[Voxel]], woods: Sequence[Rgb], margin: int, least_span: int
) -> None:
    """Draw shapes from the usual side in the middle of `picture`, as large as fits."""
    view = Projection(_USUAL_ANGLE, _TILT)
    low, high = view.extent(set[Voxel]().union(*shapes))
    scale = ((np.array(picture.size) - 2 * margin) / np.maximum(high - low, least_span)).min()
    _paint(picture, shapes, woods, view, (low + high) / 2, scale)


def _paint(
    picture: Image.Image,
    shapes: Sequence[Set[Voxel]],
    woods: Sequence[Rgb],
    view: Projection,
    middle: Points,
    scale: float,
) -> None:
    """Fill each face and draw the seams, with the projected point `middle` in the middle of `picture`."""
    faces = view.faces(shapes)
    # Faces that turn from the lamp go browner as well as darker, as wood does.
    light = 0.58 + 0.42 * (faces.normals @ view.basis @ _LIGHT).clip(0)
    colours = np.array(woods)[faces.bodies] * light[:, None] ** (1, 1.25, 1.55)
    outlines = (view.flat(faces.corners) - middle) * (scale, -scale) + np.array(picture.size) / 2
    closed = outlines[:, [0, 1, 2, 3, 0]].reshape(-1, 10)
    fills = colours.astype(int).tolist()
    seams = (colours * _SEAM_LIGHT).astype(int).tolist()
    pen = ImageDraw.Draw(picture)
    for outline, fill, seam in zip(closed.tolist(), fills, seams, strict=True):
        pen.polygon(outline, tuple(fill))
        pen.line(outline, tuple(seam), 2)
