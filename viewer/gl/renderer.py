"""Draws a scene. docs/rendering.md describes the passes, which come in this order:

1. The shadow map: depths as the key light sees them.
2. The geometry pass: depths and normals as the eye sees them.
3. Visibility: how much of each light reaches each point, from those two.
4. Shading: the wood, the table and the ghosts.
5. Presenting: the finished picture is put on the screen, with the marks over it.

The first two cover the whole picture. The next two can be done for any set of tiles (see damage.py).
Methods that return an iterator do a little work for each item. Between items a caller may attend to input and
draw the interface, as each step sets all the OpenGL state that it needs.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from pyglet import gl

from burrwood.viewer.gl import damage
from burrwood.viewer.gl.gpu import Framebuffer, Size, begin_overlay, begin_solids, depth_only, scissor
from burrwood.viewer.gl.lighting import frame_uniforms
from burrwood.viewer.gl.quality import DRAFT
from burrwood.viewer.gl.render_resources import INSTANCE, WHOLE_TARGET, RenderResources
from burrwood.viewer.gl.render_targets import RenderTargets
from burrwood.viewer.scene import woods
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import NO_MESH, Array, Scene, SceneMesh

_TRIANGLES_A_STEP = 20_000
_MOST_PREPASS_TRIANGLES = 5_000
_MATERIAL_FIELDS = list(woods.MATERIAL.names or ())


class _Instances(NamedTuple):
    """A mesh and the INSTANCE records to draw it with."""

    shape: SceneMesh
    records: Array

    def triangles(self, fine: bool) -> int:
        return len((self.shape.fine if fine else self.shape.coarse).faces) * len(self.records)


def finish(steps: Iterator[None]) -> None:
    """Does all of the steps at once."""
    for _step in steps:
        pass


class Renderer:
    """Draws one scene, seen in one view. Making a renderer is cheap, and each frame has its own."""

    def __init__(self, resources: RenderResources, scene: Scene, view: View) -> None:
        self.scene = scene
        self.view = view
        self._resources = resources
        self._uniforms = frame_uniforms(scene, view)
        self._solids = [
            _instances(batch.shape, batch.placements, batch.woods)
            for batch in scene.batches
            if batch.shape is not NO_MESH
        ]
        resources.keep_meshes({each.shape for each in self._solids} | {each.shape for each in scene.ghosts})

    @property
    def is_table_baked(self) -> bool:
        """Whether the table has its pattern yet."""
        return self._resources.table(self.scene.environment.top).is_baked

    def new_triangles(self, before: Scene) -> int:
        """Returns how many triangles there are in the fine meshes of wood that `before` did not have."""
        known = {batch.shape for batch in before.batches}
        return sum(each.triangles(fine=True) for each in self._solids if each.shape not in known)

    def draw(self, targets: RenderTargets) -> Iterator[None]:
        """Draws the whole of `targets.picture`."""
        if targets.quality.fine:
            yield from self.bake_table()
        yield from self.draw_geometry(targets)
        yield from self.draw_tiles(targets, damage.all_tiles(targets.size))

    def bake_table(self) -> Iterator[None]:
        """Gives the table its pattern, unless that has been done."""
        while not self.is_table_baked:
            self._resources.table(self.scene.environment.top).bake_a_little()
            yield

    def draw_geometry(self, targets: RenderTargets) -> Iterator[None]:
        """Draws the shadow map and the geometry pass, which `draw_tiles` and `probe` need."""
        fine = not targets.quality.is_upsampled
        passes = (
            (targets.shadow_map, self._resources.program("mesh.vert", "solid.frag", ("FROM_LIGHT",))),
            (targets.geometry, self._resources.program("mesh.vert", "normal.frag")),
        )
        for framebuffer, program in passes:
            framebuffer.bind()
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            for meshes in _in_steps(self._solids, fine):
                self._begin(framebuffer)
                begin_solids()
                program.use()
                self._draw_meshes(meshes, fine)
                yield

    def draw_tiles(self, targets: RenderTargets, tiles: Array) -> Iterator[None]:
        """Draws the tiles of a mask into `targets.picture`, and leaves the rest of it as it is."""
        for band in damage.bands(tiles, targets.band_rows):
            boxes = damage.covering_boxes(band, targets.size)
            self._draw_visibility(targets, boxes)
            yield
            yield from self._shade(targets, band, boxes)
            yield

    def probe(self, targets: RenderTargets, before: Scene) -> Array:
        """Returns the probe that damage.py describes, in which all that differs from `before` has moved."""
        self._begin(targets.probe, targets.shadow_map, targets.geometry)
        begin_overlay(blend=False)
        program = self._resources.program("rectangle.vert", "visibility.frag", DRAFT.defines)
        program.use(sampleStep=targets.probe_step)
        self._resources.draw_rectangles(WHOLE_TARGET)

        gl.glColorMask(False, False, True, True)  # the light stays in red and green
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_CULL_FACE)
        self._resources.program("mesh.vert", "moved.frag").use(targetSize=targets.probe.size)
        for shape, placements in damage.moved_instances(before, self.scene):
            self._resources.mesh(shape, fine=False).draw(_instances(shape, placements).records)
        gl.glColorMask(True, True, True, True)
        return targets.probe.read()[::-1]

    def copy_picture(self, targets: RenderTargets, onto: Any, size: Size) -> None:
        """Stretches `targets.picture` over the framebuffer whose name is `onto`, or with 0 the window."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, onto)
        gl.glViewport(0, 0, *size)
        if targets.size == size and targets.quality.is_upsampled:  # in software a blit takes half the time
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, targets.picture.name)
            gl.glBlitFramebuffer(0, 0, *size, 0, 0, *size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
            return
        begin_overlay(blend=False)
        targets.picture.bind_textures()
        self._resources.program("rectangle.vert", "copy.frag").use()
        self._resources.draw_rectangles(WHOLE_TARGET)

    def present(self, targets: RenderTargets, marks: Array, onto: Any, size: Size, scale: float) -> None:
        """Copies the picture as `copy_picture` does, and draws `marks` over it at `scale` pixels a point."""
        self.copy_picture(targets, onto, size)
        if len(marks):
            begin_overlay()
            self._resources.frame_uniforms.fill(self._uniforms)
            targets.geometry.bind_textures()
            self._resources.program("mark.vert", "mark.frag").use(pictureSize=size, pixelsPerPoint=scale)
            self._resources.marks.draw(marks)

    def _begin(self, target: Framebuffer, *sources: Framebuffer) -> None:
        """Directs drawing to `target`, with this frame's uniforms and the textures of `sources`."""
        self._resources.frame_uniforms.fill(self._uniforms)
        target.bind()
        for source in sources:
            source.bind_textures()

    def _draw_meshes(self, meshes: Sequence[_Instances], fine: bool) -> None:
        for shape, records in meshes:
            self._resources.mesh(shape, fine).draw(records)

    def _draw_visibility(self, targets: RenderTargets, boxes: Array) -> None:
        """Works out the light in `boxes`, and as far round them as the filters after it read."""
        quality = targets.quality
        spacing = quality.geometry_step * quality.sample_step
        passes = [(targets.visibility, "visibility.frag", targets.shadow_map, 2 + quality.is_upsampled)]
        if targets.denoised:
            passes.append((targets.denoised, "denoise.frag", targets.visibility, 1))
        for framebuffer, shader, source, margin in passes:
            self._begin(framebuffer, targets.geometry, source)
            begin_overlay(blend=False)
            program = self._resources.program("rectangle.vert", shader, quality.defines)
            program.use(sampleStep=quality.sample_step)
            samples = np.ceil(boxes / spacing) + np.array([-1, -1, 1, 1]) * margin
            self._resources.draw_rectangles(_shares(samples, framebuffer.size))

    def _shade(self, targets: RenderTargets, tiles: Array, boxes: Array) -> Iterator[None]:
        """Shades the tiles of one band in `targets.band`, and copies them into the picture."""
        resources = self._resources
        quality = targets.quality
        size = targets.size
        bounds = _bounding_box(boxes)
        left, bottom, right, top = bounds.tolist()
        rise = bottom if targets.band.size != size else 0
        defines = (*quality.defines, "SHADED", *["UPSAMPLED"] * quality.is_upsampled)
        samples = np.array(targets.geometry.size) / quality.sample_step
        uniforms = {
            "pictureSize": size,
            "bandBottom": rise,
            "samplesPerPixel": tuple(samples / size),
            "firstSample": 0.5 / quality.sample_step,
        }

        @contextmanager
        def shading() -> Iterator[None]:
            self._begin(targets.band, targets.denoised or targets.visibility)
            gl.glViewport(0, -rise, *size)
            begin_solids()
            resources.set_trilinear(quality.fine)
            resources.program("mesh.vert", "wood.frag", defines).use(**uniforms)
            with scissor(left, bottom - rise, right - left, top - bottom):
                yield

        solids = self._solids if tiles.all() else self._solids_within(_shares(boxes, size))
        # With the depths in place beforehand, no pixel is shaded only to be covered.
        if quality.fine:
            with shading(), depth_only():
                self._open_depth(_shares(boxes, size))
                self._draw_depths(solids)
        else:
            targets.geometry.copy_to(targets.band, [(0, 0, *size)], depth=True)
        for meshes in _in_steps(solids, quality.fine):
            with shading():
                self._draw_meshes(meshes, quality.fine)
            yield
        with shading():
            table = resources.table(self.scene.environment.top)
            table.bind(trilinear=quality.fine)
            resources.program("table.vert", "table.frag", defines).use(tableTopSize=table.size, **uniforms)
            resources.draw_rectangles(_shares(damage.tile_boxes(tiles, size), size))
            self._draw_ghosts(quality.fine)

        targets.band.copy_to(targets.picture, boxes.tolist(), rise)
        if not quality.samples:
            self._smooth_edges(targets, _shares(boxes, size))

    def _open_depth(self, rectangles: Array) -> None:
        """Clears the depth buffer so that the depth test lets only the pixels of `rectangles` be shaded."""
        if len(rectangles) == 1:  # the scissor box is that very rectangle
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            return
        gl.glClearDepth(0)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        gl.glClearDepth(1)
        gl.glDepthFunc(gl.GL_ALWAYS)
        self._resources.program("rectangle.vert", "solid.frag").use()
        self._resources.draw_rectangles(rectangles)

    def _draw_depths(self, meshes: Sequence[_Instances]) -> None:
        """Draws a depth pre-pass, unless its triangles would cost more than it saves."""
        if sum(mesh.triangles(fine=True) for mesh in meshes) < _MOST_PREPASS_TRIANGLES:
            gl.glDepthFunc(gl.GL_LEQUAL)
            self._resources.program("mesh.vert", "solid.frag").use()
            self._draw_meshes(meshes, fine=True)

    def _draw_ghosts(self, fine: bool) -> None:
        """Draws each ghost twice: first its depths alone, so that only its nearest surface is blended."""
        if not self.scene.ghosts:
            return
        begin_overlay()
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
        gl.glPolygonOffset(1, 16)  # wood that lies flush with a ghost wins
        for colour, ghosts in groupby(self.scene.ghosts, key=lambda ghost: ghost.colour):
            layer = [_instances(ghost.shape, ghost.placements) for ghost in ghosts]
            program = self._resources.program("mesh.vert", "ghost.frag", ("SHADED",))
            program.use(tint=tuple(channel / 255 for channel in colour))
            with depth_only():
                self._draw_meshes(layer, fine)
            self._draw_meshes(layer, fine)
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)

    def _smooth_edges(self, targets: RenderTargets, rectangles: Array) -> None:
        """Antialiases those parts of `rectangles` in the picture that may have wood or a ghost in them."""
        ghosts = [damage.screen_boxes(each.shape, each.placements, self.view) for each in self.scene.ghosts]
        if not (self._solids or ghosts):
            return
        around = _bounding_box(np.concatenate([*self._screen_boxes, *ghosts]))
        # The filter reads round each pixel, so its source must be up to date outside the rectangles too.
        targets.picture.copy_to(targets.band, [(0, 0, *targets.size)])
        self._begin(targets.picture, targets.band)
        begin_overlay(blend=False)
        self._resources.program("rectangle.vert", "antialias.frag").use()
        self._resources.draw_rectangles(np.clip(rectangles, np.tile(around[:2], 2), np.tile(around[2:], 2)))

    @cached_property
    def _screen_boxes(self) -> list[Array]:
        return [damage.screen_boxes(shape, each["placement"], self.view) for shape, each in self._solids]

    def _solids_within(self, rectangles: Array) -> list[_Instances]:
        """Returns the instances that may show in any of `rectangles`."""
        solids = []
        for (shape, records), boxes in zip(self._solids, self._screen_boxes, strict=True):
            overlaps = (boxes[:, None, :2] < rectangles[:, 2:]) & (boxes[:, None, 2:] > rectangles[:, :2])
            shows = np.asarray(overlaps.all(axis=2)).any(axis=1)
            if shows.any():
                solids.append(_Instances(shape, records if shows.all() else records[shows]))
        return solids


def _in_steps(meshes: Sequence[_Instances], fine: bool) -> Iterator[list[_Instances]]:
    """Splits meshes into groups that have few enough triangles to be drawn in one step."""
    group: list[_Instances] = []
    triangles = 0
    for mesh in meshes:
        if triangles > _TRIANGLES_A_STEP:
            yield group
            group = []
            triangles = 0
        group.append(mesh)
        triangles += mesh.triangles(fine)
    yield group


def _bounding_box(boxes: Array) -> Array:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _shares(boxes: Array, size: Size) -> Array:
    """Converts boxes from pixels to shares of a picture's width and height."""
    return np.asarray(boxes / np.tile(size, 2))


def _instances(shape: SceneMesh, placements: Array, materials: Array | None = None) -> _Instances:
    records = np.zeros(len(placements), INSTANCE)
    records["placement"] = placements
    if materials is not None:
        records[_MATERIAL_FIELDS] = materials
    return _Instances(shape, records)
