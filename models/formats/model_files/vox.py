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

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.model_files.contents import VoxelFile
from burrwood.models.formats.model_files.refusals import bad_scene, check_placements, cut_short, not_of_format
from burrwood.models.i18n import _

_Points = NDArray[np.int32]  # a row for each voxel
_FARTHEST = 100_000  # that a node may move its children, so that no sum overflows; the editor allows 1,000
_NO_ROTATION = 0b0000100


class _Node(NamedTuple):
    children: list[int]
    model: int | None = None
    layer: int | None = None
    rotation: _Points = np.eye(3, dtype=np.int32)
    translation: _Points = np.zeros(3, np.int32)


class _Content(io.BytesIO):
    """The content of a chunk, read from front to back."""

    def number(self) -> int:
        return int(struct.unpack("<i", self.read(4))[0])

    def attributes(self) -> dict[bytes, bytes]:
        return {self.read(self.number()): self.read(self.number()) for _ in range(self.number())}

    def is_hidden(self) -> bool:
        return self.attributes().get(b"_hidden") == b"1"


def read_vox(data: bytes) -> VoxelFile:
    """Return the voxels that a file shows. Raises `PuzzleError`."""
    if not data.startswith(b"VOX "):
        raise not_of_format("MagicaVoxel")
    sizes = []
    models = []
    nodes = {}
    hidden_layers = set()
    try:
        for name, content in _chunks(data):
            if name == b"SIZE":
                sizes.append(np.array([content.number() for _axis in range(3)], np.int32))
            elif name == b"XYZI":
                count = content.number()
                records = np.frombuffer(content.read(), np.uint8, 4 * count)
                models.append(records.reshape(-1, 4)[:, :3])  # The fourth is the colour.
            elif name in (b"nTRN", b"nGRP", b"nSHP"):
                node_id = content.number()
                nodes[node_id] = _read_node(name, content)
            elif name == b"LAYR":
                layer = content.number()
                if content.is_hidden():
                    hidden_layers.add(layer)
    except PuzzleError:
        raise
    except (struct.error, ValueError):  # A chunk holds less than it says, or words in place of numbers.
        raise bad_scene() from None
    if not any(map(len, models)):
        raise PuzzleError(_("the file holds no voxels"))
    if not nodes:
        return VoxelFile(models[0].astype(np.int32))
    shown = {number: _Node([]) if node.layer in hidden_layers else node for number, node in nodes.items()}
    voxels = _place(shown, models, sizes)
    if not len(voxels):
        raise PuzzleError(_("everything in the file is hidden or is not printed"))
    return VoxelFile(voxels)


def _chunks(data: bytes) -> Iterator[tuple[bytes, _Content]]:
    offset = 8
    while offset + 12 <= len(data):
        name, length, children_length = struct.unpack_from("<4sII", data, offset)
        offset += 12 + length
        if not name.isalpha():
            raise bad_scene()
        if offset + children_length > len(data):
            raise cut_short()
        yield name, _Content(data[offset - length : offset])


def _read_node(name: bytes, content: _Content) -> _Node:
    """Read a group, a shape or a transform. Of an animation, only the first frame is taken."""
    if content.is_hidden():
        return _Node([])
    if name == b"nGRP":
        return _Node([content.number() for _ in range(content.number())])
    if name == b"nSHP":
        _frames = content.number()
        return _Node([], model=content.number())
    child, _reserved, layer, _frames = (content.number() for _ in range(4))
    frame = content.attributes()
    # Two fields of two bits give the columns of the 1 in the first two rows, and bits 4 to 6 the rows' signs.
    bits = int(frame.get(b"_r", _NO_ROTATION))
    first, second = bits & 3, (bits >> 2) & 3
    translation = [int(each) for each in frame.get(b"_t", b"0 0 0").split()]
    if not {first} < {first, second} < {0, 1, 2} or len(translation) != 3:
        raise bad_scene()
    if max(map(abs, translation)) > _FARTHEST:
        raise bad_scene()
    rotation = np.zeros((3, 3), np.int32)
    for row, column in enumerate((first, second, 3 - first - second)):
        rotation[row, column] = -1 if (bits >> (4 + row)) & 1 else 1
    return _Node([child], None, layer, rotation, np.array(translation, np.int32))


def _place(nodes: dict[int, _Node], models: list[NDArray[np.uint8]], sizes: list[_Points]) -> _Points:
    """Return the voxels of every model in the scene. A model turns about the middle of its box."""
    placed = [np.empty((0, 3), np.int32)]
    root = _Node([])
    waiting = [(0, root.rotation, root.translation)]
    placements = 0
    voxels = 0
    while waiting:
        node_id, rotation, translation = waiting.pop()
        node = nodes.get(node_id)
        if node is None or not 0 <= (node.model or 0) < min(len(models), len(sizes)):
            raise bad_scene()
        translation = translation + rotation @ node.translation
        rotation = rotation @ node.rotation
        waiting += [(child, rotation, translation) for child in node.children]
        placements += len(node.children)
        check_placements(placements)
        if node.model is None:
            continue
        voxels += len(models[node.model])
        if voxels > limits.MODEL_VOXELS:
            cause = _("the scene has more voxels than the limit of {limit}", limit=limits.MODEL_VOXELS)
            raise PuzzleError(cause)
        signs = rotation.sum(axis=1, dtype=np.int32)
        turned = (models[node.model] - sizes[node.model] // 2)[:, np.abs(rotation).argmax(axis=1)]
        turned *= signs
        turned += translation - (signs < 0)  # A voxel is named by its low corner, which a flip makes high.
        placed.append(turned)
    return np.concatenate(placed)
