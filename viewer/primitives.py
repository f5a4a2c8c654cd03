"""Colours and rectangles, which both the 3D scene and the flat interface use."""

from typing import NamedTuple

Colour = tuple[int, int, int, int]
"""Red, green, blue and opacity, each from 0 to 255."""


class Rect(NamedTuple):
    """A rectangle in interface points, measured from the top left of the window."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The x of its right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of its lower edge."""
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        """The x and y of its middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Rect":
        """Return this rectangle with each edge moved inward, or outward if `by` is negative."""
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def holds(self, x: float, y: float) -> bool:
        """Return whether a point is inside it."""
        return self.x <= x < self.right and self.y <= y < self.bottom

    def meets(self, other: "Rect") -> bool:
        """Return whether the two rectangles overlap."""
        overlaps_across = self.x < other.right and other.x < self.right
        return overlaps_across and self.y < other.bottom and other.y < self.bottom
