"""Decides what the camera shows of interlocking pieces: the core, and whatever has the player's attention.

The core is what is still locked together. In assembly it is the finished shape, with room for whatever
reaches into that.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.models.geometry.motion.poses import LIFT, PLACE, STATUS, Status, is_held, overlapping
from burrwood.viewer.kinds.interlock.inspection import PieceDrawing, Places
from burrwood.viewer.scene.camera import Framing, swept_circles
from burrwood.viewer.scene.scene import Array, unit

_AIR = 0.8  # The voxels of room round the wood, for the arrow.
_MOST_SLACK = 1.15  # The camera closes in on a shrinking core only once it is this much too far away.
_LEAST_SHOWN = 0.7  # How many voxels of a piece at the far end of its rail always stay in the frame.
_CUBE_CORNERS = np.array(list(product((-1, 1), repeat=3)))


class Attention(NamedTuple):
    """What the player is working on. Pieces are numbered from 1."""

    pieces: frozenset[int] = frozenset()
    """The pieces that are selected or in the way."""

    previews: tuple[tuple[int, tuple[float, ...]], ...] = ()
    """Pieces whose outline is drawn elsewhere too, each with the vector to there."""


def with_air(points: Array) -> Array:
    """Return `points` pushed a little away from their mean."""
    return np.asarray(points + _AIR * unit(points - points.mean(axis=0)))


def core_of(motion: PieceMotion, pose: Array) -> Array:
    """Return a mask of the pieces in the core. If none touch, it is all that are still in play."""
    in_play = pose[:, STATUS] == Status.IN_PLAY
    if motion.assembling:
        ghost = motion.assembled + np.array([0, 0, pose[0, LIFT]])
        return np.asarray(in_play & overlapping(ghost, motion.boxes(pose)))
    touching = motion.is_touching(pose)
    return touching if touching.any() else np.asarray(in_play)


def _near_end(corners: Array, middle: Array) -> Array:
    """Return the point of a piece's box that is nearest to `middle`, moved a little way into the piece."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    nearest = np.clip(middle, low, high)
    return np.asarray(np.clip(nearest + _LEAST_SHOWN * np.sign(nearest - middle), low, high)[None])


def frame_pieces(motion: PieceMotion, drawing: PieceDrawing, pose: Array, attention: Attention) -> Framing:
    """Return the framing of `pose`, as it would stand with no lift."""
    inspection = drawing.inspection
    places = Places(motion.placements(pose), pose[:, PLACE], is_held(pose)).shifted(
        -pose[0, LIFT] * np.eye(3)[2]
    )
    if inspection.alone:
        return Framing(swept_circles(with_air(drawing.corners(places))), topic=inspection.piece)

    finished_shape = np.concatenate([model.corners for model in drawing.piece_models])
    if not is_held(pose).any():
        # Everything lies on the table. After a win all of it is shown, and before an assembly all that fits.
        everything = drawing.corners(places)
        if motion.assembling:
            ghost = with_air(finished_shape)
            wood = np.concatenate([finished_shape, everything])
            return Framing(
                swept_circles(ghost),
                with_air(everything),
                core=finished_shape,
                wood=wood,
                essentials=ghost,
                topic="table",
            )
        middle = (everything.min(axis=0) + everything.max(axis=0)) / 2
        return Framing(swept_circles(with_air(middle + _CUBE_CORNERS)), with_air(everything), topic="table")

    locked = drawing.corners(places, core_of(motion, pose))
    core = finished_shape if motion.assembling and not inspection.spread else locked
    core = core if len(core) else finished_shape
    middle = (core.min(axis=0) + core.max(axis=0)) / 2
    shrinkage = np.linalg.norm(np.ptp(finished_shape, axis=0)) / np.linalg.norm(np.ptp(core, axis=0))
    slack = min(_MOST_SLACK, max(1.0, float(shrinkage)))
    subject = swept_circles(with_air(middle + (core - middle) * slack))

    numbers = np.arange(1, len(pose) + 1)
    is_attended = np.isin(numbers, list(attention.pieces)) & is_held(pose)
    attended = drawing.corners(places, is_attended)
    previews = [drawing.corners(places, numbers == piece) + way for piece, way in attention.previews]
    extras = np.concatenate([locked, attended, *previews])
    near_ends = [
        _near_end(drawing.corners(places, numbers == piece), middle) for piece in numbers[is_attended]
    ]
    essentials = np.concatenate([core, *previews, *near_ends])
    return Framing(
        subject,
        extras + _AIR / 2 * unit(extras - middle),
        core=core,
        wood=np.concatenate([core, extras]),
        essentials=essentials + _AIR / 4 * unit(essentials - middle),
        needed=attended if len(attended) else core,
        topic=("core", inspection.spread),
    )
