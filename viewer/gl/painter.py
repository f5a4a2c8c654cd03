"""Paints a canvas in one draw call. Words, icons and images are rastered once, into an atlas."""

import math
import struct
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from PIL import Image, ImageDraw

from burrwood.viewer.gl.gpu import InstancedMesh, Program, Texture, begin_overlay
from burrwood.viewer.gl.icons import icon_mask
from burrwood.viewer.ui.canvas import Bitmap, Content, Icon, Lettering, Paint, Photo
from burrwood.viewer.ui.fonts import draw_text

_MARGIN = 2  # pixels beside a line of text, for letters that overhang
_RASTER_SECONDS = 0.004  # in one frame, if the painter may fall behind
_BASELINE = 0.76  # of a line's height

# The attributes of each rectangle in shaders/flat.vert. Boxes are left, top, right and bottom.
_QUAD = np.dtype(
    [
        ("box", "f4", 4),
        ("clip", "f4", 4),
        ("atlas_box", "f4", 4),
        ("colour", "f4", 4),
        ("radius", "f4"),
        ("outline", "f4"),
    ]
)


class _AtlasFull(Exception):
    """There is no room in the atlas for another picture."""


class Painter:
    """Draws the interface. `photo` returns the picture that a `Photo`'s key stands for."""

    def __init__(self, photo: Callable[[str], Image.Image]) -> None:
        self.is_behind = False
        self._photo = photo
        self._program = Program("flat.vert", "flat.frag")
        self._quads = InstancedMesh(_QUAD)
        self._records = np.zeros(0, _QUAD)
        self._atlas: Texture | None = None
        self._side = 0
        self._scale = 0.0
        self._painted: list[Paint] = []
        self._start_atlas(64)

    def draw(self, paints: list[Paint], size: tuple[int, int], scale: float, may_lag: bool = False) -> None:
        """Draw `paints` over the bound framebuffer of `size` pixels, at `scale` pixels a point.

        With `may_lag`, much new text is rastered over several calls, which draw the last paints again
        meanwhile. `is_behind` says whether this call was one of them.
        """
        if scale != self._scale:
            self._scale = scale
            self._start_atlas(1024 if scale < 1.2 else 2048)
        self.is_behind = False
        if paints != self._painted:
            self.is_behind = may_lag and not self._prepare_in_time(paints)
            if not self.is_behind:
                self._records = np.frombuffer(b"".join(self._rows(paints)), _QUAD)
                self._painted = paints
        assert self._atlas
        begin_overlay()
        self._atlas.bind()
        self._program.use(pictureSize=size)
        self._quads.draw(self._records)

    def _prepare_in_time(self, paints: list[Paint]) -> bool:
        """Raster some of what is new. Return False if more is left and the last paints can be drawn again."""
        deadline = time.perf_counter() + _RASTER_SECONDS
        with suppress(_AtlasFull):
            for paint in paints if self._painted else ():
                if paint.content and paint not in self._known:
                    if time.perf_counter() > deadline:
                        return False
                    self._row(paint)
        return True

    def _rows(self, paints: list[Paint]) -> list[bytes]:
        """A full atlas is emptied, and if one canvas alone fills it, enlarged."""
        side = self._side
        while True:
            try:
                return [self._known.get(paint) or self._row(paint) for paint in paints]
            except _AtlasFull:
                self._start_atlas(side)
                side *= 2

    def _start_atlas(self, side: int) -> None:
        if side != self._side:
            if self._atlas:
                self._atlas.delete()
            self._atlas, self._side = Texture("atlas", (side, side)), side
        self._places: dict[object, tuple[int, int]] = {}
        self._known: dict[Paint, bytes] = {}
        self._shelves: dict[int, tuple[int, int]] = {}  # by height: where the next picture goes
        self._top = 0
        self._painted = []
        self._white = self._place(Image.new("RGBA", (2, 2), "white"))

    def _row(self, paint: Paint) -> bytes:
        """Return the bytes of a paint's _QUAD record, and put its content in the atlas if need be."""
        scale, rect, clip = self._scale, paint.rect, paint.clip
        left, top = round(rect.x * scale), round(rect.y * scale)
        if paint.content is None:
            width, height = round(rect.right * scale) - left, round(rect.bottom * scale) - top
            source = [(self._white[0] + 1) / self._side, (self._white[1] + 1) / self._side] * 2
        else:
            width, height = math.ceil(rect.width * scale), math.ceil(rect.height * scale)
            if isinstance(paint.content, Lettering):
                left, width = left - _MARGIN, width + 2 * _MARGIN
            key = type(paint.content), paint.content, width, height
            if key not in self._places:
                self._places[key] = self._place(self._raster(paint.content, (width, height)))
            x, y = self._places[key]
            source = [edge / self._side for edge in (x, y, x + width, y + height)]
        if len(self._known) > 4000:
            self._known.clear()
        row = self._known[paint] = struct.pack(
            "18f",
            *(left, top, left + width, top + height),
            *(round(edge * scale) for edge in (clip.x, clip.y, clip.right, clip.bottom)),
            *source,
            *(channel / 255 for channel in paint.colour),
            paint.radius * scale,
            paint.outline * scale,
        )
        return row

    def _raster(self, content: Content, size: tuple[int, int]) -> Image.Image:
        if isinstance(content, Photo):
            return self._photo(content.key).resize(size, Image.Resampling.BICUBIC)
        if isinstance(content, Bitmap):
            return content.image.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
        if isinstance(content, Icon):
            mask = icon_mask(content.name, size[0])
        else:
            # Drawn large and reduced: at its own size, hinting spaces the letters unevenly.
            times = math.ceil(3 / self._scale)
            mask = Image.new("L", (size[0] * times, size[1] * times))
            pixels = content.font.size * self._scale * times
            start = _MARGIN * times, round(size[1] * _BASELINE) * times
            draw_text(ImageDraw.Draw(mask), start, content.text, pixels, content.font.bold)
            mask = mask.reduce(times)
        picture = Image.new("RGBA", mask.size, "white")
        picture.putalpha(mask)
        return picture

    def _place(self, picture: Image.Image) -> tuple[int, int]:
        """Copy a picture into the atlas by shelf packing, and return where. Raises _AtlasFull."""
        width, height = picture.size
        x, y = self._shelves.get(height, (self._side, 0))
        if x + width > self._side:
            x, y, self._top = 0, self._top, self._top + height
            if self._top > self._side or width > self._side:
                raise _AtlasFull
        self._shelves[height] = x + width, y
        assert self._atlas
        self._atlas.paste(x, y, picture.size, picture.tobytes())
        return x, y
