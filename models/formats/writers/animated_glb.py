"""Writes binary glTF 2.0, which is in metres with y up. trimesh writes none with an animation."""

import json
import struct
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from trimesh.transformations import quaternion_from_matrix

from burrwood.engine import Game
from burrwood.models.formats.record import Request
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import solver_for
from burrwood.models.printing.kinds.printable import Motion
from burrwood.models.printing.parts import Array, Part
from burrwood.models.printing.results import ExportResult
from burrwood.models.text import plain_text

_Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
_METRES = 0.001

# The format's codes for the types of numbers and for the uses of a buffer.
_FLOAT = 5126
_INDEX = 5125
_VERTICES = 34962
_INDICES = 34963

_KEYFRAMES_A_SECOND = 30  # of the game's time
_FEWEST_KEYFRAMES = 12  # for one move
_SLOWER = 2.5  # than in the game, where the player knows what is coming
_FIRST_REST_SECONDS = 0.6
_REST_SECONDS = 0.2  # before each later move
_QUICKEST_MOVE_SECONDS = 0.1


class Keyframes(NamedTuple):
    """The places of the parts over time. The first is how the puzzle stands, and alone it is no animation."""

    seconds: Array
    placements: Array  # by keyframe, then by copy of each part in order: 3 x 4, in millimetres with z up


def write(request: Request, result: ExportResult) -> bytes:
    """Return the assembled puzzle, with its solution as an animation if one is found."""
    puzzle, printable, options, budget, _cover_lines = request
    kit = printable.model(options.sizes)
    kit.report(result)
    solution = solver_for(puzzle.rules).solve(puzzle.rules.start, budget)
    if solution.status == "unsolvable":
        result.warnings.append(_("The puzzle cannot be won, so the model has no animation."))
    elif solution.status == "unknown":
        result.warnings.append(_("The search reached its limit, so the model has no animation."))
    result.animated_moves = len(solution.moves)
    game = Game(puzzle.rules)
    for move in solution.moves:
        game.play(move)
    return _glb(puzzle.name, kit.parts, _keyframes(printable.motion(), game.states, options.sizes.voxel))


def _keyframes(motion: Motion, states: Sequence[object], voxel: float) -> Keyframes:
    """Return the keyframes that pass through `states` as the window does. `voxel` is in millimetres."""
    rests = [motion.pose(states[: played + 1]) for played in range(len(states))]
    seconds = [0.0]
    poses = rests[:1]
    for start, end in pairwise(rests):
        begins = seconds[-1] + (_REST_SECONDS if seconds[-1] else _FIRST_REST_SECONDS)
        duration = max(motion.seconds(start, end), _QUICKEST_MOVE_SECONDS)
        shares = np.linspace(0, 1, max(_FEWEST_KEYFRAMES, round(duration * _KEYFRAMES_A_SECOND)) + 1)
        seconds += list(begins + shares * _SLOWER * duration)
        poses += [start, *(motion.between(start, end, share) for share in shares[1:-1]), end]
    placements = np.array([motion.placements(pose) for pose in poses], dtype=float)
    placements[..., 3] *= voxel
    return Keyframes(np.array(seconds), placements)


class _Document:
    """A glTF file in the making: lists of objects that refer to each other by index, and one buffer."""

    def __init__(self) -> None:
        self.lists: dict[str, list[object]] = defaultdict(list)
        self.data = bytearray()

    def add(self, kind: str, **item: object) -> int:
        """Add an object to one of the lists, and return its index."""
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, values: Array, target: int | None = None) -> int:
        """Append an array to the buffer, and return the index of the accessor that describes it."""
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
        """Return the file: a header, a chunk of JSON and the buffer."""
        self.add("buffers", byteLength=len(self.data))
        head = {"asset": {"version": "2.0", "generator": "Burrwood"}, "scene": 0}
        text = json.dumps(head | self.lists, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _glb(title: str, parts: Sequence[Part], keyframes: Keyframes) -> bytes:
    """Return a GLB file with a node for each copy of each part, and one animation if anything moves."""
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
    """Add a part's mesh, and return its index. With no normals it stays closed and is shaded flat."""
    linear = [(level / 255) ** 2.2 for level in part.material.colour]
    finish = {"baseColorFactor": [*linear, 1], "metallicFactor": 0, "roughnessFactor": 0.55}
    primitive = {
        "attributes": {"POSITION": file.accessor(part.mesh.vertices @ _Y_UP.T * _METRES, _VERTICES)},
        "indices": file.accessor(part.mesh.faces.ravel(), _INDICES),
        "material": file.add("materials", name=part.material.name, pbrMetallicRoughness=finish),
    }
    return file.add("meshes", name=part.name, primitives=[primitive])


def _quaternions(turns: Array) -> Array:
    """Return rotations as x, y, z, w. Each is signed like the one before, so none spins the long way."""
    found: list[Array] = []
    for turn in turns:
        matrix = np.eye(4)
        matrix[:3, :3] = turn
        quaternion = np.roll(quaternion_from_matrix(matrix), -1)  # type: ignore[no-untyped-call]
        found.append(-quaternion if found and quaternion @ found[-1] < 0 else quaternion)
    return np.clip(found, -1, 1)
