"""MagicaVoxel's .vox: chunks that hold models, and a scene graph that places them. z is up.

A chunk is a four-letter name, the lengths of its content and of its children, and the content. Numbers are
32-bit and little-endian. A file with no scene graph has one model, or the frames of an animation.
"""

import io
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_Points = NDArray[np.int64]  # a row for each voxel
_MOST_PLACEMENTS = 10_000  # which also ends a ring of nodes
_MOST_VOXELS = 5_000_000
_NO_ROTATION = 0b0000100


class _Node(NamedTuple):
    children: list[int]
    model: int | None = None
    rotation: _Points = np.eye(3, dtype=np.int64)
    translation: _Points = np.zeros(3, np.int64)


class _Content(io.BytesIO):
    """The content of a chunk, read from front to back."""

    def number(self) -> int:
        return int(struct.unpack("<i", self.read(4))[0])

    def attributes(self) -> dict[bytes, bytes]:
        return {self.read(self.number()): self.read(self.number()) for _ in range(self.number())}


def read_vox(data: bytes) -> _Points:
    """Return the filled voxels of a file. Raises one of Python's own errors if it is damaged."""
    if not data.startswith(b"VOX "):
        raise ValueError
    sizes = []
    models = []
    nodes = {}
    for name, content in _chunks(data):
        if name == b"SIZE":
            sizes.append(np.array([content.number() for _axis in range(3)]))
        elif name == b"XYZI":
            count = content.number()
            records = np.frombuffer(content.read(), np.uint8, 4 * count).reshape(-1, 4)  # x, y, z, colour
            models.append(records[:, :3].astype(np.int64))
        elif name in (b"nTRN", b"nGRP", b"nSHP"):
            node_id = content.number()
            nodes[node_id] = _read_node(name, content)
    return _place(nodes, models, sizes) if nodes else models[0]


def _chunks(data: bytes) -> Iterator[tuple[bytes, _Content]]:
    offset = 8
    while offset + 12 <= len(data):
        name, length, _children = struct.unpack_from("<4sII", data, offset)
        offset += 12 + length
        if offset > len(data) or not name.isalpha():
            raise ValueError
        yield name, _Content(data[offset - length : offset])


def _read_node(name: bytes, content: _Content) -> _Node:
    """Read a group, a shape or a transform. Of an animation, only the first frame is taken."""
    if content.attributes().get(b"_hidden") == b"1":
        return _Node([])
    if name == b"nGRP":
        return _Node([content.number() for _ in range(content.number())])
    if name == b"nSHP":
        _frames = content.number()
        return _Node([], model=content.number())
    child, _reserved, _layer, _frames = (content.number() for _ in range(4))
    frame = content.attributes()
    # Two fields of two bits give the columns of the 1 in the first two rows, and bits 4 to 6 the rows' signs.
    bits = int(frame.get(b"_r", _NO_ROTATION))
    first, second = bits & 3, (bits >> 2) & 3
    rotation = np.zeros((3, 3), np.int64)
    for row, column in enumerate((first, second, 3 - first - second)):
        rotation[row, column] = -1 if (bits >> (4 + row)) & 1 else 1
    translation = np.array([int(each) for each in frame.get(b"_t", b"0 0 0").split()], np.int32)
    return _Node([child], None, rotation, translation.astype(np.int64))


def _place(nodes: dict[int, _Node], models: list[_Points], sizes: list[_Points]) -> _Points:
    """Return the voxels of every model in the scene. A model turns about the middle of its box."""
    placed = [np.empty((0, 3), np.int64)]
    root = _Node([])
    waiting = [(0, root.rotation, root.translation)]
    placements = 0
    voxels = 0
    while waiting:
        node_id, rotation, translation = waiting.pop()
        node = nodes[node_id]
        translation = translation + rotation @ node.translation
        rotation = rotation @ node.rotation
        waiting += [(child, rotation, translation) for child in node.children]
        placements += len(node.children)
        voxels += 0 if node.model is None else len(models[node.model])
        if placements > _MOST_PLACEMENTS or voxels > _MOST_VOXELS:
            raise ValueError
        if node.model is not None:
            doubled_centres = 2 * (models[node.model] - sizes[node.model] // 2) + 1
            placed.append((doubled_centres @ rotation.T) // 2 + translation)
    return np.concatenate(placed)
