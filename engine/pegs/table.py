"""Every position that can be both reached and won from the standard start. See docs/peg-solver.md."""

import lzma
import struct
from functools import cache, reduce

import numpy as np

from burrwood.engine.pegs.board import Batch, Board, Sums, among, distinct

VERSION = 1
CROSS = frozenset((x, y) for x in range(1, 8) for y in range(1, 8) if 3 <= x <= 5 or 3 <= y <= 5)
START = (1 << 33) - 1 - (1 << 16)  # bit 16 is the centre

_MAGIC = b"BURRPEGS"
_HALF = 16  # only positions of up to this many pegs are stored: the others are their complements
_HEADER = struct.Struct(f"<8sI{_HALF}I")
_GAP_BYTES = 5
_CHUNK = 4096  # positions expanded at once, few enough to stay in the processor's cache


class Table:
    """A set of positions of the cross. It counts each once, as the least of its eight images."""

    def __init__(self, layers: list[Batch]) -> None:
        self.layers = layers  # sorted, for 1 peg, 2 pegs and so on

    def __len__(self) -> int:
        return len(self.layers[0]) + 2 * sum(map(len, self.layers[1:])) + 1

    def __contains__(self, position: int) -> bool:
        cross = _cross()
        if position.bit_count() >= START.bit_count():
            return position == START  # a last peg may be elsewhere, but the first vacancy may not
        if position.bit_count() > _HALF:
            position ^= cross.full
        least = cross.images(cross.batch([position])).min(axis=1)
        return position > 0 and bool(among(least, self.layers[position.bit_count() - 1])[0])

    @classmethod
    def build(cls) -> "Table":
        """Meet in the middle: the complements of a game's positions, last to first, are a game too.

        By the colours, the last peg is in the centre or at the tip of an arm, and whatever can end at a
        tip can end in the centre. So a position can be won just if the start reaches its complement.
        """
        cross = _cross()
        reached = [cross.batch([START])]
        while len(reached) < _HALF:
            reached.append(cross.next_layer(reached[-1]))
        layers = [reached[-1]]
        while reached:
            children = cross.next_layer(layers[-1])
            layers.append(children[among(children, cross.complements(reached.pop()))])
        return cls([cross.next_layer(layers[-2]), *layers[-2:0:-1]])

    def encode(self) -> bytes:
        header = _HEADER.pack(_MAGIC, VERSION, *map(len, self.layers))
        gaps = np.concatenate([np.diff(layer, prepend=np.uint64(0)) for layer in self.layers])
        return lzma.compress(header + _cross().octets(gaps).tobytes())

    @classmethod
    def decode(cls, data: bytes) -> "Table":
        """Raises `ValueError` unless `data` is a whole table of this version."""
        try:
            plain = lzma.decompress(data)
            magic, version, *counts = _HEADER.unpack_from(plain)
        except (lzma.LZMAError, struct.error) as error:
            raise ValueError("damaged peg table") from error
        if (magic, version) != (_MAGIC, VERSION):
            raise ValueError(f"not a peg table of version {VERSION}")
        planes = np.frombuffer(plain, np.uint8, offset=_HEADER.size).reshape(_GAP_BYTES, sum(counts))
        octets = np.zeros((sum(counts), 8), np.uint8)
        for byte, plane in enumerate(planes):
            octets[:, byte] = plane
        layers = np.split(octets.view("<u8").ravel(), np.cumsum(counts)[:-1])
        return cls([layer.cumsum(out=layer) for layer in layers])


class _Cross(Board):
    """The 33-hole board with its symmetries."""

    def __init__(self) -> None:
        super().__init__(CROSS)
        images = [
            [self.pack([hole]) for u in (x, 8 - x) for v in (y, 8 - y) for hole in ((u, v), (v, u))]
            for x, y in self.holes
        ]
        self.images = Sums(self, np.array(images, self.dtype))
        self._flip_images = self.images(self.flips).T.copy()

    def next_layer(self, layer: Batch) -> Batch:
        """The least images of all that is one jump on."""
        parts = []
        for chunk in _chunks(layer):
            jumps, parents = self.legal(chunk)
            pairs = zip(self.images(chunk).T.copy(), self._flip_images, strict=True)
            children = [images.take(parents) ^ flips.take(jumps) for images, flips in pairs]
            parts.append(distinct(reduce(np.minimum, children)))
        return distinct(np.concatenate(parts))

    def complements(self, layer: Batch) -> Batch:
        parts = [self.images(chunk ^ self.full).min(axis=1) for chunk in _chunks(layer)]
        return distinct(np.concatenate(parts))


def _chunks(layer: Batch) -> list[Batch]:
    return [layer[at : at + _CHUNK] for at in range(0, len(layer), _CHUNK)]


_cross = cache(_Cross)
