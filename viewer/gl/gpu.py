"""Thin owners of OpenGL objects. Whoever makes one calls its `delete`."""

import re
from collections.abc import Callable, Sequence
from importlib import resources
from typing import Any

import numpy as np
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from burrwood.viewer.scene.scene import Array

# Each sampler has one texture unit in every shader.
_UNITS = [
    *("noiseCube", "ringStrip", "stampSheet", "planks"),
    *("shadowMap", "depths", "normals", "daylight", "picture", "atlas"),
]
_FRAME_BINDING = 7  # clear of the low ones, which pyglet hands out


def _generate(generate: Callable[..., None]) -> Any:
    name = gl.GLuint()
    generate(1, name)
    return name


def _source(name: str) -> str:
    text = resources.files("burrwood.shaders").joinpath(name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)


class Program:
    def __init__(self, vertex: str, fragment: str, defines: Sequence[str] = ()) -> None:
        header = "#version 330 core\n" + "".join(f"#define {define}\n" for define in defines)
        stages = Shader(header + _source(vertex), "vertex"), Shader(header + _source(fragment), "fragment")
        self._program = ShaderProgram(*stages)
        self._values: dict[str, object] = {}
        if "Frame" in self._program.uniform_blocks:
            index = gl.glGetUniformBlockIndex(self._program.id, b"Frame")
            gl.glUniformBlockBinding(self._program.id, index, _FRAME_BINDING)
        self.use(**{name: unit for unit, name in enumerate(_UNITS) if name in self._program.uniforms})

    def use(self, **uniforms: object) -> None:
        gl.glUseProgram(self._program.id)
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self._values[name] = value
                if name in self._program.uniforms:  # a compiler drops those that a variant never reads
                    self._program[name] = value


class Buffer:
    def __init__(self, target: int = gl.GL_ARRAY_BUFFER) -> None:
        self._name, self._target = _generate(gl.glGenBuffers), target

    def fill(self, values: Array, dtype: type = np.float32) -> None:
        data: Array = np.ascontiguousarray(values, dtype=dtype)
        gl.glBindBuffer(self._target, self._name)
        gl.glBufferData(self._target, data.nbytes, data.ctypes.data, gl.GL_DYNAMIC_DRAW)
        if self._target == gl.GL_UNIFORM_BUFFER:
            gl.glBindBufferBase(self._target, _FRAME_BINDING, self._name)

    def feed(self, first: int, widths: Sequence[int], per_copy: bool) -> None:
        """Be the source of consecutive attributes of the bound vertex array."""
        gl.glBindBuffer(self._target, self._name)
        for index, width in enumerate(widths):
            gl.glEnableVertexAttribArray(first + index)
            gl.glVertexAttribPointer(
                first + index, width, gl.GL_FLOAT, False, 4 * sum(widths), 4 * sum(widths[:index])
            )
            gl.glVertexAttribDivisor(first + index, int(per_copy))

    def delete(self) -> None:
        gl.glDeleteBuffers(1, self._name)


class InstancedMesh:
    """Many copies in one draw call: of a mesh or, without one, of a strip that the vertex shader makes."""

    def __init__(self, columns: int, mesh: tuple[Array, Array] | None = None) -> None:
        self._array = _generate(gl.glGenVertexArrays)
        gl.glBindVertexArray(self._array)
        self._buffers = [Buffer()]
        self._buffers[0].feed(3 if mesh else 0, [4] * columns, per_copy=True)
        self._count = 0
        self._indices = mesh[1].size if mesh else 0
        if mesh:
            vertices, faces = Buffer(), Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
            vertices.fill(mesh[0])
            vertices.feed(0, (3, 3, 2), per_copy=False)
            faces.fill(mesh[1], np.uint32)
            self._buffers += vertices, faces

    def fill(self, rows: Array) -> None:
        self._buffers[0].fill(rows)
        self._count = len(rows)

    def draw(self, corners: int = 4) -> None:
        gl.glBindVertexArray(self._array)
        if len(self._buffers) > 1:
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, self._indices, gl.GL_UNSIGNED_INT, 0, self._count)
        else:
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, corners, self._count)

    def delete(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        for buffer in self._buffers:
            buffer.delete()


class Texture:
    """RGBA bytes in two or three dimensions, or depths. `sampler` is its name in the shaders."""

    def __init__(
        self,
        sampler: str,
        size: Sequence[int],
        pixels: Array | None = None,
        *,
        depth: bool = False,
        smooth: bool = False,
        wrap: Sequence[int] = (gl.GL_CLAMP_TO_EDGE,) * 2,
    ) -> None:
        self.name, self._unit = _generate(gl.glGenTextures), _UNITS.index(sampler)
        self._target = gl.GL_TEXTURE_3D if len(size) == 3 else gl.GL_TEXTURE_2D
        self.bind()
        stored, given, kind = gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE
        if depth:
            stored, given, kind = gl.GL_DEPTH_COMPONENT32F, gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT
        allocate: Callable[..., None] = gl.glTexImage3D if len(size) == 3 else gl.glTexImage2D
        allocate(self._target, 0, stored, *size, 0, given, kind, None if pixels is None else pixels.tobytes())
        for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(self._target, parameter, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
        for parameter, mode in zip(
            (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R), wrap, strict=False
        ):
            gl.glTexParameteri(self._target, parameter, mode)

    def bind(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + self._unit)
        gl.glBindTexture(self._target, self.name)

    def paste(self, x: int, y: int, size: tuple[int, int], pixels: bytes) -> None:
        self.bind()
        gl.glTexSubImage2D(self._target, 0, x, y, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)

    def mipmapped(self) -> "Texture":
        self.bind()
        gl.glGenerateMipmap(self._target)
        self.blend_levels(True)
        return self

    def blend_levels(self, blend: bool) -> None:
        """Reading one level and not two is much cheaper in software."""
        self.bind()
        mode = gl.GL_LINEAR_MIPMAP_LINEAR if blend else gl.GL_LINEAR_MIPMAP_NEAREST
        gl.glTexParameteri(self._target, gl.GL_TEXTURE_MIN_FILTER, mode)

    def delete(self) -> None:
        gl.glDeleteTextures(1, self.name)


class Target:
    """Somewhere to draw. Colour and depth are each a texture, True for a plain buffer, or None."""

    def __init__(
        self,
        size: tuple[int, int],
        colour: Texture | bool | None = None,
        depth: Texture | bool | None = None,
        samples: int = 0,
    ) -> None:
        self.size = size
        self.name = _generate(gl.glGenFramebuffers)
        self.textures: list[Texture] = []
        self._buffers = []
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        for source, slot, stored in (
            (colour, gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8),
            (depth, gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24),
        ):
            if isinstance(source, Texture):
                self.textures.append(source)
                gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, slot, gl.GL_TEXTURE_2D, source.name, 0)
            elif source:
                self._buffers.append(buffer := _generate(gl.glGenRenderbuffers))
                gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
                gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, stored, *size)
                gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, slot, gl.GL_RENDERBUFFER, buffer)
        if not colour:
            gl.glDrawBuffer(gl.GL_NONE)
            gl.glReadBuffer(gl.GL_NONE)

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        gl.glViewport(0, 0, *self.size)

    def resolve_into(self, other: "Target", bottom: int) -> None:
        """Average each pixel's samples into another target's rows from `bottom` up."""
        width, rows = self.size[0], min(self.size[1], other.size[1] - bottom)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, other.name)
        gl.glBlitFramebuffer(
            0, 0, width, rows, 0, bottom, width, bottom + rows, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST
        )

    def read(self) -> Array:
        """RGB rows from the top."""
        pixels = np.empty((self.size[1], self.size[0], 4), dtype=np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3]

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, self.name)
        for buffer in self._buffers:
            gl.glDeleteRenderbuffers(1, buffer)
        for texture in self.textures:
            texture.delete()
