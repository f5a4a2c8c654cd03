"""Keeps the window's picture up to date, as well as the machine allows at 30 frames a second.

A GPU draws every frame at the fine quality. A slower renderer has three ways:

- While the camera is still, it *patches* the last picture: only the tiles that a moving piece or its shadow
  has damaged are drawn again, at full resolution.
- While the camera moves, or if the damage is too large, it draws *drafts* at a reduced size.
- Once all is at rest it *refines*: it draws a fine still in small steps, between which input is answered.
"""

import math
import time
from collections.abc import Generator, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from pyglet import gl

from burrwood.models.geometry.species import MAPLE
from burrwood.viewer.gl import damage
from burrwood.viewer.gl.gpu import Size, scissor
from burrwood.viewer.gl.quality import DRAFT, FINE, PATCH, STEP_PIXELS, Quality, QualityGovernor
from burrwood.viewer.gl.render_resources import RenderResources
from burrwood.viewer.gl.render_targets import RenderTargets
from burrwood.viewer.gl.renderer import Renderer, finish
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.scene import Array, Batch, Scene, placed_at
from burrwood.viewer.scene.voxel_mesh import voxel_mesh

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_SCRATCH_SIZE = (40, 40)  # for a power of two, Mesa would compile other variants of the shaders
_MOST_NEW_TRIANGLES = 5_000  # in a patch, which shades fine meshes; a large puzzle that is cut has more
_REFINING_SECONDS = 0.008  # after so long, no further step is begun before input is answered


class AdaptiveRenderer:
    """The window calls `update` in each frame, `refine` while `is_refining` at rest, and then `present`."""

    def __init__(self) -> None:
        self._in_software = any(name in gl.gl_info.get_renderer().lower() for name in _SOFTWARE_RENDERERS)
        self._governor = QualityGovernor(self._in_software)
        self._fine: RenderTargets | None = None
        self._patch: RenderTargets | None = None
        self._draft: RenderTargets | None = None

        self._renderer: Renderer | None = None  # of the last frame
        self._key: object = None
        self._refining: Iterator[None] | None = None
        self._can_patch = False  # whether the full-size picture shows the last frame's scene
        self._is_table_shown = False  # whether the last whole frame had the table's pattern
        self._has_patch_shaders = False
        self._tracker: damage.DamageTracker | None = None
        self._rough_tiles = np.zeros((0, 0), dtype=bool)  # of the full-size picture: those from a draft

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
        """Draws one voxel in steps, so that the driver compiles the shaders that a first frame will need."""
        resources = self.resources
        yield
        origin = np.zeros(3)
        material = woods.material(MAPLE, 0, origin, np.ones(3))
        batch = Batch(voxel_mesh({(0, 0, 0)}), placed_at(origin[None]), material[None])
        scene = Scene([batch], 0, origin, 2, marks.lines(np.eye(3)[None, :2], (0, 0, 0, 255), 1))
        view = View(Angles(0, 45), origin, 20, _SCRATCH_SIZE, Rect(0, 0, *_SCRATCH_SIZE))
        renderer = Renderer(resources, scene, view)
        draft_size = self._governor.draft_size(size, setting)
        yield from _compile_shaders(renderer, DRAFT if draft_size else FINE)
        if draft_size:  # in software, the first use of their memory takes as long as a frame
            yield from renderer.draw(self._draft_targets(draft_size))

    def update(self, scene: Scene, view: View, size: Size, setting: str) -> bool:
        """Brings the picture up to date, and returns whether anything had to be drawn.

        `size` is in pixels, and `setting` is the player's choice of quality.
        """
        backdrop = view.key, size, setting, scene.backdrop_key
        key = backdrop, scene.key
        if key == self._key:
            return False
        is_camera_still = isinstance(self._key, tuple) and self._key[0] == backdrop
        previous = self._renderer
        renderer = self._renderer = Renderer(self.resources, scene, view)
        self._key = key
        self.revision += 1

        draft_size = self._governor.draft_size(size, setting)
        if not (draft_size and is_camera_still and previous and self._try_patch(renderer, previous, size)):
            targets = (
                self._draft_targets(draft_size) if draft_size else self._fine_targets(size, in_steps=False)
            )
            self._draw_whole(renderer, targets, is_timed=setting != "best")
        self._refining = self._refine(renderer, size) if draft_size else None
        return True

    def refine(self) -> None:
        """Does a little of the fine still. `revision` changes when it is finished."""
        deadline = time.perf_counter() + _REFINING_SECONDS
        while self._refining and time.perf_counter() < deadline:
            if next(self._refining, True):
                self._refining = None
            gl.glFinish()  # or the work would pile up, and the next frame would wait for all of it

    def present(self, scene_marks: Array, size: Size, scale: float, onto: Any = 0) -> None:
        """Puts the picture in the window, or `onto` a framebuffer, with marks at `scale` pixels a point."""
        assert self._renderer and self.shown, "update() comes first"
        self._renderer.present(self.shown, scene_marks, onto, size, scale)

    def forget(self) -> None:
        """Drops the picture, as the window shows no scene."""
        self._key = None
        self._renderer = None
        self._refining = None
        self.shown = None

    def _draw_whole(self, renderer: Renderer, targets: RenderTargets, is_timed: bool) -> None:
        if not self._in_software:
            finish(renderer.bake_table())
        # The first wait takes in any for the display, which must not count as the time to draw.
        gl.glFinish()
        began = time.perf_counter()
        finish(renderer.draw(targets))
        gl.glFinish()
        if is_timed:
            self._governor.record_frame(time.perf_counter() - began)
        self.shown = targets
        self._can_patch = False
        self._tracker = None
        self._is_table_shown = renderer.is_table_baked

    def _try_patch(self, renderer: Renderer, previous: Renderer, size: Size) -> bool:
        """Draws only what differs from the `previous` frame, if that is quick. Returns whether it did."""
        if not self._can_patch or renderer.new_triangles(previous.scene) > _MOST_NEW_TRIANGLES:
            return False
        targets = self._patch_targets(size)
        self._tracker = self._tracker or self._new_tracker(previous, targets)
        finish(renderer.draw_geometry(targets))
        tiles = self._tracker.take(renderer.probe(targets, previous.scene))
        if not self._governor.can_patch(int(tiles.sum()) * damage.TILE**2):
            return False
        finish(renderer.draw_tiles(targets, tiles))
        self._rough_tiles &= ~tiles
        self.shown = targets
        return True

    @staticmethod
    def _new_tracker(renderer: Renderer, targets: RenderTargets) -> damage.DamageTracker:
        finish(renderer.draw_geometry(targets))
        return damage.DamageTracker(renderer.probe(targets, renderer.scene))

    def _refine(self, renderer: Renderer, size: Size) -> Iterator[None]:
        """Draws the fine still over what is shown, so that a move which interrupts it keeps what is done."""
        targets = self._fine_targets(size)
        yield  # in software, making the targets is a step's work
        if self.shown is self._draft and self._draft:
            renderer.copy_picture(self._draft, targets.picture.name, size)
            self._rough_tiles = damage.all_tiles(size)
            self._can_patch = self._is_table_shown  # patches of grain would stand out on a plain table
        yield from renderer.bake_table()

        seconds = 0.0
        steps = self._draw_still(renderer, targets)
        is_done = False
        while not is_done:
            gl.glFinish()
            began = time.perf_counter()
            is_done = next(steps, True) is True
            gl.glFinish()
            seconds += time.perf_counter() - began
            if self._in_software:
                yield
        self._governor.record_still(seconds)
        self.shown = targets
        self.revision += 1
        self._can_patch = True
        yield

        # Get ready for the next move, so that its first frame is as quick as the rest.
        self._tracker = self._new_tracker(renderer, self._patch_targets(size))
        if not self._has_patch_shaders:
            self._has_patch_shaders = True
            yield from _compile_shaders(renderer, PATCH)

    def _draw_still(self, renderer: Renderer, targets: RenderTargets) -> Iterator[None]:
        yield from renderer.draw_geometry(targets)
        bands = damage.bands(damage.all_tiles(targets.size), targets.band_rows)
        for band in sorted(bands, key=lambda band: not self._rough_tiles[band].any()):
            yield from renderer.draw_tiles(targets, band)
            self._rough_tiles &= ~band

    def _fine_targets(self, size: Size, in_steps: bool = True) -> RenderTargets:
        band_pixels = STEP_PIXELS if self._in_software and in_steps else math.inf
        if not self._fine or (self._fine.size, self._fine.band_pixels) != (size, band_pixels):
            for targets in filter(None, (self._fine, self._patch)):
                targets.delete()
            self._fine = RenderTargets(size, FINE, band_pixels)
            self._patch = None
        return self._fine

    def _patch_targets(self, size: Size) -> RenderTargets:
        fine = self._fine_targets(size)
        self._patch = self._patch or RenderTargets(size, PATCH, over=fine)
        return self._patch

    def _draft_targets(self, size: Size) -> RenderTargets:
        if not self._draft or self._draft.size != size:
            if self._draft:
                self._draft.delete()
            self._draft = RenderTargets(size, DRAFT)
        return self._draft


def _compile_shaders(renderer: Renderer, quality: Quality) -> Iterator[None]:
    """Draws a tiny picture that nobody sees, as a driver compiles a shader when it first draws with it."""
    scratch = RenderTargets(_SCRATCH_SIZE, quality)
    try:
        yield from renderer.draw(scratch)
        # Mesa has shaders of its own for the window, and for a copy that is stretched and one that is not.
        for size in (_SCRATCH_SIZE, (1, 1)):
            with scissor(0, 0, 0, 0):
                renderer.present(scratch, renderer.scene.marks[:1], 0, size, scale=1)
            yield
    finally:
        scratch.delete()
