"""Binary glTF 2.0, which is in metres with y up. trimesh writes none with an animation."""

import json
import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from trimesh.transformations import quaternion_from_matrix

from burrwood.models.i18n import _
from burrwood.models.printing.parts import Array, Part
from burrwood.models.text import plain_text

_Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
_METRES = 0.001
_FLOAT, _INDEX = 5126, 5125
_VERTICES, _INDICES = 34962, 34963


class Keyframes(NamedTuple):
    """The first is how the puzzle stands. With no more than that, there is no animation."""

    seconds: Array
    placements: Array  # by keyframe, then by copy of each part in order: 3 x 4, in millimetres with z up


class _Document:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.data = bytearray()

    def add(self, kind: str, **item: Any) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, values: Array, target: int | None = None) -> int:
        rows = values.astype("<u4" if target == _INDICES else "<f4").reshape(len(values), -1)
        use = {"target": target} if target else {}
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=rows.nbytes, **use)
        self.data += rows.tobytes()
        return self.add(
            "accessors",
            bufferView=view,
            componentType=_INDEX if target == _INDICES else _FLOAT,
            count=len(rows),
            type="SCALAR" if values.ndim == 1 else f"VEC{rows.shape[1]}",
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )

    def packed(self) -> bytes:
        self.add("buffers", byteLength=len(self.data))
        head = {"asset": {"version": "2.0", "generator": "Burrwood"}, "scene": 0}
        text = json.dumps(head | self.lists, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def glb(title: str, parts: Sequence[Part], keyframes: Keyframes) -> bytes:
    file = _Document()
    meshes = [_mesh(file, part) for part in parts]
    copies = [(name, mesh) for part, mesh in zip(parts, meshes, strict=True) for name in part.names()]
    samplers: list[dict[str, int]] = []
    channels = []
    for (name, mesh), placements in zip(copies, keyframes.placements.swapaxes(0, 1), strict=True):
        # A keyframe in the middle of a rest says nothing.
        changes = (placements[1:] != placements[:-1]).any(axis=(1, 2))
        kept = np.r_[True, changes] | np.r_[changes, True]
        tracks = {
            "translation": placements[kept, :, 3] @ _Y_UP.T * _METRES,
            "rotation": _quaternions(_Y_UP @ placements[kept, :, :3] @ _Y_UP.T),
        }
        node = file.add(
            "nodes", name=name, mesh=mesh, **{path: track[0].tolist() for path, track in tracks.items()}
        )
        for path, track in tracks.items():
            if (track != track[0]).any():
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                samplers.append(
                    {"input": file.accessor(keyframes.seconds[kept]), "output": file.accessor(track)}
                )
    file.add("scenes", name=plain_text(title), nodes=list(range(len(copies))))
    if channels:
        file.add("animations", name=_("Solution"), samplers=samplers, channels=channels)
    return file.packed()


def _mesh(file: _Document, part: Part) -> int:
    """With no normals a viewer shades each facet flat, and the mesh stays closed."""
    linear = [(level / 255) ** 2.2 for level in part.material.colour]
    finish = {"baseColorFactor": [*linear, 1], "metallicFactor": 0, "roughnessFactor": 0.55}
    primitive = {
        "attributes": {"POSITION": file.accessor(part.mesh.vertices @ _Y_UP.T * _METRES, _VERTICES)},
        "indices": file.accessor(part.mesh.faces.ravel(), _INDICES),
        "material": file.add("materials", name=part.material.name, pbrMetallicRoughness=finish),
    }
    return file.add("meshes", name=part.name, primitives=[primitive])


def _quaternions(turns: Array) -> Array:
    """As x, y, z, w, each on the same side as the one before, so that nothing spins the long way round."""
    found: list[Array] = []
    for turn in turns:
        matrix = np.eye(4)
        matrix[:3, :3] = turn
        quaternion = np.roll(quaternion_from_matrix(matrix), -1)  # type: ignore[no-untyped-call]
        found.append(-quaternion if found and quaternion @ found[-1] < 0 else quaternion)
    return np.clip(found, -1, 1)
