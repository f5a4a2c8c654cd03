"""How well to draw: a slow renderer gets drafts while things move, and a fine still once they rest."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from pyglet import gl

from burrwood.viewer.gl.renderer import DRAFT, FINE, Quality, Renderer, RenderTargets
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.scene import Batch, Scene, SceneMesh, placed_at
from burrwood.viewer.scene.surfaces import stamp

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_DRAFT_PIXELS = (1_000_000, 500_000, 256_000, 170_000, 110_000)
_FIRST_SOFTWARE_RUNG = 3
_TOO_SLOW, _COMFORTABLE = 0.031, 0.027  # seconds a frame
_PIXELS_A_BAND = 120_000  # each band costs all the triangles again; a larger one keeps input waiting


class AdaptiveRenderer:
    def __init__(self) -> None:
        self._in_software = any(name in gl.gl_info.get_renderer().lower() for name in _SOFTWARE)
        self._rung = _FIRST_SOFTWARE_RUNG * self._in_software  # 0 is fine; the rest count into _DRAFT_PIXELS
        self._frame_times: list[float] = []
        self._all_targets: dict[Quality, RenderTargets] = {}
        self._key: object = None
        self._refining: Iterator[None] | None = None
        self.targets: RenderTargets | None = None  # the one to show

    @cached_property
    def renderer(self) -> Renderer:
        """Made when first needed, which the gallery seldom does."""
        return Renderer()

    def warm_up(self, size: tuple[int, int]) -> None:
        """Draw a scrap of wood, so that the driver compiles what the first frame will need."""
        scrap = stamp(0, (0, 0, 0), *np.eye(3)[:2])
        batch = Batch(SceneMesh(scrap, scrap), placed_at(np.zeros((1, 3))), np.ones((1, 28)))
        scene = Scene([batch], -1, np.zeros(3), 1, np.zeros((0, 16)))
        self.expose(scene, View(Angles(0, 45), scene.centre, 5, size, Rect(0, 0, *size)), size, "auto")
        gl.glFinish()

    @property
    def is_refining(self) -> bool:
        return self._refining is not None

    def expose(self, scene: Scene, view: View, size: tuple[int, int], setting: str) -> bool:
        """Have a picture of this scene in `targets`. Returns whether it had to be drawn."""
        key = scene.key, view.key, size, setting
        if key == self._key:
            return False
        self._key, self._refining = key, None
        rung = {"best": 0, "fast": max(self._rung, _FIRST_SOFTWARE_RUNG)}.get(setting, self._rung)
        if rung:
            shrink = min(1, math.sqrt(_DRAFT_PIXELS[rung - 1] / (size[0] * size[1])))
            self.targets = self._targets(DRAFT, (math.ceil(size[0] * shrink), math.ceil(size[1] * shrink)))
            self._refining = self._refine(scene, view, size)
        else:
            self.targets = self._targets(FINE, size)
        self.renderer.draw(scene, view, self.targets)
        return True

    def refine(self) -> None:
        """Do a little of the fine still. When it is done, `targets` shows it."""
        if self._refining and next(self._refining, True):
            self._refining = None
        gl.glFinish()  # or the work would pile up, and the next frame would wait for all of it

    def forget(self) -> None:
        self._key = self._refining = None

    def time_frame(self, seconds: float) -> None:
        """Learn from a frame of motion. The median ignores the odd stall."""
        self._frame_times.append(seconds)
        if len(self._frame_times) == 9:
            typical, self._frame_times = sorted(self._frame_times)[4], []
            if typical > _TOO_SLOW:
                self._rung = min(self._rung + 1, len(_DRAFT_PIXELS))
            elif self._rung > 1:
                growth = _DRAFT_PIXELS[self._rung - 2] / _DRAFT_PIXELS[self._rung - 1]
                self._rung -= typical * growth**0.6 < _COMFORTABLE  # part of a frame's cost is fixed

    def _refine(self, scene: Scene, view: View, size: tuple[int, int]) -> Iterator[None]:
        rows = 32 * math.ceil(_PIXELS_A_BAND / size[0] / 32) if self._in_software else size[1] // 2 + 1
        targets = self._targets(FINE, size, rows)
        yield from self.renderer.draw_in_steps(scene, view, targets)
        self.targets = targets

    def _targets(self, quality: Quality, size: tuple[int, int], rows: int | None = None) -> RenderTargets:
        targets = self._all_targets.get(quality)
        if not targets or (targets.size, targets.rows) != (size, rows or size[1]):
            if targets:
                targets.delete()
            targets = self._all_targets[quality] = RenderTargets(size, quality, rows)
        return targets
