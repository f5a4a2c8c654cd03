"""Finds where a badge or an arrow can go in a picture without covering what matters."""

import numpy as np
from PIL import Image, ImageDraw

from burrwood.models.printing.booklet.pages import Box
from burrwood.models.printing.parts import Array

_PIXEL = 2.0  # points
_STEP = 2  # pixels between the places that are tried
_OUTSIDE_COST = 255
_RING = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(8) * np.pi / 4])


def footprint(centres: Array, radius: float) -> Array:
    """Return points that stand for some discs: the middle of each, and some on its rim."""
    return np.concatenate([centres, (centres[:, None] + radius * _RING).reshape(-1, 2)])


class FreeRoom:
    """A map of a box on the page, which says what it costs to cover each point, from 0 to 255."""

    def __init__(self, box: Box) -> None:
        self._corner = np.array([box.left, box.bottom])
        self._map = Image.new("L", (int(box.width / _PIXEL), int(box.height / _PIXEL)))
        self._pen = ImageDraw.Draw(self._map)

    def fill(self, polygons: Array, cost: int) -> None:
        """Set the cost of some polygons."""
        for polygon in ((polygons - self._corner) / _PIXEL).reshape(len(polygons), -1).tolist():
            self._pen.polygon(polygon, cost)

    def take(self, points: Array, radius: float) -> None:
        """Keep later things from within `radius` of these points."""
        self.fill(points[:, None] + radius * _RING, _OUTSIDE_COST)

    def best_place(self, points: Array, places: Array | None, near: Array) -> tuple[Array, int]:
        """Return the cheapest of `places`, or of anywhere, for a thing that covers `points` about its place.

        The cost of what it covers there comes with it. In the choice, each point from `near` costs 1 more.
        """
        costs = np.pad(np.asarray(self._map).T, 1, constant_values=_OUTSIDE_COST)
        if places is None:
            pixels = np.mgrid[: self._map.width : _STEP, : self._map.height : _STEP].reshape(2, -1).T
            places = self._corner + pixels * _PIXEL
        covered = ((places[:, None] + points - self._corner) / _PIXEL + 1).astype(int)
        x, y = covered.clip(0, np.subtract(costs.shape, 1)).transpose(2, 0, 1)
        totals = costs[x, y].sum(axis=1)
        best = (totals + np.hypot(*(places - near).T)).argmin()
        return places[best], int(totals[best])
