"""The grids on which the holes of a board can lie. Nothing else knows which ways a peg may jump.

A hole is (column, row), both counted from 1 at the top left. On the triangular grid each row is
drawn half a hole to the left of the row above, so a column runs down and to the left. In a
triangle that stands on its base, the column is then simply the hole's place in its row:

        (1,1)
     (1,2) (2,2)
  (1,3) (2,3) (3,3)
"""

import math
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The rules must load without numpy.
    import numpy as np
    from numpy.typing import NDArray

    Counts = NDArray[np.intp]

Hole = tuple[int, int]
Step = tuple[int, int]


@dataclass(frozen=True, repr=False)
class Grid:
    """A lattice of holes, and the directions in which pegs jump on it."""

    name: str
    """The grid's name in puzzle files."""

    steps: tuple[Step, ...]
    """The offsets from a hole to its neighbours, in reading order."""

    row_shift: float
    """How far each row is drawn to the left of the row above, in distances between neighbours."""

    distance: Callable[["Counts", "Counts"], "Counts"]
    """The fewest steps that cover so many columns and rows. It works on whole arrays."""

    shade: Callable[[Hole], int]
    """A colouring like a chessboard's: neighbours differ, and a jump lands on the shade it left."""

    numbers_holes: bool = False
    """Whether players name its holes by number, counting from 1 in reading order."""

    def __repr__(self) -> str:
        return f"<Grid {self.name}>"

    def point(self, column: float, row: float) -> tuple[float, float]:
        """Return where a hole is drawn, with x to the right, y downward and neighbours 1 apart."""
        return column - self.row_shift * row, row * math.sqrt(1 - self.row_shift**2)

    def neighbours(self, hole: Hole) -> list[Hole]:
        """Return the places beside `hole`, whether or not a board has holes there."""
        column, row = hole
        return [(column + across, row + down) for across, down in self.steps]

    def steps_between(self, source: Hole, target: Hole) -> int | None:
        """Return how many steps apart two holes are, or None if no line of the grid joins them."""
        across = target[0] - source[0]
        down = target[1] - source[1]
        length = max(abs(across), abs(down))
        is_in_line = length == 0 or (across / length, down / length) in self.steps
        return length if is_in_line else None

    def three_colourings(self) -> list[Callable[[Hole], int]]:
        """Return the colourings in which any three holes in a line have the colours 0, 1 and 2.

        Such a colouring is (column + slope * row) mod 3, for a slope with which every step changes
        the colour. The square grid has two of them, and the triangular grid has one.
        """

        def colouring(slope: int) -> Callable[[Hole], int]:
            return lambda hole: (hole[0] + slope * hole[1]) % 3

        return [colouring(slope) for slope in (1, -1) if all(map(colouring(slope), self.steps))]

    def symmetries(self, holes: Set[Hole]) -> Iterator[dict[Hole, Hole]]:
        """Yield each rotation and reflection that maps `holes` onto themselves, the identity included.

        A symmetry of the grid is a linear map that sends steps to steps, so it is fixed by the two
        steps that it makes of (1, 0) and (0, 1). The image is then moved back onto the board.
        """
        first_column, first_row = min(holes)
        for (a, b), (c, d) in product(self.steps, repeat=2):
            if {(a * x + c * y, b * x + d * y) for x, y in self.steps} != set(self.steps):
                continue
            images = {(x, y): (a * x + c * y, b * x + d * y) for x, y in holes}
            least_x, least_y = min(images.values())
            shift_x, shift_y = first_column - least_x, first_row - least_y
            symmetry = {hole: (x + shift_x, y + shift_y) for hole, (x, y) in images.items()}
            if set(symmetry.values()) == holes:
                yield symmetry


def _square_distance(across: "Counts", down: "Counts") -> "Counts":
    return abs(across) + abs(down)


def _square_shade(hole: Hole) -> int:
    return (hole[0] + hole[1]) % 2


def _triangle_distance(across: "Counts", down: "Counts") -> "Counts":
    return (abs(across) + abs(down) + abs(across - down)) // 2


def _triangle_shade(hole: Hole) -> int:
    return hole[0] % 2 + 2 * (hole[1] % 2)


SQUARE = Grid("square", ((0, -1), (-1, 0), (1, 0), (0, 1)), 0, _square_distance, _square_shade)
TRIANGLE = Grid(
    "triangle",
    ((-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)),
    0.5,
    _triangle_distance,
    _triangle_shade,
    numbers_holes=True,
)
GRIDS = {grid.name: grid for grid in (SQUARE, TRIANGLE)}


def reading_order(hole: Hole) -> tuple[int, int]:
    """Return a key that sorts holes row by row, and from left to right within a row."""
    return hole[1], hole[0]
