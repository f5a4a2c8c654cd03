"""The framebuffers that the passes draw into."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from burrwood.viewer.gl.gpu import BYTES, HALF_FLOATS, Format, Framebuffer, supported_samples
from burrwood.viewer.gl.quality import Quality
from burrwood.viewer.gl.tiles import Size


class RenderTargets(NamedTuple):
    """The framebuffers for pictures of one size and quality."""

    quality: Quality
    size: Size
    shadow_map: Framebuffer
    geometry: Framebuffer
    visibility: Framebuffer
    denoised: Framebuffer
    shaded: Framebuffer
    picture: Framebuffer


class TargetPool:
    """Makes framebuffers when they are first wanted. Qualities share those that they have in common."""

    def __init__(self) -> None:
        self._made: dict[object, Framebuffer] = {}
        self._most_samples = supported_samples(4)

    def targets(self, shown_size: Size, quality: Quality) -> RenderTargets:
        """Return the targets for a picture that is shown at `shown_size`."""
        size = quality.picture_size(shown_size)
        reduced = quality.geometry_size(shown_size)
        sparse = math.ceil(reduced[0] / quality.light_step), math.ceil(reduced[1] / quality.light_step)
        surfaces = ("normals", "radiances") if quality.fine else ("normals",)
        bounces = ("bounces",) if quality.fine else ()
        samples = min(quality.samples, self._most_samples)
        return RenderTargets(
            quality._replace(samples=samples),
            size,
            self._get("shadow map", (quality.shadow_side,) * 2, (), "shadowMap"),
            self._get("geometry", reduced, surfaces, "depths"),
            self._get("visibility", sparse, ("visibility", *bounces)),
            self._get("denoised", sparse, ("visibility", "tableLight", *bounces)),
            self._get("shaded", size, ("" if samples else "picture",), "", samples),
            self._get("picture", size, ("picture",)),
        )

    def mean(self, size: Size) -> Framebuffer:
        """Return where the samples of a photograph are averaged."""
        return self._get("mean", size, ("picture",), texels=HALF_FLOATS)

    def probe(self, size: Size) -> Framebuffer:
        """Return where a probe for damage is drawn."""
        return self._get("probe", size, ("",))

    def keep_only(self, kept: Iterable[object]) -> None:
        """Free every framebuffer that is not among `kept`."""
        wanted = set(kept)
        for key in [key for key, framebuffer in self._made.items() if framebuffer not in wanted]:
            self._made.pop(key).delete()

    def close(self) -> None:
        """Free every framebuffer."""
        self.keep_only(())

    def _get(
        self,
        role: str,
        size: Size,
        colours: tuple[str, ...],
        depth: str | None = None,
        samples: int = 0,
        texels: Format = BYTES,
    ) -> Framebuffer:
        key = role, size, colours, samples
        if key not in self._made:
            self._made[key] = Framebuffer(size, colours, depth, samples, texels)
        return self._made[key]
