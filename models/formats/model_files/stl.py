"""STL, binary or text. Only the corners are read, as the normals are often wrong."""

import re

import numpy as np

from burrwood.models.formats.model_files.contents import MeshFile
from burrwood.models.formats.model_files.refusals import bad_line, check_faces, cut_short, not_of_format
from burrwood.models.geometry.voxelising.sampling import Body, Triangles
from burrwood.models.text import decode

_HEADER = 84  # bytes, of which the last four count the faces
_FACE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("colour", "<u2")])
_VERTEX = re.compile(r"(?:^|loop)[ \t]*vertex\s+(\S*)\s*(\S*)\s*(\S*)", re.MULTILINE)


def read_stl(data: bytes) -> MeshFile:
    """Return the model in a file. Raises `PuzzleError`."""
    # A binary file may begin with "solid" too, and may have bytes after its faces. But in a text file the
    # bytes of the count are letters, which claim far more faces than the file could hold.
    count = int.from_bytes(data[_HEADER - 4 : _HEADER], "little")
    room, spare = divmod(len(data) - _HEADER, _FACE.itemsize)
    if count > room:
        return MeshFile([Body(_read_text(decode(data).lower()))])
    if count == 0 and not spare:  # Some programs that write as they go never fill the count in.
        count = room
    check_faces(count)
    return MeshFile([Body(np.frombuffer(data, _FACE, count, _HEADER)["corners"].astype(np.float64))])


def _read_text(text: str) -> Triangles:
    if "\0" in text.rstrip("\0"):
        raise cut_short()  # It is binary, with fewer faces than it counts.
    if "facet" not in text and not text.lstrip().startswith("solid"):
        raise not_of_format("STL")
    faces = text.count("endfacet")
    check_faces(faces)
    if text.rfind("endfacet") < text.rfind("facet normal"):
        raise cut_short()
    coordinates: list[float] = []
    for vertex in _VERTEX.finditer(text):
        try:
            coordinates += map(float, vertex.groups())
        except ValueError:
            raise bad_line(text.count("\n", 0, vertex.start()) + 1) from None
    if len(coordinates) != 9 * faces:
        raise not_of_format("STL")
    return np.array(coordinates).reshape(-1, 3, 3)
