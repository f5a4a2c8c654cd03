"""Wavefront OBJ. Only vertices and faces are read, so no file that it names is opened.

trimesh is not used here because it misplaces indices that count back from the latest vertex.
"""

from burrwood.models.formats.model_files.contents import MeshFile
from burrwood.models.formats.model_files.polygons import triangulate
from burrwood.models.formats.model_files.refusals import bad_line, check_faces, unread_feature
from burrwood.models.geometry.voxelising.sampling import Body
from burrwood.models.text import decode


def read_obj(data: bytes) -> MeshFile:
    """Return the model in a file. Raises `PuzzleError`."""
    text = decode(data)
    check_faces(max(text.count("\nf "), text.count("\nv ") // 3))
    points: list[tuple[float, float, float]] = []
    corners: list[int] = []
    sizes: list[int] = []
    words: list[str] = []
    for line_number, line in enumerate(text.split("\n"), 1):
        statement = line.partition("#")[0].rstrip()
        words += statement.removesuffix("\\").split()
        if not words or statement.endswith("\\"):
            continue
        keyword, *values = words
        words = []
        try:
            if keyword in ("v", "V"):
                x, y, z = values[:3]  # a weight or a colour may follow
                points.append((float(x), float(y), float(z)))
            elif keyword in ("f", "F"):
                # A corner is "vertex/texture/normal". Vertices count from 1, or back from the latest.
                numbers = [int(value.partition("/")[0]) for value in values]
                corners += [len(points) + number if number < 0 else number - 1 for number in numbers]
                sizes.append(len(numbers))
        except ValueError:
            raise bad_line(line_number) from None
        if keyword == "surf":
            raise unread_feature("NURBS")
    return MeshFile([Body(triangulate(points, corners, sizes))], up="y")
