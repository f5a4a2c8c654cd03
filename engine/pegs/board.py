"""A board as the searches see it. A position is an integer with one bit a hole, in reading order.

A batch is a flat array of positions: 64-bit integers, or byte strings on boards of more holes. Both sort
and compare alike, so nothing outside this module cares which it has.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.rules import Hole, Jump, Pegs

Batch = NDArray[Any]
Indices = NDArray[np.intp]

_WORD = np.dtype("<u8")
_BITS = (1 << np.arange(8, dtype=np.uint8))[:, None]


class Board:
    def __init__(self, holes: Iterable[Hole]) -> None:
        self.holes = sorted(holes, key=lambda hole: hole[::-1])
        self.index = {hole: bit for bit, hole in enumerate(self.holes)}
        self.full = (1 << len(self.holes)) - 1
        self.jumps = [
            jump
            for x, y in self.holes
            for target in ((x, y - 2), (x - 2, y), (x + 2, y), (x, y + 2))
            if target in self.index and (jump := Jump((x, y), target)).over in self.index
        ]
        self.corners = self.full ^ self.pack({jump.over for jump in self.jumps})  # never jumped over
        triples = [(jump.source, jump.over, jump.target) for jump in self.jumps]
        self._masks = [(self.pack(triple), self.pack(triple[:2])) for triple in triples]
        bits = np.array([self.index[hole] for triple in triples for hole in triple], np.intp)
        self.sources, self.overs, self.targets = bits.reshape(-1, 3).T.copy()
        self._words = -(-len(self.holes) // 64)
        self.dtype: np.dtype[Any] = _WORD if self._words == 1 else np.dtype(f"S{8 * self._words}")
        self.flips = self.batch(flip for flip, _ in self._masks)

    def pack(self, pegs: Iterable[Hole]) -> int:
        return sum(1 << self.index[hole] for hole in pegs)

    def unpack(self, position: int) -> Pegs:
        return frozenset(hole for bit, hole in enumerate(self.holes) if position >> bit & 1)

    def moves(self, position: int) -> dict[Jump, int]:
        """The legal jumps, and the position after each."""
        return {
            jump: position ^ flip
            for jump, (flip, needed) in zip(self.jumps, self._masks, strict=True)
            if position & flip == needed
        }

    def batch(self, positions: Iterable[int]) -> Batch:
        size = self.dtype.itemsize
        return np.frombuffer(b"".join(each.to_bytes(size, "little") for each in positions), self.dtype)

    def position(self, batch: Batch, at: int) -> int:
        return int.from_bytes(batch[at : at + 1].tobytes(), "little")

    def octets(self, batch: Batch) -> NDArray[np.uint8]:
        """A row for each eight holes and a column for each position."""
        rows = batch.view(np.uint8).reshape(-1, self.dtype.itemsize).T
        return np.ascontiguousarray(rows[: -(-len(self.holes) // 8)])

    def pegs(self, batch: Batch) -> NDArray[np.bool_]:
        """A row for each hole and a column for each position."""
        octets = self.octets(batch)
        bits = (octets[:, None] & _BITS).astype(np.bool_)
        return bits.reshape(8 * len(octets), len(batch))[: len(self.holes)]

    def legal(self, batch: Batch) -> tuple[Indices, Indices]:
        """Every legal jump in a batch: which jump it is, and from which position."""
        pegs = self.pegs(batch)
        found = np.flatnonzero((pegs[self.sources] & pegs[self.overs]) > pegs[self.targets])
        jumps = found // len(batch)
        return jumps, found - jumps * len(batch)

    def children(self, batch: Batch) -> Batch:
        jumps, parents = self.legal(batch)
        children: Batch = batch.take(parents).view(_WORD) ^ self.flips.take(jumps).view(_WORD)
        return children.view(self.dtype)


class Sums:
    """Weighs the pegs of many positions in many ways at once, by looking up eight holes at a time."""

    def __init__(self, board: Board, weights: NDArray[Any]) -> None:
        """`weights` has a row for each hole and a column for each weighting."""
        self._board = board
        padded = np.pad(weights, ((0, -len(weights) % 8), (0, 0)))
        self._tables = np.zeros((len(padded) // 8, 256, weights.shape[1]), weights.dtype)
        for bit in range(8):
            self._tables[:, 1 << bit : 2 << bit] = self._tables[:, : 1 << bit] + padded[bit::8, None]

    def __call__(self, batch: Batch) -> NDArray[Any]:
        """A row for each position and a column for each weighting."""
        octets = self._board.octets(batch)
        total: NDArray[Any] = self._tables[0].take(octets[0], axis=0)
        for table, octet in zip(self._tables[1:], octets[1:], strict=True):
            total += table.take(octet, axis=0)
        return total


def distinct(batch: Batch) -> Batch:
    """Sorts `batch` in place and drops repeats. `np.unique` hashes, which is many times slower."""
    batch.sort()
    first = np.ones(len(batch), np.bool_)
    first[1:] = batch[1:] != batch[:-1]
    return batch.compress(first)


def among(batch: Batch, ordered: Batch) -> NDArray[np.bool_]:
    """Which of `batch` are in a sorted batch that is not empty."""
    found: NDArray[np.bool_] = ordered.take(ordered.searchsorted(batch), mode="clip") == batch
    return found
