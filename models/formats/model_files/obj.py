"""Wavefront OBJ. Only vertices and faces are read, so no file that it names is opened.

trimesh is not used here because it misplaces indices that count back from the latest vertex.
"""

from burrwood.models.formats.model_files.polygons import check_faces, triangulate
from burrwood.models.geometry.voxelising.sampling import Triangles
from burrwood.models.text import decode


def read_obj(data: bytes) -> Triangles:
    """Return the triangles of a file. Raises `ValueError` or `IndexError` if it is damaged."""
    text = decode(data).replace("\\\n", " ")
    check_faces(max(text.count("\nf "), text.count("\nv ") // 3))
    points: list[tuple[float, float, float]] = []
    corners: list[int] = []
    sizes: list[int] = []
    for line in text.split("\n"):
        keyword, *values = line.partition("#")[0].split() or [""]
        if keyword == "v":
            x, y, z = values[:3]  # a weight or a colour may follow
            points.append((float(x), float(y), float(z)))
        elif keyword == "f":
            check_faces(len(corners) + len(values) - 2 * (len(sizes) + 1))
            # A corner is "vertex/texture/normal". Vertices count from 1, or back from the latest if negative.
            numbers = [int(value.partition("/")[0]) for value in values]
            corners += [len(points) + number if number < 0 else number - 1 for number in numbers]
            sizes.append(len(numbers))
    return triangulate(points, corners, sizes)
