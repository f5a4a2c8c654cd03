"""Decides what the camera shows of interlocking pieces.

It turns about the puzzle and the room that a hand needs round it. That stays the same through a game, so the
camera has to move only for the rack, and for a piece that goes unusually far.
"""

import numpy as np

from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.models.geometry.motion.poses import STATUS, Status, box_corners, is_lying
from burrwood.viewer.scene.camera import Framing, View, centre_of, swept_circles
from burrwood.viewer.scene.scene import Array, unit

_AIR = 0.8  # The voxels of room round the wood, for the arrow.
_MOST_HIDDEN = 0.08  # The share of a lying piece's box that the puzzle's box may cover on the screen.


def with_air(points: Array) -> Array:
    """Return `points` pushed a little away from their mean."""
    return np.asarray(points + _AIR * unit(points - points.mean(axis=0)))


def close_up(corners: Array, topic: object, passing: Array | None = None) -> Framing:
    """Return the framing in which some wood fills the frame."""
    return Framing(swept_circles(with_air(corners)), passing=passing, needed=corners, topic=topic)


def spread_out(motion: PieceMotion, corners: Array, passing: Array | None) -> Framing:
    """Return the framing of pieces that all lie on the table, or are `passing` some points on their way."""
    if passing is not None:  # The camera closes in only once they have all come down.
        return Framing(
            swept_circles(motion.room), np.concatenate([corners, passing]), None, passing, topic="table"
        )
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return Framing(
        swept_circles(box_corners(np.array([middle - 1, middle + 1]))), with_air(corners), topic="table"
    )


def at_work(motion: PieceMotion, pose: Array, wood: Array, passing: Array | None, needed: Array) -> Framing:
    """Return the framing of a game under way, which holds `wood` and, once it is in use, the whole rack."""
    subject = swept_circles(motion.room)
    centre = centre_of(subject)
    tabletop = motion.tabletop
    backdrop = None
    if motion.assembling or is_lying(pose).any():
        backdrop = (tabletop.rack - centre) @ tabletop.viewpoint.basis.T
    return Framing(subject, wood, backdrop, passing, needed, topic="work")


def is_rack_in_sight(motion: PieceMotion, pose: Array, view: View) -> bool:
    """Return whether every piece in the rack is in the frame, and neither hides the puzzle nor is hidden."""
    corners = box_corners(motion.boxes(pose)[pose[:, STATUS] == Status.LYING])
    if not view.is_in_frame(corners, margin=-8).all():
        return False
    on_screen = view.project(np.concatenate([box_corners(motion.assembled)[None], corners]))
    rects = np.stack([on_screen.min(axis=1), on_screen.max(axis=1)], axis=1)
    shared = np.minimum(rects[:, None, 1], rects[:, 1]) - np.maximum(rects[:, None, 0], rects[:, 0])
    areas = shared.clip(min=0).prod(axis=2)
    own = areas.diagonal().copy()
    np.fill_diagonal(areas, 0)
    return bool((areas <= _MOST_HIDDEN * own).all())
