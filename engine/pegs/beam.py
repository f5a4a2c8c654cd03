"""Beam search: a breadth-first search that keeps only the most promising positions at each depth.

Every jump takes one peg, so the positions at one depth, a *layer*, all have equally many pegs and
can never recur later. A layer is a sorted batch, and numpy advances it all at once. A search that
never had to drop a position for lack of room is exhaustive, and then its failure is a proof.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.engine.pegs.bitboard import Batch, BitBoard, Symmetries, WeightedSums, among, chunks, distinct
from burrwood.engine.pegs.pagodas import Pagodas
from burrwood.engine.pegs.table import Table
from burrwood.engine.search import Budget, GaveUp

_Item = TypeVar("_Item", bound=np.generic)
CHUNK_HOLES = 130_000  # Positions times holes that are handled at once: a millisecond or two of work.
POSITIONS_PER_SAMPLE = 2000  # Expanding these takes about as long as looking for one pagoda function.
_MAX_SAMPLES = 40
_ENDGAME_JUMPS = 48  # With more jumps left than this nearly any tidy line will do, so the beam narrows.
PERIMETER_POSITIONS = 500


class Layers(NamedTuple):
    """The positions that a search kept."""

    batches: list[Batch]
    """A sorted batch for each depth. The last holds winning positions, or nothing."""

    complete: bool
    """Whether every position that was dropped is proved lost."""

    @property
    def won(self) -> bool:
        """Whether the search reached a win."""
        return len(self.batches[-1]) > 0


class Beam:
    """The search for the positions of one colour class. It keeps the pagoda functions that it finds."""

    def __init__(self, board: BitBoard, endings: tuple[int, ...], finish: int | None) -> None:
        """`endings` are the class's positions one jump before a win. `finish` is the goal, if any."""
        self._board = board
        self._pagodas = Pagodas(board, endings)
        self._chunk_size = CHUNK_HOLES // len(board.holes)
        self._pegs_to_leave = 1 if finish is None else finish.bit_count()
        self._cost = _Cost(board, finish)
        self._perimeter = {} if finish is None else _perimeter(board, finish)

    def search(
        self,
        roots: Iterable[int],
        width: int,
        budget: Budget,
        table: Table | None = None,
        symmetries: Symmetries | None = None,
    ) -> Layers:
        """Search from `roots`, which have equally many pegs, keeping `width` positions in each layer.

        Give `table` only if the standard start reaches the roots and the goal is a single peg:
        positions that it does not list are dropped. With `symmetries`, which must keep the goal
        and the colour class, the layers hold canonical forms.

        Raises `GaveUp` if the budget or the memory limit runs out.
        """
        first = self._board.batch(roots)
        batches = [np.sort(symmetries.canonical(first) if symmetries else first)]
        complete = True
        for pegs in range(self._board.position(first, 0).bit_count() - 1, self._pegs_to_leave - 1, -1):
            layer = self._expand(batches, budget, symmetries)
            if pegs in self._perimeter:
                layer = layer.compress(among(layer, self._perimeter[pegs]))
            elif table:
                layer = layer.compress(self._in_chunks(table.lists, layer, budget))
            elif pegs > self._pegs_to_leave:
                layer = self._prune(layer, budget)
            room = width * _ENDGAME_JUMPS // max(pegs - self._pegs_to_leave + 1, _ENDGAME_JUMPS)
            if len(layer) > room:
                complete = False
                costs = self._in_chunks(self._cost, layer, budget)
                layer = layer.take(np.sort(costs.argpartition(room)[:room]))
            batches.append(layer)
            if not len(layer):
                break
        return Layers(batches, complete)

    def trace(self, layers: Layers) -> list[int]:
        """Return the positions of one win, in order, from a search that won without symmetries."""
        board = self._board
        line = [board.position(layers.batches[-1], 0)]
        for layer in reversed(layers.batches[:-1]):
            parents = board.batch(board.parents(line[-1]))
            line.append(board.position(parents, int(among(parents, layer).argmax())))
        return line[::-1]

    def _expand(self, batches: list[Batch], budget: Budget, symmetries: Symmetries | None) -> Batch:
        """Return all that is one jump after the last of `batches`."""
        free_bytes = limits.PEG_SEARCH_BYTES - sum(batch.nbytes for batch in batches)
        parts = []
        for chunk in chunks(batches[-1], self._chunk_size):
            parts.append(distinct((symmetries or self._board).children(chunk)))
            budget.spend(len(chunk))
            free_bytes -= 4 * parts[-1].nbytes  # Joining, sorting and ranking take three more copies.
            if free_bytes < 0:
                raise GaveUp
        return parts[0] if len(parts) == 1 else distinct(np.concatenate(parts))

    def _prune(self, layer: Batch, budget: Budget) -> Batch:
        """Look for pagoda functions against samples of a large layer, then drop what any proves lost."""
        samples = min(len(layer) // POSITIONS_PER_SAMPLE, _MAX_SAMPLES)
        for sample in range(samples):
            index = (2 * sample + 1) * len(layer) // (2 * samples)  # The middle of an equal share.
            self._pagodas.learn(self._board.position(layer, index), budget)
        return layer.compress(self._in_chunks(self._pagodas.allow, layer, budget))

    def _in_chunks(
        self, work: Callable[[Batch], NDArray[_Item]], layer: Batch, budget: Budget
    ) -> NDArray[_Item]:
        parts = []
        for chunk in chunks(layer, self._chunk_size):
            parts.append(work(chunk))
            budget.spend(0)
        return np.concatenate(parts)


class _Cost:
    """Ranks the positions of a layer by the work that is left in them: the lower, the more promising.

    The work is the pegs or, if there is a finish, the holes that differ from it. It is easiest when
    it lies close together, side by side, out of the corners and near the finish. The weights of these
    terms were chosen by trial.
    """

    def __init__(self, board: BitBoard, finish: int | None) -> None:
        self._board = board
        self._finish = finish
        # Coordinates are measured from the middle of the finish, if there is one.
        points = np.array([board.grid.point(*hole) for hole in board.holes])
        if finish:
            points -= points[board.peg_rows(board.batch([finish]))[:, 0]].mean(axis=0)
        is_corner = board.peg_rows(board.batch([board.corners]))
        # Four columns, of 16 bytes in all, are what numpy copies fastest.
        leading = np.ones_like(points) if finish else points
        features = np.column_stack([leading, (points**2).sum(axis=1), is_corner])
        self._features = WeightedSums(board, features.astype(np.float32))
        neighbours = [
            (bit, board.bit_of[other])
            for bit, hole in enumerate(board.holes)
            for other in board.grid.neighbours(hole)
            if board.bit_of.get(other, 0) > bit
        ]
        self._firsts, self._seconds = np.array(neighbours).T.copy()

    def __call__(self, batch: Batch) -> NDArray[np.float32]:
        work = self._board.flipped(batch, self._finish) if self._finish else batch
        holes = self._board.peg_rows(work)
        touching = (holes[self._firsts] & holes[self._seconds]).view(np.uint8).sum(axis=0, dtype=np.uint16)
        if self._finish:
            count, _count, sum_of_squares, in_corners = self._features(work).T
            return np.asarray(3 * count + sum_of_squares / count + 2 * in_corners - touching)
        count = self._board.position(batch, 0).bit_count()
        sum_x, sum_y, sum_of_squares, in_corners = self._features(work).T
        variance = (sum_of_squares - (sum_x * sum_x + sum_y * sum_y) / count) / count
        return np.asarray(2 * variance + in_corners - touching)


def _perimeter(board: BitBoard, finish: int) -> dict[int, Batch]:
    """Return every position that is a few jumps before `finish`, as a sorted batch for each peg count.

    This is perimeter search: the forward search needs only to reach these, which is an easier aim.
    """
    pegs = finish.bit_count()
    perimeter = {pegs: board.batch([finish])}
    while len(layer := perimeter[pegs]) < PERIMETER_POSITIONS:
        complements = board.children(board.flipped(layer, board.full))
        if not len(complements):
            break
        pegs += 1
        perimeter[pegs] = distinct(board.flipped(complements, board.full))
    return perimeter
