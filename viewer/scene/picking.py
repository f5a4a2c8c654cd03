"""What lies under the pointer, found on the very triangles that are drawn."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, Scene, SceneMesh


class Hit(NamedTuple):
    batch: int
    copy: int
    point: Array
    way: int = 0  # 1 or -1 on the handle at that end of an arrow


class _Target:
    """A shape's triangles, arranged so that testing a ray takes a few matrix products."""

    def __init__(self, shape: SceneMesh) -> None:
        corners = shape.fine.vertices[:, :3][shape.fine.faces].astype(float)
        following = np.roll(corners, -1, axis=1)
        # Plücker coordinates: a ray meets a front face when it passes all three edges on the same hand.
        self._edges = np.concatenate([np.cross(corners, following), following - corners], axis=2).reshape(
            -1, 6
        )
        self._normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        self._corners = corners[:, 0]
        points = corners.reshape(-1, 3)
        self.centre = (points.min(axis=0) + points.max(axis=0)) / 2
        self.radius = np.linalg.norm(points - self.centre, axis=1).max()

    def depth(self, origin: Array, ray: Array) -> float:
        controller = self._edges @ np.concatenate([ray, np.cross(origin, ray)]) <= 0
        met = np.flatnonzero(controller[0::3] & controller[1::3] & controller[2::3])
        slopes = self._normals[met] @ ray
        met, slopes = met[slopes < 0], slopes[slopes < 0]
        depths = ((self._corners[met] - origin) * self._normals[met]).sum(axis=1) / slopes
        return float(depths[depths > 0].min(initial=np.inf))


_targets: WeakKeyDictionary[SceneMesh, _Target] = WeakKeyDictionary()


def pick(scene: Scene, view: View, x: float, y: float) -> Hit | None:
    """The nearest wood under a screen point or, where there is none, the nearest glass."""
    ray = view.ray(x, y)
    hits = []
    for index, batch in enumerate(scene.batches):
        if not len(batch.shape.fine.faces):
            continue
        target = _targets.get(batch.shape) or _targets.setdefault(batch.shape, _Target(batch.shape))
        turns = batch.placements[:, :, :3]
        origins = np.einsum("nij,ni->nj", turns, view.eye - batch.placements[:, :, 3])
        rays = ray @ turns
        misses = np.linalg.norm(np.cross(target.centre - origins, rays), axis=1) / np.linalg.norm(ray)
        for copy in np.flatnonzero(misses <= target.radius).tolist():
            if (depth := target.depth(origins[copy], rays[copy])) < np.inf:
                hits.append((batch.glass, depth, index, copy))
    if not hits:
        return None
    _, depth, index, copy = min(hits)
    return Hit(index, copy, view.eye + ray * depth)
