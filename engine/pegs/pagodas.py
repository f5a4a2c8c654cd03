"""Pagoda functions, found by linear programming for the positions that a search meets.

A pagoda function weighs the holes so that no jump raises the total weight of the pegs.
"""

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.board import Batch, Board, Sums
from burrwood.engine.search import Budget

Weights = NDArray[np.int16]

_MOST_HOLES = 64  # larger boards take too long to solve for, and gain little
_MOST_FUNCTIONS = 128
_HEAVIEST = 2**15 // _MOST_HOLES - 1  # so that a whole board's weight fits in 16 bits
_TINY = 1e-9


class Pagodas:
    """The functions found so far. Each closes some endings to the positions that it finds too light."""

    def __init__(self, board: Board, endings: tuple[int, ...]) -> None:
        self._board = board
        self._endings = board.pegs(board.batch(endings)).T.astype(np.int16)
        self._count = 0
        self._weights = np.zeros((len(board.holes), 0), np.int16)
        self._floors = np.zeros(0, np.int16)
        self._index()

    def allow(self, batch: Batch) -> NDArray[np.bool_]:
        """Which positions, of two pegs or more, still have an ending open."""
        if not self._count:
            return np.ones(len(batch), np.bool_)
        return np.asarray(self._open_endings(batch).any(axis=0))

    def learn(self, position: int, budget: Budget) -> bool:
        """Look for functions that close every ending to `position`, and say whether they do."""
        batch = self._board.batch([position])
        pegs = self._board.pegs(batch)[:, 0]
        while (still_open := self._open_endings(batch)).any():
            if len(pegs) > _MOST_HOLES or self._count == _MOST_FUNCTIONS:
                return False
            ending = self._endings[still_open.argmax()]
            weights = find_pagoda(self._board, pegs - ending, budget)
            if weights is None:
                return False
            self._add(weights, weights @ ending)
        return True

    def _open_endings(self, batch: Batch) -> NDArray[np.bool_]:
        """A row for each ending and a column for each position."""
        too_light = np.packbits(self._weigh(batch) < self._floors).view(np.uint64)
        words = too_light.reshape(len(batch), len(self._floors) // 64).T.copy()
        return np.asarray(np.bitwise_or.reduce(words[:, None] & self._closes[:, :, None]) == 0)

    def _add(self, weights: Weights, floor: Weights) -> None:
        if self._count == len(self._floors):  # grow by a word of bits; weights of zero close nothing
            self._weights = np.pad(self._weights, ((0, 0), (0, 64)))
            self._floors = np.pad(self._floors, (0, 64))
        self._weights[:, self._count] = weights
        self._floors[self._count] = floor
        self._count += 1
        self._index()

    def _index(self) -> None:
        self._weigh = Sums(self._board, self._weights)
        closes = np.packbits(self._endings @ self._weights >= self._floors).view(np.uint64)
        self._closes = closes.reshape(len(self._endings), len(self._floors) // 64).T.copy()


def find_pagoda(board: Board, surplus: Weights, budget: Budget) -> Weights | None:
    """A pagoda function by which `surplus`, a position less its goal, weighs less than nothing."""
    jumps = np.arange(len(board.jumps))
    takes = np.zeros((len(board.holes), len(jumps)), np.int16)
    takes[board.sources, jumps] = takes[board.overs, jumps] = 1
    takes[board.targets, jumps] = -1
    rough = _separate(takes, surplus)
    budget.spend(1)
    if rough is None:
        return None
    # Floating point only suggests the weights. The proof is the check in whole numbers.
    for scale in range(1, int(_HEAVIEST / np.abs(rough).max()) + 1):
        weights: Weights = np.rint(rough * scale).astype(np.int16)
        if (weights @ takes).min() >= 0 > weights @ surplus:
            return weights
    return None


def _separate(columns: Weights, goal: Weights) -> NDArray[np.float64] | None:
    """Farkas' lemma: `w` with `w @ columns >= 0 > w @ goal`, unless a mix of the columns makes `goal`.

    Phase one of the simplex method looks for the mix. If it fails, its final prices are `w`.
    """
    rows, count = columns.shape
    signs = np.where(goal < 0, -1.0, 1.0)
    nudged = np.abs(goal) + 1e-7 * np.sqrt(np.arange(2, rows + 2))  # ties could make it cycle
    tableau = np.column_stack([columns * signs[:, None], np.eye(rows), nudged])
    tableau = np.vstack([tableau, -tableau.sum(axis=0)])
    tableau[-1, count:-1] = 0
    for _ in range(10 * rows):
        entering = tableau[-1, :-1].argmin()
        column = tableau[:, entering].copy()
        if column[-1] > -_TINY:
            return (tableau[-1, count:-1] - 1) * signs if tableau[-1, -1] < -1e-3 else None
        ratios = np.full(rows, np.inf)
        leaving = np.divide(tableau[:-1, -1], column[:-1], out=ratios, where=column[:-1] > _TINY).argmin()
        row = tableau[leaving] / column[leaving]
        tableau -= column[:, None] * row
        tableau[leaving] = row
    return None
