"""A* search and greedy best-first search over boxes.

Both take a heuristic, which gives a lower bound on the moves from the best position in a box to the
goal. It must be 0 exactly for the boxes that touch the goal, and `NEVER` or more for dead ends.

The entries of both queues are tuples of integers only, which the garbage collector need not walk.
"""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

from burrwood.engine.interlock.fixed.boxes import NO_PIECE, Box, BoxIndex, RouteStep, SearchSpace, bits
from burrwood.engine.interlock.fixed.pattern_database import NEVER
from burrwood.engine.pace import Pace

Heuristic = Callable[[Box], int]

_NO_PARENT = -1


class TooManyBoxes(Exception):
    """Raised by a search that has generated as many boxes as it was allowed."""


class _SearchTree:
    """The boxes expanded so far, numbered in order, each with the number of its parent."""

    def __init__(self) -> None:
        self._nodes: list[tuple[Box, int, int]] = []

    def add(self, box: Box, mover: int, parent: int) -> int:
        """Add a node and return its number."""
        self._nodes.append((box, mover, parent))
        return len(self._nodes) - 1

    def route_to(self, node: int) -> list[RouteStep]:
        """Return the steps from the root to `node`."""
        route = []
        while node != _NO_PARENT:
            box, mover, node = self._nodes[node]
            route.append(RouteStep(box, mover))
        return route[::-1]


def shortest_route(
    space: SearchSpace,
    start: Box,
    heuristic: Heuristic,
    pace: Pace,
    max_boxes: int,
    max_moves: int = NEVER - 1,
    large_first: bool = False,
) -> list[RouteStep] | None:
    """Return a shortest route from `start` to the goal, by A*, or None if none has `max_moves` or fewer.

    Ties go to the box nearest the goal and then to the oldest, which favours slides toward +EXIT.
    With a weak heuristic, `large_first` is faster, because a large box may contain the small ones.

    Raises `TooManyBoxes` after generating `max_boxes` boxes, and `GaveUp` if the budget runs out.
    """
    explored = BoxIndex(space)
    tree = _SearchTree()
    generated = 0
    moves_left = heuristic(start)
    if moves_left > max_moves:
        return None
    # An entry is (estimated total, moves left, size rank, age, gained, whole, mover, parent).
    queue = [(moves_left, moves_left, 0, 0, start, start, NO_PIECE, _NO_PARENT)]
    while queue:
        estimate, moves_left, _, _, gained, box, last_mover, parent = heappop(queue)
        moves = estimate - moves_left
        pace.tick()
        if explored.contains(gained, moves):
            continue
        explored.add(box, moves)
        node = tree.add(box, last_mover, parent)
        if moves_left == 0:
            return tree.route_to(node)
        if generated > max_boxes:
            raise TooManyBoxes
        for gained, whole, mover in space.successors(box, last_mover):
            generated += 1
            pace.tick(1)
            moves_left = heuristic(gained)
            estimate = moves + 1 + moves_left
            if estimate <= max_moves:
                size_rank = -whole.bit_count() if large_first else 0
                heappush(queue, (estimate, moves_left, size_rank, generated, gained, whole, mover, node))
    return None


def greedy_route(
    space: SearchSpace, start: Box, heuristic: Heuristic, pace: Pace, max_boxes: int
) -> list[RouteStep] | None:
    """Return some route from `start` to the goal, or None if there is none. Raises as `shortest_route` does.

    This is greedy best-first search with a novelty test of width 2. With many pieces, most boxes
    merely combine slides that were already tried in different parts of the puzzle. A box is novel if
    it has a pair of places that no expanded box with the same heuristic value had. The other boxes
    are postponed and never dropped, so the search is complete.
    """
    explored = BoxIndex(space)
    tree = _SearchTree()
    generated = 0
    # For each heuristic value and each bit, the union of the expanded boxes that have that bit.
    seen_together: dict[int, dict[int, Box]] = defaultdict(lambda: defaultdict(int))
    moves_left = heuristic(start)
    if moves_left >= NEVER:
        return None
    # An entry is (postponed, moves left, age, gained, whole, mover, parent).
    queue = [(False, moves_left, 0, start, start, NO_PIECE, _NO_PARENT)]
    while queue:
        entry = heappop(queue)
        postponed, moves_left, _, gained, box, last_mover, parent = entry
        pace.tick()
        if explored.contains(gained, 0):
            continue
        seen_with = seen_together[moves_left]
        if not postponed and not any(gained & ~seen_with[bit] for bit in bits(gained)):
            heappush(queue, (True, *entry[1:]))
            continue
        for bit in bits(box):
            seen_with[bit] |= box
        explored.add(box, 0)
        node = tree.add(box, last_mover, parent)
        if moves_left == 0:
            return tree.route_to(node)
        if generated > max_boxes:
            raise TooManyBoxes
        for gained, whole, mover in space.successors(box, last_mover):
            generated += 1
            pace.tick(1)
            moves_left = heuristic(gained)
            if moves_left < NEVER:
                heappush(queue, (False, moves_left, generated, gained, whole, mover, node))
    return None
