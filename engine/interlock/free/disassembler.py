"""The fewest moves that split one group in two, by breadth-first search."""

from collections import deque
from collections.abc import Iterable, Iterator
from operator import add
from typing import NamedTuple

from burrwood.engine.interlock.free.blocking import Arrangement, Blocking, Pair, Slide, arrangement
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget


class Route(NamedTuple):
    """With no `moves` the group is locked, and `came_from` holds every arrangement that it has."""

    moves: tuple[Shift, ...]  # the last sends some pieces away
    came_from: dict[Arrangement, tuple[Arrangement, Slide, int]]


class Disassembler:
    def __init__(self, rules: FreeMoves) -> None:
        self._rules = rules
        self._pairs: dict[tuple[int, int], Pair] = {}
        self._routes: dict[tuple[Group, Arrangement], tuple[Shift, ...]] = {}

    def moves(self, state: Layout, group: Group, pace: Pace) -> tuple[Shift, ...]:
        """Those of `route`, remembered."""
        key = group, arrangement(state, group)
        if key not in self._routes:
            self._routes[key] = self.route(state, group, pace).moves
        return self._routes[key]

    def route(self, state: Layout, group: Group, pace: Pace) -> Route:
        """The order of trying depends on the arrangement alone, so the rest of a route is a route too."""
        blocking, start = Blocking(self._rules, group, self._pairs), arrangement(state, group)
        came_from: dict[Arrangement, tuple[Arrangement, Slide, int]] = {}
        graphs, queue = {start: blocking.graphs(start)}, deque([start])
        while queue:
            here = queue.popleft()
            pace.tick(1)
            if away := blocking.way_out(graphs[here]):
                moves = [away]
                while here != start:
                    here, slide, distance = came_from[here]
                    moves.append(Shift(slide.pieces, slide.axis, distance))
                return Route(tuple(reversed(moves)), came_from)
            for slide in blocking.slides(graphs[here], pace):
                there, distance, ahead, met = here, 0, 0, []
                while not ahead & slide.stoppers:
                    there, distance = tuple(map(add, there, slide.step)), distance + 1
                    if there not in graphs:
                        graphs[there], came_from[there] = blocking.graphs(there), (here, slide, distance)
                        met.append(there)
                    ahead = graphs[there]
                if met:
                    queue += reversed(met)  # a slide that goes until it stops is the easiest to make
                    blocking.hold(2 * len(met))
                    pace.tick()
        return Route((), came_from)

    def straight_off(self, group: Group, welded: Iterable[Group]) -> Shift | None:
        """A way to split `group`, as assembled, in one move that splits none of `welded`."""
        blocking = Blocking(self._rules, group, self._pairs)
        return blocking.way_out(blocking.graphs((0,) * len(group)), welded)


def splits(
    rules: FreeMoves, disassembler: Disassembler, state: Layout, pace: Pace
) -> Iterator[tuple[Shift, ...]]:
    """The moves of each split in turn, the middle group's first. It ends early, with none, at a lock.

    Taking pieces away never makes the rest harder, so a group that is locked here is locked in any order.
    """
    while group := next((group for group in state.groups if not rules.is_finished(group)), None):
        moves = disassembler.moves(state, group, pace)
        yield moves
        if not moves:
            return
        for move in moves:
            state = rules.apply(state, move)[0]


def level(rules: FreeMoves, budget: Budget) -> int | None:
    """The fewest moves to the first split, if the puzzle comes wholly apart. Raises `GaveUp`."""
    found = list(splits(rules, Disassembler(rules), rules.whole, Pace(budget)))
    return len(found[0]) if found and found[-1] else None
