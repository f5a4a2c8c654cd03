"""Pagoda functions found by linear programming, for the positions that a search meets.

A pagoda function weighs the holes so that no jump raises the total weight of the pegs. It shows
that a position cannot reach any heavier one. The search asks about *endings*, the positions one
jump before a win: they give stronger functions than the wins do, and a position that can reach
no ending is lost.
"""

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.bitboard import Batch, BitBoard, WeightedSums
from burrwood.engine.search import Budget

Weights = NDArray[np.int16]

_MAX_HOLES = 64  # Larger boards take too long to solve for, and gain little.
_MAX_FUNCTIONS = 128
_MAX_WEIGHT = 2**15 // _MAX_HOLES - 1  # The weight of a full board then fits in 16 bits.
_WORD_BITS = 64
_ROUNDING = 1e-9


class Pagodas:
    """The pagoda functions found so far for one set of endings.

    Each function has a threshold. It *closes* the endings that weigh at least that much to the
    positions that weigh less. Sets of functions are kept as bit masks in 64-bit words, so one
    `and` tells whether any function that finds a position too light closes a given ending.
    """

    def __init__(self, board: BitBoard, endings: tuple[int, ...]) -> None:
        self._board = board
        self._endings = board.peg_rows(board.batch(endings)).T.astype(np.int16)  # ending, hole
        self._count = 0
        self._weights = np.zeros((len(board.holes), 0), np.int16)  # hole, function
        self._thresholds = np.zeros(0, np.int16)
        self._rebuild_tables()

    def allow(self, batch: Batch) -> NDArray[np.bool_]:
        """Return which positions still have an ending open. None may be past the endings already."""
        if not self._count:
            return np.ones(len(batch), np.bool_)
        return np.asarray(self._open_endings(batch).any(axis=0))

    def learn(self, position: int, budget: Budget) -> bool:
        """Look for functions that close every ending to `position`, and return whether they do."""
        batch = self._board.batch([position])
        pegs = self._board.peg_rows(batch)[:, 0]
        while (is_open := self._open_endings(batch)).any():
            if len(pegs) > _MAX_HOLES or self._count == _MAX_FUNCTIONS:
                return False
            ending = self._endings[is_open.argmax()]
            weights = find_pagoda(self._board, pegs - ending, budget)
            if weights is None:
                return False
            self._add(weights, weights @ ending)
        return True

    def _open_endings(self, batch: Batch) -> NDArray[np.bool_]:
        """Return a matrix with a row for each ending and a column for each position."""
        too_light = self._as_masks(self._weigh(batch) < self._thresholds)  # word, position
        closing = too_light[:, None, :] & self._closers[:, :, None]  # word, ending, position
        return np.asarray(np.bitwise_or.reduce(closing) == 0)

    def _as_masks(self, chosen: NDArray[np.bool_]) -> NDArray[np.uint64]:
        """Pack rows with a column for each function into columns of 64-bit words."""
        words = np.packbits(chosen).view(np.uint64)
        return words.reshape(len(chosen), len(self._thresholds) // _WORD_BITS).T.copy()

    def _add(self, weights: Weights, threshold: Weights) -> None:
        if self._count == len(self._thresholds):
            # Grow by a whole word. The unused functions weigh nothing, so they close nothing.
            self._weights = np.pad(self._weights, ((0, 0), (0, _WORD_BITS)))
            self._thresholds = np.pad(self._thresholds, (0, _WORD_BITS))
        self._weights[:, self._count] = weights
        self._thresholds[self._count] = threshold
        self._count += 1
        self._rebuild_tables()

    def _rebuild_tables(self) -> None:
        self._weigh = WeightedSums(self._board, self._weights)
        self._closers = self._as_masks(self._endings @ self._weights >= self._thresholds)  # word, ending


def find_pagoda(board: BitBoard, surplus: Weights, budget: Budget) -> Weights | None:
    """Return a pagoda function by which `surplus` weighs less than 0, or None if none is found.

    `surplus` has an item for each hole: a position's pegs minus its goal's.
    """
    jumps = np.arange(len(board.jumps))
    removals = np.zeros((len(board.holes), len(jumps)), np.int16)  # What each jump takes from each hole.
    removals[board.sources, jumps] = 1
    removals[board.overs, jumps] = 1
    removals[board.targets, jumps] = -1
    estimate = _farkas_certificate(removals, surplus)
    budget.spend(1)
    if estimate is None:
        return None
    # Floating point only suggests the weights. The proof is this check in whole numbers.
    for scale in range(1, int(_MAX_WEIGHT / np.abs(estimate).max()) + 1):
        weights: Weights = np.rint(estimate * scale).astype(np.int16)
        if (weights @ removals).min() >= 0 and weights @ surplus < 0:
            return weights
    return None


def _farkas_certificate(columns: Weights, goal: Weights) -> NDArray[np.float64] | None:
    """Return `w` with `w @ columns >= 0` and `w @ goal < 0`, or None if there is no such vector.

    By Farkas' lemma there is one exactly if no non-negative mix of the columns adds up to `goal`.
    Phase one of the simplex method looks for such a mix, by minimising the sum of one artificial
    variable for each row. If the sum stays above 0, the dual values of the rows are `w`.

    The tableau's columns are the given ones, the artificial variables and the right-hand side.
    Its last row holds the reduced costs and, in the last column, the negated sum.
    """
    row_count, column_count = columns.shape
    signs = np.where(goal < 0, -1.0, 1.0)  # The right-hand side must not be negative.
    perturbation = 1e-7 * np.sqrt(np.arange(2, row_count + 2))  # Ties could make the method cycle.
    tableau = np.column_stack([columns * signs[:, None], np.eye(row_count), np.abs(goal) + perturbation])
    tableau = np.vstack([tableau, -tableau.sum(axis=0)])
    artificial = slice(column_count, -1)
    tableau[-1, artificial] = 0
    for _ in range(10 * row_count):
        entering = tableau[-1, :-1].argmin()
        column = tableau[:, entering].copy()
        if column[-1] > -_ROUNDING:
            is_infeasible = tableau[-1, -1] < -1e-3
            return (tableau[-1, artificial] - 1) * signs if is_infeasible else None
        ratios = np.full(row_count, np.inf)
        np.divide(tableau[:-1, -1], column[:-1], out=ratios, where=column[:-1] > _ROUNDING)
        leaving = ratios.argmin()
        pivot_row = tableau[leaving] / column[leaving]
        tableau -= column[:, None] * pivot_row
        tableau[leaving] = pivot_row
    return None
