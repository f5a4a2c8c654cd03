"""Chooses what the see-through view shows of a refusal: for each blocker, one tooth that is in the way.

Everything here is in the coordinates of the refusal, in which each piece is at its place in
`Blocked.placements`. `toward_eye` is a unit vector from the puzzle to the camera.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel, detached
from burrwood.viewer.scene.scene import Array

_STRIDE = 0.25  # of a line of sight, in voxels
_MOST_TEETH_TRIED = 24  # of one blocker
_MOST_VOXELS_SAMPLED = 16  # of one tooth
_BULKY = 8  # A tooth of so many voxels hides more than it explains.
_ELBOW_ROOM = 2.0  # Teeth that are this many voxels apart in the picture do not crowd each other.
_INSET = 0.1  # of the points that are looked at, from the faces of their voxel
_LEAST_IN_SIGHT = 0.7  # The share of a face's corners below which the pieces in front of it are made clear.


@dataclass(frozen=True)
class Tooth:
    """A flat patch of one blocker's voxels, all of which one of the moving pieces runs into."""

    blocker: int
    mover: int
    voxels: frozenset[Voxel]

    @cached_property
    def middle(self) -> Array:
        """The mean of its voxels."""
        return np.asarray(np.mean(list(self.voxels), axis=0))

    @cached_property
    def samples(self) -> list[Voxel]:
        """The voxels that are looked at, from the middle outward."""
        middle = self.middle.tolist()
        return sorted(self.voxels, key=lambda voxel: (math.dist(voxel, middle), voxel))[:_MOST_VOXELS_SAMPLED]


class Obstruction:
    """The teeth of a refusal that show best from where the camera was when it happened, nearest first."""

    def __init__(self, block: Blocked, toward_eye: Array) -> None:
        self.block = block
        # The corners of the face of a voxel that the movers run into.
        corners = _INSET + (1 - 2 * _INSET) * np.array(list(np.ndindex(2, 2, 2)))
        self._face_corners = corners[(corners - 0.5) @ block.axis.value < 0]
        moving = {piece: np.array(list(block.voxels(piece))) for piece in block.movers}
        everything = np.concatenate(list(moving.values()))
        # Teeth touch the movers, so they lie within this margin, and the outermost layer is empty.
        self._origin = everything.min(axis=0) - 1
        self._movers = np.zeros(np.ptp(everything, axis=0) + 3, dtype=np.uint8)  # 0 where none has wood
        for piece, voxels in moving.items():
            self._movers[tuple((voxels - self._origin).T)] = piece

        self.teeth: list[Tooth] = []
        for blocker in block.blockers:
            tried = islice(self._teeth_of(blocker, toward_eye), _MOST_TEETH_TRIED)
            self.teeth.append(max(tried, key=lambda tooth: self._merit(tooth, toward_eye)))
        self.teeth.sort(key=lambda tooth: -tooth.middle @ toward_eye)

    def hiding(self, toward_eye: Array) -> frozenset[int]:
        """Return the moving pieces that would hide where they meet a tooth."""
        hiding: set[int] = set()
        for tooth in self.teeth:
            in_front = self._in_front(tooth, toward_eye)
            in_sight = _shares_in_sight(in_front)
            if in_sight.max() < _LEAST_IN_SIGHT:
                hiding.update(np.unique(in_front[in_sight.argmax()]).tolist())
        return frozenset(hiding - {0})

    def plainest_voxel(self, tooth: Tooth, toward_eye: Array) -> Voxel:
        """Return the voxel of `tooth` that is best seen, and of those the nearest to its middle."""
        return tooth.samples[int(_shares_in_sight(self._in_front(tooth, toward_eye)).argmax())]

    def _merit(self, tooth: Tooth, toward_eye: Array) -> tuple[float, float]:
        """Return a key that prefers a small tooth in plain sight, clear of those chosen; then a near one."""
        in_sight = float(_shares_in_sight(self._in_front(tooth, toward_eye)).mean())
        apart = [math.hypot(*np.cross(tooth.middle - other.middle, toward_eye)) for other in self.teeth]
        elbow_room = min([_ELBOW_ROOM, *apart]) / _ELBOW_ROOM
        bulk = min(len(tooth.voxels), _BULKY) / _BULKY
        return round(in_sight + elbow_room - bulk, 1), float(tooth.middle @ toward_eye)

    def _teeth_of(self, blocker: int, toward_eye: Array) -> Iterator[Tooth]:
        """Yield the teeth of a blocker, from the layer that is nearest to the eye."""
        dimension = self.block.axis.dimension
        layers: dict[tuple[int, int], set[Voxel]] = defaultdict(set)
        for contact in self.block.contacts:
            if contact.blocker == blocker:
                mover = int(self._movers[tuple(contact.voxel - self._origin)])
                layers[contact.ahead[dimension], mover].add(contact.ahead)
        for layer, mover in sorted(layers, key=lambda key: -key[0] * toward_eye[dimension]):
            voxels = layers[layer, mover]
            while voxels:
                rest = detached(voxels)
                yield Tooth(blocker, mover, frozenset(voxels - rest))
                voxels = rest

    def _in_front(self, tooth: Tooth, toward_eye: Array) -> Array:
        """Return the moving piece, or 0, by sample of `tooth`, corner of its face and step to the eye."""
        points = np.array(tooth.samples)[:, None] - self._origin + self._face_corners
        steps = np.arange(0, np.linalg.norm(self._movers.shape), _STRIDE)
        cells = np.floor(points[:, :, None] + steps[:, None] * toward_eye).astype(int)
        cells = cells.clip(0, np.subtract(self._movers.shape, 1))
        return np.asarray(self._movers[cells[..., 0], cells[..., 1], cells[..., 2]])


def _shares_in_sight(in_front: Array) -> Array:
    """Return, for each sample of a tooth, the share of its corners that no wood hides."""
    return np.asarray(1 - in_front.any(axis=2).mean(axis=1))
