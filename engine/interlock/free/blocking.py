"""Directional blocking graphs, which say which sets of pieces can slide and which can come apart.

Along each dimension an arrangement has two graphs. The *contact graph* has an edge from each piece to
those that touch it on the + side. The *distant graph* has an edge to those that lie on that side at any
distance. A set of pieces that no edge leaves is *closed*. A closed set of the contact graph can slide
toward +, and a closed set of the distant graph can slide that way for ever.

Pieces are indexed from 0 inside this module, and a set of them is a mask. With n pieces in the puzzle,
a graph is an adjacency matrix of n * n bits, in which bit `source * n + target` is an edge. The six
graphs of an arrangement are packed into one integer, lowest first:

    contact x, contact y, contact z, distant x, distant y, distant z

Each pair of pieces sets its own bits, which depend only on the two forms and how far apart they are: this is
Bill Cutler's movement matrix. The bits are cached from one search, and one assembly, to the next. What
follows from each graph is cached too, as the same graphs recur throughout a search.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from operator import add, itemgetter
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.free.rules import Group, Layout, Shift
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import FOR_EVER, Form, Sweep
from burrwood.engine.interlock.voxels import AXES, Axis, Voxel, along
from burrwood.engine.search import GaveUp

Arrangement = tuple[int, ...]
"""The positions of a group's pieces, in order of number, relative to its first piece.

Each position is packed as `x + y * _BASE + z * _BASE**2`, so one subtraction gives a relative position.
A piece that is turned relative to the first adds its orientation times `_BASE**3`. The moves of a search
are given as the first piece sees them, just before each is made.
"""

Tick = Callable[[int], None]
"""What a search calls often, with the number of arrangements just examined. Raising ends the search."""

_BASE = 1 << 32
_TURNED = _BASE**3
_HALVES = _BASE // 2 * (1 + _BASE + _BASE**2)
_CONTACT = 0  # The index of the first contact graph among the six.
_DISTANT = 3  # The index of the first distant graph.
# Where a set can leave in several directions, the first of these is chosen. Downward comes last.
_EXITS = [AXES[name] for name in ("+x", "-y", "-x", "+y", "+z", "-z")]
_PREFERENCES = {(axis.dimension, axis.sign): preference for preference, axis in enumerate(_EXITS)}

_Exit = tuple[tuple[int, int], int, int]  # The size of a set, the preference of its direction, and its mask.


class TooManyPositions(GaveUp):
    """Raised when pieces can move in more ways than a search has memory for."""


def arrangement(state: Layout, group: Group) -> Arrangement:
    """Return the arrangement of `group` in `state`."""
    return packed_placements([state.placements[piece - 1] for piece in sorted(group)])


def packed_placements(placements: Sequence[Placement]) -> Arrangement:
    """Return the arrangement of pieces that have these placements."""
    if placements[0].orientation:
        back = placements[0].inverse()
        placements = [placement.then(back) for placement in placements]
    numbers = [x + (y + z * _BASE) * _BASE + orientation * _TURNED for (x, y, z), orientation in placements]
    return tuple([number - numbers[0] for number in numbers])


def unpacked_placements(positions: Arrangement) -> list[Placement]:
    """Return the placement of each piece of an arrangement, relative to its first piece."""
    orientations = [(number + _HALVES) // _TURNED for number in positions]
    return [
        Placement(_unpack(number - orientation * _TURNED), orientation)
        for number, orientation in zip(positions, orientations, strict=True)
    ]


def packed(positions: Sequence[Voxel]) -> Arrangement:
    """Return the arrangement of pieces that are at these positions."""
    numbers = [x + (y + z * _BASE) * _BASE for x, y, z in positions]
    return tuple([number - numbers[0] for number in numbers])


def sub_arrangement(group: Group, positions: Arrangement, part: Group) -> Arrangement:
    """Return the arrangement of `part`, given the `positions` of a `group` that contains it."""
    kept = [position for piece, position in zip(sorted(group), positions, strict=True) if piece in part]
    if kept[0] + _HALVES >= _TURNED:
        return packed_placements(unpacked_placements(tuple(kept)))
    return tuple(position - kept[0] for position in kept)


def unpacked(positions: Arrangement) -> list[Voxel]:
    """Return the position of each piece of an arrangement, relative to its first piece."""
    return list(map(_unpack, positions))


def _unpack(number: int) -> Voxel:
    # Coordinates may be negative, so each is raised by half the base before the digits are read.
    half = _BASE // 2
    rest, x = divmod(number + _HALVES, _BASE)
    z, y = divmod(rest, _BASE)
    return x - half, y - half, z - half


class SlidingSet(NamedTuple):
    """A set of pieces that can slide one way, with what a search needs to make that slide."""

    rank: tuple[int, ...]
    """The key that orders the sets: fewest pieces first, then least volume."""

    pieces: tuple[int, ...]
    """The numbers of the pieces, counted from 1."""

    axis: Axis
    """The direction in which they slide."""

    step: Arrangement
    """What one unit of the slide adds to an arrangement."""

    stoppers: int
    """The edges, in the layout of the six graphs, any one of which ends the slide."""

    def shift(self, distance: int) -> Shift:
        """Return the move that slides these pieces by `distance`."""
        return Shift(self.pieces, self.axis, distance)


class _Pair(NamedTuple):
    """Two pieces of a puzzle of `pieces` pieces, each with its index and its form."""

    pieces: int
    first: int
    second: int
    first_form: Form
    second_form: Form


class _PairEdges(dict[int, int]):
    """The bits that two pieces set in the six graphs, by the first's packed position less the second's.

    This is a dictionary that fills itself, because a hit then costs no Python call.
    """

    __slots__ = ("_cache", "_pair")

    def __init__(self, cache: "PairCache", pair: _Pair) -> None:
        self._cache = cache
        self._pair = pair

    def __missing__(self, packed_apart: int) -> int:
        edges = self[packed_apart] = self._cache.measure(self._pair, _unpack(packed_apart))
        return edges


class PairCache(dict[tuple[int, int, int, Form, Form], _PairEdges]):
    """The cached edges of each pair of forms of one `Sweep`. A key has the fields of `_Pair`."""

    def __init__(self, sweep: Sweep) -> None:
        self._sweep = sweep
        self._bytes_held = 0

    def __missing__(self, key: tuple[int, int, int, Form, Form]) -> _PairEdges:
        edges = self[key] = _PairEdges(self, _Pair(*key))
        return edges

    def turned_graphs(self, count: int, members: Sequence[int], positions: Arrangement) -> int:
        """Return the six graphs of some of `count` pieces, in an arrangement in which they may be turned."""
        placed = []
        for member, number in zip(members, positions, strict=True):
            orientation = (number + _HALVES) // _TURNED
            placed.append((member, self._sweep.form(member, orientation), number - orientation * _TURNED))
        graphs = 0
        for (first, first_form, here), (second, second_form, there) in combinations(placed, 2):
            graphs |= self[count, first, second, first_form, second_form][here - there]
        return graphs

    def measure(self, pair: _Pair, apart: Voxel) -> int:
        """Return the bits that a pair sets in the six graphs, and make room in the cache for them."""
        count, first, second, first_form, second_form = pair
        graph_bits = count * count
        self._bytes_held += graph_bits + 200
        if self._bytes_held > limits.FREE_SEARCH_BYTES // 2:
            self._bytes_held = 0
            for table in self.values():
                table.clear()
        forward = backward = 0  # Each has the first bit of the graphs that have that edge.
        for dimension in range(3):
            ahead, behind = self._sweep.room(first_form, second_form, dimension, apart)
            contact = 1 << ((_CONTACT + dimension) * graph_bits)
            distant = 1 << ((_DISTANT + dimension) * graph_bits)
            if ahead < FOR_EVER:
                forward |= distant if ahead else distant | contact
            if behind < FOR_EVER:
                backward |= distant if behind else distant | contact
        return (forward << (first * count + second)) | (backward << (second * count + first))


class Blocking:
    """Finds the moves of one group of pieces in any arrangement, for the length of one search.

    `forms` has the form of every piece of the puzzle. Methods that fill the caches raise
    `TooManyPositions` if those outgrow `limits.FREE_SEARCH_BYTES`.
    """

    may_turn = False

    def __init__(self, forms: Sequence[Form], group: Group, pairs: PairCache) -> None:
        self._members = [piece - 1 for piece in sorted(group)]
        self._forms = forms
        self._row_bits = count = len(forms)
        self._graph_bits = self._row_bits**2
        self._everyone = sum(1 << member for member in self._members)
        self._first_column = self._rows_of(self._everyone)
        self._complete_graph = self._first_column * self._everyone
        self._self_loops = sum(1 << (member * self._row_bits + member) for member in self._members)
        self._pairs = [
            (first_index, second_index, pairs[count, first, second, forms[first], forms[second]])
            for (first_index, first), (second_index, second) in combinations(enumerate(self._members), 2)
        ]
        self._sets_by_graph: list[dict[int, list[SlidingSet]]] = [{}, {}, {}]  # For each dimension.
        self._sets_by_mask: dict[tuple[int, int], SlidingSet] = {}  # By dimension and pieces.
        self._strongly_connected: set[int] = set()  # The distant graphs that are known to be.
        self._item_bytes = 8 * len(group) + 200 + self._graph_bits  # Roughly, for an arrangement or a set.
        self._bytes_held = 0

    def graphs(self, positions: Arrangement) -> int:
        """Return the six graphs of an arrangement."""
        graphs = 0
        for first, second, edges in self._pairs:
            graphs |= edges[positions[first] - positions[second]]
        return graphs

    def way_out(self, graphs: int, rigid: Iterable[Group] = ()) -> Shift | None:
        """Return a move that splits the group, or None if there is none.

        The move takes the fewest and smallest pieces, and splits none of the groups in `rigid`.
        """
        links = 0
        for part in rigid:
            mask = sum(1 << (piece - 1) for piece in part) & self._everyone
            links |= self._rows_of(mask) * mask
        closures = []
        for dimension in range(3):
            graph = self._graph(graphs, _DISTANT + dimension) | links
            if graph not in self._strongly_connected:
                closure = self._transitive_closure(graph)
                if closure == self._complete_graph:
                    self._strongly_connected.add(graph)
                else:
                    closures.append((dimension, closure))
        if not closures:
            return None
        _, preference, movers = min(self._lone_exits(closures) or self._all_exits(closures))
        return Shift(self._numbers(movers), _EXITS[preference])

    def can_split(self, graphs: int, dimension: int) -> bool:
        """Return whether some of the group can leave the rest along `dimension`."""
        return self._transitive_closure(self._graph(graphs, _DISTANT + dimension)) != self._complete_graph

    def cores(self, graphs: int) -> list[Group]:
        """Return the groups of two or more pieces that remain once everything that can leave has left.

        A set is divided into the strongly connected components of a distant graph until none of the
        three divides it. The result does not depend on the order of the splits.
        """
        distant = [self._graph(graphs, _DISTANT + dimension) for dimension in range(3)]
        if self._strongly_connected.issuperset(distant):
            return [Group(self._numbers(self._everyone))]
        cores = []
        waiting = [self._everyone]
        while waiting:
            pieces = waiting.pop()
            all_edges = self._rows_of(pieces) * pieces
            closures = (self._transitive_closure(graph & all_edges) & all_edges for graph in distant)
            closure = next((closure for closure in closures if closure != all_edges), None)
            if closure is None:
                cores.append(Group(self._numbers(pieces)))
                if pieces == self._everyone:
                    self._strongly_connected.update(distant)
                continue
            # Two pieces are in one component exactly when they reach the same pieces.
            components: dict[int, int] = {}
            for member, row in zip(self._members, self._rows(closure), strict=True):
                if row:
                    components[row] = components.get(row, 0) | (1 << member)
            waiting += [component for component in components.values() if component.bit_count() > 1]
        return cores

    def successors(
        self, start: Arrangement, known: dict[Arrangement, int], tick: Tick
    ) -> Iterator[tuple[SlidingSet, list[tuple[Arrangement, int]]]]:
        """Yield each set that can slide from `start`, with the new arrangements that it reaches.

        Each arrangement comes with its distance, nearest first. `known` holds the graphs of `start` and
        of all the arrangements that are not new, and the new ones are added to it. Nothing may be able
        to leave from `start`, or a slide would never end.
        """
        for sliding in self.sliding_sets(known[start], tick):
            step = sliding.step
            stoppers = sliding.stoppers
            reached = []
            positions = start
            distance = 0
            while True:
                positions = tuple(map(add, positions, step))
                distance += 1
                graphs = known.get(positions)
                if graphs is None:
                    graphs = known[positions] = self.graphs(positions)
                    reached.append((positions, distance))
                if graphs & stoppers:
                    break
            if reached:
                self._account_for(2 * len(reached))
                tick(0)
                yield sliding, reached

    def turned(
        self, start: Arrangement, known: dict[Arrangement, int], tick: Tick
    ) -> Iterator[tuple[Turn, Arrangement]]:
        """Yield each turn from `start` that reaches a new arrangement, as `successors` does for slides."""
        if not self.may_turn:
            return
        placements = unpacked_placements(start)
        for turn in self.turns(placements, tick):
            motion = turn.motion
            moves = [member + 1 in turn.pieces for member in self._members]
            if moves[0]:  # The first piece is held still, so the rest go the other way.
                motion = motion.inverse()
            there = packed_placements(
                [
                    placement if does_move == moves[0] else placement.then(motion)
                    for placement, does_move in zip(placements, moves, strict=True)
                ]
            )
            if there not in known:
                known[there] = self.graphs(there)
                self._account_for(3)
                yield turn, there

    def turns(self, placements: Sequence[Placement], tick: Tick) -> list[Turn]:
        """Return every turn of the group's pieces in these placements. There is none under free moves."""
        return []

    def sliding_sets(self, graphs: int, tick: Tick) -> list[SlidingSet]:
        """Return every set that can slide, smallest first.

        A set that goes one way gives the same arrangement as the rest going the other way, so only
        the smaller of the two is listed.
        """
        sets = []
        for dimension in range(3):
            graph = self._graph(graphs, _CONTACT + dimension)
            known = self._sets_by_graph[dimension]
            found = known.get(graph)
            if found is None:
                # Many graphs have the same closure, and a closure is itself a graph with the same answer.
                closure = self._transitive_closure(graph)
                found = known.get(closure)
                if found is None:
                    found = [self._sliding_set(each, dimension, tick) for each in self._closed_sets(closure)]
                    known[closure] = found
                known[graph] = found
                self._account_for(2 + len(found) // 20)
            sets += found
        sets.sort(key=itemgetter(0))
        return sets

    def loose_parts(self, graphs: int) -> int:
        """Return the most parts that can slide separately along one dimension.

        At most two to this power sets can slide each way.
        """
        closures = (self._transitive_closure(self._graph(graphs, _CONTACT + each)) for each in range(3))
        return max(len(set(self._rows(closure))) for closure in closures)

    def _lone_exits(self, closures: list[tuple[int, int]]) -> list[_Exit]:
        """Return the ways in which one piece can leave. Most splits are of this kind, and quick to find."""
        exits = []
        for dimension, closure in closures:
            edges = closure ^ self._self_loops
            for member in self._members:
                has_ahead = (edges >> (member * self._row_bits)) & self._everyone
                has_behind = (edges >> member) & self._first_column
                if not has_ahead or not has_behind:
                    size = 1, len(self._forms[member].voxels)
                    if not has_ahead:
                        exits.append((size, _PREFERENCES[dimension, 1], 1 << member))
                    if not has_behind:
                        exits.append((size, _PREFERENCES[dimension, -1], 1 << member))
        return exits

    def _all_exits(self, closures: list[tuple[int, int]]) -> list[_Exit]:
        """Return the ways in which a piece can leave with all that it pushes."""
        exits = []
        for dimension, closure in closures:
            # A row of the closure is what one piece pushes toward +, and a column what it pushes toward -.
            rows = self._rows(closure)
            columns = [self._column(rows, member) for member in self._members]
            for way, closed_sets in (1, rows), (-1, columns):
                exits += [
                    (self._size(movers), _PREFERENCES[dimension, way], movers)
                    for movers in set(closed_sets) - {self._everyone}
                ]
        return exits

    def _closed_sets(self, closure: int) -> set[int]:
        """Return the closed sets other than none and all. They are the unions of rows of the closure."""
        closed = {0}
        for row in set(self._rows(closure)):
            closed |= {movers | row for movers in closed}
            if len(closed) * self._item_bytes > limits.FREE_SEARCH_BYTES // 4:
                raise TooManyPositions
        return closed - {0, self._everyone}

    def _sliding_set(self, movers: int, dimension: int, tick: Tick) -> SlidingSet:
        """Return the record for `movers` going toward +, or for the rest going toward - if smaller."""
        if known := self._sets_by_mask.get((dimension, movers)):
            return known
        tick(0)
        self._account_for(2)
        rest = self._everyone ^ movers
        stoppers = (self._rows_of(movers) * rest) << ((_CONTACT + dimension) * self._graph_bits)
        # Positions are relative to the first piece. If that one moves, the others move back instead.
        unit = _BASE**dimension
        first_moves = (movers >> self._members[0]) & 1
        step = tuple([unit * (((movers >> member) & 1) - first_moves) for member in self._members])
        size, smaller, way = min((self._size(movers), movers, 1), (self._size(rest), rest, -1))
        rank = (*size, smaller, dimension, way)
        sliding = SlidingSet(rank, self._numbers(smaller), along(dimension, way), step, stoppers)
        self._sets_by_mask[dimension, movers] = sliding
        return sliding

    def _transitive_closure(self, graph: int) -> int:
        """Return the graph with an edge from each piece to itself and to all that it reaches.

        This is Warshall's algorithm: for each piece in turn, every row that reaches it gains its row.
        That piece's column, shifted down, has one bit at the start of each such row, so multiplying it
        by the piece's row puts a copy in all of them at once. The copies never overlap, so nothing carries.
        """
        first_column = self._first_column
        everyone = self._everyone
        row_bits = self._row_bits
        graph |= self._self_loops
        for member in self._members:
            graph |= ((graph >> member) & first_column) * ((graph >> (member * row_bits)) & everyone)
        return graph

    def _graph(self, graphs: int, index: int) -> int:
        """Return one of the six graphs."""
        return (graphs >> (index * self._graph_bits)) & self._complete_graph

    def _rows(self, graph: int) -> list[int]:
        """Return, for each member, the pieces that its edges lead to."""
        return [(graph >> (member * self._row_bits)) & self._everyone for member in self._members]

    def _column(self, rows: list[int], target: int) -> int:
        """Return the pieces whose edges lead to `target`."""
        return sum(
            1 << member for member, row in zip(self._members, rows, strict=True) if (row >> target) & 1
        )

    def _rows_of(self, pieces: int) -> int:
        """Return the first bit of each of these pieces' rows. Times a set, it gives all edges to that set."""
        return sum([1 << (member * self._row_bits) for member in self._members if (pieces >> member) & 1])

    def _numbers(self, pieces: int) -> tuple[int, ...]:
        """Return the numbers, counted from 1, of the pieces in a mask."""
        return tuple([member + 1 for member in self._members if (pieces >> member) & 1])

    def _size(self, pieces: int) -> tuple[int, int]:
        """Return the number of pieces in a mask and their total volume."""
        volume = sum([len(self._forms[member].voxels) for member in self._members if (pieces >> member) & 1])
        return pieces.bit_count(), volume

    def _account_for(self, items: int) -> None:
        self._bytes_held += items * self._item_bytes
        if self._bytes_held > limits.FREE_SEARCH_BYTES:
            raise TooManyPositions


class TurningBlocking(Blocking):
    """Finds the turns of a group as well as its slides. Its pieces may be in any orientation."""

    may_turn = True

    def __init__(
        self,
        forms: Sequence[Form],
        group: Group,
        pairs: PairCache,
        find_turns: Callable[[Sequence[Placement], Tick], list[Turn]],
    ) -> None:
        super().__init__(forms, group, pairs)
        self._pair_cache = pairs
        self._find_turns = find_turns

    def graphs(self, positions: Arrangement) -> int:
        """Return the six graphs of an arrangement."""
        return self._pair_cache.turned_graphs(len(self._forms), self._members, positions)

    def turns(self, placements: Sequence[Placement], tick: Tick) -> list[Turn]:
        """Return every turn of the group's pieces in these placements, those of the smallest sets first."""
        return self._find_turns(placements, tick)
