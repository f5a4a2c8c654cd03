"""glTF 2.0, as .glb or .gltf: JSON that describes a scene, and buffers that hold its arrays. y is up.

No file or address that it names is opened. trimesh is not used here because it draws hidden nodes, and
takes no account of mirrors, instances, sparse arrays and poses.
"""

import base64
import json
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from burrwood.models.errors import PuzzleError
from burrwood.models.formats.model_files.contents import MeshFile
from burrwood.models.formats.model_files.polygons import transformed, triangulate
from burrwood.models.formats.model_files.refusals import (
    bad_scene,
    check_faces,
    check_placements,
    cut_short,
    not_of_format,
    unread_feature,
)
from burrwood.models.geometry.voxelising.sampling import Body, Triangles
from burrwood.models.i18n import _
from burrwood.models.text import decode, plain_text, quoted

_Json = dict[str, Any]
_Array = NDArray[np.float64]  # A transform is 4 by 4, for row vectors, which is how glTF lists its numbers.

_DRACO = "KHR_draco_mesh_compression"
_INSTANCING = "EXT_mesh_gpu_instancing"
_VISIBILITY = "KHR_node_visibility"
_READ = (_DRACO, _INSTANCING, _VISIBILITY, "KHR_mesh_quantization")
_ONLY_LOOKS = ("material", "texture", "light", "technique")  # words in extensions that leave the shape alone
_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def read_gltf(data: bytes) -> MeshFile:
    """Return what a file's scene shows. Raises `PuzzleError`."""
    text, binary = _glb_chunks(data) if data.startswith(b"glTF") else (data, b"")
    try:
        document = json.loads(decode(text).rstrip("\0"))
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise not_of_format("glTF") from None
        raise PuzzleError(_("the JSON is damaged at line {line}", line=error.lineno)) from None
    except (RecursionError, ValueError):  # It nests without end, or has a number of thousands of digits.
        raise not_of_format("glTF") from None
    try:
        _check_features(document)
        triangles = np.concatenate([np.empty((0, 3, 3)), *_Scene(document, binary).triangles()])
    except PuzzleError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        # All that a sound file may use is read or named above, so the JSON breaks the specification.
        raise bad_scene() from None
    return MeshFile([Body(triangles)], up="y", is_up_certain=True)


def _glb_chunks(data: bytes) -> tuple[bytes, bytes]:
    """Return the JSON and the buffer of a binary file."""
    if len(data) < 20:
        raise cut_short()
    version, length, json_length = struct.unpack_from("<3I", data, 4)
    if version != 2:
        raise unread_feature(f"glTF {version}")
    if length > len(data):
        raise cut_short()
    return data[20 : 20 + json_length], data[28 + json_length :]


def _check_features(document: _Json) -> None:
    if str(document.get("asset", {}).get("version")).startswith("1"):
        raise unread_feature("glTF 1")
    for name in document.get("extensionsRequired", ()):
        if name not in _READ and not any(word in name for word in _ONLY_LOOKS):
            raise unread_feature(plain_text(name[:60]))


class _Scene:
    """The scene that a file opens at."""

    def __init__(self, document: _Json, binary: bytes) -> None:
        self._document = document
        self._binary = binary
        self._buffers: dict[int, bytes] = {}
        self._transforms: dict[int, _Array] = {}  # from each node to the world
        self._shown: list[int] = []
        nodes = document.get("nodes", [])
        if document.get("scenes"):
            roots = document["scenes"][document.get("scene", 0)].get("nodes", [])
        else:
            roots = set(range(len(nodes))).difference(*(node.get("children", ()) for node in nodes))
        waiting = [(number, np.eye(4), True) for number in roots]
        placements = len(waiting)
        while waiting:
            check_placements(placements)
            number, outer, is_shown = waiting.pop()
            node = nodes[number]
            transform = self._transforms[number] = _transform_of(node) @ outer
            is_shown = is_shown and _extension(node, _VISIBILITY).get("visible", True)
            if is_shown and "mesh" in node:
                self._shown.append(number)
            waiting += [(child, transform, is_shown) for child in node.get("children", ())]
            placements += len(node.get("children", ()))

    def triangles(self) -> Iterator[Triangles]:
        """Yield the triangles of each primitive, where it is shown."""
        faces = 0
        for number in self._shown:
            node = self._document["nodes"][number]
            mesh = self._document["meshes"][node["mesh"]]
            places = [np.eye(4)] if "skin" in node else self._places(node, self._transforms[number])
            for primitive in mesh["primitives"]:
                if primitive.get("mode", _TRIANGLES) >= _TRIANGLES and "POSITION" in primitive["attributes"]:
                    triangles = self._primitive(primitive, node, mesh)
                    faces += max(1, len(triangles)) * len(places)
                    check_faces(faces)
                    yield from (transformed(triangles, place) for place in places)

    def _places(self, node: _Json, transform: _Array) -> list[_Array]:
        """Return the transform of each instance of a node's mesh."""
        attributes = _extension(node, _INSTANCING).get("attributes", {})
        columns = {key: self._array(attributes[key.upper()]) for key in _AT_REST if key.upper() in attributes}
        check_placements(max(map(len, columns.values()), default=0))
        rows = zip(*columns.values(), strict=True)
        instances = [dict(zip(columns, row, strict=True)) for row in rows] or [{}]
        return [_transform_of(instance) @ transform for instance in instances]

    def _primitive(self, primitive: _Json, node: _Json, mesh: _Json) -> Triangles:
        """Return a primitive's triangles in the pose that the file gives it."""
        unpacked = self._draco(primitive)

        def array(accessor: int) -> _Array:
            return self._array(accessor, unpacked.get(accessor))

        attributes = primitive["attributes"]
        points = array(attributes["POSITION"])
        weights = node.get("weights") or mesh.get("weights") or []
        for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
            if weight and "POSITION" in target:
                points = points + weight * array(target["POSITION"])
        if "skin" in node and "JOINTS_0" in attributes:
            points = self._posed(
                points, node["skin"], array(attributes["JOINTS_0"]), array(attributes["WEIGHTS_0"])
            )

        corners = array(primitive["indices"]).ravel() if "indices" in primitive else np.arange(len(points))
        mode = _TRIANGLES if unpacked else primitive.get("mode", _TRIANGLES)
        if mode == _FAN:
            return triangulate(points, corners, [len(corners)])
        if mode == _STRIP:
            faces = np.column_stack([corners[:-2], corners[1:-1], corners[2:]])
            faces[1::2] = faces[1::2, ::-1]
            return triangulate(points, faces)
        return triangulate(points, corners)

    def _posed(self, points: _Array, skin_number: int, joints: _Array, weights: _Array) -> _Array:
        """Return points moved by the joints of a skeleton."""
        skin = self._document["skins"][skin_number]
        moves = np.array([self._transforms[joint] for joint in skin["joints"]])
        if "inverseBindMatrices" in skin:
            moves = self._array(skin["inverseBindMatrices"]).reshape(-1, 4, 4)[: len(moves)] @ moves
        posed = np.zeros_like(points)
        shares = weights / weights.sum(axis=1, keepdims=True)
        for joint, share in zip(joints.T.astype(int), shares.T, strict=True):
            moved = np.einsum("ni,nij->nj", points, moves[joint, :3, :3]) + moves[joint, 3, :3]
            posed += share[:, None] * moved
        return posed

    def _draco(self, primitive: _Json) -> dict[int, NDArray[np.generic]]:
        """Return the arrays of a primitive that are compressed, by the number of their accessors."""
        if not (packed := _extension(primitive, _DRACO)):
            return {}
        try:
            import DracoPy
        except ImportError:  # It is not built for every system.
            raise unread_feature(_("Draco compression")) from None
        check_faces(self._document["accessors"][primitive["indices"]]["count"] // 3)
        try:
            mesh = DracoPy.decode(self._view(packed["bufferView"]).tobytes())
        except DracoPy.FileTypeException:
            raise PuzzleError(_("the Draco compression of the mesh is damaged")) from None
        by_id = {attribute["unique_id"]: attribute["data"] for attribute in mesh.attributes}
        arrays = {primitive["attributes"][name]: by_id[each] for name, each in packed["attributes"].items()}
        return arrays | {primitive["indices"]: mesh.faces}

    def _array(self, number: int, unpacked: NDArray[np.generic] | None = None) -> _Array:
        """Return an accessor's values, with a row for each element."""
        accessor = self._document["accessors"][number]
        count, width, kind = accessor["count"], _WIDTHS[accessor["type"]], _TYPES[accessor["componentType"]]
        check_faces(count // 3)
        if unpacked is not None:
            values = unpacked.astype(np.float64)
        elif "bufferView" in accessor:
            values = self._rows(accessor, count, width, kind)
        else:
            values = np.zeros((count, width))
        if sparse := accessor.get("sparse"):
            index_kind = _TYPES[sparse["indices"]["componentType"]]
            rows = self._rows(sparse["indices"], sparse["count"], 1, index_kind).ravel().astype(int)
            values[rows] = self._rows(sparse["values"], sparse["count"], width, kind)
        return np.maximum(values / np.iinfo(kind).max, -1) if accessor.get("normalized") else values

    def _rows(self, source: _Json, count: int, width: int, kind: str) -> _Array:
        size = np.dtype(kind).itemsize
        stride = self._document["bufferViews"][source["bufferView"]].get("byteStride") or width * size
        view = self._view(source["bufferView"])
        rows = np.ndarray((count, width), kind, view, source.get("byteOffset", 0), (stride, size))
        return rows.astype(np.float64)

    def _view(self, number: int) -> NDArray[np.uint8]:
        view = self._document["bufferViews"][number]
        buffer = self._buffer(view["buffer"])
        return np.frombuffer(buffer, np.uint8, view["byteLength"], view.get("byteOffset", 0))

    def _buffer(self, number: int) -> bytes:
        address = self._document["buffers"][number].get("uri")
        if address is None:
            return self._binary
        if not address.startswith("data:"):
            cause = _("the mesh is in another file, {name}; export it as one .glb file", name=quoted(address))
            raise PuzzleError(cause)
        if number not in self._buffers:
            self._buffers[number] = base64.b64decode(address.partition(",")[2])
        return self._buffers[number]


def _extension(holder: _Json, name: str) -> _Json:
    return dict(holder.get("extensions", {}).get(name, {}))


def _transform_of(node: _Json) -> _Array:
    """Return the transform from a node to its parent."""
    if "matrix" in node:
        return np.array(node["matrix"], np.float64).reshape(4, 4)
    translation, quaternion, scale = (np.array(node.get(key, rest), float) for key, rest in _AT_REST.items())
    *axis, real = quaternion / np.linalg.norm(quaternion)
    across = np.cross(axis, np.eye(3))
    transform = np.eye(4)
    transform[:3, :3] = scale[:, None] * (np.eye(3) + 2 * real * across + 2 * across @ across)
    transform[3, :3] = translation
    return transform
