"""Chooses where pieces lie on the table.

Plots are placed greedily: each takes the best spot of a fixed grid that is still free.
"""

import math
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.poses import Array, overlapping

_GAP = 1.0  # The voxels of bare table round each plot.
_SPOTS_TO_THE_EDGE = 48
_SPOTS_PER_TEST = 1000
_SPOTS_COMPARED = 400
_MOST_NEIGHBOURS = 10  # A new plot takes care not to hide this many of the latest ones.
_ROW_GAP = 0.5
_MOST_ROWS = 3
_FORESHORTENING = 0.42  # How tall a length on the table looks from the usual tilt.
_PICTURE_ASPECT = 4.2  # Wider than the real picture, because one row is tidier than two.


class Request(NamedTuple):
    """Something that needs a plot."""

    size: Array
    """Its width and depth."""

    height: float

    origin: Array
    """The x and y that it comes from. A spot on that side is preferred."""


class Tabletop:
    """Remembers who lies where, so that nothing moves without need and a piece returns to its own spot.

    `puzzle` is the plot of the assembled puzzle, `lanes` are plots that stay empty because pieces slide
    there, and `sizes` holds the width and depth of every piece. Set `turn` to the direction from which
    the table is seen, in the camera's degrees. It affects only the spots that are chosen afterwards.
    Add to `in_sight` any other places that a piece should not hide, each with its plot.
    """

    def __init__(self, puzzle: Array, lanes: Array, sizes: Array) -> None:
        self.turn = 32.0
        self.in_sight: list[tuple[Request, Array]] = []
        self._centre = puzzle.mean(axis=0)
        self._radius = float(np.linalg.norm(puzzle[1] - puzzle[0])) / 2
        self._lanes = lanes
        reach = 3 * self._radius + 1.5 * math.sqrt(((sizes.max(axis=1) + 2 * _GAP + 2) ** 2).sum())
        steps = np.linspace(-1, 1, 2 * _SPOTS_TO_THE_EDGE + 1)
        steps = np.sign(steps) * np.abs(steps) ** 1.6 * reach  # The grid is finest near the puzzle.
        self._spots = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        self._ranked_spots = lru_cache(maxsize=16)(self._rank_spots)
        self._present: dict[Hashable, Array] = {}
        self._remembered: dict[Hashable, Array] = {}
        self._row: dict[Hashable, Array] = {}

    def lay_out(self, requests: Mapping[Hashable, Request], keep_clear: Array) -> dict[Hashable, Array]:
        """Return a plot for each request. One that meets a plot of `keep_clear` gives way to it.

        A new plot also avoids those of the last layout, so pieces can change places in any order.
        """
        plots = {}
        if staying := [key for key in self._present if key in requests]:
            present = np.array([self._present[key] for key in staying])
            suits = _suit(present, np.array([requests[key].size for key in staying]), keep_clear)
            plots = {key: plot for key, plot, stays in zip(staying, present, suits, strict=True) if stays}
        for key, request in requests.items():
            if key not in plots:
                earlier = [plot for other, plot in self._present.items() if other != key]
                taken = np.array([*self._lanes, *keep_clear, *earlier, *self._row.values(), *plots.values()])
                plot = self._remembered.get(key)
                if plot is None or not _suit(plot[None], request.size, taken)[0]:
                    neighbours = [(requests[other], laid) for other, laid in plots.items()]
                    plot = self._best_plot(request, taken, [*self.in_sight, *neighbours[-_MOST_NEIGHBOURS:]])
                plots[key] = plot
        self._present = plots
        self._remembered |= plots
        self._row = {}
        return plots

    def lay_in_rows(self, requests: Mapping[Hashable, Request], keep_clear: Array) -> dict[Hashable, Array]:
        """Return plots that read from left to right on screen, in front of all that lies on the table."""
        if self._row.keys() != requests.keys():
            sizes = np.array([request.size for request in requests.values()])
            right, back = _directions(self.turn)
            heights = np.array([request.height for request in requests.values()])
            in_rows = _in_rows(sizes @ np.abs(right), sizes @ np.abs(back), heights)
            centres = self._centre + in_rows @ (right, back)
            plots = np.stack([centres - sizes / 2, centres + sizes / 2], axis=1)
            taken = np.array([*self._lanes, *keep_clear, *self._present.values()])
            while overlapping(plots[:, None], taken, _GAP).any():
                plots -= back
            self._row = dict(zip(requests, plots, strict=True))
        return self._row

    def _on_screen(self, request: Request, spots: Array) -> tuple[Array, Array]:
        """Return the lower left and upper right corners of a piece at each spot, roughly as it is seen."""
        to_screen = _directions(self.turn) * np.array([[1], [_FORESHORTENING]])
        middles = spots @ to_screen.T
        half = np.abs(to_screen) @ request.size / 2
        return middles - half, middles + half + (0, request.height)

    def _best_plot(self, request: Request, taken: Array, neighbours: list[tuple[Request, Array]]) -> Array:
        """Return a free plot near the puzzle, in which a piece hides little and is little hidden."""
        corners = self._centre + np.array([-request.size, request.size]) / 2
        spots, costs = self._free_spots(request, corners, taken)
        if not len(spots):
            return np.asarray(corners - corners[0] + taken[:, 1].max(axis=0) + _GAP)
        costs += 0.15 * np.hypot(*(spots + self._centre - request.origin).T)
        own = self._on_screen(request, spots)
        for neighbour, plot in neighbours:
            other = self._on_screen(neighbour, (plot[:1] + plot[1:]) / 2 - self._centre)
            shared = np.maximum(0, np.minimum(own[1], other[1]) - np.maximum(own[0], other[0]))
            smaller_area = min(math.prod(high[0] - low[0]) for low, high in (own, other))
            costs += 3 * self._radius * shared[:, 0] * shared[:, 1] / smaller_area
        return np.asarray(corners + spots[costs.argmin()])

    def _free_spots(self, request: Request, corners: Array, taken: Array) -> tuple[Array, Array]:
        """Return the best few spots at which `corners` meet nothing in `taken`, and the cost of each."""
        spots, costs = self._ranked_spots(self.turn, float(request.size.max()))
        free = np.zeros(0, dtype=int)
        for first in range(0, len(spots), _SPOTS_PER_TEST):
            plots = spots[first : first + _SPOTS_PER_TEST, None] + corners
            is_taken = overlapping(taken[:, None], plots, _GAP).any(axis=0)
            free = np.append(free, first + np.flatnonzero(~is_taken))
            if len(free) >= _SPOTS_COMPARED:
                break
        return spots[free], costs[free]

    def _rank_spots(self, turn: float, width: float) -> tuple[Array, Array]:
        """Return the spots for a piece of `width` in order of their cost, and those costs.

        Beside the puzzle is best. Behind it a piece is hidden, and in front of it a piece hides it.
        """
        right, back = _directions(turn) @ self._spots.T
        costs = np.hypot(right, back * np.where(back < 0, 1.6, 0.9))
        is_in_line = np.abs(right) < self._radius + width / 4
        costs += is_in_line * np.where(back < 0, 6, 0.8) * self._radius
        order = np.argsort(costs, kind="stable")
        return self._spots[order], costs[order]


def _directions(turn: float) -> Array:
    """Return the directions on the table that run to the right and to the back of the picture."""
    cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return np.array([(cosine, sine), (-sine, cosine)])


def _suit(plots: Array, sizes: Array, taken: Array) -> Array:
    """Return whether each of `plots` has the size that is asked for, and meets none of `taken`."""
    has_size = np.abs(plots[:, 1] - plots[:, 0] - sizes).max(axis=1) < 0.01
    return np.asarray(has_size & ~overlapping(plots[:, None], taken).any(axis=1))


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
