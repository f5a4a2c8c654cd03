"""The fewest moves that split a group in two, by breadth-first search over its arrangements.

Splitting each side in turn takes a puzzle wholly apart. Removing pieces never makes the rest harder,
so the order of the splits cannot lose the game, and a group that cannot be split proves that the
puzzle cannot be won. The total need not be the shortest; `shortest` looks for that.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from burrwood.engine.interlock.free.blocking import (
    Arrangement,
    Blocking,
    PairCache,
    SlidingSet,
    Tick,
    TurningBlocking,
    arrangement,
)
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Move, Shift
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import HOME
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget

if TYPE_CHECKING:
    from burrwood.engine.interlock.free.pivots import TurnCache

CameFrom = dict[Arrangement, tuple[Arrangement, SlidingSet | Turn, int]]


class Route(NamedTuple):
    """The result of a search for a split."""

    moves: tuple[Move, ...]
    """The moves, of which the last splits the group. There are none if the group is locked."""

    came_from: CameFrom
    """For each arrangement that the search met, the one before it, the sliding set or turn, and how far.

    For a locked group it has every arrangement that the group can reach, except the first.
    """

    examined: int = 0
    """How many arrangements the search tested for a split."""

    radius: int = 0
    """The fewest slides after which the group can be split, or 0 if it is locked."""

    end: Arrangement = ()
    """The arrangement in which the last move splits the group."""


class Disassembler:
    """Splits the groups of one puzzle. Its searches raise `GaveUp` when out of time or memory."""

    def __init__(self, rules: FreeMoves) -> None:
        self._rules = rules
        self._forms = [rules.sweep.form(piece) for piece in range(len(rules.shapes))]
        self._pairs = PairCache(rules.sweep)
        self._turns: TurnCache | None = None
        self._known_moves: dict[tuple[Group, Arrangement], tuple[Move, ...]] = {}
        self._search_sizes: dict[tuple[Group, Arrangement], int] = {}

    def blocking(self, group: Group) -> Blocking:
        """Return a new move generator for `group`, which shares this puzzle's cache of pairs."""
        if self._rules.play is None:
            return Blocking(self._forms, group, self._pairs)
        return TurningBlocking(self._forms, group, self._pairs, partial(self._find_turns, group))

    def _find_turns(self, group: Group, placements: Sequence[Placement], tick: Tick) -> list[Turn]:
        # It loads numpy, which a puzzle that parts within two moves never needs.
        from burrwood.engine.interlock.free.pivots import TurnCache, TurnFinder

        self._turns = self._turns or TurnCache(self._rules.sweep, self._rules.play or 0.0)
        return TurnFinder([piece - 1 for piece in sorted(group)], self._turns).turns(placements, tick)

    def moves(self, state: Layout, group: Group, pace: Pace) -> tuple[Move, ...]:
        """Return the fewest moves that split `group`, or none if it is locked. Answers are cached."""
        known = self._known_moves.get((group, arrangement(state, group)))
        return self.route(state, group, pace).moves if known is None else in_world(known, state, group)

    def search_size(self, state: Layout, group: Group) -> int:
        """Return how many arrangements the search for `moves` examined, or 0 if it has not been run."""
        return self._search_sizes.get((group, arrangement(state, group)), 0)

    def route(self, state: Layout, group: Group, pace: Pace, split_at: Arrangement | None = None) -> Route:
        """Return what `find_split` finds for `group`, as played in `state`, and remember it."""
        start = arrangement(state, group)
        route = find_split(self.blocking(group), start, pace.tick, split_at)
        if split_at is None:
            self._known_moves[group, start] = route.moves
            self._search_sizes[group, start] = route.examined
        return route._replace(moves=in_world(route.moves, state, group))

    def straight_off(self, group: Group, rigid: Iterable[Group] = ()) -> Shift | None:
        """Return one move that splits the assembled `group` but none of the groups in `rigid`, or None."""
        blocking = self.blocking(group)
        return blocking.way_out(blocking.graphs((0,) * len(group)), rigid)

    def splits(self, state: Layout, pace: Pace) -> Iterator[tuple[Move, ...]]:
        """Yield the moves of each split that takes `state` apart, beginning with the middle group.

        At a locked group, this yields an empty tuple and stops.
        """
        rules = self._rules
        while group := next((group for group in state.groups if not rules.is_finished(group)), None):
            moves = self.moves(state, group, pace)
            yield moves
            if not moves:
                return
            for move in moves:
                state, _ = rules.apply(state, move)


def find_split(
    blocking: Blocking, start: Arrangement, tick: Tick, split_at: Arrangement | None = None
) -> Route:
    """Search for the nearest arrangement in which a group can be split, or for `split_at` if given.

    The order in which moves are tried depends only on the arrangement. The rest of a route is
    therefore what a new search from there would find. Raises `TooManyPositions`.
    """
    came_from: CameFrom = {}
    graphs = {start: blocking.graphs(start)}
    layer = [start]
    examined = 0
    radius = None
    while layer:
        next_layer = []
        for here in layer:
            examined += 1
            tick(1)
            if split := blocking.way_out(graphs[here]):
                if radius is None:
                    radius = len(_moves_to(here, came_from))
                if split_at not in (None, here):
                    continue
                return Route((*_moves_to(here, came_from), split), came_from, examined, radius, here)
            for sliding, reached in blocking.successors(here, graphs, tick):
                # The longest slide goes first, as one that runs until it stops is the easiest to make.
                for there, distance in reversed(reached):
                    came_from[there] = here, sliding, distance
                    next_layer.append(there)
        # Turns are slow to find, and are not needed if a slide already leads to the way out.
        if blocking.may_turn and (split_at or not any(blocking.way_out(graphs[each]) for each in next_layer)):
            for here in (each for each in layer if not blocking.way_out(graphs[each])):
                for turn, there in blocking.turned(here, graphs, tick):
                    came_from[there] = here, turn, 1
                    next_layer.append(there)
        layer = next_layer
    return Route((), came_from, len(graphs))


def last_move_to(end: Arrangement, came_from: CameFrom) -> Move:
    """Return the move by which a search reached `end`."""
    _, mover, distance = came_from[end]
    return mover if isinstance(mover, Turn) else mover.shift(distance)


def _moves_to(end: Arrangement, came_from: CameFrom) -> list[Move]:
    """Return the moves that lead from the start of a search to `end`."""
    moves = []
    while end in came_from:
        moves.append(last_move_to(end, came_from))
        end = came_from[end][0]
    return moves[::-1]


def in_world(moves: Iterable[Move], state: Layout, group: Group) -> tuple[Move, ...]:
    """Return the moves of a search for `group` as played in `state`, in the frame of the world."""
    first = min(group)
    frame = state.placements[first - 1]
    played = []
    for seen in moves:
        move = seen.transformed(frame) if frame.orientation or isinstance(seen, Turn) else seen
        played.append(move)
        if first in move.pieces and isinstance(move, Turn):
            frame = frame.then(move.motion)
        elif first in move.pieces:
            frame = frame.shifted(move.axis.shift(HOME, move.distance or 0))
    return tuple(played)


def level(rules: FreeMoves, budget: Budget) -> int | None:
    """Return the fewest moves up to and including the first split, if the puzzle comes wholly apart.

    Returns None if it does not, or has nothing to take apart. Raises `GaveUp` if the budget runs out.
    """
    splits = list(Disassembler(rules).splits(rules.whole, Pace(budget)))
    return len(splits[0]) if splits and splits[-1] else None
