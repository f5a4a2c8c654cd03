"""The passes that draw a scene. A frame is a list of them, and docs/rendering.md describes each.

A pass is a generator that does a little work for each item. Between items a caller may attend to input and
draw the interface, as each step sets all the OpenGL state that it needs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np
from pyglet import gl

from burrwood.viewer.gl import tiles
from burrwood.viewer.gl.gpu import Framebuffer, begin_overlay, begin_solids, depth_only, scissor
from burrwood.viewer.gl.render_resources import RenderResources
from burrwood.viewer.gl.render_targets import RenderTargets
from burrwood.viewer.gl.stage import Instances, Stage, in_steps
from burrwood.viewer.gl.tiles import Region, Size
from burrwood.viewer.scene.scene import Array

Steps = Iterator[None]
Pass = Callable[[Stage, RenderTargets, Region], Steps]

_MOST_PREPASS_TRIANGLES = 5_000
_PALE_TABLE = 160  # this and the next are levels of sRGB
_PALE_GHOST = 200
_ANTIALIAS_REACH = 6  # pixels
_OUTWARD = np.array([-1, -1, 1, 1])


def shadow_map(stage: Stage, targets: RenderTargets, _region: Region) -> Steps:
    """Store depths as the key light sees them."""
    yield from _draw_all_wood(stage, targets, targets.shadow_map, "solid.frag", ("FROM_LIGHT",))


def geometry(stage: Stage, targets: RenderTargets, _region: Region) -> Steps:
    """Store depths, normals and rough colours as the eye sees them."""
    defines = ("FINE", "SHADED") if targets.quality.fine else ()
    yield from _draw_all_wood(stage, targets, targets.geometry, "geometry.frag", defines, targets.shadow_map)


def visibility(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Work out how much of each light reaches each point."""
    stage.use(targets.geometry, targets.shadow_map)
    _cover_light(stage, targets, region, targets.visibility, "visibility.frag", margin=3)
    yield


def denoise(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Average that light over neighbouring points of a surface, and light the table."""
    stage.use(targets.geometry, targets.visibility)
    _cover_light(stage, targets, region, targets.denoised, "denoise.frag", margin=1)
    yield


def depths(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Fill the depth buffer, so that no pixel is shaded outside the region, or only to be covered."""
    if not targets.quality.fine:
        targets.geometry.copy_to(targets.shaded.name, [region.bounds], depth=True)
        return
    stage.use()
    targets.shaded.bind()
    begin_solids()
    with scissor(*region.bounds), depth_only():
        is_one_box = len(region.boxes) == 1
        gl.glClearDepth(1 if is_one_box else 0)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        gl.glClearDepth(1)
        if not is_one_box:
            gl.glDepthFunc(gl.GL_ALWAYS)
            stage.resources.cover("solid.frag", region.shares)
            gl.glDepthFunc(gl.GL_LEQUAL)
        solids = stage.solids_in(region)
        stage.resources.program("mesh.vert", "solid.frag").use()
        if sum(mesh.triangles(fine=True) for mesh in solids) < _MOST_PREPASS_TRIANGLES:
            stage.draw(solids, fine=True)
    yield


def wood(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Shade the wood."""
    fine = targets.quality.fine
    for meshes in in_steps(stage.solids_in(region), fine):
        _begin_shading(stage, targets, "mesh.vert", "wood.frag")
        stage.resources.set_trilinear(fine)
        with scissor(*region.bounds):
            stage.draw(meshes, fine)
        yield


def table(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Shade the table and the room, wherever there is no wood."""
    _begin_shading(stage, targets, "table.vert", "table.frag", tableTopSize=stage.table.size)
    stage.table.bind(trilinear=targets.quality.fine)
    stage.resources.table_cells.draw(region.cells)
    yield


def ghosts(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Draw each ghost twice: first its depths alone, so that only its nearest surface is blended."""
    if not stage.scene.ghosts:
        return
    stage.use()
    targets.shaded.bind()
    begin_overlay()
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glEnable(gl.GL_CULL_FACE)
    gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
    gl.glPolygonOffset(1, 16)  # wood that lies flush with a ghost wins
    program = stage.resources.program("mesh.vert", "ghost.frag", ("SHADED",))
    is_table_pale = stage.scene.environment.top.colour[1] * stage.scene.table_brightness > _PALE_TABLE
    with scissor(*region.bounds):
        for colour, alike in groupby(stage.scene.ghosts, key=lambda ghost: ghost.colour):
            layer = [Instances.of(ghost.shape, ghost.placements) for ghost in alike]
            is_inked = is_table_pale and min(colour[:3]) > _PALE_GHOST
            program.use(tint=tuple(channel / 255 for channel in colour), isInked=is_inked)
            with depth_only():
                stage.draw(layer, targets.quality.fine)
            stage.draw(layer, targets.quality.fine)
    gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)
    yield


def resolve(stage: Stage, targets: RenderTargets, region: Region) -> Steps:
    """Put what has been shaded into the picture, with smooth edges."""
    targets.shaded.copy_to(targets.picture.name, region.boxes.tolist())
    if not targets.quality.samples and (stage.solids or stage.scene.ghosts):
        if not region.is_whole:  # the filter reads round each pixel, and so outside the region too
            read = np.clip(region.bounds + _OUTWARD * _ANTIALIAS_REACH, 0, targets.size * 2)
            targets.picture.copy_to(targets.shaded.name, [read.tolist()])
        boxes = [tiles.screen_boxes(each.shape, each.placements, stage.view) for each in stage.scene.ghosts]
        around = tiles.bounding_box(np.concatenate([*stage.screen_boxes, *boxes]))
        targets.picture.bind()
        targets.shaded.bind_textures()
        begin_overlay(blend=False)
        stage.resources.cover(
            "antialias.frag", np.clip(region.shares, around[[0, 1] * 2], around[[2, 3] * 2])
        )
    yield


SURVEY: tuple[Pass, ...] = (shadow_map, geometry)
"""The passes that cover the whole scene, whatever the region."""

SHADING: tuple[Pass, ...] = (visibility, denoise, depths, wood, table, ghosts)
"""The passes that then fill a region of `targets.shaded`."""

FRAME = (*SURVEY, *SHADING, resolve)


def run(passes: Sequence[Pass], stage: Stage, targets: RenderTargets, region: Region | None = None) -> Steps:
    """Run passes in order, over a region or else the whole picture."""
    for each in passes:
        yield from each(stage, targets, region or tiles.whole(targets.size))


def finish(steps: Iterator[object]) -> None:
    """Do all of the steps at once."""
    for _step in steps:
        pass


def compile_the_rest(resources: RenderResources) -> Steps:
    """Compile the programs that only some frames use, so that no move has to wait for one."""
    for shaders in (
        ("mesh.vert", "ghost.frag", ("SHADED",)),
        ("rectangle.vert", "antialias.frag", ()),
        ("rectangle.vert", "solid.frag", ()),
    ):
        resources.program(*shaders)
        yield


def stretch(resources: RenderResources, picture: Framebuffer, onto: int, size: Size) -> None:
    """Copy a picture over all `size` pixels of the framebuffer named `onto`, or with 0 the window."""
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, onto)
    gl.glViewport(0, 0, *size)
    if picture.size == size and resources.in_software:  # there a blit takes half the time
        picture.copy_to(onto, [(0, 0, *size)])
        return
    begin_overlay(blend=False)
    picture.bind_textures()
    resources.cover("copy.frag")


def present(stage: Stage, targets: RenderTargets, marks: Array, onto: int, size: Size, scale: float) -> None:
    """Copy the picture as `stretch` does, and draw `marks` over it at `scale` pixels a point."""
    stretch(stage.resources, targets.picture, onto, size)
    if len(marks):
        begin_overlay()
        stage.use(targets.geometry)
        stage.resources.program("mark.vert", "mark.frag").use(pictureSize=size, pixelsPerPoint=scale)
        stage.resources.marks.draw(marks)


def _draw_all_wood(
    stage: Stage,
    targets: RenderTargets,
    onto: Framebuffer,
    shader: str,
    defines: tuple[str, ...],
    *sources: Framebuffer,
) -> Steps:
    fine = targets.quality.fine_shadows
    for step, meshes in enumerate(in_steps(stage.solids, fine)):
        stage.use(*sources)
        onto.bind()
        if not step:
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        begin_solids()
        stage.resources.program("mesh.vert", shader, defines).use()
        stage.draw(meshes, fine)
        yield


def _cover_light(
    stage: Stage, targets: RenderTargets, region: Region, onto: Framebuffer, shader: str, margin: int
) -> None:
    """Run a shader over a region of a light buffer, and the `margin` of texels that later filters read."""
    onto.bind()
    begin_overlay(blend=False)
    boxes = region.shares if region.is_whole else region.shares + _OUTWARD * (margin + 0.6) / (onto.size * 2)
    stage.resources.cover(shader, boxes, targets.quality.defines, sampleStep=targets.quality.light_step)


def _begin_shading(
    stage: Stage, targets: RenderTargets, vertex: str, fragment: str, **uniforms: object
) -> None:
    # Sample n of the light lies in the middle of pixel n * step of the geometry pass.
    step = targets.quality.light_step
    across, up = (side / step for side in targets.geometry.size)
    first = 0.5 / step
    columns, rows = targets.denoised.size
    stage.use(targets.denoised)
    targets.shaded.bind()
    begin_solids()
    stage.resources.program(vertex, fragment, (*targets.quality.defines, "SHADED")).use(
        pictureSize=targets.size,
        samplesPerPixel=(across / targets.size[0], up / targets.size[1]),
        firstSample=first,
        toLightPlace=(across / columns, up / rows, (0.5 - first) / columns, (0.5 - first) / rows),
        **uniforms,
    )
