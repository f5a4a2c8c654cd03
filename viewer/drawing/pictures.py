"""Stills and animations of a game, at the best quality, with no window."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL import Image

from burrwood.models import Puzzle
from burrwood.viewer.drawing.gpu import Target
from burrwood.viewer.drawing.renderer import FINE, Film, Renderer
from burrwood.viewer.interface.browsing import thumbnails
from burrwood.viewer.interface.kit.theme import Rect
from burrwood.viewer.kinds import stage_for
from burrwood.viewer.space.camera import Angles, Camera
from burrwood.viewer.space.scene import Array
from burrwood.viewer.space.stage import Stage

FRAME_SECONDS = 0.05
_HOLD, _LAST_HOLD = 0.35, 1.4  # seconds that a GIF rests after a move, and at its ends
_SLOWER = 1.3  # than in the game, as the viewer does not know what is coming

Frame = tuple[Array, float]  # a pose, and for how long it shows


def frames_of(stage: Stage, states: Sequence[Any]) -> list[Frame]:
    frames = [(stage.pose(states[:1]), _LAST_HOLD / 2)]
    for played in range(2, len(states) + 1):
        start, end = frames[-1][0], stage.pose(states[:played])
        count = math.ceil(stage.seconds(start, end) * _SLOWER / FRAME_SECONDS)
        frames += [(stage.between(start, end, step / count), FRAME_SECONDS) for step in range(1, count)]
        frames.append((end, _LAST_HOLD if played == len(states) else _HOLD))
    return frames


def photograph(
    renderer: Renderer,
    stage: Stage,
    poses: Sequence[Array],
    size: tuple[int, int],
    angles: Angles | None = None,
    zoom: float = 1.0,
    oversampling: int = 2,
) -> Iterator[Image.Image]:
    """A picture of each pose, all with one camera, table and lamp, so that only the moves move."""
    camera = Camera(stage.home, stage.lowest_tilt, stage.subject(*poses))
    camera.fit_frame(size, Rect(0, 0, *size).inset(0.025 * min(size)), at_once=True)
    camera.look_from(angles or stage.home)
    camera.zoom(zoom)
    camera.advance(math.inf)
    scenes = [stage.scene(pose) for pose in poses]
    table, centre = min(scene.table for scene in scenes), np.mean([scene.centre for scene in scenes], axis=0)
    radius = max(scene.radius + math.dist(scene.centre, centre) for scene in scenes)
    large = size[0] * oversampling, size[1] * oversampling
    film, sheet = Film(large, FINE, min(large[1], 512)), Target(large, True)
    try:
        for own in scenes:
            scene = own._replace(table=table, centre=centre, radius=radius)
            renderer.draw(scene, camera.view, film)
            renderer.show(scene, film, sheet.name, large, oversampling * max(1, size[1] / 800))
            yield Image.fromarray(sheet.read()).resize(size, Image.Resampling.LANCZOS)
    finally:
        film.delete()
        sheet.delete()


def thumbnail(renderer: Renderer, puzzle: Puzzle) -> Image.Image:
    stage = stage_for(puzzle.rules)
    poses = [stage.pose([puzzle.rules.start])]
    (picture,) = photograph(renderer, stage, poses, thumbnails.SIZE, oversampling=1)
    return picture


def in_one_palette(pictures: Iterator[Image.Image]) -> Iterator[Image.Image]:
    """GIF frames in the first one's colours, undithered: what stays still then costs nothing to store."""
    palette = None
    for picture in pictures:
        palette = palette or picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        yield picture.quantize(palette=palette, dither=Image.Dither.NONE)
