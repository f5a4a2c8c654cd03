"""Small drawings of a shape's voxels, made without OpenGL."""

from collections.abc import Set

from PIL import Image, ImageDraw

from burrwood.engine.interlock.voxels import Axis, Voxel

_SIDE = 384
_SEAM = (92, 62, 34)
# The three sides in sight: the way that each faces, its corners and its colour.
_FACES = (
    (Axis.PLUS_Z, ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)), (236, 206, 156)),
    (Axis.MINUS_Y, ((0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)), (200, 156, 100)),
    (Axis.PLUS_X, ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)), (150, 108, 64)),
)


def sketch(voxels: Set[Voxel]) -> Image.Image:
    """Square, on a clear ground. All but the largest shapes share one scale, so sizes can be compared."""
    faces = [
        ([_project(x + dx, y + dy, z + dz) for dx, dy, dz in corners], colour)
        for x, y, z in sorted(voxels, key=lambda voxel: voxel[0] - voxel[1] + voxel[2])  # from the back
        for axis, corners, colour in _FACES
        if axis.shift((x, y, z), 1) not in voxels
    ]
    xs, ys = zip(*(point for points, _colour in faces for point in points), strict=True)
    scale = (_SIDE - 8) / max(max(xs) - min(xs), max(ys) - min(ys), 8)
    left, top = ((_SIDE - scale * (min(each) + max(each))) / 2 for each in (xs, ys))
    picture = Image.new("RGBA", (_SIDE, _SIDE), (*_SEAM, 0))
    pen = ImageDraw.Draw(picture)
    for points, colour in faces:
        outline = [(left + x * scale, top + y * scale) for x, y in points]
        pen.polygon(outline, colour)
        pen.line([*outline, outline[0]], _SEAM, 2)
    return picture


def _project(x: int, y: int, z: int) -> tuple[float, float]:
    return 0.85 * x + 0.53 * y, 0.22 * x - 0.36 * y - 0.91 * z
