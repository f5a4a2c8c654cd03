"""A search one jump at a time that keeps the most promising positions. If it kept all, it is a proof."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.engine.pegs.board import Batch, Board, Sums, among, distinct
from burrwood.engine.pegs.pagodas import Pagodas
from burrwood.engine.search import Budget, GaveUp, Proof

_CHUNK_HOLES = 130_000  # positions times holes handled at once: a millisecond or two of work
_POSITIONS_A_LESSON = 2000  # expanding these takes about as long as looking for a pagoda function
_MOST_LESSONS = 40
_ENDGAME = 48  # pegs; with more than these nearly any tidy line will do, so the beam narrows


class Beam:
    """Searches from the positions of one colour class, whose last two pegs can only be `endings`."""

    def __init__(self, board: Board, endings: tuple[int, ...]) -> None:
        self._board = board
        self._pagodas = Pagodas(board, endings)
        self._chunk = _CHUNK_HOLES // len(board.holes)
        corners = board.unpack(board.corners)
        features = [(x, y, x * x + y * y, (x, y) in corners) for x, y in board.holes]
        self._features = Sums(board, np.array(features, np.float32))
        neighbours = [
            (bit, board.index[hole])
            for bit, (x, y) in enumerate(board.holes)
            for hole in ((x + 1, y), (x, y + 1))
            if hole in board.index
        ]
        self._firsts, self._seconds = np.array(neighbours).T.copy()

    def search(self, roots: Iterable[int], width: int, budget: Budget) -> list[int] | Proof | None:
        """The positions of a win from one of `roots`, or why all are lost, or None if `width` is too small.

        The roots have the same number of pegs, at least two.
        """
        layers = [np.sort(self._board.batch(roots))]
        whole = True
        for pegs in range(self._board.position(layers[0], 0).bit_count() - 1, 0, -1):
            layer = self._expand(layers, budget)
            if pegs > 1:
                layer = self._prune(layer, budget)
            if not len(layer):
                return Proof.EXHAUSTED if whole else None
            kept = width * _ENDGAME // max(pegs, _ENDGAME)
            if len(layer) > kept:
                whole = False
                costs = self._in_chunks(self._cost, layer, budget)
                layer = layer.take(np.sort(costs.argpartition(kept)[:kept]))
            layers.append(layer)
        return self._trace(layers)

    def _expand(self, layers: list[Batch], budget: Budget) -> Batch:
        room = limits.PEG_SEARCH_BYTES - sum(layer.nbytes for layer in layers)
        parts = []
        for at in range(0, len(layers[-1]), self._chunk):
            chunk = layers[-1][at : at + self._chunk]
            parts.append(distinct(self._board.children(chunk)))
            budget.spend(len(chunk))
            room -= 4 * parts[-1].nbytes  # joining, sorting and ranking them takes up to three more copies
            if room < 0:
                raise GaveUp
        return parts[0] if len(parts) == 1 else distinct(np.concatenate(parts))

    def _prune(self, layer: Batch, budget: Budget) -> Batch:
        lessons = min(len(layer) // _POSITIONS_A_LESSON, _MOST_LESSONS)
        for lesson in range(lessons):
            at = (2 * lesson + 1) * len(layer) // (2 * lessons)
            self._pagodas.learn(self._board.position(layer, at), budget)
        return layer.compress(self._in_chunks(self._pagodas.allow, layer, budget))

    def _cost(self, batch: Batch) -> NDArray[np.float32]:
        """Pegs are easiest to clear when they are near their middle, side by side and out of corners."""
        count = self._board.position(batch, 0).bit_count()
        x, y, squares, cornered = self._features(batch).T
        variance = (squares - (x * x + y * y) / count) / count
        pegs = self._board.pegs(batch)
        touching = (pegs[self._firsts] & pegs[self._seconds]).view(np.uint8).sum(axis=0, dtype=np.uint16)
        return np.asarray(2 * variance + cornered - touching)

    def _in_chunks(self, work: Callable[[Batch], NDArray[Any]], layer: Batch, budget: Budget) -> NDArray[Any]:
        parts = []
        for at in range(0, len(layer) or 1, self._chunk):
            parts.append(work(layer[at : at + self._chunk]))
            budget.spend(0)
        return np.concatenate(parts)

    def _trace(self, layers: list[Batch]) -> list[int]:
        board = self._board
        line = [board.position(layers[-1], 0)]
        for layer in layers[-2::-1]:
            # Taking a jump back is making it in the complement.
            earlier = board.batch(each ^ board.full for each in board.moves(line[-1] ^ board.full).values())
            line.append(board.position(earlier, int(among(earlier, layer).argmax())))
        return line[::-1]
