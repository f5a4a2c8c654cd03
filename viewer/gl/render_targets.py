"""The framebuffers that the passes of one quality draw into."""

import math

from burrwood.viewer.gl.damage import PROBE_SAMPLES, TILE
from burrwood.viewer.gl.gpu import Framebuffer, Size, Texture, supported_samples
from burrwood.viewer.gl.quality import Quality


class RenderTargets:
    """The framebuffers for pictures of one size and quality. `picture` holds the last one drawn.

    Multisampled shading is done in bands of about `band_pixels`, which bounds its memory and its steps.
    Targets that are made `over` others draw into the same picture, and must be deleted with them.
    """

    def __init__(
        self, size: Size, quality: Quality, band_pixels: float = math.inf, over: "RenderTargets | None" = None
    ) -> None:
        self.size = size
        self.quality = quality
        self.band_pixels = band_pixels
        self._owned: list[Framebuffer] = []

        shadow_size = quality.shadow_side, quality.shadow_side
        self.shadow_map = self._new(shadow_size, depth=Texture("shadowMap", shadow_size, depth=True))
        reduced = _divided(size, quality.geometry_step)
        self.geometry = self._new(
            reduced, Texture("normals", reduced), Texture("depths", reduced, depth=True)
        )
        sparse = _divided(reduced, quality.sample_step)
        self.visibility = self._new(sparse, Texture("visibility", sparse))
        self.denoised = self._new(sparse, Texture("visibility", sparse)) if quality.is_upsampled else None

        self.probe_step = TILE // PROBE_SAMPLES // quality.geometry_step
        self.probe = self._new(_divided(reduced, self.probe_step), True)

        self.picture: Framebuffer = (
            over.picture if over else self._new(size, Texture("picture", size, smooth=True))
        )
        if quality.samples:
            rows = TILE * math.ceil(min(band_pixels / size[0], size[1]) / TILE)
            self.band = self._new(
                (size[0], min(size[1], rows)), True, True, supported_samples(quality.samples)
            )
        else:
            self.band = self._new(size, Texture("picture", size, smooth=True), True)

    @property
    def band_rows(self) -> int:
        """The most rows of tiles that can be shaded at once."""
        return math.ceil(self.band.size[1] / TILE)

    def delete(self) -> None:
        """Frees the framebuffers."""
        for framebuffer in self._owned:
            framebuffer.delete()

    def _new(
        self,
        size: Size,
        colour: Texture | bool | None = None,
        depth: Texture | bool | None = None,
        samples: int = 0,
    ) -> Framebuffer:
        self._owned.append(Framebuffer(size, colour, depth, samples))
        return self._owned[-1]


def _divided(size: Size, step: int) -> Size:
    return math.ceil(size[0] / step), math.ceil(size[1] / step)
