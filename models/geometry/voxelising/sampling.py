"""Deciding which points of a regular grid lie inside a mesh, and which lie on its surface.

A box is divided into equal cells, each with one *sample*. Below `sample`, the cells are the unit of length.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Triangles = NDArray[np.float64]  # by face, corner and axis
Points = NDArray[np.float64]  # by point and axis
Box = NDArray[np.float64]  # the low corner and the high corner
Samples = NDArray[np.bool_]  # by x, y and z

NO_TRIANGLES: Triangles = np.empty((0, 3, 3))
SIDE = 48  # samples along each side of a box

_ASKEW = (0.50131, 0.49873, 0.50029)  # where a sample lies in its cell, so that no ray grazes an edge
_MOST_LEAKS = 0.05  # the share of rays that may slip through the cracks of a closed mesh
_POINTS_A_CELL = 20  # scattered on each cell's worth of surface
_MOST_POINTS = 500_000
_ROUNDING = 1e-6  # of a cell
_PLASTIC_NUMBER = 1.324717957244746  # its inverse powers spread points evenly over a square


class Body(NamedTuple):
    """A mesh, less whatever is inside `cutters`."""

    triangles: Triangles
    cutters: Triangles = NO_TRIANGLES
    name: str = ""


def sample(bodies: Sequence[Body], box: Box) -> tuple[Samples, Samples]:
    """Return which samples of a box are inside any of the bodies, and which are inside or on one."""
    low, high = box
    scale = SIDE / (high - low)
    parts = [body for body in bodies if len(body.cutters)]
    if uncut := [body.triangles for body in bodies if not len(body.cutters)]:
        parts.append(Body(np.concatenate(uncut)))
    filled = np.zeros((SIDE,) * 3, bool)
    touched = filled.copy()
    for body in parts:
        triangles = (body.triangles - low) * scale
        inside = _inside(triangles)
        kept = ~_inside((body.cutters - low) * scale) if len(body.cutters) else True
        filled |= inside & kept
        touched |= (inside | _surface(triangles)) & kept
    return filled, touched


def scatter(triangles: Triangles, density: float) -> tuple[Points, NDArray[np.int_]]:
    """Return points spread evenly over a surface, with at least one on each face, and the face of each.

    There are `density` to a unit of area, unless that would be very many.
    """
    first_edge = triangles[:, 1] - triangles[:, 0]
    second_edge = triangles[:, 2] - triangles[:, 0]
    areas = np.linalg.norm(np.cross(first_edge, second_edge), axis=1) / 2
    # A sliver has little area but may cross many cells, so its length counts too.
    wanted = density * areas + np.maximum(np.abs(first_edge), np.abs(second_edge)).max(axis=1)
    counts = 1 + (wanted * _MOST_POINTS / max(wanted.sum(), _MOST_POINTS)).astype(int)
    face = np.repeat(np.arange(len(counts)), counts)
    along = (0.5 + np.arange(len(face))[:, None] / (_PLASTIC_NUMBER, _PLASTIC_NUMBER**2)) % 1
    along = np.where(along.sum(axis=1, keepdims=True) > 1, 1 - along, along)  # folds a square into a triangle
    return triangles[face, 0] + along[:, :1] * first_edge[face] + along[:, 1:] * second_edge[face], face


def _surface(triangles: Triangles) -> Samples:
    """Return the samples whose cell a mesh passes through."""
    points, _face = scatter(triangles, _POINTS_A_CELL)
    is_in_box = (np.abs(points - SIDE / 2) <= SIDE / 2 + _ROUNDING).all(axis=1)
    return np.bincount(_cells(points[is_in_box]), minlength=SIDE**3).reshape((SIDE,) * 3) > 0


def _inside(triangles: Triangles) -> Samples:
    """Return the samples inside any mesh."""
    if (inside := _inside_closed(triangles, SIDE)) is not None:
        return inside
    points, face = scatter(triangles, _POINTS_A_CELL)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2
    areas = (normals / np.bincount(face)[:, None])[face]
    return np.abs(_winding_numbers(_cells(points), areas, SIDE)) >= 0.5


def _cells(points: Points) -> NDArray[np.int_]:
    """Return the flat index of the cell that is nearest to each point."""
    return np.asarray(np.ravel_multi_index(tuple(points.clip(0, SIDE - 1).astype(int).T), (SIDE,) * 3))


def _inside_closed(triangles: Triangles, side: int) -> Samples | None:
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


def _cast_rays(triangles: Triangles, side: int) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """Cast a ray along z through each column of samples.

    Return the faces that it has crossed, and those that it has entered less those that it has left, at
    each sample and then beyond the last. Each face is cut by the rows of rays that it spans, so a long
    and thin one costs no more than its length.
    """
    triangles = triangles - _ASKEW  # The samples are now at whole numbers.
    next_rays = np.ceil(triangles[:, :, :2]).clip(0, side)
    triangles = triangles[(next_rays != next_rays[:, :1]).any(axis=1).all(axis=1)]  # The rest miss all rays.
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    by_x = np.take_along_axis(triangles, triangles[:, :, :1].argsort(axis=1), axis=1)
    (left_x, left_y, left_z), (middle_x, middle_y, _z), (right_x, right_y, _z) = by_x.transpose(
        1, 2, 0
    ).copy()
    with np.errstate(divide="ignore", invalid="ignore"):  # No row meets an edge that is parallel to it.
        long_slope = (right_y - left_y) / (right_x - left_x)
        left_slope = (middle_y - left_y) / (middle_x - left_x)
        right_slope = (right_y - middle_y) / (right_x - middle_x)
        z_slopes = np.nan_to_num(-normals[:, :2] / normals[:, 2:], posinf=0, neginf=0)

    crossings = np.zeros((side, side, side + 1), int)
    winding = np.zeros_like(crossings)
    for x in range(side):
        for start_x, start_y, slope, end_x in (
            (left_x, left_y, left_slope, middle_x),
            (middle_x, middle_y, right_slope, right_x),
        ):
            met = np.flatnonzero((start_x < x) & (x <= end_x))
            one_end = np.ceil(left_y[met] + (x - left_x[met]) * long_slope[met]).clip(0, side)
            other_end = np.ceil(start_y[met] + (x - start_x[met]) * slope[met]).clip(0, side)
            hit = np.flatnonzero(one_end != other_end)
            counts = np.abs(one_end[hit] - other_end[hit]).astype(int)
            first_y = np.minimum(one_end[hit], other_end[hit]).astype(int)
            face = np.repeat(met[hit], counts)
            y = np.arange(len(face)) + np.repeat(first_y - (counts.cumsum() - counts), counts)
            z = left_z[face] + (x - left_x[face]) * z_slopes[face, 0] + (y - left_y[face]) * z_slopes[face, 1]
            stop = np.ceil(z).clip(0, side).astype(int)
            np.add.at(crossings[x], (y, stop), 1)
            np.add.at(winding[x], (y, stop), np.where(normals[face, 2] < 0, 1, -1))
    return crossings.cumsum(axis=2), winding.cumsum(axis=2)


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
    spectra = []
    for axis, offset in enumerate(offsets):
        dipoles = np.bincount(cells, areas[:, axis], side**3).reshape((side,) * 3).astype(np.float32)
        spectra.append(np.fft.rfftn(dipoles, padded, axes) * np.fft.rfftn(-offset * falloff))
    return np.asarray(np.fft.irfftn(sum(spectra), padded, axes)[:side, :side, :side], np.float64)
