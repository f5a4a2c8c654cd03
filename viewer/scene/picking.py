"""Finds what lies under the pointer, by casting a ray at the very triangles that are drawn."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import POSITION, Array, Scene, SceneMesh


class Hit(NamedTuple):
    """What the pointer is over."""

    batch: int
    """The index of a batch of the scene."""

    copy: int
    """The index of an instance in that batch."""

    point: Array
    """Where the ray meets it."""


class _Triangles:
    """A mesh's triangles, arranged so that testing a ray takes a few matrix products.

    Each edge is stored in Plücker coordinates: its moment and its direction. Their product with a ray's
    direction and moment says on which side the ray passes the edge. A ray meets the front of a triangle
    when it passes all three edges on the same side.
    """

    def __init__(self, mesh: SceneMesh) -> None:
        corners = mesh.fine.vertices[:, POSITION][mesh.fine.faces].astype(float)
        following = np.roll(corners, -1, axis=1)
        edges = np.concatenate([np.cross(corners, following), following - corners], axis=2)
        self._edges = edges.reshape(-1, 6)
        self._normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        self._first_corners = corners[:, 0]
        points = corners.reshape(-1, 3)
        self.centre = (points.min(axis=0) + points.max(axis=0)) / 2
        self.radius = np.linalg.norm(points - self.centre, axis=1).max()

    def depth(self, origin: Array, ray: Array) -> float:
        """Return how many lengths of `ray` it is to the nearest front face, or infinity."""
        is_inside = self._edges @ np.concatenate([ray, np.cross(origin, ray)]) <= 0
        met = np.flatnonzero(is_inside[0::3] & is_inside[1::3] & is_inside[2::3])
        slopes = self._normals[met] @ ray
        met, slopes = met[slopes < 0], slopes[slopes < 0]
        depths = ((self._first_corners[met] - origin) * self._normals[met]).sum(axis=1) / slopes
        return float(depths[depths > 0].min(initial=np.inf))


_triangles: WeakKeyDictionary[SceneMesh, _Triangles] = WeakKeyDictionary()


def pick(scene: Scene, view: View, x: float, y: float) -> Hit | None:
    """Return the nearest wood under a screen point or, where there is none, the nearest unseen part."""
    ray = view.ray(x, y)
    for meshes in ([batch.shape for batch in scene.batches], [batch.unseen for batch in scene.batches]):
        hits = [
            (depth, index, copy)
            for index, mesh in enumerate(meshes)
            if mesh is not None and len(mesh.fine.faces)
            for depth, copy in _instances_met(mesh, scene.batches[index].placements, view.eye, ray)
        ]
        if hits:
            depth, index, copy = min(hits)
            return Hit(index, copy, view.eye + ray * depth)
    return None


def _instances_met(mesh: SceneMesh, placements: Array, eye: Array, ray: Array) -> list[tuple[float, int]]:
    """Return the depth and the index of each instance of `mesh` that a ray meets."""
    if mesh not in _triangles:
        _triangles[mesh] = _Triangles(mesh)
    triangles = _triangles[mesh]
    # The ray is taken into each instance's own coordinates, and tried against its bounding sphere first.
    rotations = placements[:, :, :3]
    origins = np.einsum("nij,ni->nj", rotations, eye - placements[:, :, 3])
    rays = ray @ rotations
    misses = np.linalg.norm(np.cross(triangles.centre - origins, rays), axis=1) / np.linalg.norm(ray)
    near = np.flatnonzero(misses <= triangles.radius).tolist()
    depths = [(triangles.depth(origins[copy], rays[copy]), copy) for copy in near]
    return [(depth, copy) for depth, copy in depths if depth < np.inf]
