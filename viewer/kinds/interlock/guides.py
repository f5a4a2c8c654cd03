"""Places the arrows, rails and labels that are drawn over interlocking pieces."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.voxels import Axis
from burrwood.viewer.kinds.interlock.inspection import transformed
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import pick
from burrwood.viewer.scene.scene import NORMAL, POSITION, Array, unit

ARROWHEAD = 0.55
"""The length of an arrow's head, in voxels."""

_OVERHANG = np.array([-0.6, 0.5])  # How far an arrow reaches beyond the two ends of its piece.
_WITH_HEAD = np.array([0, ARROWHEAD])
_BESIDE_NUMBER = 0.62  # How far from the middle of a number an arrow passes.
_NUMBER_SIZE = 0.75
_SHORTEST_ARROW = 1.5
_MOST_SLIP = 8
_FRAME_MARGIN = 4  # In screen points.
_OPEN_WAY = np.array([0.3, 0.8])  # Where a short arrow's shaft begins and ends.
_DASH = np.array([0.2, 0.7])  # Where a rail's dash begins and ends within each unit.


def axis_line(presenter: PiecePresenter, view: View, pose: Array, piece: int, axis: Array) -> Array:
    """Return the two ends of a piece's arrow, which points along `axis`.

    It passes the piece's number, so it is plainly that piece's. It is cut short to stay in the frame, and
    slips along its line if the piece is mostly out of the frame.
    """
    model = presenter.drawing.piece_models[piece - 1]
    point, normal = model.landmark(view.basis[2])
    reach = np.sort((model.bounds - point) @ axis) + _OVERHANG
    if abs(normal @ axis) < 0.5:  # The arrow lies along the face, so it can be short.
        across = np.cross(normal, np.abs(axis))
        point = point + 0.2 * normal + _BESIDE_NUMBER * across * (-1 if across @ view.basis[1] > 0 else 1)
        reach = np.clip(reach, -2, 2)
    else:  # It runs through the face, to the left or the right of the number.
        sideways = np.abs(view.basis[0]) * (1 - np.abs(axis))
        point = point + _BESIDE_NUMBER * np.eye(3)[sideways.argmax()]
    point = point + presenter.drawing.shifts(presenter.places(pose))[piece - 1]

    if view.is_in_frame(point + np.outer(reach + _WITH_HEAD, axis), _FRAME_MARGIN).all():
        return np.asarray(point + np.outer(reach, axis))
    stations = np.linspace(reach[0] - _MOST_SLIP, reach[1] + _MOST_SLIP, 300)
    in_frame = stations[view.is_in_frame(point + np.outer(stations, axis), _FRAME_MARGIN)]
    if len(in_frame) and in_frame[-1] - in_frame[0] > _SHORTEST_ARROW + ARROWHEAD:
        first, last = in_frame[0], in_frame[-1] - ARROWHEAD
        reach = np.clip(reach, (first, first + _SHORTEST_ARROW), (last - _SHORTEST_ARROW, last))
    return np.asarray(point + np.outer(reach, axis))


def rail(line: Array, behind: float, ahead: float, colour: Colour) -> Array:
    """Return dashes, one for each unit, that carry an arrow's `line` on behind it and ahead of it."""
    axis = unit(line[1] - line[0])
    dashes = [
        end + np.outer(step + _DASH, heading)
        for end, heading, length in ((line[0], -axis, behind), (line[1] + ARROWHEAD * axis, axis, ahead))
        for step in range(round(length))
    ]
    return marks.with_halo(marks.lines(np.array(dashes).reshape(-1, 2, 3), colour, 3.0, hidden=0.3))


def sign_places(view: View, line: Array) -> Array:
    """Return where on the screen the signs - and + of an arrow go, just off its two ends."""
    ends = view.project(line + np.outer([-ARROWHEAD, ARROWHEAD], unit(line[1] - line[0])))
    return np.asarray(ends + np.outer([-15, 15], unit(ends[1] - ends[0] + (0, -1e-3))))


def open_ways(point: Array, axes: Sequence[Axis], colour: Colour) -> list[Array]:
    """Return a short arrow from a grabbed point for each direction in which its piece can go."""
    return [marks.arrow(point + np.outer(_OPEN_WAY, axis.value), colour, 0.3, 3) for axis in axes]


def number_rects(presenter: PiecePresenter, view: View, pose: Array) -> list[Rect]:
    """Return the place on screen of each stamped number that faces the eye."""
    placements = presenter.drawing.placements(presenter.places(pose))
    points = np.concatenate(
        [_facing_numbers(presenter, view, placements, piece) for piece in presenter.shown]
    )
    sizes = _NUMBER_SIZE * view.focal / np.maximum((points - view.eye) @ view.basis[2], 1)
    return [
        Rect(x - size / 2, y - size / 2, size, size)
        for (x, y), size in zip(view.project(points).tolist(), sizes.tolist(), strict=True)
    ]


def number_in_sight(presenter: PiecePresenter, view: View, pose: Array, piece: int) -> Array | None:
    """Return where on screen a piece's stamped number can be seen, if anywhere."""
    scene = presenter.scene(pose)
    placements = presenter.drawing.placements(presenter.places(pose))
    for point in view.project(_facing_numbers(presenter, view, placements, piece)):
        if (hit := pick(scene, view, *point)) and hit.batch == piece - 1:
            return np.asarray(point)
    return None


def _facing_numbers(presenter: PiecePresenter, view: View, placements: Array, piece: int) -> Array:
    stamps = presenter.drawing.piece_models[piece - 1].landmarks
    placement = placements[piece - 1]
    points = transformed(stamps[:, POSITION], placement)
    normals = stamps[:, NORMAL] @ placement[:, :3].T
    return np.asarray(points[((points - view.eye) * normals).sum(axis=1) < 0])
