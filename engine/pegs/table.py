"""The table of the standard game: every position that its start can reach and that can still be won.

Exchange pegs and empty holes in every position of a game and read it backward: the result is a
game too. By the colour classes, the last peg of the standard game is in the centre or at the tip
of an arm, and the last two pegs can always jump into the centre instead. So a position can be won
exactly if the start, whose complement is one peg in the centre, reaches the position's complement.
The table is therefore closed under complements, and only its positions of up to 16 pegs are stored.

For games that must end at a given tip, the table also says which tips each position can end at.
"""

import lzma
import struct
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.bitboard import Batch, BitBoard, Symmetries, among, chunks, distinct, links
from burrwood.engine.pegs.grid import SQUARE, Hole
from burrwood.engine.pegs.rules import PegSolitaire

VERSION = 2
CROSS = frozenset((x, y) for x in range(1, 8) for y in range(1, 8) if 3 <= x <= 5 or 3 <= y <= 5)
FULL = (1 << len(CROSS)) - 1
CENTRE = 1 << 16  # The centre is the 17th hole in reading order.
START = FULL ^ CENTRE
TIP_BITS = (1, 13, 19, 31)  # The tips of the top, left, right and bottom arms.

_HEADER = struct.pack("<8sI", b"BURRPEGS", VERSION)
_MOST_STORED_PEGS = 16


class Table:
    """The winnable positions of the standard game. Its length counts symmetric positions once."""

    def __init__(self, stored: Batch, packed_tips: bytes) -> None:
        self.stored = stored
        """The canonical forms of the positions with up to 16 pegs, sorted."""

        self._packed_tips = packed_tips

    def __len__(self) -> int:
        # One stored position has no complement in the table: the last peg at the tip of an arm.
        return 2 * len(self.stored) - 1

    def __contains__(self, position: int) -> bool:
        return bool(self.lists(np.array([position], np.uint64))[0])

    def lists(self, layer: Batch) -> NDArray[np.bool_]:
        """Return which positions of `layer` are in the table. They must all have equally many pegs."""
        pegs = int(layer[0]).bit_count() if len(layer) else 0
        if pegs >= START.bit_count():
            return np.asarray(layer == START)
        if pegs > _MOST_STORED_PEGS:
            layer = layer ^ FULL
        return among(cross_symmetries().canonical(layer), self.stored)

    def can_finish(self, position: int, finish: int | None) -> bool:
        """Return whether `position` is listed and can end with one peg, at `finish` if that is given."""
        if position not in self:
            return False
        if finish is None or position == finish:
            return True
        if position.bit_count() == 1:
            return False
        if finish == CENTRE:
            return True
        if finish.bit_length() - 1 not in TIP_BITS:
            return False
        is_stored = position.bit_count() <= _MOST_STORED_PEGS
        images = cross_symmetries().images(np.array([position if is_stored else position ^ FULL], np.uint64))
        turn = images.argmin()
        tips = int(self._tips[self.stored.searchsorted(images[turn, 0])]) >> (0 if is_stored else 4)
        turned_tip = cross_symmetries().bit_images[turn, finish.bit_length() - 1]
        return bool((tips >> TIP_BITS.index(turned_tip)) & 1)

    @cached_property
    def _tips(self) -> NDArray[np.uint8]:
        """A byte for each stored position, as `_find_tips` makes them. Most games never need these."""
        return np.frombuffer(lzma.decompress(self._packed_tips), np.uint8)

    @classmethod
    def build(cls) -> "Table":
        """Compute the table, by a breadth-first search that meets itself in the middle.

        The search lists everything that the first 15 jumps reach. From there on it keeps only the
        positions whose complements it has listed, which are those that can be won.
        """
        reached = [np.array([START], np.uint64)]
        while len(reached) < _MOST_STORED_PEGS:
            reached.append(next_layer(reached[-1]))
        layer = reached[-1]
        winnable = []
        for complements in reversed(reached[1:]):
            children = next_layer(layer)
            layer = children[among(children, distinct(cross_symmetries().canonical(complements ^ FULL)))]
            winnable.append(layer)
        winnable.append(next_layer(layer))  # The last peg, wherever it is.
        stored = distinct(np.concatenate(winnable))
        return cls(stored, lzma.compress(_find_tips(stored).tobytes()))

    def encode(self) -> bytes:
        """Return the table as a file: the differences between successive positions, then the tips."""
        gaps = np.diff(self.stored, prepend=np.uint64(0))
        return lzma.compress(_HEADER + gaps.astype("<u4").tobytes()) + self._packed_tips

    @classmethod
    def decode(cls, data: bytes) -> "Table":
        """Read what `encode` wrote. Raises `ValueError` unless it is a whole table of this version."""
        first_stream = lzma.LZMADecompressor()
        try:
            plain = first_stream.decompress(data)
        except lzma.LZMAError as error:
            raise ValueError("damaged peg table") from error
        if not first_stream.eof:
            raise ValueError("damaged peg table")
        if not plain.startswith(_HEADER):
            raise ValueError(f"not a peg table of version {VERSION}")
        gaps = np.frombuffer(plain, "<u4", offset=len(_HEADER)).astype(np.uint64)
        return cls(gaps.cumsum(out=gaps), first_stream.unused_data)


def _find_tips(stored: Batch) -> NDArray[np.uint8]:
    """Return, for each stored position, the tips at which it and its complement can end.

    The low four bits of a byte are the position's, in the order of `TIP_BITS`, and the high four
    are its complement's. They are found layer by layer, from the last peg back to the start: a
    position can end wherever one of its children can.
    """
    symmetries = cross_symmetries()
    # For each symmetry and set of tips, the set that the symmetry turns into it.
    unturned = np.zeros((len(symmetries.bit_images), 16), np.uint8)
    for turn, images in enumerate(symmetries.bit_images):
        for index, tip in enumerate(TIP_BITS):
            unturned[turn] |= ((np.arange(16, dtype=np.uint8) >> TIP_BITS.index(images[tip])) & 1) << index
    turned = unturned.argsort(axis=1).astype(np.uint8)

    counts = np.bitwise_count(stored)
    result = np.zeros(len(stored), np.uint8)
    below = stored[counts == 1]
    tips_below = np.packbits(below[:, None] == [1 << tip for tip in TIP_BITS], axis=1, bitorder="little")[
        :, 0
    ]
    for pegs in range(2, len(CROSS)):
        is_stored = pegs <= _MOST_STORED_PEGS
        rows = np.flatnonzero(counts == (pegs if is_stored else len(CROSS) - pegs))
        layer = stored[rows] if is_stored else stored[rows] ^ FULL
        parts = []
        for chunk in chunks(layer):
            found = links(cross_board(), chunk, below, symmetries)
            parts.append(np.zeros(len(chunk), np.uint8))
            np.bitwise_or.at(parts[-1], found.parents, unturned[found.turns, tips_below[found.children]])
        tips = np.concatenate(parts)
        result[rows] |= tips << (0 if is_stored else 4)
        # The next layer looks its children up by their canonical forms, which a complement is not.
        images = symmetries.images(layer)
        order = images.min(axis=0).argsort()
        below = images.min(axis=0)[order]
        tips_below = turned[images.argmin(axis=0), tips][order]
    return result


def is_cross(rules: PegSolitaire) -> bool:
    """Return whether a game is played on the 33-hole cross, wherever in the grid that is drawn."""
    left = min(column for column, _ in rules.holes) - 1
    top = min(row for _, row in rules.holes) - 1
    moved: set[Hole] = {(column - left, row - top) for column, row in rules.holes}
    return rules.grid == SQUARE and moved == CROSS


@cache
def cross_board() -> BitBoard:
    """Return the 33-hole cross."""
    return BitBoard(PegSolitaire(CROSS, ()))


@cache
def cross_symmetries() -> Symmetries:
    """Return the eight symmetries of the 33-hole cross."""
    return Symmetries(cross_board(), list(SQUARE.symmetries(CROSS)))


def next_layer(layer: Batch) -> Batch:
    """Return the canonical forms of all positions of the cross one jump after `layer`, sorted."""
    return distinct(np.concatenate([distinct(cross_symmetries().children(chunk)) for chunk in chunks(layer)]))
