"""Voxels in parallel projection, for drawings that are made without OpenGL.

The painter's algorithm is exact here. All the cubes are on one grid, so a cube can hide another only if it is
at least as near the eye along each of x, y and z. Summing those three gives layers, which are drawn in turn.
"""

import math
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.meshing import occupancy

Points = NDArray[np.float64]
"""Coordinates along the last axis. Voxel (0, 0, 0) is the cube from the origin to (1, 1, 1)."""

_EDGE_ON = 1e-6
_RAY_STEP = 0.3
# A face's corners along its two own directions, and the step across the edge that starts at each corner.
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ACROSS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])


class Faces(NamedTuple):
    """The faces that look toward the eye, the farthest first. Each array has a row for each face."""

    corners: Points
    """The four corners of each, anticlockwise from outside."""

    normals: NDArray[np.int_]

    bodies: NDArray[np.int_]
    """The index of the body that each belongs to."""

    layers: NDArray[np.int_]
    """A number that never falls. Faces that share it do not overlap in the picture."""

    has_edges: NDArray[np.bool_]
    """For each corner, whether the body's surface stops running flat at the side that starts there."""


class Projection:
    """A view from `turn` radians to the right of the front, and `tilt` radians above the level."""

    def __init__(self, turn: float, tilt: float) -> None:
        right = np.array([math.cos(turn), math.sin(turn), 0])
        self.to_eye: Points = np.array(
            [right[1] * math.cos(tilt), -right[0] * math.cos(tilt), math.sin(tilt)]
        )
        self.basis: Points = np.column_stack([right, np.cross(self.to_eye, right), self.to_eye])
        """Its columns point right, up and toward the eye."""

    def flat(self, points: Points | NDArray[np.int_]) -> Points:
        """Return where points are in the picture, at one unit to a voxel and with y upward."""
        return points @ self.basis[:, :2]

    def extent(self, voxels: Set[Voxel]) -> Points:
        """Return the low and the high corner of what the voxels cover in the picture."""
        centres = self.flat(np.array(list(voxels)) + 0.5)
        reach = np.abs(self.basis[:, :2]).sum(axis=0) / 2
        return np.array([centres.min(axis=0) - reach, centres.max(axis=0) + reach])

    def faces(self, bodies: Sequence[Set[Voxel]]) -> Faces:
        """Return the faces of `bodies` that look toward the eye, and that no voxel lies against."""
        cells = np.array([voxel for body in bodies for voxel in sorted(body)])
        owners = np.repeat(np.arange(len(bodies)), [len(body) for body in bodies])
        filled, origin = occupancy(cells)
        grid = np.full(filled.shape, -1)
        grid[tuple((cells - origin).T)] = owners

        def owners_at(places: NDArray[np.int_]) -> NDArray[np.int_]:
            return np.asarray(grid[tuple(np.moveaxis(places - origin, -1, 0))])

        nearer = np.sign(self.to_eye).astype(int) * (np.abs(self.to_eye) > _EDGE_ON)
        sides = []
        for dimension in np.flatnonzero(nearer):
            own, first, second = np.roll(np.eye(3, dtype=int), -dimension, axis=0)
            normal = own * nearer[dimension]
            plane = np.array([first, second] if nearer[dimension] > 0 else [second, first])
            is_bare = owners_at(cells + normal) < 0
            bare, owner = cells[is_bare], owners[is_bare]
            beyond = bare[:, None] + _ACROSS @ plane
            has_edges = (owners_at(beyond) != owner[:, None]) | (owners_at(beyond + normal) >= 0)
            corners = (bare + np.maximum(normal, 0))[:, None] + _CORNERS @ plane
            normals = np.tile(normal, (len(bare), 1))
            sides.append(Faces(corners.astype(float), normals, owner, bare @ nearer, has_edges))
        order = np.argsort(np.concatenate([side.layers for side in sides]), kind="stable")
        return Faces(*(np.concatenate(column)[order] for column in zip(*sides, strict=True)))

    def are_seen(self, points: Points, voxels: Set[Voxel]) -> NDArray[np.bool_]:
        """Return for each point whether a ray from it reaches the eye without meeting one of `voxels`."""
        filled, origin = occupancy(voxels)
        distances = np.arange(0.1, math.hypot(*filled.shape), _RAY_STEP)
        cells = np.floor(points[:, None] + distances[:, None] * self.to_eye - origin).astype(int)
        cells = cells.clip(
            0, np.subtract(filled.shape, 1)
        )  # The empty border stands for all that is outside.
        return np.asarray(~filled[cells[..., 0], cells[..., 1], cells[..., 2]].any(axis=1))
