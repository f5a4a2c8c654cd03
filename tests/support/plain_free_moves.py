"""Free moves worked out the slow and obvious way, as a reference for the rules and the solver."""

from functools import cache
from itertools import combinations, count

from burrwood.engine.interlock.free.rules import Shift
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import FOR_EVER
from burrwood.engine.interlock.voxels import HOME, Axis, minus, shifted


def plain_room(shapes, positions, movers, group, axis):
    """Return how far `movers` can go, or None if for ever, and the (piece, voxel) pairs that stop them."""
    solids = {piece: shifted(shapes[piece - 1], positions[piece - 1]) for piece in group}
    moving = {voxel for piece in movers for voxel in solids[piece]}
    coordinates = [voxel[axis.dimension] for solid in solids.values() for voxel in solid]
    for distance in range(1, max(coordinates) - min(coordinates) + 1):
        ahead = {axis.shift(voxel, distance) for voxel in moving}
        if struck := {(piece, voxel) for piece in group - set(movers) for voxel in ahead & solids[piece]}:
            return distance - 1, struck
    return None, set()


def slid(positions, movers, axis, distance):
    """Return `positions` with `movers` moved, whatever is in their way."""
    return tuple(
        axis.shift(position, distance) if piece in movers else position
        for piece, position in enumerate(positions, 1)
    )


def movable_sets(group):
    """Yield every set that leaves the first piece still. The other sets are their complements."""
    others = sorted(group)[1:]
    for size in range(1, len(group)):
        yield from map(frozenset, combinations(others, size))


def plain_level(rules):
    """Return the fewest moves up to and including a first split, or None, using sets of voxels."""
    seen = {rules.whole.positions}
    layer = set(seen)
    moves = 1
    while layer:
        reached = set()
        for positions in layer:
            for movers in movable_sets(rules.everyone):
                for axis in Axis:
                    room, _ = plain_room(rules.shapes, positions, movers, rules.everyone, axis)
                    if room is None:
                        return moves
                    reached |= {slid(positions, movers, axis, distance) for distance in range(1, room + 1)}
        layer = reached - seen
        seen |= layer
        moves += 1
    return None


def every_move(rules, state):
    """Yield each move that the rules accept in an assembly, with the position after it."""
    for group in filter(None, state.groups):
        for movers in (*movable_sets(group), group):
            for axis in Axis:
                for distance in count(1):
                    move = Shift(tuple(sorted(movers)), axis, distance)
                    after, outcome = rules.apply(state, move)
                    if outcome:
                        yield move, after
                    if not outcome or after.groups != state.groups:
                        break


class PlainAssembly:
    """Says whether so many moves can assemble a puzzle, by trying every slide, split and bringing in.

    The last `depth` moves are looked up among the positions that slides reach from the assembled one. So
    the answer is exact if pieces cannot be brought in so near the end, or if `depth` is 1.
    """

    def __init__(self, rules, depth):
        self._rules = rules
        self._depth = depth
        self._distances = {self._key(rules.whole): 0}
        layer = [rules.whole]
        for distance in range(1, depth + 1):
            reached = [after for state in layer for _move, after in every_move(rules, state)]
            new = {self._key(each): each for each in reached if rules.everyone in each.groups}
            layer = [each for key, each in new.items() if key not in self._distances]
            self._distances |= dict.fromkeys(map(self._key, layer), distance)

    def wins_within(self, state, moves):
        """Return whether at most `moves` moves win from `state`."""
        if self._rules.everyone in state.groups and self._distances.get(self._key(state), FOR_EVER) <= moves:
            return True
        following = every_move(self._rules, state) if moves > self._depth else ()
        return any(self.wins_within(after, moves - 1) for _move, after in following)

    @staticmethod
    def _key(state):
        return tuple(minus(position, state.positions[0]) for position in state.positions)


class PlainDisassembly:
    """The fewest moves that take a position wholly apart, by trying every slide and every split.

    A set that could leave may instead stop after up to `partial` units. The puzzle must come apart.
    """

    def __init__(self, rules, partial=0):
        self._rules = rules
        self._partial = partial
        self._search = cache(self._search)

    def distance(self, state):
        """Return the fewest moves that win from `state`."""
        return sum(self._distance(group, state.positions) for group in state.groups)

    def _distance(self, group, positions):
        origin = positions[min(group) - 1]
        relative = (
            minus(each, origin) if piece in group else HOME for piece, each in enumerate(positions, 1)
        )
        return self._search(group, tuple(relative)) if len(group) > 1 else 0

    def _search(self, group, start):
        best = FOR_EVER
        seen = {start}
        layer = {start}
        slides = 0
        while layer and slides + len(group) - 1 < best:
            reached = set()
            for positions in layer:
                state = self._rules.whole._replace(placements=tuple(map(Placement, positions)))
                for movers in movable_sets(group):
                    for axis in Axis:
                        room = min(self._rules.gaps(state, movers, group - movers, axis).values())
                        if room == FOR_EVER:
                            sides = self._distance(movers, positions) + self._distance(
                                group - movers, positions
                            )
                            best = min(best, slides + 1 + sides)
                            room = self._partial
                        reached |= {
                            slid(positions, movers, axis, distance) for distance in range(1, room + 1)
                        }
            layer = reached - seen
            seen |= layer
            slides += 1
        return best
