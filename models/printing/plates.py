"""Lays the parts of a kit flat on one plate or several."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import trimesh

from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.printing.orientation import QUARTER_TURN
from burrwood.models.printing.packing import pack_beds, pack_square, share_that_fits
from burrwood.models.printing.parts import Array, Part
from burrwood.models.printing.results import PartInfo
from burrwood.models.printing.sizes import Bed, TooBig, millimetres


class PlacedPart(NamedTuple):
    """One copy of a part, lying flat."""

    name: str
    part: Part
    mesh: trimesh.Trimesh
    to_assembled: Array  # the 3 × 4 matrix that takes it back to its place in the puzzle


Plate = list[PlacedPart]


def placed(part: Part, name: str, x: float = 0, y: float = 0, is_turned: bool = False) -> PlacedPart:
    """Return a part turned for the printer, with the low corner of its box at (x, y, 0)."""
    turn = QUARTER_TURN @ part.turn if is_turned else part.turn
    vertices = part.mesh.vertices @ turn.T
    low = vertices.min(axis=0)
    corner = np.array([x, y, 0])
    mesh = trimesh.Trimesh(vertices - low + corner, part.mesh.faces, process=False)
    return PlacedPart(name, part, mesh, np.column_stack([turn.T, turn.T @ (low - corner)]))


def lay_out(parts: Sequence[Part], bed: Bed | None, voxel: float | None) -> list[Plate]:
    """Return every copy of every part, flat and apart: on one plate, or on as many as `bed` needs.

    Raises `TooBig` if a part does not fit the bed. `voxel` is the size that the parts were made to, or
    None if they have one size only, and then the error is a plain `PuzzleError`.
    """
    copies = [(part, name) for part in parts for name in part.names()]
    sizes = [
        (float(width), float(depth)) for part in parts for width, depth, _z in [part.size()] * part.copies
    ]
    if bed:
        _check_fit(parts, bed, voxel)
        spots = pack_beds(sizes, (bed.width, bed.depth))
    else:
        spots = pack_square(sizes)
    plates: list[Plate] = [[] for _plate in range(max(spot.plate for spot in spots) + 1)]
    for (part, name), spot in zip(copies, spots, strict=True):
        plates[spot.plate].append(placed(part, name, spot.x, spot.y, spot.is_turned))
    return [_centred(plate, bed) for plate in plates] if bed else plates


def covered(plate: Plate) -> Array:
    """Return the low and the high corner of the rectangle that the parts on a plate cover."""
    corners = np.concatenate([each.mesh.bounds[:, :2] for each in plate])
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _centred(plate: Plate, bed: Bed) -> Plate:
    """Return the plate with its parts moved together to the middle of the bed, where it is flattest."""
    shift = np.append(np.array([bed.width, bed.depth]) / 2 - covered(plate).mean(axis=0), 0)
    moved = []
    for each in plate:
        to_assembled = each.to_assembled.copy()
        to_assembled[:, 3] -= to_assembled[:, :3] @ shift
        mesh = trimesh.Trimesh(each.mesh.vertices + shift, each.mesh.faces, process=False)
        moved.append(each._replace(mesh=mesh, to_assembled=to_assembled))
    return moved


def _check_fit(parts: Sequence[Part], bed: Bed, voxel: float | None) -> None:
    def share(part: Part) -> float:
        width, depth, height = part.size().tolist()
        return float(
            min(share_that_fits((width, depth), (bed.width, bed.depth)), (bed.height or math.inf) / height)
        )

    worst = min(parts, key=share)
    if share(worst) >= 1:
        return
    cause = _(
        "{part} measures {size}, which is too big for a bed of {bed}.",
        part=worst.name,
        size=millimetres(*map(math.ceil, worst.size().round(3))),
        bed=millimetres(*filter(None, bed)),
    )
    if voxel is None:
        raise PuzzleError(cause)
    # The clearance does not shrink with the voxel, so a part shrinks by at least this share.
    fitting = math.floor(10 * voxel * share(worst)) / 10
    raise TooBig(cause + " " + _("A voxel size of {size} would fit.", size=millimetres(fitting)), fitting)


def part_infos(plates: Sequence[Plate], has_joints: bool) -> list[PartInfo]:
    """Return an entry for each different part on each plate."""
    infos = []
    for number, plate in enumerate(plates, 1):
        copies = Counter(each.part.file_stem for each in plate)
        for stem, each in {each.part.file_stem: each for each in plate}.items():
            size = each.mesh.extents.round(3).tolist()
            info = PartInfo(name=stem, copies=copies[stem], size_mm=size, piece=each.part.piece, plate=number)
            if has_joints and each.part.copies == 1:
                info["to_assembled"] = each.to_assembled.round(6).tolist()
            infos.append(info)
    return infos
