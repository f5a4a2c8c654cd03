"""3MF: a zip archive of XML parts, whose build places objects that are meshes or hold other objects.

Slicers keep objects in parts of their own, which a `path` attribute names. Only parts inside the archive
are read. trimesh is not used here because its reader needs two more libraries and has no limits.
"""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

import numpy as np
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.model_files.polygons import check_faces, triangulate
from burrwood.models.geometry.voxelising.sampling import Triangles
from burrwood.models.i18n import _

_MOST_UNPACKED = 3 * limits.MESH_BYTES  # XML takes about that much more room than a binary mesh
_MOST_PLACEMENTS = 10_000  # which also ends a ring of objects that hold each other
_IDENTITY = "1 0 0 0 1 0 0 0 1 0 0 0"


class _Placement(NamedTuple):
    part: str
    object_id: str
    transform: NDArray[np.float64]  # 4 by 4; a point is a row, and is multiplied from the left


class _Object(NamedTuple):
    coordinates: list[float]
    corners: list[int]
    components: list[_Placement]


class _Part:
    """The objects and the build of one XML part."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.objects: dict[str, _Object] = {}
        self.build: list[_Placement] = []
        self.start_part: str | None = None  # if this is the part that lists the archive's relationships
        self._name = name
        self._object = _Object([], [], [])
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._read_element
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        with archive.open(name.lstrip("/")) as file:
            parser.ParseFile(file)

    def _read_element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "vertex":
                self._object.coordinates.extend(float(attributes[axis]) for axis in "xyz")
            case "triangle":
                self._object.corners.extend(int(attributes[corner]) for corner in ("v1", "v2", "v3"))
                check_faces(len(self._object.corners) // 3)
            case "object":
                self._object = self.objects[attributes["id"]] = _Object([], [], [])
            case "component":
                self._object.components.append(self._placement(attributes))
            case "item":
                self.build.append(self._placement(attributes))
            case "Relationship" if attributes["Type"].endswith("/3dmodel"):
                self.start_part = attributes["Target"]

    def _placement(self, attributes: dict[str, str]) -> _Placement:
        part = next((value for key, value in attributes.items() if key.endswith(":path")), self._name)
        transform = np.eye(4)
        transform[:, :3] = np.array(attributes.get("transform", _IDENTITY).split(), float).reshape(4, 3)
        return _Placement(part, attributes["objectid"], transform)

    def _refuse_doctype(self, *_declaration: object) -> None:
        raise ValueError  # Only there can XML declare entities, which could expand without end.


def read_3mf(data: bytes) -> Triangles:
    """Return the triangles of all that a file builds. Raises one of Python's own errors if it is damaged."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
        raise PuzzleError(_("the file unpacks to more than the limit of {limit} bytes", limit=_MOST_UNPACKED))
    meshes = []
    faces = 0
    for placed, transform in _placed_objects(archive):
        faces += len(placed.corners) // 3
        check_faces(faces)
        triangles = triangulate(placed.coordinates, placed.corners, [3] * (len(placed.corners) // 3))
        triangles = triangles @ transform[:3, :3] + transform[3, :3]
        meshes.append(triangles[:, ::-1] if np.linalg.det(transform) < 0 else triangles)  # a mirror image
    return np.concatenate([np.empty((0, 3, 3)), *meshes])


def _placed_objects(archive: zipfile.ZipFile) -> Iterator[tuple[_Object, NDArray[np.float64]]]:
    start = _Part(archive, "_rels/.rels").start_part or "3D/3dmodel.model"
    parts = {start: _Part(archive, start)}
    waiting = list(parts[start].build)
    placements = 0
    while waiting:
        placements += 1
        if placements + len(waiting) > _MOST_PLACEMENTS:
            raise ValueError
        part, object_id, transform = waiting.pop()
        if part not in parts:
            parts[part] = _Part(archive, part)
        placed = parts[part].objects[object_id]
        waiting += [each._replace(transform=each.transform @ transform) for each in placed.components]
        yield placed, transform
