"""How an assembly comes apart, as the tree of splits that BurrTools calls a separation. Plain Python.

Each split is found by a breadth-first search over the pieces' positions, with Bill Cutler's movement
matrix: for each pair of pieces and each axis, how far one can slide before it meets the other. An entry
depends only on the two shapes and how far apart they are, so it is remembered from one assembly to the
next. That is what makes this quicker than the hint solver when a problem has many assemblies.

Within a search, a set of pieces is a mask, and a graph is a tuple with a mask for each piece. A set can
slide along an axis if it holds every piece that its members touch on that side, and it can leave for good
if it holds every piece that lies ahead of them at any distance.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.sweep import FOR_EVER, Sweep
from burrwood.engine.interlock.voxels import Axis, Voxel, along, minus, plus

_MOST_PIECE_POSITIONS = 1_500_000  # positions times pieces in one search: about 100 MB
_MOST_MOVING_SETS = 4096  # along one axis in one position
_MOST_REMEMBERED = 200_000  # pairs of pieces, each at one offset

_Graph = tuple[int, ...]
_Positions = tuple[Voxel, ...]


class TooManyPositions(Exception):
    """The pieces can move in more ways than this search has memory for."""


class Separation(NamedTuple):
    """One split of some pieces in two, and the splits of each side. Pieces are indexed from 0."""

    pieces: tuple[int, ...]
    states: list[_Positions]  # where `pieces` are before each move; the last move takes `leaving` away
    leaving: tuple[int, ...]
    axis: Axis  # of the last move
    left: "Separation | None" = None  # of the pieces that stay, unless they need no splitting
    removed: "Separation | None" = None  # the same for `leaving`

    @property
    def level(self) -> int:
        """The number of moves up to and including the one that splits the pieces."""
        return len(self.states)

    @property
    def dotted_level(self) -> str:
        """The moves of each split, such as "5.2.2". A side whose splits all take one move is left out."""
        sides = [side.dotted_level for side in (self.left, self.removed) if side]
        return ".".join([str(self.level), *(side for side in sides if side != "1")])


class _Gaps(NamedTuple):
    """How far one piece can slide before it meets another."""

    forward: Voxel  # toward +x, +y and +z
    backward: Voxel  # toward -x, -y and -z, which is how far the other can slide toward +


class Separator:
    """Takes apart any number of assemblies whose pieces come from one list of shapes.

    `shape` returns the voxels of a shape by its number. `on_step` is called for each position that is
    searched, and may end the search by raising.
    """

    def __init__(self, shape: Callable[[int], Set[Voxel]], on_step: Callable[[], None]) -> None:
        self._shape = lru_cache(maxsize=None)(shape)
        self._on_step = on_step
        self._sweeps: dict[tuple[int, int], Sweep] = {}
        self._gaps: dict[tuple[int, int, Voxel], _Gaps] = {}

    def separate(
        self,
        shapes: Sequence[int],
        positions: Sequence[Voxel],
        may_stay_locked: Callable[[Sequence[int]], bool],
    ) -> Separation | None:
        """Returns how the pieces come wholly apart, or None if they do not or if there is only one.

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
                members = list(_members(mask, len(pieces)))
                side = tuple(pieces[member] for member in members)
                separation = None
                if len(side) > 1 and not may_stay_locked(side):
                    separation = split(side, tuple(states[-1][member] for member in members))
                    if not separation:
                        return None
                sides.append(separation)
            leavers = tuple(pieces[member] for member in _members(leaving, len(pieces)))
            return Separation(pieces, states, leavers, axis, *sides)

        return split(tuple(range(len(shapes))), tuple(positions)) if len(shapes) > 1 else None

    def _first_split(self, shapes: list[int], start: _Positions) -> tuple[list[_Positions], int, Axis] | None:
        """Returns the positions along a shortest way to a split, the set that leaves, and its direction."""
        count = len(shapes)
        # Each position is kept with the first piece where it started, so it is written in one way only.
        came_from: dict[_Positions, _Positions | None] = {start: None}
        queue = [start]
        for here in queue:
            self._on_step()
            gaps = self._movement_matrix(shapes, here)
            if way_out := _way_out(gaps):
                path = [here]
                while previous := came_from[path[-1]]:
                    path.append(previous)
                return path[::-1], *way_out
            for dimension, matrix in enumerate(gaps):
                touching = tuple([_mask_below(row, 1) for row in matrix])
                for movers, still in _sliding_sets(touching):
                    room = min([matrix[mover][other] for mover in movers for other in still])
                    shifted, sign = (still, -1) if movers[0] == 0 else (movers, 1)
                    for distance in range(room, 0, -1):
                        step = along(dimension, sign).shift((0, 0, 0), distance)
                        moved = list(here)
                        for piece in shifted:
                            moved[piece] = plus(here[piece], step)
                        if (there := tuple(moved)) not in came_from:
                            came_from[there] = here
                            queue.append(there)
                    if len(queue) * count > _MOST_PIECE_POSITIONS:
                        raise TooManyPositions
        return None

    def _movement_matrix(self, shapes: list[int], positions: _Positions) -> list[list[list[int]]]:
        """Returns `gaps[dimension][mover][other]`: how far `mover` can slide toward + until `other`."""
        count = len(shapes)
        xs, ys, zs = ([[FOR_EVER] * count for _ in shapes] for _dimension in range(3))
        for one, other in combinations(range(count), 2):
            key = shapes[one], shapes[other], minus(positions[one], positions[other])
            forward, backward = self._gaps.get(key) or self._measure(*key)
            xs[one][other], ys[one][other], zs[one][other] = forward
            xs[other][one], ys[other][one], zs[other][one] = backward
        return [xs, ys, zs]

    def _measure(self, shape: int, other: int, apart: Voxel) -> _Gaps:
        """Works out the gaps between two shapes, and remembers them."""
        if len(self._gaps) > _MOST_REMEMBERED:
            self._gaps.clear()
            self._sweeps.clear()
        if (shape, other) not in self._sweeps:
            self._sweeps[shape, other] = Sweep([self._shape(shape), self._shape(other)])
        sweep = self._sweeps[shape, other]
        x, y, z = (sweep.room(0, 1, dimension, apart) for dimension in range(3))
        gaps = self._gaps[shape, other, apart] = _Gaps((x[0], y[0], z[0]), (x[1], y[1], z[1]))
        return gaps


class PlacementSeparator:
    """Takes apart assemblies that are given by their placements. `on_step` is as for `Separator`."""

    def __init__(self, placements: Placements, on_step: Callable[[], None]) -> None:
        self._placements = placements
        self._separator = Separator(lambda form: placements.forms[form].cells().keys(), on_step)

    def separate(self, assembly: Sequence[int]) -> Separation | None:
        """Returns how an assembly comes apart, or None if it does not. Raises `TooManyPositions`."""
        placements = self._placements
        entries = [placements.entry[placement] for placement in assembly]
        return self._separator.separate(
            [placements.form[placement] for placement in assembly],
            [placements.corner(placement) for placement in assembly],
            lambda side: placements.problem.may_stay_locked(entries[piece] for piece in side),
        )


def _members(mask: int, count: int) -> Iterator[int]:
    """Yields the pieces of a mask in ascending order."""
    return (piece for piece in range(count) if (mask >> piece) & 1)


def _mask_below(gaps: list[int], limit: int) -> int:
    """Returns the mask of the pieces whose gap is less than `limit`."""
    mask = 0
    for piece, gap in enumerate(gaps):
        if gap < limit:
            mask |= 1 << piece
    return mask


def _way_out(gaps: list[list[list[int]]]) -> tuple[int, Axis] | None:
    """Returns the smallest set that can leave, and its direction. Ties go to +x, -x, +y and so on."""
    best = None
    for dimension, matrix in enumerate(gaps):
        ahead = tuple([_mask_below(row, FOR_EVER) for row in matrix])
        if way := _smallest_free_set(ahead):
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
    """Returns the size, the sign of travel and the mask of the smallest set that can leave along an axis."""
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
    """Returns each set that can slide toward +, with the rest. A slide toward - is the rest's toward +.

    They are the unions of what single pieces push. Raises `TooManyPositions`.
    """
    count = len(touching)
    unions = {0}
    for pushed in set(_transitive_closure(touching)):
        unions |= {mask | pushed for mask in unions}
        if len(unions) > _MOST_MOVING_SETS:
            raise TooManyPositions
    unions -= {0, (1 << count) - 1}
    return [(tuple(_members(mask, count)), tuple(_members(~mask, count))) for mask in sorted(unions)]
