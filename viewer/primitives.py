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

    def trimmed(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Rect":
        """Return this rectangle with each edge moved inward by its own distance."""
        return Rect(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def place(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> "Rect":
        """Return a rectangle of this size within this one, by default in its middle.

        `across` runs from 0 at the left to 1 at the right, and `down` from 0 at the top to 1 at the bottom.
        """
        x = self.x + (self.width - width) * across
        return Rect(x, self.y + (self.height - height) * down, width, height)

    def cell(self, index: int, columns: int, height: float, gap: float = 0) -> "Rect":
        """Return a cell of a grid that is as wide as this rectangle and runs down from its top."""
        row, column = divmod(index, columns)
        width = (self.width - gap * (columns - 1)) / columns
        return Rect(self.x + column * (width + gap), self.y + row * (height + gap), width, height)

    def holds(self, x: float, y: float) -> bool:
        """Return whether a point is inside it."""
        return self.x <= x < self.right and self.y <= y < self.bottom

    def meets(self, other: "Rect") -> bool:
        """Return whether the two rectangles overlap."""
        overlaps_across = self.x < other.right and other.x < self.right
        return overlaps_across and self.y < other.bottom and other.y < self.bottom
