"""The triangles of a mesh file of any format that we read."""

import io
import logging
import re

import numpy as np
import trimesh

from burrwood.models.formats.model_files.obj import read_obj
from burrwood.models.formats.model_files.ply import is_binary_ply, read_binary_ply
from burrwood.models.formats.model_files.polygons import check_faces
from burrwood.models.formats.model_files.three_mf import read_3mf
from burrwood.models.geometry.voxelising.sampling import Triangles
from burrwood.models.text import decode

GLTF_FORMATS = ("glb", "gltf")
MESH_FORMATS = ("stl", "obj", "ply", "off", *GLTF_FORMATS, "3mf")

_STL_HEADER = 84  # bytes, of which the last four count the faces
_STL_FACE = 50
_GLTF_VALUES_A_FACE = 30  # three corners, each with an index, a place, a normal, colours and so on

# With no handler, Python would print the traceback of each flaw that trimesh reads past.
logging.getLogger("trimesh").addHandler(logging.NullHandler())


def read_triangles(data: bytes, form: str) -> Triangles:
    """Return the triangles of a file in one of `MESH_FORMATS`, in the file's own coordinates.

    Raises `PuzzleError` past a limit. A damaged file raises whatever error its reader meets.
    """
    if form == "3mf":
        return read_3mf(data)
    if form == "obj":
        return read_obj(data)
    if form == "stl" and (length := _binary_stl_length(data)):
        check_faces((length - _STL_HEADER) // _STL_FACE)
        return _read_with_trimesh(data[:length], form)
    if form == "ply" and is_binary_ply(data):
        check_faces(_stated_faces(data, form))
        return read_binary_ply(data)
    if form != "glb":
        data = decode(data).encode()
    check_faces(_stated_faces(data, form))
    return _read_with_trimesh(data, form)


def _binary_stl_length(data: bytes) -> int | None:
    """Return where a binary STL file ends, as some have bytes after that, or None if it is not one.

    In a text file the bytes of the count are letters, which claim far more faces than the file could hold.
    """
    length = _STL_HEADER + _STL_FACE * int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    return length if length <= len(data) else None


def _stated_faces(data: bytes, form: str) -> int:
    """Return a quick count of the faces, so that a mesh over the limit is refused without being parsed."""
    if form == "stl":
        return data.count(b"endfacet")
    if form in GLTF_FORMATS:  # whose arrays may be declared at any size, with no data
        counts = [int(count) for count in re.findall(rb'"count"\s*:\s*(\d{1,18})', data)]
        return max(max(counts, default=0) // 3, sum(counts) // _GLTF_VALUES_A_FACE)
    header = re.search(rb"(?:element face|OFF\s+\d+)\s+(\d{1,18})", data[:10_000])
    return int(header[1]) if header else 0


def _read_with_trimesh(data: bytes, form: str) -> Triangles:
    # Given only bytes and an empty resolver, trimesh can open no file or address that they name.
    scene = trimesh.load_scene(io.BytesIO(data), form, resolver={}, skip_materials=True, process=False)
    placed = [
        (place, scene.geometry[name]) for place, name in map(scene.graph.get, scene.graph.nodes_geometry)
    ]
    meshes = [
        (place, mesh) for place, mesh in placed if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces)
    ]
    check_faces(sum(len(mesh.faces) for _place, mesh in meshes))
    corners = [trimesh.transform_points(mesh.vertices[mesh.faces.ravel()], place) for place, mesh in meshes]
    return np.concatenate([np.empty((0, 3)), *corners]).reshape(-1, 3, 3)
