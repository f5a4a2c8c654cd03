"""The keyboard's place on a peg board."""

import math

from burrwood.engine.pegs.grid import Hole, Step
from burrwood.engine.pegs.rules import PegSolitaire

ARROWS = {"right": 0, "up": 90, "left": 180, "down": 270}
"""The direction of each arrow key on the screen, in degrees anticlockwise."""

_LEAST_COSINE = 0.6  # A line that is further than this from the arrow's direction is not followed.


class Cursor:
    """A hole that the arrow keys move along the lines of the grid, as they appear on the screen.

    Where two lines are equally near an arrow's direction, as with "up" on the triangular grid, the
    cursor zigzags so as to stay in line with the hole from which it set out.
    """

    def __init__(self, rules: PegSolitaire, hole: Hole) -> None:
        self.hole = hole
        self.is_visible = False
        self._rules = rules
        self._set_out_from = hole
        self._axis: int | None = None

    def place(self, hole: Hole) -> None:
        """Put the cursor on `hole`."""
        self.hole = hole
        self._axis = None

    def step_through(self, holes: list[Hole]) -> None:
        """Go to the hole that follows the cursor's among `holes`, or else to the first of them."""
        self.is_visible = True
        if holes:
            after = holes.index(self.hole) + 1 if self.hole in holes else 0
            self.place(holes[after % len(holes)])

    def move(self, arrow: str, camera_turn: float) -> None:
        """Go to the next hole in the direction of an arrow, for a camera turned by so many degrees."""
        self.is_visible = True
        if self._axis != ARROWS[arrow] % 180:
            self._axis = ARROWS[arrow] % 180
            self._set_out_from = self.hole
        angle = math.radians(ARROWS[arrow] + camera_turn)
        right, down = math.cos(angle), -math.sin(angle)
        point = self._rules.grid.point
        choices = []
        for step in self._rules.grid.steps:
            x, y = point(*step)
            cosine = x * right + y * down
            if cosine > _LEAST_COSINE and (hole := self._next_hole(step)):
                x, y = point(hole[0] - self._set_out_from[0], hole[1] - self._set_out_from[1])
                drift = abs(x * down - y * right)
                choices.append((-round(cosine, 3), round(drift, 3), hole))
        if choices:
            self.hole = min(choices)[-1]

    def _next_hole(self, step: Step) -> Hole | None:
        """Return the first hole in the direction `step`, passing over any gap."""
        column, row = self.hole
        longest = max(self._rules.columns, self._rules.rows)
        line = ((column + step[0] * count, row + step[1] * count) for count in range(1, longest))
        return next((hole for hole in line if hole in self._rules.holes), None)
