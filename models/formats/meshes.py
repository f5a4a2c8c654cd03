"""A player's own mesh as a shape for the designer."""

import io
import logging
import os
import re
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.engine.interlock.generator.target_shape import SIDE
from burrwood.engine.interlock.voxels import Voxel, bounds, detached, minus
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given
from burrwood.models.i18n import _
from burrwood.models.text import decode

_GLTF = ("glb", "gltf")
FORMATS = ("stl", "obj", "ply", "off", *_GLTF)
FEWEST_VOXELS, MOST_VOXELS = limits.MESH_VOXELS
_THINNEST = 3  # voxels; nothing thinner can hold together
_SAMPLES = 40  # along the longest side
_ASKEW = (0.50131, 0.49873, 0.50029)  # where a sample lies in its cell, so that no ray grazes an edge
_LEAKS = 0.05  # the share of rays that may slip through cracks
_VALUES_A_FACE = 30  # three corners, each with an index, a place, a normal, colours and so on
_slice: Any = trimesh.intersections.mesh_plane

# With no handler, Python would print the traceback of each flaw that trimesh reads past.
logging.getLogger("trimesh").addHandler(logging.NullHandler())

_Triangles = NDArray[np.float64]  # by face, corner and axis


def voxels_of(path: Path) -> frozenset[Voxel]:
    """As finely as MOST_VOXELS allows. Of a mesh in several parts, the largest. Raises `PuzzleError`."""
    try:
        with np.errstate(all="ignore"):
            inside = _inside(_read(path))
        for side in range(SIDE, 0, -1):
            if len(voxels := _largest_part(_coarse(inside, side))) <= MOST_VOXELS:
                break
        if len(voxels) < FEWEST_VOXELS or min(minus(*bounds(voxels)[::-1])) < _THINNEST:
            raise _too_thin()
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None
    low = bounds(voxels)[0]
    return frozenset(minus(voxel, low) for voxel in voxels)


def _too_thin() -> PuzzleError:
    return PuzzleError(_("the mesh is too flat or thin for a puzzle of {side} voxels a side", side=SIDE))


def _read(path: Path) -> _Triangles:
    """Centred, and scaled so that its longest side is 1."""
    kind = path.suffix[1:].lower()
    data = _contents(path, kind)
    _check_faces(_stated_faces(data, kind))
    try:
        # Given only bytes and an empty resolver, trimesh can open no file or address that they name.
        scene = trimesh.load_scene(io.BytesIO(data), kind, resolver={}, skip_materials=True, process=False)
        placed = (
            (place, scene.geometry[name]) for place, name in map(scene.graph.get, scene.graph.nodes_geometry)
        )
        parts = [
            (place, part) for place, part in placed if isinstance(part, trimesh.Trimesh) and len(part.faces)
        ]
        _check_faces(sum(len(part.faces) for _place, part in parts))
        corners = [
            trimesh.transform_points(part.vertices[part.faces.ravel()], place) for place, part in parts
        ]
    except PuzzleError:
        raise
    except Exception:  # each of trimesh's readers fails in its own ways
        raise PuzzleError(_("the mesh is damaged, or needs another file")) from None
    if not corners:
        raise PuzzleError(_("the file holds no faces of a mesh"))
    points = np.concatenate(corners)
    if kind in _GLTF:  # where y is up
        points = points[:, [0, 2, 1]] * (1, -1, 1)
    extents = np.ptp(points, axis=0)
    if not np.isfinite(extents).all():
        raise PuzzleError(_("the mesh is damaged, or needs another file"))
    if extents.min() <= extents.max() / SIDE:
        raise _too_thin()
    return np.reshape((points - points.min(axis=0) - extents / 2) / extents.max(), (-1, 3, 3))


def _contents(path: Path, kind: str) -> bytes:
    if os.path.isdir(path) or kind not in FORMATS:
        raise PuzzleError(
            _(
                "a mesh file's name must end in one of {known}",
                known=", ".join(f".{each}" for each in FORMATS),
            )
        )
    data = read_given(path, limits.MESH_BYTES)
    if not data:
        raise PuzzleError(_("the file is empty"))
    if kind == "glb" or (kind == "stl" and len(data) == 84 + 50 * _binary_stl_faces(data)):
        return data
    if kind == "ply" and b"format binary" in data[:100]:  # only its header is text
        header, end, body = data.partition(b"end_header")
        return decode(header).encode() + end + body
    return decode(data).encode()


def _binary_stl_faces(data: bytes) -> int:
    return int.from_bytes(data[80:84], "little")


def _stated_faces(data: bytes, kind: str) -> int:
    """A quick count, so that a mesh over the limit is refused without being parsed."""
    if kind == "stl":
        return (
            min(_binary_stl_faces(data), len(data) // 50) if b"\0" in data[:84] else data.count(b"endfacet")
        )
    if kind == "obj":
        if (lines := max(data.count(b"\nf "), data.count(b"\nv ") // 3)) > limits.MESH_FACES:
            return lines
        polygons = re.findall(rb"\nf[ \t].*", data)
        blank = np.frombuffer(b"".join(polygons), np.uint8) <= ord(" ")
        return int(np.count_nonzero(blank[:-1] > blank[1:])) - 3 * len(polygons)  # n corners make n - 2
    if kind in _GLTF:  # whose arrays may be declared at any size, with no data
        counts = [int(count) for count in re.findall(rb'"count"\s*:\s*(\d{1,18})', data)]
        return max(max(counts, default=0) // 3, sum(counts) // _VALUES_A_FACE)
    header = re.search(rb"(?:element face|OFF\s+\d+)\s+(\d{1,18})", data[:10_000])
    return int(header[1]) if header else 0


def _check_faces(count: int) -> None:
    if count > limits.MESH_FACES:
        raise PuzzleError(_("the mesh has more faces than the limit of {limit}", limit=limits.MESH_FACES))


def _inside(triangles: _Triangles) -> NDArray[np.bool_]:
    """Which samples of the unit cube are in the solid, by a vote of rays along the three axes."""
    votes = np.zeros((_SAMPLES,) * 3, int)
    for turn in range(3):
        order = np.roll((0, 1, 2), turn)
        crossed, wound = _cast_rays(triangles[:, :, order])
        most_leaks = _LEAKS * np.count_nonzero(crossed[..., -1])
        if np.count_nonzero(crossed[..., -1] % 2) > most_leaks:
            raise PuzzleError(_("the mesh is open; close its holes so that it has an inside"))
        # Winding lets solids overlap. Where faces are turned every which way, crossings are counted instead.
        solid = wound != 0 if np.count_nonzero(wound[..., -1]) <= most_leaks else crossed % 2 == 1
        votes += solid[..., :-1].transpose(np.argsort(order))
    return votes >= 2


def _cast_rays(triangles: _Triangles) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """Rays along z: how many faces each has crossed, and how deep it is wound, at each sample and beyond."""
    xs, ys, zs = ((np.arange(_SAMPLES) + askew) / _SAMPLES - 0.5 for askew in _ASKEW)
    lowest, highest = triangles[:, :, 0].min(axis=1), triangles[:, :, 0].max(axis=1)
    crossed, wound = np.zeros((2, _SAMPLES, _SAMPLES, _SAMPLES + 1), int)
    for index, x in enumerate(xs):
        met = triangles[(lowest < x) & (x < highest)]
        if not len(met):
            continue
        strip = trimesh.Trimesh(met.reshape(-1, 3), np.arange(3 * len(met)).reshape(-1, 3), process=False)
        lines, faces = _slice(strip, (1, 0, 0), (x, 0, 0), return_faces=True)
        (_x, y, z), (_x, end_y, end_z) = lines.transpose(1, 2, 0)
        line, ray = np.nonzero((y[:, None] < ys) != (end_y[:, None] < ys))
        stop = np.searchsorted(zs, z[line] + (ys[ray] - y[line]) / (end_y - y)[line] * (end_z - z)[line])
        np.add.at(crossed[index], (ray, stop), 1)
        np.add.at(wound[index], (ray, stop), np.where(strip.triangles_cross[faces[line], 2] < 0, 1, -1))
    return crossed.cumsum(axis=2), wound.cumsum(axis=2)


def _coarse(inside: NDArray[np.bool_], side: int) -> set[Voxel]:
    """The voxels that are at least half full, on a grid with `side` of them along the longest side."""
    if not inside.any():
        return set()
    pitch, shares = _SAMPLES / side, []
    for samples in np.nonzero(inside):
        low, high = samples.min(), samples.max() + 1
        count = max(1, round((high - low) / pitch))
        walls = (low + high - count * pitch) / 2 + pitch * np.arange(count + 1)
        shares.append(np.diff(np.clip(walls[:, None] - np.arange(_SAMPLES), 0, 1), axis=0) / pitch)
    fullness = np.einsum("ai,bj,ck,ijk->abc", *shares, inside.astype(float), optimize=True)
    return {(x, y, z) for x, y, z in np.argwhere(fullness.round(6) >= 0.5).tolist()}


def _largest_part(voxels: set[Voxel]) -> set[Voxel]:
    largest: set[Voxel] = set()
    while len(voxels) > len(largest):
        rest = detached(voxels)
        largest, voxels = max(largest, voxels - rest, key=len), rest
    return largest
