"""Stills and animations of a game, at the best quality, with no window."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL import Image

from burrwood.models import Puzzle
from burrwood.viewer.gl.gpu import Target
from burrwood.viewer.gl.renderer import FINE, Renderer, RenderTargets
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, Camera
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.screens import thumbnails

FRAME_SECONDS = 0.05
_HOLD, _LAST_HOLD = 0.35, 1.4  # seconds that a GIF rests after a move, and at its ends
_SLOWER = 1.3  # than in the game, as the viewer does not know what is coming

Frame = tuple[Array, float]  # a pose, and for how long it shows


def frames_of(presenter: Presenter, states: Sequence[Any]) -> list[Frame]:
    frames = [(presenter.pose(states[:1]), _LAST_HOLD / 2)]
    for played in range(2, len(states) + 1):
        start, end = frames[-1][0], presenter.pose(states[:played])
        count = math.ceil(presenter.seconds(start, end) * _SLOWER / FRAME_SECONDS)
        frames += [(presenter.between(start, end, step / count), FRAME_SECONDS) for step in range(1, count)]
        frames.append((end, _LAST_HOLD if played == len(states) else _HOLD))
    return frames


def photograph(
    renderer: Renderer,
    presenter: Presenter,
    poses: Sequence[Array],
    size: tuple[int, int],
    angles: Angles | None = None,
    zoom: float = 1.0,
    oversampling: int = 2,
) -> Iterator[Image.Image]:
    """A picture of each pose, all with one camera, table and lamp, so that only the moves move."""
    camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(*poses))
    camera.fit_frame(size, Rect(0, 0, *size).inset(0.025 * min(size)), at_once=True)
    camera.look_from(angles or presenter.default_angles)
    camera.zoom(zoom)
    camera.advance(math.inf)
    scenes = [presenter.scene(pose) for pose in poses]
    table, centre = min(scene.table for scene in scenes), np.mean([scene.centre for scene in scenes], axis=0)
    radius = max(scene.radius + math.dist(scene.centre, centre) for scene in scenes)
    large = size[0] * oversampling, size[1] * oversampling
    targets, sheet = RenderTargets(large, FINE, min(large[1], 512)), Target(large, True)
    try:
        for own in scenes:
            scene = own._replace(table=table, centre=centre, radius=radius)
            renderer.draw(scene, camera.view, targets)
            renderer.show(scene, targets, sheet.name, large, oversampling * max(1, size[1] / 800))
            yield Image.fromarray(sheet.read()).resize(size, Image.Resampling.LANCZOS)
    finally:
        targets.delete()
        sheet.delete()


def thumbnail(renderer: Renderer, puzzle: Puzzle) -> Image.Image:
    presenter = presenter_for(puzzle.rules)
    poses = [presenter.pose([puzzle.rules.start])]
    (picture,) = photograph(renderer, presenter, poses, thumbnails.SIZE, oversampling=1)
    return picture


def in_one_palette(pictures: Iterator[Image.Image]) -> Iterator[Image.Image]:
    """GIF frames in the first one's colours, undithered: what stays still then costs nothing to store."""
    palette = None
    for picture in pictures:
        palette = palette or picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        yield picture.quantize(palette=palette, dither=Image.Dither.NONE)
