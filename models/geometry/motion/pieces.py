"""What the motion of interlocking pieces has in common under both sets of rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel, bounds

Array = NDArray[Any]


class PieceMotion(ABC):
    """Turns the engine's states into poses. A pose is an array that says where each piece is drawn."""

    def __init__(self, shapes: Sequence[Set[Voxel]]) -> None:
        self.bounds = np.array([bounds(shape) for shape in shapes])

    @abstractmethod
    def pose(self, states: Sequence[Any]) -> Array:
        """Return the pose at rest after `states`, which run from the start of the game."""

    @abstractmethod
    def between(self, start: Array, end: Array, share: float) -> Array:
        """Return the pose when `share` (0 to 1) of the time from `start` to `end` has passed."""

    @abstractmethod
    def seconds(self, start: Array, end: Array) -> float:
        """Return how long the animation from `start` to `end` takes."""

    @abstractmethod
    def places(self, pose: Array) -> Array:
        """Return how far each piece is from where it lies in the assembled puzzle."""

    def placements(self, pose: Array) -> Array:
        """Return a 3 x 4 matrix for each piece, in voxels. Pieces never turn."""
        placements = np.tile(np.eye(3, 4), (len(self.bounds), 1, 1))
        placements[:, :, 3] = self.places(pose)
        return placements
