"""Deciding which points of a regular grid lie inside a mesh, and which lie on its surface.

The mesh must fit in the cube from -0.5 to 0.5. That is divided into equal cells, each with one *sample*.
"""

from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray

Triangles = NDArray[np.float64]  # by face, corner and axis
Samples = NDArray[np.bool_]  # by x, y and z

_ASKEW = (0.50131, 0.49873, 0.50029)  # where a sample lies in its cell, so that no ray grazes an edge
_MOST_LEAKS = 0.05  # the share of rays that may slip through the cracks of a closed mesh
_POINTS_A_CELL = 20  # scattered on each cell's worth of surface
_MOST_POINTS = 500_000
_PLASTIC_NUMBER = 1.324717957244746  # its inverse powers spread points evenly over a square
_slice: Any = trimesh.intersections.mesh_plane


def inside_closed(triangles: Triangles, side: int) -> Samples | None:
    """Return the samples inside a closed mesh, by a vote of rays along the three axes, or None if it is open.

    Small cracks, solids that overlap and faces that are turned the wrong way do no harm.
    """
    votes = np.zeros((side,) * 3, int)
    for turn in range(3):
        order = np.roll((0, 1, 2), turn)
        crossings, winding = _cast_rays(triangles[:, :, order], side)
        most_leaks = _MOST_LEAKS * np.count_nonzero(crossings[..., -1])
        if np.count_nonzero(crossings[..., -1] % 2) > most_leaks:
            return None
        # Winding lets solids overlap. Where faces are turned every which way, crossings are counted instead.
        is_consistent = np.count_nonzero(winding[..., -1]) <= most_leaks
        solid = winding != 0 if is_consistent else crossings % 2 == 1
        votes += solid[..., :-1].transpose(np.argsort(order))
    return votes >= 2


def inside_and_surface(triangles: Triangles, side: int) -> tuple[Samples, Samples]:
    """Return the samples inside any mesh, and those whose cell its surface passes through."""
    cells, areas = _scatter(triangles, side)
    surface = np.bincount(cells, minlength=side**3).reshape((side,) * 3) > 0
    inside = inside_closed(triangles, side)
    if inside is None:
        inside = np.abs(_winding_numbers(cells, areas, side)) >= 0.5
    return inside, surface


def _cast_rays(triangles: Triangles, side: int) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """Cast a ray along z through each column of samples.

    Returns the faces that it has crossed, and those that it has entered less those that it has left, at
    each sample and then beyond the last.
    """
    xs, ys, zs = ((np.arange(side) + askew) / side - 0.5 for askew in _ASKEW)
    lowest = triangles[:, :, 0].min(axis=1)
    highest = triangles[:, :, 0].max(axis=1)
    crossings = np.zeros((side, side, side + 1), int)
    winding = np.zeros_like(crossings)
    for index, x in enumerate(xs):
        met = triangles[(lowest < x) & (x < highest)]
        if not len(met):
            continue
        strip = trimesh.Trimesh(met.reshape(-1, 3), np.arange(3 * len(met)).reshape(-1, 3), process=False)
        lines, faces = _slice(strip, (1, 0, 0), (x, 0, 0), return_faces=True)
        (_x, y, z), (_x, end_y, end_z) = lines.transpose(1, 2, 0)
        line, ray = np.nonzero((y[:, None] < ys) != (end_y[:, None] < ys))
        stop = np.searchsorted(zs, z[line] + (ys[ray] - y[line]) / (end_y - y)[line] * (end_z - z)[line])
        np.add.at(crossings[index], (ray, stop), 1)
        np.add.at(winding[index], (ray, stop), np.where(strip.triangles_cross[faces[line], 2] < 0, 1, -1))
    return crossings.cumsum(axis=2), winding.cumsum(axis=2)


def _scatter(triangles: Triangles, side: int) -> tuple[NDArray[np.int_], NDArray[np.float64]]:
    """Scatter points evenly over the surface, with at least one on each face.

    Returns the flat index of each point's cell, and the normal of its face scaled by the area that the point
    stands for, with a cell's side as the unit.
    """
    corners = (triangles + 0.5) * side
    first_edge = corners[:, 1] - corners[:, 0]
    second_edge = corners[:, 2] - corners[:, 0]
    normals = np.cross(first_edge, second_edge) / 2
    # A sliver has little area but may cross many cells, so its length counts too.
    wanted = _POINTS_A_CELL * np.linalg.norm(normals, axis=1) + np.ptp(corners, axis=1).max(axis=1)
    counts = 1 + (wanted * min(1, _MOST_POINTS / wanted.sum())).astype(int)
    face = np.repeat(np.arange(len(counts)), counts)
    along = (0.5 + np.arange(len(face))[:, None] / (_PLASTIC_NUMBER, _PLASTIC_NUMBER**2)) % 1
    along = np.where(along.sum(axis=1, keepdims=True) > 1, 1 - along, along)  # folds a square into a triangle
    points = corners[face, 0] + along[:, :1] * first_edge[face] + along[:, 1:] * second_edge[face]
    cells = points.astype(int).clip(0, side - 1) @ (side * side, side, 1)
    return cells, (normals / counts[:, None])[face]


def _winding_numbers(cells: NDArray[np.int_], areas: NDArray[np.float64], side: int) -> NDArray[np.float64]:
    """Return the generalised winding number at each sample (Jacobson, Kavan and Sorkine-Hornung, 2013).

    It is the share of all directions in which a point sees the back of the surface: 1 inside a closed mesh,
    0 outside, and in between near a hole. Each bit of surface adds a dipole field, so the sum over a grid
    is a convolution, which is done by FFT on a grid twice as wide so that nothing wraps round.
    """
    padded = (2 * side,) * 3
    axes = (0, 1, 2)
    steps = np.fft.fftfreq(2 * side, 1 / (2 * side)).astype(np.float32)
    offsets = np.meshgrid(steps, steps, steps, indexing="ij", sparse=True)
    falloff = np.maximum(sum(offset**2 for offset in offsets), 1) ** -1.5 / (4 * np.pi)
    spectrum: Any = 0
    for axis, offset in enumerate(offsets):
        dipoles = np.bincount(cells, areas[:, axis], side**3).reshape((side,) * 3).astype(np.float32)
        spectrum = spectrum + np.fft.rfftn(dipoles, padded, axes) * np.fft.rfftn(-offset * falloff)
    return np.asarray(np.fft.irfftn(spectrum, padded, axes)[:side, :side, :side], np.float64)
