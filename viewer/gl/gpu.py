"""Thin owners of OpenGL objects. Whoever makes one calls its `delete`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import resources
from typing import NamedTuple

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from burrwood.viewer.gl.tiles import Size
from burrwood.viewer.scene.scene import Array, Surface

# A sampler's place in this list is its texture unit, the same in every shader.
_SAMPLERS = [
    "noiseCube",
    "ringStrip",
    "stampSheet",
    "tableTop",
    "shadowMap",
    "depths",
    "normals",
    "radiances",
    "visibility",
    "bounces",
    "tableLight",
    "picture",
    "atlas",
]
_SMOOTH_TARGETS = ("tableTop", "tableLight", "bounces", "picture")  # the rest are read a texel at a time
_FRAME_BINDING = 7  # of the uniform block, clear of the low ones that pyglet hands out
_FLOAT_BYTES = 4
_SURFACE_VERTEX = np.dtype([("position", "f4", 3), ("normal", "f4", 3), ("stamp_place", "f4", 2)])
_SQUARE_VERTEX = np.dtype([("corner", "f4", 2)])
_SQUARE = Surface(np.array([(0, 0), (1, 0), (0, 1), (1, 1)]), np.array([(0, 1, 2), (2, 1, 3)]))
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


class Format(NamedTuple):
    """How a texture's texels are stored, and how they are given."""

    stored: int
    channels: int
    kind: int


BYTES = Format(gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
GREYS = Format(gl.GL_R8, gl.GL_RED, gl.GL_UNSIGNED_BYTE)
HALF_FLOATS = Format(gl.GL_RGBA16F, gl.GL_RGBA, gl.GL_FLOAT)
DEPTHS = Format(gl.GL_DEPTH_COMPONENT32F, gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT)


def is_software() -> bool:
    """Return whether the processor does the drawing, for want of a GPU."""
    return any(name in gl.gl_info.get_renderer().lower() for name in _SOFTWARE_RENDERERS)


def supported_samples(wanted: int) -> int:
    """Return as many of the `wanted` samples a pixel as the driver has, or 0 if it cannot multisample."""
    limit = gl.GLint()
    gl.glGetIntegerv(gl.GL_MAX_SAMPLES, limit)
    samples = min(wanted, limit.value)
    return samples if samples > 1 else 0


def begin_overlay(blend: bool = True) -> None:
    """Set the state for drawing flat things over what is there, with no depth test."""
    gl.glDisable(gl.GL_DEPTH_TEST)
    gl.glDisable(gl.GL_CULL_FACE)
    (gl.glEnable if blend else gl.glDisable)(gl.GL_BLEND)
    # The target's alpha is kept, or some desktops would show through the window.
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)


def begin_solids() -> None:
    """Set the state for drawing opaque solids."""
    gl.glDisable(gl.GL_BLEND)
    gl.glEnable(gl.GL_CULL_FACE)
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)


@contextmanager
def scissor(left: int, bottom: int, right: int, top: int) -> Iterator[None]:
    """Keep all drawing and clearing within a rectangle."""
    gl.glEnable(gl.GL_SCISSOR_TEST)
    gl.glScissor(left, bottom, right - left, top - bottom)
    try:
        yield
    finally:
        gl.glDisable(gl.GL_SCISSOR_TEST)


@contextmanager
def depth_only() -> Iterator[None]:
    """Keep drawing from changing any colour."""
    gl.glColorMask(False, False, False, False)
    try:
        yield
    finally:
        gl.glColorMask(True, True, True, True)


class Stopwatch:
    """Times commands on the GPU's own clock, so that nothing has to wait for them."""

    def __init__(self) -> None:
        self._name = _generate(gl.glGenQueries)
        self._is_awaited = False

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Time what is drawn within the block. An earlier time that was never read is lost."""
        gl.glBeginQuery(gl.GL_TIME_ELAPSED, self._name)
        try:
            yield
        finally:
            gl.glEndQuery(gl.GL_TIME_ELAPSED)
        self._is_awaited = True

    def read(self) -> float | None:
        """Return the seconds that the last block took, once, or None if the GPU has not finished it."""
        if not self._is_awaited:
            return None
        result = gl.GLuint()
        gl.glGetQueryObjectuiv(self._name, gl.GL_QUERY_RESULT_AVAILABLE, result)
        if not result.value:
            return None
        self._is_awaited = False
        gl.glGetQueryObjectuiv(self._name, gl.GL_QUERY_RESULT, result)
        return result.value / 1e9


class Fence:
    """A place among the commands, which tells when the GPU has done all that came before it."""

    def __init__(self) -> None:
        self._sync = gl.glFenceSync(gl.GL_SYNC_GPU_COMMANDS_COMPLETE, 0)
        gl.glFlush()

    def is_passed(self, within: float) -> bool:
        """Return whether the GPU has got here, or does `within` so many seconds."""
        return bool(gl.glClientWaitSync(self._sync, 0, round(within * 1e9)) != gl.GL_TIMEOUT_EXPIRED)

    def delete(self) -> None:
        """Free the fence."""
        gl.glDeleteSync(self._sync)


class Program:
    """A vertex and a fragment shader from the shaders folder, compiled with some `#define` lines."""

    def __init__(self, vertex: str, fragment: str, defines: Sequence[str] = ()) -> None:
        header = "#version 330 core\n" + "".join(f"#define {define}\n" for define in defines)
        self._program = ShaderProgram(
            Shader(header + _source(vertex, set()), "vertex"),
            Shader(header + _source(fragment, set()), "fragment"),
        )
        self._values: dict[str, object] = {}
        if "Frame" in self._program.uniform_blocks:
            index = gl.glGetUniformBlockIndex(self._program.id, b"Frame")
            gl.glUniformBlockBinding(self._program.id, index, _FRAME_BINDING)
        self.use(**{name: unit for unit, name in enumerate(_SAMPLERS)})

    def use(self, **uniforms: object) -> None:
        """Make this the current program, and set those of `uniforms` that it reads."""
        gl.glUseProgram(self._program.id)
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self._values[name] = value
                if name in self._program.uniforms:
                    self._program[name] = value


class Buffer:
    """A buffer of vertices, of indices, or of the `Frame` uniforms."""

    def __init__(self, target: int = gl.GL_ARRAY_BUFFER) -> None:
        self._name = _generate(gl.glGenBuffers)
        self._target = target
        self._filled: Array | None = None

    def fill(self, values: Array) -> None:
        """Replace the contents with the bytes of `values`, unless that very array was the last."""
        if values is self._filled:
            return
        self._filled = values
        gl.glBindBuffer(self._target, self._name)
        gl.glBufferData(self._target, values.nbytes, values.tobytes(), gl.GL_DYNAMIC_DRAW)
        if self._target == gl.GL_UNIFORM_BUFFER:
            gl.glBindBufferBase(self._target, _FRAME_BINDING, self._name)

    def attach(self, record: np.dtype[np.void], first: int, per_instance: bool) -> int:
        """Feed the bound vertex array's attributes from location `first` on. Return the next free location.

        Each field of `record` is one attribute of up to four floats. A matrix takes one for each of its rows.
        """
        gl.glBindBuffer(self._target, self._name)
        location = first
        for field, offset, *_title in (record.fields or {}).values():
            floats = field.itemsize // _FLOAT_BYTES
            for start in range(0, floats, 4):
                width = min(4, floats - start)
                pointer = offset + start * _FLOAT_BYTES
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(location, width, gl.GL_FLOAT, False, record.itemsize, pointer)
                gl.glVertexAttribDivisor(location, int(per_instance))
                location += 1
        return location

    def delete(self) -> None:
        """Free the buffer."""
        gl.glDeleteBuffers(1, gl.GLuint(self._name))


class InstancedMesh:
    """A surface, or by default the unit square, of which many instances are drawn in one call.

    `instance` is the record type of the attributes that each instance has. They follow those of the vertices,
    so attribute 0 always comes from a vertex buffer, as some drivers require.
    """

    def __init__(self, instance: np.dtype[np.void], surface: Surface = _SQUARE) -> None:
        self.triangles = len(surface.faces)
        self._array = _generate(gl.glGenVertexArrays)
        gl.glBindVertexArray(self._array)
        self._indices = Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        self._indices.fill(surface.faces.astype(np.uint32))
        self._vertices = Buffer()
        self._vertices.fill(surface.vertices.astype(np.float32, copy=False))
        vertex = _SQUARE_VERTEX if surface is _SQUARE else _SURFACE_VERTEX
        location = self._vertices.attach(vertex, 0, per_instance=False)
        self._instances = Buffer()
        self._instances.attach(instance, location, per_instance=True)

    def draw(self, instances: Array) -> None:
        """Draw one instance for each row. The array that was drawn last is not uploaded again."""
        if not len(instances) or not self.triangles:
            return
        self._instances.fill(instances)
        gl.glBindVertexArray(self._array)
        gl.glDrawElementsInstanced(gl.GL_TRIANGLES, 3 * self.triangles, gl.GL_UNSIGNED_INT, 0, len(instances))

    def delete(self) -> None:
        """Free the vertex array and its buffers."""
        gl.glDeleteVertexArrays(1, gl.GLuint(self._array))
        for buffer in (self._indices, self._vertices, self._instances):
            buffer.delete()


class Texture:
    """Texels in two or three dimensions. `sampler` is its name in the shaders."""

    def __init__(
        self,
        sampler: str,
        size: Sequence[int],
        pixels: Array | None = None,
        *,
        texels: Format = BYTES,
        smooth: bool = False,
    ) -> None:
        self.name = _generate(gl.glGenTextures)
        self.size = size
        self._unit = _SAMPLERS.index(sampler)
        self._target = gl.GL_TEXTURE_3D if len(size) == 3 else gl.GL_TEXTURE_2D
        self.bind()
        self._texels = texels
        stored, given, kind = texels
        allocate: Callable[..., None] = gl.glTexImage3D if len(size) == 3 else gl.glTexImage2D
        allocate(self._target, 0, stored, *size, 0, given, kind, None if pixels is None else pixels.tobytes())
        for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(self._target, parameter, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
        self.set_wrap(gl.GL_CLAMP_TO_EDGE, gl.GL_CLAMP_TO_EDGE)

    def set_wrap(self, *modes: int) -> None:
        """Choose what lies beyond the edges, along each axis in turn."""
        self.bind()
        axes = (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R)
        for parameter, mode in zip(axes, modes, strict=False):
            gl.glTexParameteri(self._target, parameter, mode)

    def bind(self, sampler: str | None = None) -> None:
        """Make this the texture that its own sampler reads, or another."""
        gl.glActiveTexture(gl.GL_TEXTURE0 + (_SAMPLERS.index(sampler) if sampler else self._unit))
        gl.glBindTexture(self._target, self.name)

    def paste(self, x: int, y: int, size: Size, pixels: bytes) -> None:
        """Overwrite a rectangle with RGBA bytes."""
        self.bind()
        gl.glTexSubImage2D(self._target, 0, x, y, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)

    def generate_mipmaps(self) -> None:
        """Make the smaller levels from the present contents, which must be bytes."""
        self.bind()
        if not is_software():
            gl.glGenerateMipmap(self._target)
            return
        # There that call would hold the thread for 0.2 s in every run, to compile a shader of its own.
        width, height = self.size
        stored, given, kind = self._texels
        pixels = np.empty((height, width) if self._texels == GREYS else (height, width, 4), np.uint8)
        gl.glGetTexImage(self._target, 0, given, kind, pixels.ctypes.data)
        image = Image.fromarray(pixels)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        for level in range(1, max(width, height).bit_length()):
            image = image.resize((max(1, width >> level), max(1, height >> level)), Image.Resampling.BOX)
            gl.glTexImage2D(self._target, level, stored, *image.size, 0, given, kind, image.tobytes())

    def set_trilinear(self, is_on: bool) -> None:
        """Bind the texture, to be read from two mipmap levels or, more cheaply in software, from one."""
        self.bind()
        mode = gl.GL_LINEAR_MIPMAP_LINEAR if is_on else gl.GL_LINEAR_MIPMAP_NEAREST
        gl.glTexParameteri(self._target, gl.GL_TEXTURE_MIN_FILTER, mode)

    def delete(self) -> None:
        """Free the texture."""
        gl.glDeleteTextures(1, gl.GLuint(self.name))


class Framebuffer:
    """Somewhere to draw. It owns its textures.

    `colours` names the sampler of each colour texture, and `depth` that of the depth texture. An empty name
    stands for a buffer that no shader reads, which alone can have several `samples`.
    """

    def __init__(
        self,
        size: Size,
        colours: Sequence[str] = ("",),
        depth: str | None = None,
        samples: int = 0,
        texels: Format = BYTES,
    ) -> None:
        self.size = size
        self.name = _generate(gl.glGenFramebuffers)
        self.textures: list[Texture] = []
        self._renderbuffers = []
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        slots = [gl.GL_COLOR_ATTACHMENT0 + index for index in range(len(colours))]
        attachments = [(sampler, slot, texels) for sampler, slot in zip(colours, slots, strict=True)]
        if depth is not None:
            attachments.append((depth, gl.GL_DEPTH_ATTACHMENT, DEPTHS))
        for sampler, slot, form in attachments:
            if sampler:
                self.textures.append(Texture(sampler, size, texels=form, smooth=sampler in _SMOOTH_TARGETS))
                gl.glFramebufferTexture2D(
                    gl.GL_FRAMEBUFFER, slot, gl.GL_TEXTURE_2D, self.textures[-1].name, 0
                )
            else:
                renderbuffer = _generate(gl.glGenRenderbuffers)
                self._renderbuffers.append(renderbuffer)
                gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, renderbuffer)
                gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, form.stored, *size)
                gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, slot, gl.GL_RENDERBUFFER, renderbuffer)
        if slots:
            gl.glDrawBuffers(len(slots), (gl.GLenum * len(slots))(*slots))
        else:
            gl.glDrawBuffer(gl.GL_NONE)
            gl.glReadBuffer(gl.GL_NONE)

    def bind(self) -> None:
        """Direct drawing to the whole of this framebuffer."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        gl.glViewport(0, 0, *self.size)

    def bind_textures(self) -> None:
        """Let shaders read what has been drawn here."""
        for texture in self.textures:
            texture.bind()

    def copy_to(self, other: int, boxes: Sequence[Sequence[int]], depth: bool = False) -> None:
        """Copy colours, or depths, to the framebuffer named `other`, and average the samples of each pixel.

        `boxes` are the left, bottom, right and top of each part to copy.
        """
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, other)
        what = gl.GL_DEPTH_BUFFER_BIT if depth else gl.GL_COLOR_BUFFER_BIT
        for left, bottom, right, top in boxes:
            gl.glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, what, gl.GL_NEAREST)

    def read(self) -> Array:
        """Return the RGB bytes, with the top row first."""
        pixels = np.empty((self.size[1], self.size[0], 4), dtype=np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3]

    def delete(self) -> None:
        """Free the framebuffer and all that is attached to it."""
        gl.glDeleteFramebuffers(1, gl.GLuint(self.name))
        for renderbuffer in self._renderbuffers:
            gl.glDeleteRenderbuffers(1, gl.GLuint(renderbuffer))
        for texture in self.textures:
            texture.delete()


def _generate(generate: Callable[..., None]) -> int:
    """Return the name of one new object from a `glGen` function."""
    name = gl.GLuint()
    generate(1, name)
    return name.value


def _source(name: str, included: set[str]) -> str:
    """Return a shader's text with its includes put in, each only once."""
    if name in included:
        return ""
    included.add(name)
    text = resources.files("burrwood.shaders").joinpath(name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1], included), text)
