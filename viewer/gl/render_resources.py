"""What the renderer keeps on the GPU from frame to frame: programs, textures and meshes."""

from collections.abc import Iterator, Set
from functools import cache

import numpy as np
from pyglet import gl

from burrwood.models.geometry.species import linear_rgb
from burrwood.viewer.gl import grain
from burrwood.viewer.gl.gpu import (
    GREYS,
    Buffer,
    Framebuffer,
    InstancedMesh,
    Program,
    Texture,
    begin_overlay,
    is_software,
)
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.environments import Pattern, TableTop
from burrwood.viewer.scene.scene import Array, SceneMesh

# The attributes of each instance in shaders/mesh.vert and in shaders/rectangle.vert.
INSTANCE = np.dtype([("placement", "f4", (3, 4)), *woods.MATERIAL.descr])
_RECTANGLE = np.dtype([("rectangle", "f4", 4)])
_WHOLE_TARGET = np.array([(0, 0, 1, 1)], dtype=np.float32)

# The texels of a table's texture in software, and the voxels that it covers. A GPU gets twice as many each
# way. Boards need few texels along their grain.
_TABLE_TOP_SIZES = {
    Pattern.PLANKS: ((512, 2048), (64.0, 44.0)),
    Pattern.STRIPS: ((512, 2048), (64.0, 44.0)),
    Pattern.CLOTH: ((1024, 1024), (16.0, 16.0)),
    Pattern.STONE: ((1024, 1024), (44.0, 44.0)),
    Pattern.LEATHER: ((1024, 1024), (22.0, 22.0)),
}
_BAKING_STEPS = 4


class RenderResources:
    """The shared objects of one OpenGL context."""

    def __init__(self) -> None:
        self.in_software = is_software()
        self.program = cache(Program)
        self.frame_uniforms = Buffer(gl.GL_UNIFORM_BUFFER)
        self._rectangles = InstancedMesh(_RECTANGLE)
        self.table_cells = InstancedMesh(_RECTANGLE)
        self.marks = InstancedMesh(marks.MARK)
        self._meshes: dict[tuple[SceneMesh, bool], InstancedMesh] = {}
        self._last_shapes: Set[SceneMesh] = set()
        self._table: BakedTable | None = None

        noise, rings, stamps = grain.textures()
        cube = Texture("noiseCube", (grain.NOISE_SIDE,) * 3, noise, smooth=True)
        cube.set_wrap(gl.GL_REPEAT, gl.GL_REPEAT, gl.GL_REPEAT)
        strip = Texture("ringStrip", (len(rings), 1), rings, smooth=True)
        strip.set_wrap(gl.GL_REPEAT, gl.GL_REPEAT)
        self._mipmapped = [strip, Texture("stampSheet", stamps.shape, stamps, texels=GREYS, smooth=True)]
        for texture in self._mipmapped:
            texture.generate_mipmaps()

    def set_trilinear(self, is_on: bool) -> None:
        """Choose how well the wood's textures are filtered."""
        for texture in self._mipmapped:
            texture.set_trilinear(is_on)

    def mesh(self, shape: SceneMesh, fine: bool) -> InstancedMesh:
        """Return a mesh on the GPU, uploading it if this is its first use."""
        key = shape, fine or shape.coarse is shape.fine
        if key not in self._meshes:
            self._meshes[key] = InstancedMesh(INSTANCE, shape.fine if fine else shape.coarse)
        return self._meshes[key]

    def keep_meshes(self, shapes: Set[SceneMesh]) -> None:
        """Free the meshes that are neither among `shapes` nor were in the call before."""
        for key in list(self._meshes):
            if key[0] not in shapes and key[0] not in self._last_shapes:
                self._meshes.pop(key).delete()
        self._last_shapes = shapes

    def table(self, top: TableTop) -> "BakedTable":
        """Return the texture of a table. Only the one that was last asked for is kept."""
        if self._table is None or self._table.top != top:
            if self._table:
                self._table.delete()
            self._table = BakedTable(self, top)
        return self._table

    def cover(
        self, shader: str, boxes: Array = _WHOLE_TARGET, defines: tuple[str, ...] = (), **uniforms: object
    ) -> None:
        """Run a fragment shader over `boxes`, which are given in shares of the viewport."""
        self.program("rectangle.vert", shader, defines).use(**uniforms)
        self._rectangles.draw(boxes.astype(np.float32, copy=False))


class BakedTable:
    """The texture of a table's top. It is one plain colour until `bake` has finished it.

    Baking takes a software renderer a tenth of a second, which the first frame should not wait for.
    """

    def __init__(self, resources: RenderResources, top: TableTop) -> None:
        self.top = top
        (columns, rows), self.size = _TABLE_TOP_SIZES[top.pattern]
        self._texels = (columns, rows) if resources.in_software else (2 * columns, 2 * rows)
        mean = np.sqrt((linear_rgb(top.colour) + linear_rgb(top.accent)) / 2)
        self._plain = Texture("tableTop", (1, 1), np.append(mean * 255, 255).astype(np.uint8))
        self._framebuffer: Framebuffer | None = None
        self._baked: Texture | None = None
        self._steps = self._bake(resources)

    @property
    def is_baked(self) -> bool:
        """Whether the table has its pattern."""
        return self._baked is not None

    def bind(self, trilinear: bool) -> None:
        """Let the table's shader read the texture."""
        if self._baked:
            self._baked.set_trilinear(trilinear)
        else:
            self._plain.bind()

    def bake(self) -> Iterator[None]:
        """Do what is left of the baking, a little for each item. A later call goes on from there."""
        for _step in self._steps:
            yield

    def delete(self) -> None:
        """Free the textures."""
        self._plain.delete()
        if self._framebuffer:
            self._framebuffer.delete()

    def _bake(self, resources: RenderResources) -> Iterator[None]:
        is_wooden = self.top.pattern in (Pattern.PLANKS, Pattern.STRIPS)
        self._framebuffer = Framebuffer(self._texels, ["tableTop"])
        for step in range(_BAKING_STEPS):
            self._framebuffer.bind()
            begin_overlay(blend=False)
            resources.set_trilinear(True)
            resources.cover(
                "table_top.frag",
                np.array([(0, step / _BAKING_STEPS, 1, (step + 1) / _BAKING_STEPS)]),
                (f"TOP {self.top.pattern.value}",),
                baseColour=tuple(linear_rgb(self.top.colour)),
                accentColour=tuple(linear_rgb(self.top.accent)),
                tableTopSize=self.size,
            )
            yield
        (texture,) = self._framebuffer.textures
        texture.generate_mipmaps()
        texture.set_wrap(gl.GL_MIRRORED_REPEAT if is_wooden else gl.GL_REPEAT, gl.GL_REPEAT)
        self._baked = texture
