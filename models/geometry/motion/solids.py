"""Turns the engine's placements into the columns of a pose, and a pose into boxes and matrices."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, Placement
from burrwood.models.geometry.motion.poses import ANCHOR, LIFT, PLACE, ROTATION, Array


def _products_to_matrix() -> Array:
    """Return the 16 x 9 table that takes the products of a unit quaternion's parts to its matrix."""
    table = np.zeros((4, 4, 3, 3))
    table[0, 0] = identity = np.eye(3)
    for first, second in product(range(3), repeat=2):
        table[first + 1, second + 1, first, second] += 2
    for part in range(3):
        table[part + 1, part + 1] -= identity
        table[0, part + 1] = table[part + 1, 0] = np.cross(identity, identity[part])
    return table.reshape(16, 9)


_PRODUCTS_TO_MATRIX = _products_to_matrix()


def rotation_matrices(quaternions: Array) -> Array:
    """Return the 3 x 3 matrix of each quaternion, whatever its length. Those of a cube come out exact."""
    products = (quaternions[..., :, None] * quaternions[..., None, :]).reshape(*quaternions.shape[:-1], 16)
    matrices = products @ _PRODUCTS_TO_MATRIX / (quaternions**2).sum(axis=-1, keepdims=True)
    return np.asarray(matrices.reshape(*quaternions.shape[:-1], 3, 3).round(12))


def _quaternions() -> Array:
    """Return the quaternion of each orientation. The parts of those are all 0 or of one size."""
    candidates = np.array([parts for parts in product((1, 0, -1), repeat=4) if any(parts)], dtype=float)
    errors = np.abs(rotation_matrices(candidates) - np.array(MATRICES[:ROTATIONS])[:, None]).sum(axis=(2, 3))
    chosen = candidates[errors.argmin(axis=1)]
    return np.asarray(chosen / np.linalg.norm(chosen, axis=1, keepdims=True))


QUATERNIONS = _quaternions()
"""The quaternion (w, x, y, z) of each of the engine's orientations."""


class Solids:
    """The pieces of one puzzle as rigid boxes. `bounds` holds the box of each as it is assembled."""

    def __init__(self, bounds: Array) -> None:
        self._middles = bounds.mean(axis=1)
        self._half_sizes = np.ptp(bounds, axis=1) / 2
        self._last_matrices: tuple[bytes | None, Array] = None, np.zeros(0)

    def displacements(self, placements: Sequence[Placement]) -> Array:
        """Return how far each placement moves the middle of its piece's box."""
        matrices = np.array([placement.matrix for placement in placements], dtype=float)
        return np.asarray(self._turned_middles(matrices[:, :, :3]) + matrices[:, :, 3] - self._middles)

    def nearest_placements(self, pose: Array) -> list[Placement]:
        """Return the placements on the grid that are nearest to `pose`, were its puzzle not lifted."""
        orientations = np.abs(pose[:, ROTATION] @ QUATERNIONS.T).argmax(axis=1).tolist()
        turned_only = self.displacements([Placement(orientation=each) for each in orientations])
        positions = pose[:, PLACE] + pose[0, ANCHOR] - (0, 0, pose[0, LIFT]) - turned_only
        return [
            Placement((x, y, z), orientation)
            for (x, y, z), orientation in zip(
                positions.round().astype(int).tolist(), orientations, strict=True
            )
        ]

    def matrices(self, pose: Array) -> Array:
        """Return the 3 x 4 matrix that takes each assembled piece to where it is drawn."""
        key, matrices = self._last_matrices  # Each frame asks several times.
        if key != pose.tobytes():
            rotations = rotation_matrices(pose[:, ROTATION])
            shifts = pose[:, PLACE] + self._middles - self._turned_middles(rotations)
            matrices = np.concatenate([rotations, shifts[:, :, None]], axis=2)
            self._last_matrices = pose.tobytes(), matrices
        return matrices.copy()

    def boxes(self, poses: Array) -> Array:
        """Return the box round each piece, in one pose or in each of several."""
        middles = self._middles + poses[..., PLACE]
        half_sizes = (np.abs(rotation_matrices(poses[..., ROTATION])) @ self._half_sizes[:, :, None])[..., 0]
        return np.stack([middles - half_sizes, middles + half_sizes], axis=-2)

    def half_sizes(self, row: int, quaternions: Array) -> Array:
        """Return half the size of the box round one piece, as each of `quaternions` turns it."""
        return np.asarray(np.abs(rotation_matrices(quaternions)) @ self._half_sizes[row])

    def _turned_middles(self, rotations: Array) -> Array:
        return np.asarray((rotations @ self._middles[:, :, None])[:, :, 0])
