"""Packs rectangles: onto one square that is as small as can be, or onto as few beds as can be."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

SPACING = 5.0  # millimetres between parts, and from the edge of the plate
_SLACK = 1e-6  # lets a rectangle that fits exactly pass, whatever the rounding

Size = tuple[float, float]


class Spot(NamedTuple):
    """Where a rectangle goes. Plates count from 0, and (x, y) is its low corner."""

    plate: int
    x: float
    y: float
    is_turned: bool = False  # by a quarter turn


class _Space(NamedTuple):
    left: float
    front: float
    right: float
    back: float

    def holds(self, other: "_Space") -> bool:
        across = self.left <= other.left and other.right <= self.right + _SLACK
        return across and self.front <= other.front and other.back <= self.back + _SLACK

    def meets(self, other: "_Space") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.front < other.back and other.front < self.back


def pack_square(sizes: Sequence[Size]) -> list[Spot]:
    """Return a spot for each size on one plate, in rows from the deepest, as nearly square as rows allow."""
    order = sorted(range(len(sizes)), key=lambda index: -sizes[index][1])

    def in_rows(row_width: float) -> tuple[float, list[Spot]]:
        spots = {}
        x, y = SPACING, SPACING
        next_row = SPACING
        side = SPACING
        for index in order:
            width, depth = sizes[index]
            if x > SPACING and x + width > row_width:
                x, y = SPACING, next_row
            spots[index] = Spot(0, x, y)
            x = x + width + SPACING
            next_row = max(next_row, y + depth + SPACING)
            side = max(side, x, next_row)
        return side, [spots[index] for index in range(len(sizes))]

    least = math.sqrt(sum((width + SPACING) * (depth + SPACING) for width, depth in sizes))
    return min(in_rows(least * (1 + step / 20)) for step in range(16))[1]


def share_that_fits(size: Size, bed: Size) -> float:
    """Return the greatest factor that a rectangle may be scaled by to lie on the bed, either way round."""
    room = [side - 2 * SPACING + _SLACK for side in bed]
    return min(min(room) / min(size), max(room) / max(size))


def pack_beds(sizes: Sequence[Size], bed: Size) -> list[Spot]:
    """Return a spot for each size, on few plates. Each size must fit the bed alone.

    Bin packing is NP-hard, so this takes the best of first-fit decreasing under three measures of size.
    """
    measures: list[Callable[[Size], float]] = [math.prod, max, min]
    packings = (_first_fit(sizes, bed, measure) for measure in measures)
    return min(packings, key=lambda spots: max(spot.plate for spot in spots))


def _first_fit(sizes: Sequence[Size], bed: Size, measure: Callable[[Size], float]) -> list[Spot]:
    """Put each rectangle, the largest first, as far forward as it goes on the first plate that has room.

    This is the maximal rectangles method: a plate's free room is kept as all the largest rectangles
    inside it, which may overlap. Each part is taken with the spacing on its right and behind it.
    """
    plates: list[list[_Space]] = []
    spots = {}
    for index in sorted(range(len(sizes)), key=lambda index: -measure(sizes[index])):
        for plate, spaces in enumerate([*plates, [_Space(SPACING, SPACING, *bed)]]):
            if choices := _choices(sizes[index], spaces):
                taken, is_turned = min(choices, key=lambda choice: (choice[0].back, choice[0].left))
                plates[plate : plate + 1] = [_without(spaces, taken)]
                spots[index] = Spot(plate, taken.left, taken.front, is_turned)
                break
    return [spots[index] for index in range(len(sizes))]


def _choices(size: Size, spaces: list[_Space]) -> list[tuple[_Space, bool]]:
    """Return the room that a rectangle could take in the corner of each space, and whether it is turned."""
    choices = []
    for space in spaces:
        for (width, depth), is_turned in ((size, False), (size[::-1], True)):
            taken = space._replace(right=space.left + width + SPACING, back=space.front + depth + SPACING)
            if space.holds(taken):
                choices.append((taken, is_turned))
    return choices


def _without(spaces: list[_Space], taken: _Space) -> list[_Space]:
    """Return the maximal free rectangles that are left when `taken` is filled."""
    untouched = [space for space in spaces if not space.meets(taken)]
    remnants = [
        remnant
        for space in spaces
        if space.meets(taken)
        for remnant in (
            space._replace(right=taken.left),
            space._replace(left=taken.right),
            space._replace(back=taken.front),
            space._replace(front=taken.back),
        )
        if remnant.left < remnant.right and remnant.front < remnant.back
    ]
    everything = list(dict.fromkeys(untouched + remnants))
    return [a for a in everything if a in untouched or not any(b != a and b.holds(a) for b in everything)]
