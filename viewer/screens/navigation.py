"""Where the keyboard's focus goes among the controls of a canvas."""

import math
from collections.abc import Sequence

from burrwood.viewer.ui.canvas import Control

_LEAST_STEP = 8  # points; a control that is no farther along than this is beside the present one


def first_control(controls: Sequence[Control]) -> Control | None:
    """Return the control that takes the focus when none has it: one in sight, and Close only if alone."""
    return min(controls, key=lambda each: (each.name == "close", not _is_in_sight(each)), default=None)


def next_control(here: Control | None, controls: Sequence[Control], way: int) -> Control | None:
    """Return the control that Tab reaches, or with a `way` of -1 the one that Shift+Tab does."""
    if here in controls:
        return controls[(controls.index(here) + way) % len(controls)]
    in_sight = [each for each in controls if _is_in_sight(each)] or controls
    return in_sight[min(way, 0)] if in_sight else None


def neighbour(here: Control, controls: Sequence[Control], right: int, down: int) -> Control | None:
    """Return the nearest control in a direction, favouring those that are in line, or None at the edge."""
    x, y = here.rect.centre

    def distance(other: Control) -> float:
        other_x, other_y = other.rect.centre
        along = (other_x - x) * right + (other_y - y) * down
        aside = abs((other_x - x) * down + (other_y - y) * right)
        # Left and right keep to their row, while up and down take the next row whatever it holds.
        return along + (3 if right else 0.3) * aside if along > _LEAST_STEP else math.inf

    return min((other for other in controls if distance(other) < math.inf), key=distance, default=None)


def _is_in_sight(control: Control) -> bool:
    return control.clip.holds(*control.rect.centre)
