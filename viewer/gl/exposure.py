"""Takes a photograph of a scene: the mean of many pictures, each shifted and lit a little differently."""

from collections.abc import Iterator
from enum import Enum, auto

from burrwood.viewer.gl import passes, tiles
from burrwood.viewer.gl.gpu import Framebuffer, begin_overlay
from burrwood.viewer.gl.lighting import spread_samples
from burrwood.viewer.gl.quality import MOST_SAMPLES, StillPlan
from burrwood.viewer.gl.render_targets import RenderTargets
from burrwood.viewer.gl.stage import Stage


class Progress(Enum):
    """What a step of an exposure has finished."""

    BAND = auto()
    PICTURE = auto()  # a band too, after which the picture has changed


def expose(
    stage: Stage, plan: StillPlan, targets: RenderTargets, mean: Framebuffer, fades_from: int = MOST_SAMPLES
) -> Iterator[Progress | None]:
    """Draw the photograph into `targets.picture`, a little for each item.

    From the sample numbered `fades_from` on, each takes what the picture shows a step toward the photograph.
    """
    resources = stage.resources
    yield from stage.table.bake()
    *first_bands, last_band = tiles.bands(targets.size, plan.bands)
    for done, sample in enumerate(spread_samples(plan.samples, targets.size, plan.splits_light)):
        varied = Stage(resources, stage.scene, stage.view, sample)
        yield from passes.run(passes.SURVEY, varied, targets)
        for band in (*first_bands, last_band):
            yield from passes.run(passes.SHADING, varied, targets, band)
            _blend(stage, targets.shaded, mean, 1 / (done + 1), band)
            if band is not last_band:
                yield Progress.BAND
        left = plan.samples - done
        if done >= fades_from or left == 1:
            weight = (
                max(1 / left, 2 / plan.samples) if left > 1 else 1
            )  # with few samples, a draft clears soon
            _blend(stage, mean, targets.picture, weight, tiles.whole(targets.size))
            yield Progress.PICTURE
        else:
            yield Progress.BAND


def _blend(stage: Stage, source: Framebuffer, onto: Framebuffer, weight: float, region: tiles.Region) -> None:
    source.bind_textures()
    onto.bind()
    begin_overlay(blend=weight < 1)  # a new buffer may hold NaN, which even a weight of 0 would keep
    stage.resources.cover("blend.frag", region.shares, weight=weight)
