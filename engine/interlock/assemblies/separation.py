"""How an assembly comes apart, as the tree of splits that BurrTools calls a separation. Plain Python.

Each split is found by a breadth-first search over the pieces' positions, with Bill Cutler's movement
matrix: for each pair of pieces and each axis, how far one can slide before it meets the other. An entry
depends only on the two shapes and how far apart they are, so it is remembered from one assembly to the
next. That is what makes this quicker than the hint solver when a problem has many assemblies.

Within a search, a set of pieces is a mask. Along each axis two directed graphs join the pieces: who touches
whom on the + side, and who is somewhere ahead of whom. A set can slide if no edge of the first leaves it,
and can leave for good if no edge of the second does. Each piece has one integer, its row, which holds its
edges in all six graphs as six masks: touching along x, y and z, and then ahead along x, y and z.
"""

from collections.abc import Callable, Sequence, Set
from functools import lru_cache, partial
from itertools import combinations, pairwise
from operator import sub
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.sweep import FOR_EVER, Sweep
from burrwood.engine.interlock.voxels import Axis, Voxel, along

_MOST_PIECE_POSITIONS = 1_500_000  # positions times pieces in one search: about 100 MB
_MOST_MOVING_SETS = 4096  # along one axis in one position
_MOST_REMEMBERED = 200_000  # pairs of pieces, each at one offset

_MASK_BITS = 128  # and so the most pieces
_MASK = (1 << _MASK_BITS) - 1
_AHEAD = 3  # Added to a dimension, it gives the number of its second graph.

# A position is the one integer x + y * _BASE + z * _BASE ** 2, so that positions are quick to subtract.
_BASE = 1 << 20
_UNITS = (1, _BASE, _BASE**2)

_Graph = tuple[int, ...]  # a mask for each piece
_Positions = tuple[int, ...]


class TooManyPositions(Exception):
    """The pieces can move in more ways than this search has memory for."""


class Separation(NamedTuple):
    """One split of some pieces in two, and the splits of each side. Pieces are indexed from 0."""

    pieces: tuple[int, ...]
    states: list[_Positions]  # Use `positions` to read them.
    leaving: tuple[int, ...]
    axis: Axis  # of the last move
    left: "Separation | None" = None  # of the pieces that stay, unless they need no splitting
    removed: "Separation | None" = None  # the same for `leaving`

    @property
    def level(self) -> int:
        """The number of moves up to and including the one that splits the pieces."""
        return len(self.states)

    @property
    def positions(self) -> list[list[Voxel]]:
        """Where each of `pieces` is before each move. The last move takes `leaving` away."""
        return [[_unpacked(position) for position in state] for state in self.states]

    @property
    def dotted_level(self) -> str:
        """The moves of each split, such as "5.2.2". A side whose splits all take one move is left out."""
        sides = [side.dotted_level for side in (self.left, self.removed) if side]
        return ".".join([str(self.level), *(side for side in sides if side != "1")])


class _Gaps(NamedTuple):
    """How far one piece can slide before it meets another, and the edges that follow from that."""

    forward: Voxel  # toward +x, +y and +z
    backward: Voxel  # toward -x, -y and -z, which is how far the other can slide toward +
    forward_edges: int  # the first piece's row, if the other were piece 0
    backward_edges: int  # the other's row, if the first were piece 0


class Separator:
    """Takes apart any number of assemblies whose pieces come from one list of shapes.

    `shape` returns the voxels of a shape by its number. `on_step` is called for each position that is
    searched, and may end the search by raising.
    """

    def __init__(self, shape: Callable[[int], Set[Voxel]], on_step: Callable[[], None]) -> None:
        self._shape = lru_cache(maxsize=None)(shape)
        self._on_step = on_step
        self._sweeps: dict[tuple[int, int], Sweep] = {}
        self._gaps: dict[tuple[int, int, int], _Gaps] = {}

    def separate(
        self,
        shapes: Sequence[int],
        positions: Sequence[Voxel],
        may_stay_locked: Callable[[Sequence[int]], bool],
    ) -> Separation | None:
        """Return how the pieces come wholly apart, or None if they do not or if there is only one.

        Piece `n` is shape `shapes[n]` shifted by `positions[n]`. A side for which `may_stay_locked` is true
        is not split further. Taking pieces away never makes the rest harder, so no second choice of a split
        is ever needed. Raises `TooManyPositions`.
        """

        def split(pieces: tuple[int, ...], start: _Positions) -> Separation | None:
            found = self._first_split([shapes[piece] for piece in pieces], start)
            if not found:
                return None
            states, leaving, axis = found
            sides = []
            for mask in (~leaving, leaving):
                members = _members(mask, len(pieces))
                side = tuple(pieces[member] for member in members)
                separation = None
                if len(side) > 1 and not may_stay_locked(side):
                    separation = split(side, tuple(states[-1][member] for member in members))
                    if not separation:
                        return None
                sides.append(separation)
            leavers = tuple(pieces[member] for member in _members(leaving, len(pieces)))
            return Separation(pieces, states, leavers, axis, *sides)

        if len(shapes) > _MASK_BITS:
            raise TooManyPositions
        return split(tuple(range(len(shapes))), tuple(map(_packed, positions))) if len(shapes) > 1 else None

    def _first_split(self, shapes: list[int], start: _Positions) -> tuple[list[_Positions], int, Axis] | None:
        """Return the positions along a shortest way to a split, the set that leaves, and its direction."""
        count = len(shapes)
        # Each position is kept with the first piece where it started, so it is written in one way only.
        came_from: dict[_Positions, _Positions | None] = {start: None}
        queue = [start]
        for here in queue:
            self._on_step()
            gaps, rows = self._movement_matrix(shapes, here)
            if way_out := _way_out(rows):
                path = [here]
                while previous := came_from[path[-1]]:
                    path.append(previous)
                return _moving_fewer_pieces(path[::-1]), *way_out
            for dimension, unit in enumerate(_UNITS):
                for movers, still in _sliding_sets(_graph(rows, dimension)):
                    room = min([gaps[mover, other][dimension] for mover in movers for other in still])
                    shifted, step = (still, -unit) if movers[0] == 0 else (movers, unit)
                    for distance in range(room, 0, -1):
                        moved = list(here)
                        for piece in shifted:
                            moved[piece] += distance * step
                        if (there := tuple(moved)) not in came_from:
                            came_from[there] = here
                            queue.append(there)
                    if len(queue) * count > _MOST_PIECE_POSITIONS:
                        raise TooManyPositions
        return None

    def _movement_matrix(
        self, shapes: list[int], positions: _Positions
    ) -> tuple[dict[tuple[int, int], Voxel], tuple[int, ...]]:
        """Return how far each piece can slide toward each other along +x, +y and +z, and each one's row."""
        gaps = {}
        rows = [0] * len(shapes)
        for one, other in combinations(range(len(shapes)), 2):
            key = shapes[one], shapes[other], positions[one] - positions[other]
            forward, backward, forward_edges, backward_edges = self._gaps.get(key) or self._measure(*key)
            gaps[one, other] = forward
            gaps[other, one] = backward
            rows[one] |= forward_edges << other
            rows[other] |= backward_edges << one
        return gaps, tuple(rows)

    def _measure(self, shape: int, other: int, apart: int) -> _Gaps:
        """Work out the gaps between two shapes, and remember them."""
        if len(self._gaps) > _MOST_REMEMBERED:
            self._gaps.clear()
            self._sweeps.clear()
        if (shape, other) not in self._sweeps:
            self._sweeps[shape, other] = Sweep([self._shape(shape), self._shape(other)])
        sweep = self._sweeps[shape, other]
        room = partial(sweep.room, sweep.form(0), sweep.form(1))
        offset = _unpacked(apart)
        forward, backward = zip(room(0, offset), room(1, offset), room(2, offset), strict=True)
        gaps = self._gaps[shape, other, apart] = _Gaps(forward, backward, _edges(forward), _edges(backward))
        return gaps


class PlacementSeparator:
    """Takes apart assemblies that are given by their placements. `on_step` is as for `Separator`."""

    def __init__(self, placements: Placements, on_step: Callable[[], None]) -> None:
        self._placements = placements
        self._separator = Separator(lambda form: placements.forms[form].cells().keys(), on_step)

    def separate(self, assembly: Sequence[int]) -> Separation | None:
        """Return how an assembly comes apart, or None if it does not. Raises `TooManyPositions`."""
        placements = self._placements
        entries = [placements.entry[placement] for placement in assembly]
        return self._separator.separate(
            [placements.form[placement] for placement in assembly],
            [placements.corner(placement) for placement in assembly],
            lambda side: placements.problem.may_stay_locked(entries[piece] for piece in side),
        )


def _packed(voxel: Voxel) -> int:
    """Return a position as one integer."""
    return voxel[0] + voxel[1] * _UNITS[1] + voxel[2] * _UNITS[2]


def _unpacked(position: int) -> Voxel:
    """Undo `_packed`. Half the base is added to each coordinate meanwhile, so that none is negative."""
    half = _BASE // 2
    rest, x = divmod(position + half * sum(_UNITS), _BASE)
    z, y = divmod(rest, _BASE)
    return x - half, y - half, z - half


@lru_cache(maxsize=4096)
def _edges(gaps: Voxel) -> int:
    """Return the row of a piece that has these gaps to piece 0."""
    row = 0
    for dimension, gap in enumerate(gaps):
        row |= (gap == 0) << (dimension * _MASK_BITS)
        row |= (gap < FOR_EVER) << ((_AHEAD + dimension) * _MASK_BITS)
    return row


def _graph(rows: tuple[int, ...], number: int) -> _Graph:
    """Return one of the six graphs."""
    shift = number * _MASK_BITS
    return tuple([(row >> shift) & _MASK for row in rows])


def _members(mask: int, count: int) -> tuple[int, ...]:
    """Return the pieces of a mask in ascending order."""
    return tuple([piece for piece in range(count) if (mask >> piece) & 1])


def _moving_fewer_pieces(path: list[_Positions]) -> list[_Positions]:
    """Return the same path, shifted so that in each move the side with more pieces stays still."""
    shifted = path[:1]
    for before, after in pairwise(path):
        steps = list(map(sub, after, before))
        commonest = max(steps, key=steps.count)
        shifted.append(tuple([at + step - commonest for at, step in zip(shifted[-1], steps, strict=True)]))
    return shifted


def _way_out(rows: tuple[int, ...]) -> tuple[int, Axis] | None:
    """Return the smallest set that can leave, and its direction. Ties go to +x, -x, +y and so on."""
    best = None
    for dimension in range(3):
        if way := _smallest_free_set(_graph(rows, _AHEAD + dimension)):
            size, sign, leaving = way
            if not best or size < best[0].bit_count():
                best = leaving, along(dimension, sign)
            if size == 1:
                break
    return best


def _transitive_closure(graph: _Graph) -> list[int]:
    """Returns, for each piece, itself and all that it pushes, by Warshall's algorithm."""
    pushed = [edges | (1 << piece) for piece, edges in enumerate(graph)]
    for middle in range(len(graph)):
        bit = 1 << middle
        further = pushed[middle]
        pushed = [mask | further if mask & bit else mask for mask in pushed]
    return pushed


@lru_cache(maxsize=4096)
def _smallest_free_set(ahead: _Graph) -> tuple[int, int, int] | None:
    """Return the size, the sign of travel and the mask of the smallest set that can leave along an axis."""
    if 0 in ahead:  # It is usual for some piece to have nothing ahead of it.
        return 1, 1, 1 << ahead.index(0)
    count = len(ahead)
    forward = _transitive_closure(ahead)
    smallest = min(forward, key=int.bit_count)
    if smallest.bit_count() == count:
        return None
    if smallest.bit_count() > 1:
        # Going backward, a piece pushes those that would push it going forward.
        backward = [
            sum(1 << pusher for pusher in range(count) if (forward[pusher] >> piece) & 1)
            for piece in range(count)
        ]
        smallest_backward = min(backward, key=int.bit_count)
        if smallest_backward.bit_count() < smallest.bit_count():
            return smallest_backward.bit_count(), -1, smallest_backward
    return smallest.bit_count(), 1, smallest


@lru_cache(maxsize=256)
def _sliding_sets(touching: _Graph) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Return each set that can slide toward +, with the rest. A slide toward - is the rest's toward +.

    They are the unions of what single pieces push. Raises `TooManyPositions`.
    """
    count = len(touching)
    unions = {0}
    for pushed in set(_transitive_closure(touching)):
        unions |= {mask | pushed for mask in unions}
        if len(unions) > _MOST_MOVING_SETS:
            raise TooManyPositions
    unions -= {0, (1 << count) - 1}
    return [(_members(mask, count), _members(~mask, count)) for mask in sorted(unions)]
