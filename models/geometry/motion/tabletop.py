"""Chooses where pieces lie on the table.

Every piece has a plot of its own in the rack, which is some rows behind and beside the puzzle. The rows are
planned in perspective, so that nothing hides anything else and the camera can stay as near as possible.
"""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from burrwood.models.geometry.motion.angles import Angles
from burrwood.models.geometry.motion.poses import Array, box_corners, overlapping

_GAP = 0.8  # The voxels of bare table round each plot.
_ROW_GAP = 0.5
_MOST_ROWS = 3
_FORESHORTENING = 0.42  # How tall a length on the table looks from the usual tilt.
_PICTURE_ASPECT = 4.2  # Wider than the real picture, because one row is tidier than two.

# The tangents of half the width and half the height of the room that the usual window has for the puzzle.
_SLOPES = np.array([0.32, 0.195])
_WINDOW_SLOPES = np.array([0.365, 0.225])  # The same for the whole window.
_RACK_TILTS = (18.0, 70.0)  # From lower or higher, the rack is planned as for these.
_PLACES_ACROSS = 60  # The places that are tried in a row, on each side of the middle.
_BISECTIONS = 5


class Tabletop:
    """Remembers who lies where, so that nothing moves without need and a piece returns to its own plot.

    `puzzle` is the box of the assembled puzzle, `room` holds points round it that the camera always shows,
    and `lanes` are plots that stay empty because pieces slide there. Once there has been a layout, `rack`
    holds the corners of all its places, whether or not a piece lies there.
    """

    def __init__(self, puzzle: Array, room: Array, lanes: Array) -> None:
        self.viewpoint = Angles(32, 25)
        self.rack = np.zeros((0, 3))
        self._puzzle = puzzle
        self._room = room
        self._lanes = lanes
        self._avoided = lanes
        self._eye: Array | None = None  # In the axes of the view.
        self._planned_for: tuple[object, ...] = ()
        self._plots: dict[Hashable, Array] = {}
        self._row: dict[Hashable, Array] = {}

    def look_from(self, turn: float, tilt: float) -> None:
        """Plan later layouts for another direction of view."""
        self.viewpoint = Angles(turn, min(max(tilt, _RACK_TILTS[0]), _RACK_TILTS[1]))
        self._avoided = self._lanes
        self._planned_for = ()

    def lay_out(
        self, sizes: Mapping[Hashable, Array], lying: Sequence[Hashable], keep_clear: Array
    ) -> dict[Hashable, Array]:
        """Return a plot in the rack for each of `sizes`. They give way if one of `lying` is in the way."""
        self._row = {}
        request = self.viewpoint, *((key, size.round(2).tobytes()) for key, size in sizes.items())
        if request != self._planned_for:
            self._planned_for = request
            self._plan(sizes)
        if overlapping(keep_clear[:, None], np.array([self._plots[key] for key in lying])).any():
            self._avoided = np.concatenate([self._avoided, keep_clear])
            self._plan(sizes)
        return self._plots

    def overflow(self, boxes: Array) -> Array:
        """Return how far each box is out of the window that the rack was planned for, in window heights."""
        if self._eye is None:
            return np.zeros(boxes.shape[:-2])
        shown = _on_screen(box_corners(boxes) @ self.viewpoint.basis.T, self._eye)
        return np.asarray(
            (np.abs(shown) - _WINDOW_SLOPES).max(axis=(-2, -1)).clip(min=0) / (2 * _WINDOW_SLOPES[1])
        )

    def lay_in_rows(self, sizes: Mapping[Hashable, Array], keep_clear: Array) -> dict[Hashable, Array]:
        """Return plots that read from left to right on screen, in front of the puzzle and the rack."""
        if self._row.keys() != sizes.keys():
            plans, heights = np.hsplit(np.array(list(sizes.values())), [2])
            directions = right, back = _directions(self.viewpoint)[:, :2]
            in_rows = _in_rows(plans @ np.abs(right), plans @ np.abs(back), heights[:, 0])
            centres = self._puzzle.mean(axis=0)[:2] + in_rows @ directions
            plots = np.stack([centres - plans / 2, centres + plans / 2], axis=1)
            taken = np.array([*self._lanes, *keep_clear, *self._plots.values()])
            while overlapping(plots[:, None], taken, _GAP).any():
                plots -= back
            self._eye = None
            self._planned_for = ()
            self._row = dict(zip(sizes, plots, strict=True))
        return self._row

    def _plan(self, sizes: Mapping[Hashable, Array]) -> None:
        """Lay the rack out for the nearest camera that has room for it, found by bisection."""
        planner = _RackPlanner(
            self.viewpoint, self._puzzle, self._room, self._avoided, np.array([*sizes.values()])
        )
        near = far = planner.nearest
        while (boxes := planner.rack_from(far)) is None:
            near, far = far, far * 1.5
        for _ in range(_BISECTIONS if far > near else 0):
            halfway = (near + far) / 2
            if (nearer_boxes := planner.rack_from(halfway)) is None:
                near = halfway
            else:
                far, boxes = halfway, nearer_boxes
        self._eye = planner.eye_at(far) + self.viewpoint.basis @ planner.origin
        self.rack = box_corners(boxes).reshape(-1, 3)
        self._plots = dict(zip(sizes, boxes[:, :, :2], strict=True))


class _RackPlanner:
    """Fills a picture with rows of boxes of `sizes`, from its top down, leaving the puzzle in plain sight.

    Points are measured from the table under the middle of the puzzle. The camera looks with `room` at the
    bottom of its picture, and `nearest` is the least distance at which that fits.
    """

    def __init__(self, viewpoint: Angles, puzzle: Array, room: Array, avoided: Array, sizes: Array) -> None:
        self.origin = np.array([*puzzle.mean(axis=0)[:2], puzzle[0, 2]])
        self._basis = viewpoint.basis
        self._right, self._back = _directions(viewpoint)
        self._puzzle = box_corners(puzzle - self.origin) @ self._basis.T
        self._avoided = avoided - self.origin[:2]
        self._boxes = sizes[:, None] * np.array([(-0.5, -0.5, 0), (0.5, 0.5, 1)])
        self._corners = box_corners(self._boxes) @ self._basis.T
        _right, up, forward = ((room - self.origin) @ self._basis.T).T
        # The top and the bottom edge of the picture are planes through the eye.
        self._for_bottom = (-up / _SLOPES[1] - forward).max()
        self.nearest = (self._for_bottom + (up / _SLOPES[1] - forward).max()) / 2

    def eye_at(self, distance: float) -> Array:
        """Return where a camera at `distance` is, in the axes of the view."""
        return np.array([0, (distance - self._for_bottom) * _SLOPES[1], -distance])

    def rack_from(self, distance: float) -> Array | None:
        """Return the boxes in their places for a camera at `distance`, or None if they do not all fit."""
        eye = self.eye_at(distance)
        puzzle = _on_screen(self._puzzle, eye)
        ceiling = _SLOPES[1]
        placed = np.zeros((0, 2, 3))
        while len(placed) < len(self._boxes):
            corners, boxes = self._corners[len(placed) :], self._boxes[len(placed) :]
            # The row goes back until the highest corner of any piece touches the ceiling.
            _right, rise, recession = self._basis @ self._back
            from_eye = corners - eye
            back = ((ceiling * from_eye[..., 2] - from_eye[..., 1]) / (rise - ceiling * recession)).min()
            reach = _SLOPES[0] * (distance + back * recession)
            across = np.linspace(-reach, reach, 2 * _PLACES_ACROSS + 1)
            spots = np.outer(across, self._right) + back * self._back

            shown = _on_screen(corners[:, None] + (spots @ self._basis.T)[:, None], eye)
            if reach <= 0 or shown[..., 0, 1].min() < -_SLOPES[1]:
                return None
            plots = boxes[:, None, :, :2] + spots[:, None, :2]
            is_free = (np.abs(shown[..., 0]) <= _SLOPES[0]).all(axis=-1) & ~overlapping(puzzle, shown)
            is_free &= ~overlapping(plots[:, :, None], np.concatenate([self._avoided, placed[:, :, :2]])).any(
                axis=2
            )
            row = _fullest_row(is_free, shown[..., 0], _GAP / (distance + back * recession))
            if row:
                placed = np.concatenate([placed, boxes[: len(row)] + spots[row, None]])
                ceiling = shown[np.arange(len(row)), row, 0, 1].min()
            else:
                ceiling -= _SLOPES[1] / 4
        return np.asarray(placed + self.origin)


def _on_screen(corners: Array, eye: Array) -> Array:
    """Return the low and the high corner of the picture of each box, given its corners in the view's axes."""
    from_eye = corners - eye
    points = from_eye[..., :2] / np.maximum(from_eye[..., 2:], 0.01)
    return np.stack([points.min(axis=-2), points.max(axis=-2)], axis=-2)


def _fullest_row(is_free: Array, edges: Array, gap: float) -> list[int]:
    """Return places for as many of the first pieces as fit side by side, in order and near the middle.

    For each piece and each place from left to right, `is_free` says whether it can lie there, and `edges`
    where its left and right edges would show.
    """
    narrowest = np.ptp(edges[:, _PLACES_ACROSS], axis=1)
    most = int(np.searchsorted(np.cumsum(narrowest + gap), 2 * _SLOPES[0] + gap))
    mirrored_free, mirrored_edges = is_free[:, ::-1], -edges[:, ::-1, ::-1]
    for count in range(most, 0, -1):
        for on_the_left in dict.fromkeys((count // 2, (count + 1) // 2)):
            # If the middle is free, one piece of an odd number lies there.
            start = -narrowest[on_the_left] / 2 - gap if count > 2 * on_the_left else -gap / 2
            right = _outward(is_free[on_the_left:count], edges[on_the_left:count], start + gap, gap)
            left = _outward(
                mirrored_free[:on_the_left][::-1], mirrored_edges[:on_the_left][::-1], -start, gap
            )
            if len(left) + len(right) == count:
                return [2 * _PLACES_ACROSS - place for place in reversed(left)] + right
    return []


def _outward(is_free: Array, edges: Array, start: float, gap: float) -> list[int]:
    """Return the first free place to the right of `start` for each piece in turn, until one has none."""
    places = []
    for free, shown in zip(is_free, edges, strict=True):
        suits = free & (shown[:, 0] >= start)
        if not suits.any():
            break
        places.append(int(suits.argmax()))
        start = shown[places[-1], 1] + gap
    return places


def _directions(viewpoint: Angles) -> Array:
    """Return the directions on the table that run to the right and to the back of the picture."""
    return viewpoint._replace(tilt=0).basis[[0, 2]]


def _in_rows(widths: Array, depths: Array, heights: Array) -> Array:
    """Return how far to the right and to the back each item goes, in the rows that show them largest.

    One row keeps the items in their order. Of several rows, those at the back take the tallest items.
    """
    count = len(widths)
    by_height = np.argsort(-heights, kind="stable")
    layouts = []
    for row_count in range(1, min(count, _MOST_ROWS) + 1):
        centres = np.zeros((count, 2))
        front = 0.0
        length = 0.0
        for number, row in enumerate(map(np.sort, np.array_split(by_height, row_count))):
            spans = widths[row] + _ROW_GAP
            # Each row is far enough forward to hide little of the one behind.
            front -= depths[row].max() + (heights[row].max() if number else 0)
            centres[row, 0] = np.cumsum(spans) - spans / 2 - spans.sum() / 2
            centres[row, 1] = front + depths[row].max() / 2
            length = max(length, spans.sum())
        height_on_screen = heights.max() - front * _FORESHORTENING
        layouts.append((max(length / _PICTURE_ASPECT, height_on_screen), centres))
    return min(layouts, key=lambda layout: layout[0])[1]
