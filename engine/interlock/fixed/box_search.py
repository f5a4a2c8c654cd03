"""Best-first search over boxes, which puts off choosing where a piece stops until another needs the room."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from burrwood.engine.interlock.fixed.boxes import Box, BoxIndex, Space, bits
from burrwood.engine.interlock.fixed.pattern_database import NEVER
from burrwood.engine.pace import Pace

Bound = Callable[[Box], int]


class TooManyBoxes(Exception):
    """The search met as many boxes as it was allowed."""


class Phase(NamedTuple):
    """A box on a route, and the piece whose slide led to it."""

    box: Box
    mover: int


class _Trail:
    """The boxes expanded so far, by number, and how each was reached."""

    def __init__(self) -> None:
        self._phases: list[tuple[Box, int, int]] = []

    def add(self, box: Box, mover: int, parent: int) -> int:
        self._phases.append((box, mover, parent))
        return len(self._phases) - 1

    def route_to(self, number: int) -> list[Phase]:
        route = []
        while number >= 0:
            box, mover, number = self._phases[number]
            route.append(Phase(box, mover))
        return route[::-1]


def shortest_route(
    space: Space, start: Box, bound: Bound, pace: Pace, patience: int, large_first: bool = False
) -> list[Phase] | None:
    """A* to a box where `bound` is 0. None proves that there is no such route.

    Among equals the oldest box comes first, so that slides toward +EXIT lead. Where `bound` tells
    few boxes apart, `large_first` is faster: a large box may spare the search the small ones.
    """
    explored, trail = BoxIndex(space), _Trail()
    left = bound(start)
    # Entries hold only integers, which spares the garbage collector from walking them.
    queue = [(left, left, 0, 0, start, start, -1, -1)] if left < NEVER else []
    met = 0
    while queue:
        estimate, left, _, _, gained, box, last_mover, parent = heappop(queue)
        moves = estimate - left
        pace.tick()
        if explored.contains(gained, moves):
            continue
        explored.add(box, moves)
        number = trail.add(box, last_mover, parent)
        if not left:
            return trail.route_to(number)
        if met > patience:
            raise TooManyBoxes
        for gained, whole, mover in space.successors(box, last_mover):
            met += 1
            pace.tick(1)
            if (left := bound(gained)) < NEVER:
                rank = -whole.bit_count() if large_first else 0
                heappush(queue, (moves + 1 + left, left, rank, met, gained, whole, mover, number))
    return None


def any_route(space: Space, start: Box, bound: Bound, pace: Pace, patience: int) -> list[Phase] | None:
    """Head for the lowest `bound`, whatever the moves made. None proves that there is no route.

    With many pieces, most boxes merely combine slides already tried in different parts of the
    puzzle. Those that put no two pieces in a new relation wait until the others are done.
    """
    explored, trail = BoxIndex(space), _Trail()
    seen_with: dict[int, dict[int, Box]] = defaultdict(lambda: defaultdict(int))  # by bound, by bit
    left = bound(start)
    queue = [(False, left, 0, start, start, -1, -1)] if left < NEVER else []
    met = 0
    while queue:
        waited, left, _, gained, box, last_mover, parent = entry = heappop(queue)
        pace.tick()
        if explored.contains(gained, 0):
            continue
        seen = seen_with[left]
        if not waited and not any(gained & ~seen[bit] for bit in bits(gained)):
            heappush(queue, (True, *entry[1:]))
            continue
        for bit in bits(box):
            seen[bit] |= box
        explored.add(box, 0)
        number = trail.add(box, last_mover, parent)
        if not left:
            return trail.route_to(number)
        if met > patience:
            raise TooManyBoxes
        for gained, whole, mover in space.successors(box, last_mover):
            met += 1
            pace.tick(1)
            if (left := bound(gained)) < NEVER:
                heappush(queue, (False, left, met, gained, whole, mover, number))
    return None
