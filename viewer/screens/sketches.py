"""Small drawings of voxels, made without OpenGL.

They use the painter's algorithm: the faces that look toward the viewer are drawn from the back to the front.
"""

from collections.abc import Mapping, Sequence, Set

from PIL import Image, ImageDraw

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.woods import Rgb, wood_of

_SIDE = 384
_LEAST_SPAN = 8  # voxels; smaller shapes share one scale, so that their sizes can be compared
_PLAIN_WOOD = (236, 206, 156)
_SEAM_LIGHT = (0.39, 0.3, 0.22)
# The three sides in sight: the way that each faces, its corners, and how much of each colour it reflects.
_FACES = (
    (Axis.PLUS_Z, ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)), (1.0, 1.0, 1.0)),
    (Axis.MINUS_Y, ((0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)), (0.85, 0.76, 0.64)),
    (Axis.PLUS_X, ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)), (0.64, 0.52, 0.41)),
)


def sketch(voxels: Set[Voxel]) -> Image.Image:
    """Return a square picture of a shape in one pale wood, on a clear ground."""
    picture = Image.new("RGBA", (_SIDE, _SIDE), (*_lit(_PLAIN_WOOD, _SEAM_LIGHT), 0))
    _draw(picture, dict.fromkeys(voxels, _PLAIN_WOOD), 4, _LEAST_SPAN)
    return picture


def sketch_pieces(shapes: Sequence[Set[Voxel]], size: tuple[int, int], ground: Rgb) -> Image.Image:
    """Return a picture of assembled pieces, each in the colour of its wood."""
    picture = Image.new("RGB", size, ground)
    colours = {voxel: wood_of(piece).early for piece, shape in enumerate(shapes, 1) for voxel in shape}
    _draw(picture, colours, size[1] // 12, 1)
    return picture


def _draw(picture: Image.Image, colours: Mapping[Voxel, Rgb], margin: int, least_span: int) -> None:
    """Draw coloured voxels in the middle of `picture`, as large as fits."""
    faces = [
        ([_project(x + dx, y + dy, z + dz) for dx, dy, dz in corners], colours[x, y, z], light)
        for x, y, z in sorted(colours, key=lambda voxel: voxel[0] - voxel[1] + voxel[2])
        for axis, corners, light in _FACES
        if axis.shift((x, y, z), 1) not in colours
    ]
    xs, ys = zip(*(point for points, _colour, _light in faces for point in points), strict=True)
    scale = min(
        (picture.width - 2 * margin) / max(max(xs) - min(xs), least_span),
        (picture.height - 2 * margin) / max(max(ys) - min(ys), least_span),
    )
    left = (picture.width - scale * (min(xs) + max(xs))) / 2
    top = (picture.height - scale * (min(ys) + max(ys))) / 2
    pen = ImageDraw.Draw(picture)
    for points, colour, light in faces:
        outline = [(left + x * scale, top + y * scale) for x, y in points]
        pen.polygon(outline, _lit(colour, light))
        pen.line([*outline, outline[0]], _lit(colour, _SEAM_LIGHT), 2)


def _lit(colour: Rgb, light: Sequence[float]) -> tuple[int, ...]:
    return tuple(round(channel * share) for channel, share in zip(colour, light, strict=True))


def _project(x: int, y: int, z: int) -> tuple[float, float]:
    return 0.85 * x + 0.53 * y, 0.22 * x - 0.36 * y - 0.91 * z
