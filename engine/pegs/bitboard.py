"""Positions as bitboards, one at a time and in numpy batches.

In the solvers a *position* is an integer with one bit for each hole, which is set if the hole has
a peg. Bit 0 is the first hole in reading order. A jump flips three bits, so it is one exclusive or.

A *batch* is a flat array of positions. Its items are 64-bit integers on boards of up to 64 holes,
and byte strings of several such words on larger ones. Both can be sorted, compared and searched,
so no other module cares which it has.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.pegs.rules import Pegs, PegSolitaire

Batch = NDArray[Any]  # numpy has no type for an array whose kind of item is chosen at run time.
Indices = NDArray[np.intp]

_Weight = TypeVar("_Weight", bound=np.number)
_WORD = np.dtype("<u8")
_BITS_OF_A_BYTE = (1 << np.arange(8, dtype=np.uint8))[:, None]


class BitBoard:
    """The holes and the table of jumps of a game, as bit masks and arrays of bit numbers."""

    def __init__(self, rules: PegSolitaire) -> None:
        self.grid = rules.grid
        self.holes = list(rules.jumps)
        self.bit_of = {hole: bit for bit, hole in enumerate(self.holes)}
        self.jumps = [jump for jumps in rules.jumps.values() for jump in jumps]

        self.full = (1 << len(self.holes)) - 1
        """The position with a peg in every hole. Its exclusive or with a position is the complement."""

        self.corners = self.full ^ self.pack({jump.over for jump in self.jumps})
        """The holes that no jump passes over."""

        self._byte_count = (len(self.holes) + 7) // 8
        words = (len(self.holes) + 63) // 64
        self.dtype: np.dtype[np.generic] = _WORD if words == 1 else np.dtype(f"S{8 * words}")

        # The following have one item for each of `jumps`.
        triples = [(jump.source, jump.over, jump.target) for jump in self.jumps]
        self._masks = [(self.pack(triple), self.pack(triple[:2])) for triple in triples]
        self.flips = self.batch(flip for flip, _pegs_needed in self._masks)
        bits = np.array([self.bit_of[hole] for triple in triples for hole in triple], np.intp)
        self.sources, self.overs, self.targets = bits.reshape(-1, 3).T.copy()

    def pack(self, pegs: Iterable[Hole]) -> int:
        """Return the position with pegs in these holes, which must all differ."""
        return sum(1 << self.bit_of[hole] for hole in pegs)

    def unpack(self, position: int) -> Pegs:
        """Return the holes that have pegs in `position`."""
        return frozenset(hole for bit, hole in enumerate(self.holes) if (position >> bit) & 1)

    def moves(self, position: int) -> dict[Jump, int]:
        """Return the legal jumps, each with the position that it leads to."""
        return {
            jump: position ^ flip
            for jump, (flip, pegs_needed) in zip(self.jumps, self._masks, strict=True)
            if (position & flip) == pegs_needed
        }

    def parents(self, position: int) -> list[int]:
        """Return the positions from which one jump leads to `position`.

        To take a jump back is to play it with pegs and empty holes exchanged.
        """
        return [child ^ self.full for child in self.moves(position ^ self.full).values()]

    def batch(self, positions: Iterable[int]) -> Batch:
        """Return `positions` as a read-only batch."""
        size = self.dtype.itemsize
        return np.frombuffer(b"".join(each.to_bytes(size, "little") for each in positions), self.dtype)

    def position(self, batch: Batch, index: int) -> int:
        """Return one position of a batch as an integer."""
        return int.from_bytes(batch[index : index + 1].tobytes(), "little")

    def byte_rows(self, batch: Batch) -> NDArray[np.uint8]:
        """Return a matrix of bytes with a row for every eight holes and a column for each position."""
        rows = batch.view(np.uint8).reshape(-1, self.dtype.itemsize).T
        return np.ascontiguousarray(rows[: self._byte_count])

    def peg_rows(self, batch: Batch) -> NDArray[np.bool_]:
        """Return a matrix with a row for each hole and a column for each position, true at the pegs."""
        bits = (self.byte_rows(batch)[:, None] & _BITS_OF_A_BYTE).astype(np.bool_)
        return bits.reshape(8 * self._byte_count, len(batch))[: len(self.holes)]

    def legal_jumps(self, batch: Batch) -> tuple[Indices, Indices]:
        """Return every legal jump in a batch as two arrays: its index in `jumps`, and in `batch`."""
        pegs = self.peg_rows(batch)
        # For booleans, a > b is "a and not b" in one pass.
        is_legal = (pegs[self.sources] & pegs[self.overs]) > pegs[self.targets]
        found = np.flatnonzero(is_legal)
        jumps = found // len(batch)
        return jumps, found - jumps * len(batch)

    def children(self, batch: Batch) -> Batch:
        """Return the position after every legal jump in a batch, with repeats."""
        jumps, parents = self.legal_jumps(batch)
        words: Batch = batch.take(parents).view(_WORD) ^ self.flips.take(jumps).view(_WORD)
        return words.view(self.dtype)

    def flipped(self, batch: Batch, holes: int) -> Batch:
        """Return the positions of a batch with pegs and empty holes exchanged in the mask `holes`."""
        mask = self.batch([holes]).view(_WORD)
        words: Batch = batch.view(_WORD).reshape(-1, len(mask)) ^ mask
        return words.ravel().view(self.dtype)


class WeightedSums(Generic[_Weight]):
    """Adds up weights of the holes over the pegs of many positions, for several weightings at once.

    For each byte of a position, a table holds the sum for all 256 ways to fill those eight holes.
    A position's sum then takes one look-up for each byte instead of one for each hole.
    """

    def __init__(self, board: BitBoard, weights: NDArray[_Weight]) -> None:
        """`weights` has a row for each hole and a column for each weighting."""
        self._board = board
        padded = np.pad(weights, ((0, -len(weights) % 8), (0, 0)))
        self._tables = np.zeros((len(padded) // 8, 256, weights.shape[1]), weights.dtype)
        for bit in range(8):
            # The bytes whose highest bit is `bit` are all the smaller bytes with that bit added.
            count = 1 << bit
            self._tables[:, count : 2 * count] = self._tables[:, :count] + padded[bit::8, None]

    def __call__(self, batch: Batch) -> NDArray[_Weight]:
        """Return the sums, with a row for each position and a column for each weighting."""
        rows = self._board.byte_rows(batch)
        total: NDArray[_Weight] = self._tables[0].take(rows[0], axis=0)
        for table, row in zip(self._tables[1:], rows[1:], strict=True):
            total += table.take(row, axis=0)
        return total


class Symmetries:
    """A group of rotations and reflections of a board of up to 64 holes.

    Positions that the group maps onto each other are alike for a search, which keeps only their
    *canonical* form: the least of the images, as an integer.
    """

    def __init__(self, board: BitBoard, maps: Sequence[Mapping[Hole, Hole]]) -> None:
        self._board = board

        self.bit_images = np.array([[board.bit_of[each[hole]] for hole in board.holes] for each in maps])
        """For each symmetry and each hole, the bit of the hole's image."""

        # If every hole weighs as much as its image's bit, a position weighs as much as its image.
        self._images = WeightedSums(board, np.uint64(1) << self.bit_images.T.astype(np.uint64))
        self._flip_images = self.images(board.flips)

    def images(self, batch: Batch) -> Batch:
        """Return a matrix with a row for each symmetry and a column for each position."""
        return self._images(batch).T.copy()

    def canonical(self, batch: Batch) -> Batch:
        """Return the canonical form of each position."""
        return np.concatenate([self.images(chunk).min(axis=0) for chunk in chunks(batch)])

    def child_images(self, batch: Batch, jumps: Indices, parents: Indices) -> list[Batch]:
        """Return, for each symmetry, the images of the children that `BitBoard.legal_jumps` lists.

        A child's image is its parent's image with the jump's image flipped. So only the parents,
        which are about ten times fewer, go through the tables.
        """
        pairs = zip(self.images(batch), self._flip_images, strict=True)
        return [images.take(parents) ^ flips.take(jumps) for images, flips in pairs]

    def children(self, batch: Batch) -> Batch:
        """Return the canonical form of the position after every legal jump, with repeats."""
        return reduce(np.minimum, self.child_images(batch, *self._board.legal_jumps(batch)))


class Links(NamedTuple):
    """The jumps that lead from one batch into another. Each array has an item for each such jump."""

    jumps: Indices
    """The index in `BitBoard.jumps`."""

    parents: Indices
    """The index in the first batch."""

    children: Indices
    """The index in the second batch."""

    turns: Indices
    """The index of the symmetry that gave the child its canonical form, or 0 without symmetries."""


def links(board: BitBoard, batch: Batch, below: Batch, symmetries: Symmetries | None) -> Links:
    """Return the jumps from `batch` into `below`, which is sorted, and canonical under `symmetries`."""
    jumps, parents = board.legal_jumps(batch)
    images = symmetries.child_images(batch, jumps, parents) if symmetries else [board.children(batch)]
    children = reduce(np.minimum, images)
    order = children.argsort()  # Keys are looked up several times faster when they are sorted.
    found = below.searchsorted(children[order])
    is_below = below.take(found, mode="clip") == children[order]
    kept = order[is_below]
    turns = np.array([image[kept] for image in images]).argmin(axis=0)
    return Links(jumps[kept], parents[kept], found[is_below], turns)


def chunks(batch: Batch, size: int = 4096) -> Iterator[Batch]:
    """Yield a batch in slices, and at least one. Work on a slice stays in the processor's cache."""
    for start in range(0, len(batch) or 1, size):
        yield batch[start : start + size]


def distinct(batch: Batch) -> Batch:
    """Sort `batch` in place and return it without repeats. `np.unique` is many times slower."""
    batch.sort()
    is_first = np.ones(len(batch), np.bool_)
    is_first[1:] = batch[1:] != batch[:-1]
    return batch.compress(is_first)


def among(batch: Batch, ordered: Batch) -> NDArray[np.bool_]:
    """Return which positions of `batch` are in `ordered`, a sorted batch that is not empty."""
    found: NDArray[np.bool_] = ordered.take(ordered.searchsorted(batch), mode="clip") == batch
    return found
