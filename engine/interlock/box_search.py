"""Best-first search over boxes, which puts off choosing where a piece stops until another needs the room."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.bounds import NEVER
from burrwood.engine.interlock.boxes import WIDTH, Box, Space, bits
from burrwood.engine.interlock.pace import Pace

_GREED = 4  # how much more a hasty search minds the moves left than the moves made


class TooManyBoxes(Exception):
    """The search met as many boxes as it was allowed."""


class Stage(NamedTuple):
    """A box on a route, and the piece whose slide led to it."""

    box: Box
    mover: int


class _Explored:
    """The boxes expanded so far, indexed to tell at once whether one of them contains another box.

    A set of boxes is an integer with a bit for each.
    """

    def __init__(self, space: Space) -> None:
        self._stages: list[tuple[Box, int, int]] = []
        self._holding = [0] * (WIDTH * len(space.pieces))  # by bit of a box
        self._within: list[int] = []  # by moves

    def contains(self, box: Box, moves: int) -> bool:
        """Whether a box reached in at most `moves` holds all of `box`."""
        candidates = self._within[min(moves, len(self._within) - 1)] if self._within else 0
        while box and candidates:
            bit = box.bit_length() - 1
            candidates &= self._holding[bit]
            box ^= 1 << bit
        return bool(candidates)

    def add(self, box: Box, mover: int, parent: int, moves: int) -> int:
        number = len(self._stages)
        self._stages.append((box, mover, parent))
        member = 1 << number
        for bit in bits(box):
            self._holding[bit] |= member
        if moves == len(self._within):
            self._within.append(member - 1)
        self._within[moves:] = [boxes | member for boxes in self._within[moves:]]
        return number

    def route(self, number: int) -> list[Stage]:
        stages = []
        while number >= 0:
            box, mover, number = self._stages[number]
            stages.append(Stage(box, mover))
        return stages[::-1]


def search(
    space: Space,
    start: Box,
    bound: Callable[[Box], int],
    pace: Pace,
    patience: int = limits.SEARCH_BOXES,
    hasty: bool = False,
) -> list[Stage] | None:
    """A route to a box where `bound` is 0, or None if there is none. It is shortest unless `hasty`."""
    weight = _GREED if hasty else 1
    explored = _Explored(space)
    left = bound(start)
    # Among equals the deepest box comes first, then the oldest, so that slides toward +EXIT lead.
    # Entries hold only integers, which spares the garbage collector from walking them.
    queue = [(left, left, 0, 0, start, start, -1, -1)] if left < NEVER else []
    met = 0
    while queue:
        _, left, _, moves, gained, box, last_mover, parent = heappop(queue)
        pace.tick()
        if explored.contains(gained, 0 if hasty else moves):
            continue
        number = explored.add(box, last_mover, parent, 0 if hasty else moves)
        if not left:
            return explored.route(number)
        if met > patience:
            raise TooManyBoxes
        for mover in space.pieces:
            if mover == last_mover:
                continue
            for gained, whole in space.slides(box, mover):
                met += 1
                pace.tick(1)
                if (left := bound(gained)) < NEVER:
                    priority = moves + 1 + weight * left
                    heappush(queue, (priority, left, met, moves + 1, gained, whole, mover, number))
    return None
