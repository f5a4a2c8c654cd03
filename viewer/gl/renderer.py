"""Draws a scene in four passes: the shadow map, depths and normals, daylight, and the wood itself."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from pyglet import gl

from burrwood.viewer.gl import grain
from burrwood.viewer.gl.gpu import Buffer, InstancedMesh, Program, Target, Texture
from burrwood.viewer.gl.lighting import frame_block
from burrwood.viewer.scene import woods
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, Scene, SceneMesh


class Quality(NamedTuple):
    fine: bool
    samples: int
    shadow_side: int
    spacing: int  # pixels between daylight samples
    defines: tuple[str, ...]


FINE = Quality(True, 4, 1536, 1, ("FINE", "PATTERN 4", "SHADOW_TAPS 8", "ROOM_STEPS 4"))
DRAFT = Quality(False, 0, 512, 2, ("PATTERN 2", "SHADOW_TAPS 4", "ROOM_STEPS 3"))


class RenderTargets:
    """The buffers for pictures of one size and quality. `picture` holds the last one drawn.

    A multisampled picture may be drawn in bands of so many `rows`, which also saves most of its memory.
    """

    def __init__(self, size: tuple[int, int], quality: Quality, rows: int | None = None) -> None:
        self.size, self.quality, self.rows = size, quality, rows or size[1]
        side = (quality.shadow_side,) * 2
        sparse = math.ceil(size[0] / quality.spacing), math.ceil(size[1] / quality.spacing)
        self.depths = Texture("depths", size, depth=True)
        self.shadow = Target(side, depth=Texture("shadowMap", side, depth=True))
        self.surfaces = Target(size, Texture("normals", size), self.depths)
        self.daylight = Target(sparse, Texture("daylight", sparse))
        self.picture = Target(size, Texture("picture", size, smooth=True), not quality.samples)
        self.shaded = (
            Target((size[0], self.rows), True, True, quality.samples) if quality.samples else self.picture
        )

    def delete(self) -> None:
        for target in {self.shadow, self.surfaces, self.daylight, self.shaded, self.picture}:
            target.delete()


class Renderer:
    """One for each OpenGL context."""

    def __init__(self) -> None:
        self._program = cache(Program)
        self._frame = Buffer(gl.GL_UNIFORM_BUFFER)
        self._screen = InstancedMesh(0)
        self._screen.fill(np.zeros((1, 1)))
        self._marks = InstancedMesh(4)
        self._meshes: dict[tuple[SceneMesh, bool], InstancedMesh] = {}
        repeat = (gl.GL_REPEAT,) * 3
        Texture("noiseCube", (64, 64, 64), grain.noise_cube(), smooth=True, wrap=repeat)
        rings, stamps = grain.ring_strip(), grain.stamp_sheet()
        self._mipmapped = [
            Texture("ringStrip", (len(rings), 1), rings, smooth=True, wrap=repeat).mipmapped(),
            Texture("stampSheet", stamps.shape[:2], stamps, smooth=True).mipmapped(),
        ]
        # The table is plain until the first fine picture, as baking its grain would delay the first frame.
        self._planks = _planks(
            (4, 4), np.full((4, 4, 4), (*woods.TABLE.late, 255), dtype=np.uint8)
        ).mipmapped()
        self._is_baked = False

    def draw(self, scene: Scene, view: View, targets: RenderTargets) -> None:
        for _ in self.draw_in_steps(scene, view, targets):
            pass

    def draw_in_steps(self, scene: Scene, view: View, targets: RenderTargets) -> Iterator[None]:
        """Draw the costly passes a band at a time, so that a slow renderer can attend to input between."""
        quality = targets.quality
        if quality.fine and not self._is_baked:
            self._bake_table()
            yield
        defines = (*quality.defines, f"SPACING {quality.spacing}")
        solid, glass = self._load(scene, quality.fine)
        self._frame.fill(frame_block(scene, view))
        for texture in (*self._mipmapped, self._planks):
            texture.blend_levels(quality.fine)

        for target, options in ((targets.shadow, ("FROM_LIGHT",)), (targets.surfaces, ())):
            self._begin(targets, target)
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            self._program("part.vert", "normal.frag", options).use()
            for mesh in solid:
                mesh.draw()
            yield
        width, height = targets.size
        for bottom in range(0, targets.daylight.size[1], targets.rows):
            self._begin(targets, targets.daylight)
            gl.glViewport(0, bottom, width, targets.rows)
            self._program("screen.vert", "daylight.frag", defines).use()
            self._screen.draw(3)
            yield
        for bottom in range(0, height, targets.rows):
            self._begin(targets, targets.shaded)
            gl.glViewport(0, -bottom, width, height)
            self._shade(solid, glass, (*defines, "SHADED"), pictureSize=targets.size, bandBottom=bottom)
            if targets.picture is not targets.shaded:
                targets.shaded.resolve_into(targets.picture, bottom)
            yield

    def show(
        self, scene: Scene, targets: RenderTargets, onto: Any, size: tuple[int, int], scale: float
    ) -> None:
        """Put the film's picture on a framebuffer, with the scene's marks over it at full sharpness."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, onto)
        gl.glViewport(0, 0, *size)
        begin_overlay(blend=False)
        targets.picture.textures[0].bind()
        self._program("screen.vert", "stretch.frag").use()
        self._screen.draw(3)
        if len(scene.marks):
            begin_overlay()
            targets.depths.bind()
            self._program("mark.vert", "mark.frag").use(pictureSize=size, pixelsPerPoint=scale)
            self._marks.fill(scene.marks)
            self._marks.draw()

    def _load(self, scene: Scene, fine: bool) -> tuple[list[InstancedMesh], list[InstancedMesh]]:
        """The scene's solid and glass meshes, on the GPU. Meshes that it no longer has are freed."""
        shapes = {batch.shape for batch in scene.batches}
        for key in [key for key in self._meshes if key[0] not in shapes]:
            self._meshes.pop(key).delete()
        meshes: tuple[list[InstancedMesh], list[InstancedMesh]] = [], []
        for shape, placements, timbers, is_glass in scene.batches:
            if (shape, fine) not in self._meshes:
                self._meshes[shape, fine] = InstancedMesh(10, shape.fine if fine else shape.coarse)
            mesh = self._meshes[shape, fine]
            mesh.fill(np.concatenate([placements.reshape(-1, 12), timbers], axis=1))
            meshes[is_glass].append(mesh)
        return meshes

    def _begin(self, targets: RenderTargets, target: Target) -> None:
        """Set all the state that a step needs, as the interface may have been drawn since the last."""
        target.bind()
        for source in (targets.shadow, targets.surfaces, targets.daylight):
            if source is target:
                break
            for texture in source.textures:
                texture.bind()
        gl.glDisable(gl.GL_BLEND)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(gl.GL_LEQUAL)

    def _shade(
        self, solid: list[InstancedMesh], glass: list[InstancedMesh], defines: tuple[str, ...], **band: object
    ) -> None:
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        self._program("part.vert", "wood.frag", defines).use(**band)
        for mesh in solid:
            mesh.draw()
        self._program("screen.vert", "table.frag", defines).use(**band)
        self._screen.draw(3)
        if glass:
            gl.glEnable(gl.GL_BLEND)
            gl.glDisable(gl.GL_CULL_FACE)
            gl.glDepthMask(False)
            for gleam, blend in enumerate(
                ((gl.GL_ZERO, gl.GL_SRC_COLOR), (gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR))
            ):
                gl.glBlendFunc(*blend)
                self._program("part.vert", "glass.frag", defines).use(gleam=gleam)
                for mesh in glass:
                    mesh.draw()
            gl.glDepthMask(True)

    def _bake_table(self) -> None:
        size = (512, 2048)
        self._planks.delete()
        self._planks, self._is_baked = _planks(size), True
        Target(size, self._planks).bind()
        begin_overlay(blend=False)
        species = woods.cut(woods.TABLE, 0, np.zeros(3), np.array([1, 0, 0]))[12:]
        self._program("screen.vert", "planks.frag").use(species=tuple(species))
        self._screen.draw(3)
        self._planks.mipmapped()


def _planks(size: tuple[int, int], pixels: Array | None = None) -> Texture:
    return Texture("planks", size, pixels, smooth=True, wrap=(gl.GL_MIRRORED_REPEAT, gl.GL_REPEAT))


def begin_overlay(blend: bool = True) -> None:
    gl.glDisable(gl.GL_DEPTH_TEST)
    gl.glDisable(gl.GL_CULL_FACE)
    (gl.glEnable if blend else gl.glDisable)(gl.GL_BLEND)
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
