"""Sinks a piece's number into a face that cannot be seen in the assembled puzzle."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from manifold3d import Manifold

from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, minus
from burrwood.models.printing.cutting.grid import Grid
from burrwood.models.printing.cutting.plan import CutPart
from burrwood.models.printing.engraving import grooves, number_strokes
from burrwood.models.printing.joints import face_frame


class Face(NamedTuple):
    """One side of one voxel of a part."""

    part: int
    voxel: Voxel
    outward: Axis


def enclosed_cells(shapes: Sequence[Set[Voxel]]) -> dict[Voxel, bool]:
    """Return the cells that the air outside does not reach, each with whether it is an empty hole."""
    filled = set[Voxel]().union(*shapes)
    low, high = bounds(filled)
    corner = minus(low, (1, 1, 1))
    grid = Grid({corner, high})
    outside = grid.component(grid.box & ~grid.mask(filled), grid.mask([corner]))
    return {cell: cell not in filled for cell in grid.voxels(grid.box & ~outside)}


def hidden_face(parts: Sequence[CutPart], enclosed: Mapping[Voxel, bool]) -> Face | None:
    """Return the hidden face of a piece on which a number prints best, or None if every face can be seen."""
    piece = set[Voxel]().union(*(part.voxels for part in parts))
    covers = enclosed.keys() - piece
    faces = [
        Face(index, voxel, outward)
        for index, part in enumerate(parts)
        for voxel in sorted(part.voxels)
        for outward in Axis
        if outward.shift(voxel, 1) in covers
    ]

    def rank(face: Face) -> tuple[bool, bool, bool, int]:
        """Prefer a face that another piece covers, that prints upward or as a wall, and is easy to read."""
        down = parts[face.part].down
        before = face.outward.shift(face.voxel, 1)
        crowding = sum(axis.shift(before, 1) in piece for axis in Axis)
        return enclosed[before], face.outward is not down.opposite, face.outward is down, crowding

    return min(faces, key=rank, default=None)


def number_grooves(number: int, face: Face, down: Axis, inset: float) -> Manifold:
    """Return the solid, in voxels, that sinks `number` into a face of a part that lies on `down`."""
    upward = next(axis for axis in (down.opposite, *Axis) if axis.dimension != face.outward.dimension)
    frame = face_frame(face.voxel, face.outward, upward, inset)
    strokes, radius = number_strokes(number)
    scale = 1 - 2 * inset
    up = frame[:, :3].T @ down.opposite.value
    return grooves([ends * scale for ends in strokes], radius * scale, up).transform(frame)
