"""Keeps the window's picture up to date, as well as the machine can at the display's rate.

A moving frame is drawn at the quality that the governor has found to fit. At rest, each turn of the loop
spends as much again on a photograph, into which the last frame fades. A software renderer cannot draw a whole
sharp frame in time, so while the camera is still it patches the last one.
"""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property

import numpy as np

from burrwood.models.geometry.species import MAPLE
from burrwood.viewer.gl import passes
from burrwood.viewer.gl.exposure import Progress, expose
from burrwood.viewer.gl.gpu import Stopwatch, is_software, scissor
from burrwood.viewer.gl.patching import Patcher
from burrwood.viewer.gl.quality import PATCH, Quality, QualityGovernor
from burrwood.viewer.gl.render_resources import RenderResources
from burrwood.viewer.gl.render_targets import RenderTargets, TargetPool
from burrwood.viewer.gl.stage import Stage
from burrwood.viewer.gl.tiles import Size
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.scene import Array, Batch, Scene, placed_at
from burrwood.viewer.scene.voxel_mesh import voxel_mesh

_SCRATCH_SIZE = (40, 40)  # for a power of two, Mesa would compile other variants of the shaders
_REFINING_SECONDS = 0.008  # after so long, no further step is begun before input is answered


class AdaptiveRenderer:
    """The window calls `update` in each frame, `refine` while `is_refining` at rest, and then `present`.

    Unless `in_software` is given, the driver's name decides whether it takes the path for a GPU.
    """

    def __init__(self, in_software: bool | None = None) -> None:
        self._in_software = is_software() if in_software is None else in_software
        self.governor = QualityGovernor(self._in_software)
        self._pool = TargetPool()
        self._stopwatch = Stopwatch()
        self._timed: tuple[Quality, Size, float] | None = None  # with the seconds that it took to send

        self._stage: Stage | None = None  # of the last frame
        self._key: object = None
        self._refining: Iterator[Progress | None] | None = None
        self._patcher: Patcher | None = None
        self._motion: RenderTargets | None = None  # of the last whole frame
        self._has_table = False  # whether that frame had the table's pattern
        self._is_sharp = False  # whether the picture has been a photograph since that frame
        self._kept_at_rest: tuple[object, ...] = ()

        self.shown: RenderTargets | None = None
        """The targets that hold the picture to present."""

        self.revision = 0
        """A number that changes whenever there is a new picture to present."""

    @cached_property
    def resources(self) -> RenderResources:
        """They are made when first needed, so the gallery's first frame does not wait for them."""
        return RenderResources()

    @property
    def is_refining(self) -> bool:
        """Whether `refine` has work to do."""
        return self._refining is not None

    def warm_up(self, size: Size, setting: str) -> Generator[None, None, None]:
        """Draw one voxel in steps, so that the driver compiles the shaders that a first frame will need."""
        resources = self.resources
        yield
        origin = np.zeros(3)
        material = woods.material(MAPLE, 0, origin, np.ones(3))
        batch = Batch(voxel_mesh({(0, 0, 0)}), placed_at(origin[None]), material[None])
        scene = Scene([batch], 0, origin, 2, marks.lines(np.eye(3)[None, :2], (0, 0, 0, 255), 1))
        view = View(Angles(0, 45), origin, 20, _SCRATCH_SIZE, Rect(0, 0, *_SCRATCH_SIZE))
        stage = Stage(resources, scene, view)
        quality = self.governor.motion(setting)
        yield from _compile_shaders(stage, quality)
        if not quality.fine:  # in software, the first use of their memory takes as long as a frame
            yield from passes.run(passes.FRAME, stage, self._pool.targets(size, quality))

    def update(self, scene: Scene, view: View, size: Size, setting: str) -> bool:
        """Bring the picture up to date, and return whether anything had to be drawn.

        `size` is in pixels, and `setting` is the player's choice of quality.
        """
        backdrop = view.key, size, setting, scene.backdrop_key
        key = backdrop, scene.key
        if key == self._key:
            return False
        is_camera_still = isinstance(self._key, tuple) and self._key[0] == backdrop
        stage = self._stage = Stage(self.resources, scene, view)
        self._key = key
        self.revision += 1

        if is_camera_still and self._patcher and self._patcher.patch(stage, self.governor):
            self.shown = self._patcher.targets
        else:
            self._draw_whole(stage, size, setting)
        self._refining = self._refine(stage, size, setting)
        return True

    def refine(self) -> None:
        """Do up to a band of the photograph. `revision` changes whenever the picture does."""
        deadline = time.perf_counter() + _REFINING_SECONDS
        for progress in self._refining or ():
            if progress or time.perf_counter() > deadline:
                return
        self._refining = None

    def present(self, scene_marks: Array, size: Size, scale: float, onto: int = 0) -> None:
        """Put the picture in the window, or `onto` a framebuffer, with marks at `scale` pixels a point."""
        assert self._stage and self.shown, "update() comes first"
        passes.present(self._stage, self.shown, scene_marks, onto, size, scale)

    def forget(self) -> None:
        """Drop the picture, as the window shows no scene."""
        self._key = None
        self._stage = None
        self._refining = None
        self._patcher = None
        self.shown = None

    def _draw_whole(self, stage: Stage, size: Size, setting: str) -> None:
        if self._timed and (seconds := self._stopwatch.read()) is not None:
            quality, timed_size, sending = self._timed
            # A software renderer does much of its work as the commands are sent, where its clock may not see.
            self.governor.record_frame(max(seconds, sending * self._in_software), quality, timed_size)
        quality = self.governor.motion(setting)
        if quality.fine or not self._in_software:
            passes.finish(stage.table.bake())
        self.shown = self._motion = self._pool.targets(size, quality)
        self._pool.keep_only((*self._motion, *self._kept_at_rest))
        began = time.perf_counter()
        with self._stopwatch.timing():
            passes.finish(passes.run(passes.FRAME, stage, self._motion))
        self._timed = quality, size, time.perf_counter() - began
        self._has_table = stage.table.is_baked
        self._is_sharp = False
        self._patcher = None

    def _refine(self, stage: Stage, size: Size, setting: str) -> Iterator[Progress | None]:
        """Take the photograph over what is shown, so that a move which interrupts it keeps what is done."""
        assert self._motion and self.shown
        plan = self.governor.still(size, setting)
        targets = self._pool.targets(size, plan.quality)
        mean = self._pool.mean(size)
        self._kept_at_rest = (*targets, mean, *self._kept_for_patches)
        self._pool.keep_only((*self._motion, *self._kept_at_rest))
        yield None  # in software, making the targets is a step's work
        if self.shown.picture is not targets.picture:
            passes.stretch(self.resources, self.shown.picture, targets.picture.name, size)
        if self._has_table:  # patches of grain would stand out on a plain table
            yield from self._get_ready_to_patch(stage, size)

        # One sample alone has jagged edges, which would spoil a picture that is already sharp.
        for progress in expose(stage, plan, targets, mean, fades_from=1 if self._is_sharp else 0):
            if progress is Progress.PICTURE:
                self.shown = targets
                self.revision += 1
            yield progress
        self._is_sharp = self._has_table = True
        self._patcher = None  # the light that it remembers is that of the last patches
        yield from self._get_ready_to_patch(stage, size)
        yield from passes.compile_the_rest(self.resources)

    @property
    def _kept_for_patches(self) -> tuple[object, ...]:
        return (*self._patcher.targets, self._patcher.probe) if self._patcher else ()

    def _get_ready_to_patch(self, stage: Stage, size: Size) -> Iterator[None]:
        assert self._motion
        is_sharp_in_motion = self._motion.quality.fine and self._motion.size == size
        if self._in_software and not (is_sharp_in_motion or self._patcher):
            self._patcher = Patcher(stage, self._pool.targets(size, PATCH), self._pool)
            self._kept_at_rest += self._kept_for_patches
            yield


def _compile_shaders(stage: Stage, quality: Quality) -> Iterator[None]:
    """Draw tiny pictures that nobody sees, as a driver compiles a shader when it first draws with it."""
    with closing(TargetPool()) as pool:
        scratch = pool.targets(_SCRATCH_SIZE, quality)
        yield from passes.run(passes.FRAME, stage, scratch)
        # Mesa has shaders of its own for the window, and for a copy that is stretched and one that is not.
        for size in (_SCRATCH_SIZE, (1, 1)):
            with scissor(0, 0, 0, 0):
                passes.present(stage, scratch, stage.scene.marks[:1], 0, size, scale=1)
            yield
