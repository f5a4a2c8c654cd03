"""OFF: the counts of vertices and faces, then a line for each. A colour or a normal may end a line.

trimesh is not used here because it refuses a face with five or more corners.
"""

import re

from burrwood.models.formats.model_files.contents import MeshFile
from burrwood.models.formats.model_files.polygons import triangulate
from burrwood.models.formats.model_files.refusals import (
    bad_line,
    check_faces,
    cut_short,
    not_of_format,
    unread_feature,
)
from burrwood.models.geometry.voxelising.sampling import Body
from burrwood.models.text import decode

# The keyword may be left out, and some programs write the counts straight after it.
_HEADER = re.compile(r"\s*(?:(?:ST)?C?N?OFF\s*)?(?:(BINARY)|([0-9]{1,18})\s+([0-9]{1,18})).*", re.IGNORECASE)


def read_off(data: bytes) -> MeshFile:
    """Return the model in a file. Raises `PuzzleError`."""
    text = re.sub("#.*", "", decode(data))
    if not (header := _HEADER.match(text)):
        raise not_of_format("OFF")
    if header[1]:
        raise unread_feature("OFF BINARY")
    vertices, faces = int(header[2]), int(header[3])
    check_faces(max(faces, vertices // 3))
    points: list[tuple[float, float, float]] = []
    corners: list[int] = []
    sizes: list[int] = []
    for line_number, line in enumerate(text[header.end() :].split("\n"), header[0].count("\n") + 1):
        if not (values := line.split()):
            continue
        try:
            if len(points) < vertices:
                x, y, z = values[:3]
                points.append((float(x), float(y), float(z)))
            elif len(sizes) < faces:
                sizes.append(int(values[0]))
                if not 0 <= sizes[-1] < len(values):
                    raise bad_line(line_number)
                corners += map(int, values[1 : sizes[-1] + 1])
        except ValueError:
            raise bad_line(line_number) from None
    if len(sizes) < faces:
        raise cut_short()
    return MeshFile([Body(triangulate(points, corners, sizes))])
