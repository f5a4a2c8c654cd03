"""3MF: a zip archive of XML parts, whose build places objects that are meshes or hold other objects.

Slicers keep objects in parts of their own, which a `path` attribute names. Only parts inside the archive
are read. trimesh is not used here because its reader needs two more libraries and has no limits.
"""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

import numpy as np
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.model_files.contents import MeshFile
from burrwood.models.formats.model_files.polygons import transformed, triangulate
from burrwood.models.formats.model_files.refusals import (
    bad_scene,
    check_faces,
    check_placements,
    not_of_format,
    unread_feature,
)
from burrwood.models.formats.model_files.slicer_projects import (
    CURA_HELPERS,
    SETTINGS_FILE,
    ObjectSettings,
    Role,
    SlicerSettings,
)
from burrwood.models.geometry.voxelising.sampling import NO_TRIANGLES, Body, Triangles
from burrwood.models.i18n import _
from burrwood.models.text import quoted

_MOST_UNPACKED = 3 * limits.MESH_BYTES  # XML takes about that much more room than a binary mesh
_IDENTITY = "1 0 0 0 1 0 0 0 1 0 0 0"
_UNPRINTED_TYPES = ("support", "solidsupport", "other")
_UNREAD_SHAPES = ("beamlattice", "booleanshape", "displacementmesh", "levelset")  # from 3MF's extensions
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, NotImplementedError)


class _Placement(NamedTuple):
    part: str
    object_id: str
    transform: NDArray[np.float64]  # 4 by 4; a point is a row, and is multiplied from the left
    role: Role | None = None  # if a slicer has given it one


@dataclass
class _Object:
    name: str = ""
    role: Role = Role.SOLID
    unread_shape: str = ""
    coordinates: list[float] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)
    components: list[_Placement] = field(default_factory=list)

    @cached_property
    def triangles(self) -> Triangles:
        if self.unread_shape:
            raise unread_feature(self.unread_shape)
        return triangulate(self.coordinates, self.corners)


class _Archive:
    """The parts of a file, whose names count the same in any capitals and with or without escapes."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise not_of_format("3MF")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (*_ZIP_ERRORS, ValueError):
            raise _bad_archive() from None
        self._unpacked = 0
        self.members = {_part_name(member.filename): member for member in self._zip.infolist()}

    def parse(
        self,
        name: str,
        on_start: Callable[[str, dict[str, str]], None],
        on_text: Callable[[str], None] | None = None,
    ) -> None:
        """Pass on each element of an XML part, and the text between them. Raises `PuzzleError`."""
        if not (member := self.members.get(name)):
            raise PuzzleError(_("the archive lacks its part {name}", name=quoted(name)))
        self._unpacked += member.file_size
        if self._unpacked > _MOST_UNPACKED:
            cause = _("the file unpacks to more than the limit of {limit} bytes", limit=_MOST_UNPACKED)
            raise PuzzleError(cause)
        if member.flag_bits & 1:
            raise unread_feature(_("encryption"))
        # Prefixes are not resolved, since slicers accept and write some that are never declared.
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = on_start
        parser.CharacterDataHandler = on_text
        parser.StartDoctypeDeclHandler = _refuse_doctype
        try:
            with self._zip.open(member) as file:
                parser.ParseFile(file)
        except PuzzleError:
            raise
        except _ZIP_ERRORS:
            raise _bad_archive() from None
        except (expat.ExpatError, LookupError, ValueError):  # The last two are from a bad attribute.
            line = parser.CurrentLineNumber
            raise PuzzleError(_("{name} is damaged at line {line}", name=quoted(name), line=line)) from None


class _ModelPart:
    """The objects and the build of one XML part."""

    def __init__(self, archive: _Archive, name: str) -> None:
        self.objects: dict[str, _Object] = {}
        self.build: list[_Placement] = []
        self._name = name
        self._object = _Object()
        self._core_prefix: str | None = None
        self._is_in_mesh = False
        self._is_in_cura_helper = False
        archive.parse(name, self._read_element, self._read_text)

    def _read_element(self, tag: str, attributes: dict[str, str]) -> None:
        prefix, _colon, name = tag.rpartition(":")
        if self._core_prefix is None:
            self._core_prefix = prefix
        self._is_in_cura_helper = False
        match name:
            case _ if name in _UNREAD_SHAPES:
                self._object.unread_shape = name
            case "slicestack":  # Its outlines have vertices too.
                self._is_in_mesh = False
            case _ if prefix != self._core_prefix:
                pass
            case "vertex" if self._is_in_mesh:
                self._object.coordinates += [float(attributes[axis]) for axis in "xyz"]
            case "triangle" if self._is_in_mesh:
                self._object.corners += [int(attributes[corner]) for corner in ("v1", "v2", "v3")]
                check_faces(len(self._object.corners) // 3)
            case "mesh":
                self._is_in_mesh = True
            case "object":
                role = Role.HELPER if attributes.get("type") in _UNPRINTED_TYPES else Role.SOLID
                self._object = self.objects[attributes["id"]] = _Object(attributes.get("name", ""), role)
            case "component":
                self._object.components.append(self._placement(attributes))
            case "metadata" | "setting":
                key = attributes.get("name", attributes.get("key", ""))
                self._is_in_cura_helper = key.removeprefix("cura:") in CURA_HELPERS
            case "item":
                self._object = _Object()
                is_printed = attributes.get("printable") not in ("0", "false")
                placement = self._placement(attributes)
                self.build.append(placement._replace(role=None if is_printed else Role.HELPER))

    def _read_text(self, text: str) -> None:
        if self._is_in_cura_helper and text.strip().lower() in ("true", "1"):
            self._object.role = Role.HELPER

    def _placement(self, attributes: dict[str, str]) -> _Placement:
        part = next((value for key, value in attributes.items() if key.endswith(":path")), self._name)
        transform = np.eye(4)
        transform[:, :3] = np.array((attributes.get("transform") or _IDENTITY).split(), float).reshape(4, 3)
        return _Placement(_part_name(part), attributes["objectid"], transform)


class _Project:
    """A whole file, with what a slicer says of its objects."""

    def __init__(self, archive: _Archive) -> None:
        self._archive = archive
        self._start = "3d/3dmodel.model"
        self._parts: dict[str, _ModelPart] = {}
        self._settings = SlicerSettings()
        self._placements = 0
        self._faces = 0
        if "_rels/.rels" in archive.members:
            archive.parse("_rels/.rels", self._read_relationship)
        for name in filter(SETTINGS_FILE.fullmatch, archive.members):
            archive.parse(name, self._settings.read_element)
        self.build = self._part(self._start).build

    def body(self, item: _Placement) -> Body:
        """Return what is printed of an item of the build."""
        meshes = {Role.SOLID: [NO_TRIANGLES], Role.NEGATIVE: [NO_TRIANGLES]}
        for role, triangles in self._meshes(item):
            meshes[role].append(triangles)
        name = self._settings_of(item).name or self._object(item).name
        return Body(np.concatenate(meshes[Role.SOLID]), np.concatenate(meshes[Role.NEGATIVE]), name)

    def _meshes(self, item: _Placement) -> Iterator[tuple[Role, Triangles]]:
        """Yield the solid and the negative meshes of an item, in their places."""
        waiting = [item]
        while waiting:
            self._placements += 1
            check_placements(self._placements + len(waiting))
            placement = waiting.pop()
            placed = self._object(placement)
            role = placement.role or placed.role
            if role is Role.HELPER:
                continue
            volumes = list(self._settings_of(placement).volumes)
            ranges = [(each.role, placed.triangles[each.faces]) for each in volumes if each.faces]
            for range_role, triangles in ranges or [(role, placed.triangles)]:
                if range_role is not Role.HELPER:
                    self._faces += len(triangles)
                    check_faces(self._faces)
                    yield range_role, transformed(triangles, placement.transform)
            for component in placed.components:
                # Parts that share a mesh share an id, and are listed in the order of the components.
                volume = next((each for each in volumes if each.object_id == component.object_id), None)
                if volume:
                    volumes.remove(volume)
                inner_role = role if role is Role.NEGATIVE else volume.role if volume else None
                transform = component.transform @ placement.transform
                waiting.append(component._replace(transform=transform, role=inner_role))

    def _read_relationship(self, _tag: str, attributes: dict[str, str]) -> None:
        kind = attributes.get("Type", "")
        if kind.endswith("/3dmodel"):
            self._start = _part_name(attributes["Target"])
        elif kind.endswith("/keystore"):
            raise unread_feature(_("encryption"))

    def _part(self, name: str) -> _ModelPart:
        if name not in self._parts:
            self._parts[name] = _ModelPart(self._archive, name)
        return self._parts[name]

    def _object(self, placement: _Placement) -> _Object:
        if not (found := self._part(placement.part).objects.get(placement.object_id)):
            raise bad_scene()
        return found

    def _settings_of(self, placement: _Placement) -> ObjectSettings:
        by_id = self._settings.objects if placement.part == self._start else {}
        return by_id.get(placement.object_id, ObjectSettings())


def read_3mf(data: bytes) -> MeshFile:
    """Return what a file would print, with a body for each item of its build. Raises `PuzzleError`."""
    archive = _Archive(data)
    project = _Project(archive)
    bodies = [body for body in map(project.body, project.build) if len(body.triangles)]
    if not bodies and any(name.endswith(".gcode") for name in archive.members):
        raise PuzzleError(_("this is a sliced plate with no mesh; save the project instead"))
    if not bodies and project.build:
        raise PuzzleError(_("everything in the file is hidden or is not printed"))
    return MeshFile(bodies, is_up_certain=True)


def _part_name(name: str) -> str:
    return unquote(name).replace("\\", "/").removeprefix("./").lstrip("/").lower()


def _bad_archive() -> PuzzleError:
    return PuzzleError(_("the archive is damaged or cut short"))


def _refuse_doctype(*_declaration: object) -> None:
    raise unread_feature("DOCTYPE")  # Only there can XML declare entities, which could expand without end.
