"""Stills, animations and thumbnails of a game, photographed off screen."""

import math
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import numpy as np
from PIL import Image

from burrwood.models import Puzzle
from burrwood.viewer.gl import grain, passes
from burrwood.viewer.gl.exposure import expose
from burrwood.viewer.gl.quality import FEWEST_SAMPLES, STILL, StillPlan, file_plan
from burrwood.viewer.gl.render_resources import RenderResources
from burrwood.viewer.gl.render_targets import TargetPool
from burrwood.viewer.gl.stage import Stage
from burrwood.viewer.gl.tiles import Size
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, Camera, View
from burrwood.viewer.scene.environments import Environment, environment_for
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import Array, Scene
from burrwood.viewer.screens import thumbnails

FRAME_SECONDS = 0.05
_HOLD = 0.35  # seconds that a GIF rests after a move
_LAST_HOLD = 1.4
_SLOWER = 1.3  # than in the game, as whoever watches does not know what is coming
_MARGIN = 0.025  # round the puzzle, as a share of the picture's shorter side
_SOFTWARE_THUMBNAIL = StillPlan(STILL._replace(light_pixels=60_000, shadow_side=512), FEWEST_SAMPLES, bands=2)
_THUMBNAIL_SECONDS = 0.004  # after so long, no further step is begun before input is answered
_POINTS_HIGH = 800  # marks in a taller picture grow with it
_CARVING_POLL = 0.005  # seconds

Frame = tuple[Array, float]  # a pose, and for how many seconds it shows


def frames_of(presenter: Presenter, states: Sequence[object]) -> list[Frame]:
    """Return the frames of an animation that plays through `states`."""
    presenter.stay_in_one_view()
    frames = [(presenter.pose(states[:1]), _LAST_HOLD / 2)]
    for played in range(2, len(states) + 1):
        start = frames[-1][0]
        end = presenter.pose(states[:played])
        count = math.ceil(presenter.seconds(start, end) * _SLOWER / FRAME_SECONDS)
        frames += [(presenter.between(start, end, step / count), FRAME_SECONDS) for step in range(1, count)]
        frames.append((end, _LAST_HOLD if played == len(states) else _HOLD))
    return frames


def compose(
    presenter: Presenter,
    poses: Sequence[Array],
    environment: Environment,
    size: tuple[int, int],
    angles: Angles | None = None,
    zoom: float = 1.0,
) -> tuple[list[Scene], View]:
    """Return the scene of each pose, and one view that frames them all. It needs no OpenGL.

    The scenes share their table and their shadow map, so that nothing moves but the pieces.
    """
    camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(*poses))
    camera.fit_frame(size, Rect(0, 0, *size).inset(_MARGIN * min(size)), at_once=True)
    camera.look_from(angles or presenter.default_angles)
    camera.zoom(zoom)
    camera.advance(math.inf)
    scenes = [presenter.scene(pose) for pose in poses]
    table = min(scene.table for scene in scenes)
    centre = np.mean([scene.centre for scene in scenes], axis=0)
    radius = max(scene.radius + math.dist(scene.centre, centre) for scene in scenes)
    scenes = [
        scene._replace(table=table, centre=centre, radius=radius, environment=environment) for scene in scenes
    ]
    return scenes, camera.view


def photograph(resources: RenderResources, scenes: Sequence[Scene], view: View) -> Iterator[Image.Image]:
    """Yield a picture of each scene. The frames of an animation may get less work than a single one."""
    plan = file_plan(_size_of(view), resources.in_software, is_animated=len(scenes) > 1)
    with closing(TargetPool()) as pool:
        for scene in scenes:
            *_steps, picture = _photograph(Stage(resources, scene, view), plan, pool)
            assert picture
            yield picture


def _photograph(stage: Stage, plan: StillPlan, pool: TargetPool) -> Iterator[Image.Image | None]:
    """Yield None for each step of the work, and then the picture with its marks."""
    size = _size_of(stage.view)
    targets = pool.targets(size, plan.quality)
    for _progress in expose(stage, plan, targets, pool.mean(size)):
        yield None
    marked = targets.shaded  # it has done its own work
    passes.present(stage, targets, stage.scene.marks, marked.name, size, max(1, size[1] / _POINTS_HIGH))
    yield Image.fromarray(marked.read())


def _size_of(view: View) -> Size:
    return round(view.size[0]), round(view.size[1])


class ThumbnailRenderer:
    """Draws the thumbnails that the gallery wants, a little at a time, so that the window keeps answering."""

    def __init__(self, store: thumbnails.Thumbnails, resources: Callable[[], RenderResources]) -> None:
        self._resources = resources
        self._store = store
        self._carver = ThreadPoolExecutor(1)
        self._steps: Generator[None, None, None] | None = None

    def advance(self) -> None:
        """Do a little of the first thumbnail that is wanted. There must be one."""
        if self._steps is None:
            key, puzzle = next(iter(self._store.wanted.items()))
            self._steps = self._draw(key, puzzle)
        deadline = time.perf_counter() + _THUMBNAIL_SECONDS
        for _step in self._steps:
            if time.perf_counter() > deadline:
                return
        self._steps = None

    def cancel(self) -> None:
        """Give up the thumbnail in hand. It is begun again if it is still wanted."""
        if self._steps:
            self._steps.close()
            self._steps = None

    def _draw(self, key: str, puzzle: Puzzle) -> Generator[None, None, None]:
        composing = self._carver.submit(_compose_thumbnail, puzzle)
        while not wait([composing], _CARVING_POLL).done:
            yield
        (scene,), view = composing.result()
        resources = self._resources()
        plan = _SOFTWARE_THUMBNAIL if resources.in_software else file_plan(thumbnails.SIZE, in_software=False)
        yield
        with closing(TargetPool()) as pool:
            for picture in _photograph(Stage(resources, scene, view), plan, pool):
                if picture:
                    self._store.supply(key, picture)
                else:
                    yield


def _compose_thumbnail(puzzle: Puzzle) -> tuple[list[Scene], View]:
    """Do all of a thumbnail's work that needs no OpenGL."""
    grain.textures()
    presenter = presenter_for(puzzle.rules)
    poses = [presenter.pose([puzzle.rules.start])]
    return compose(presenter, poses, environment_for(puzzle.id), thumbnails.SIZE)


def in_one_palette(pictures: Iterator[Image.Image]) -> Iterator[Image.Image]:
    """Yield GIF frames in the first one's colours. Undithered, what stays still costs nothing to store."""
    palette = None
    for picture in pictures:
        palette = palette or picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        yield picture.quantize(palette=palette, dither=Image.Dither.NONE)
