"""Every position that can be both reached and won from the standard start. See docs/peg-solver.md."""

import lzma
import struct
from functools import cache, reduce

import numpy as np

from burrwood.engine.pegs.board import Batch, Board, Sums, among, distinct

VERSION = 1
CROSS = frozenset((x, y) for x in range(1, 8) for y in range(1, 8) if 3 <= x <= 5 or 3 <= y <= 5)
START = (1 << 33) - 1 - (1 << 16)  # bit 16 is the centre

_HEADER = struct.pack("<8sI", b"BURRPEGS", VERSION)
_HALF = 16  # only positions of up to this many pegs are stored: the others are their complements
_CHUNK = 4096  # positions expanded at once, few enough to stay in the processor's cache


class Table:
    """A set of positions of the cross. It counts each once, as the least of its eight images."""

    def __init__(self, stored: Batch) -> None:
        self.stored = stored  # sorted

    def __len__(self) -> int:
        return 2 * len(self.stored) - 1  # a last peg may be at the tip of an arm; the first vacancy may not

    def __contains__(self, position: int) -> bool:
        if position.bit_count() >= START.bit_count():
            return position == START
        board = cross()
        if position.bit_count() > _HALF:
            position ^= board.full
        return bool(among(board.least(board.batch([position])), self.stored)[0])

    @classmethod
    def build(cls) -> "Table":
        """Meet in the middle: the complements of a game's positions, last to first, are a game too.

        By the colours, the last peg is in the centre or at the tip of an arm, and whatever can end at a
        tip can end in the centre. So a position can be won just if the start reaches its complement.
        """
        board = cross()
        reached = [board.batch([START])]
        while len(reached) < _HALF:
            reached.append(board.next_layer(reached[-1]))
        layer, winnable = reached[-1], []
        for mirror in reached[:0:-1]:
            children = board.next_layer(layer)
            layer = children[among(children, distinct(board.least(mirror ^ board.full)))]
            winnable.append(layer)
        return cls(distinct(np.concatenate([*winnable, board.next_layer(layer)])))

    def encode(self) -> bytes:
        gaps = np.diff(self.stored, prepend=np.uint64(0))
        return lzma.compress(_HEADER + gaps.astype("<u4").tobytes())

    @classmethod
    def decode(cls, data: bytes) -> "Table":
        """Raises `ValueError` unless `data` is a whole table of this version."""
        try:
            plain = lzma.decompress(data)
        except lzma.LZMAError as error:
            raise ValueError("damaged peg table") from error
        if not plain.startswith(_HEADER):
            raise ValueError(f"not a peg table of version {VERSION}")
        gaps = np.frombuffer(plain, "<u4", offset=len(_HEADER)).astype(np.uint64)
        return cls(gaps.cumsum(out=gaps))


class Cross(Board):
    """The 33-hole board with its symmetries."""

    def __init__(self) -> None:
        super().__init__(CROSS)
        images = [
            [self.pack([hole]) for u in (x, 8 - x) for v in (y, 8 - y) for hole in ((u, v), (v, u))]
            for x, y in self.holes
        ]
        self._images = Sums(self, np.array(images, self.dtype))
        self._flip_images = self._images(self.flips).T.copy()

    def least(self, batch: Batch) -> Batch:
        """The least image of each position."""
        return np.concatenate([self._images(chunk).T.copy().min(axis=0) for chunk in _chunks(batch)])

    def next_layer(self, layer: Batch) -> Batch:
        """The least images of all that is one jump on. Turning the few parents spares turning each child."""
        parts = []
        for chunk in _chunks(layer):
            jumps, parents = self.legal(chunk)
            pairs = zip(self._images(chunk).T.copy(), self._flip_images, strict=True)
            children = [images.take(parents) ^ flips.take(jumps) for images, flips in pairs]
            parts.append(distinct(reduce(np.minimum, children)))
        return distinct(np.concatenate(parts))


@cache
def cross() -> Cross:
    return Cross()


def _chunks(batch: Batch) -> list[Batch]:
    return [batch[at : at + _CHUNK] for at in range(0, len(batch), _CHUNK)]
