"""Sets of fixed-axis positions, and the slides between them. Pieces are indexed from 0 here.

A box gives each piece a set of offsets and stands for every combination of them. It is one integer
with a field for each piece. A field has a bit for each place, which is an offset counted from -EXIT,
and a spare bit on top.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.tracks import EXIT, OFFSETS
from burrwood.engine.pace import Pace

Box = int

PLACES = len(OFFSETS)
ANYWHERE = (1 << PLACES) - 1
EXITS = 1 | 1 << PLACES - 1
WIDTH = PLACES + 1


def pack(fields: Iterable[int]) -> Box:
    return sum(places << WIDTH * piece for piece, places in enumerate(fields))


def point(offsets: Iterable[int]) -> Box:
    """The box that holds one position."""
    return pack(1 << offset + EXIT for offset in offsets)


def field(box: Box, piece: int) -> int:
    return box >> WIDTH * piece & ANYWHERE


def bits(mask: int) -> Iterator[int]:
    """The indices of the set bits, highest first."""
    while mask:
        index = mask.bit_length() - 1
        yield index
        mask ^= 1 << index


class Space:
    """Where the pieces of one puzzle collide."""

    def __init__(self, rules: FixedAxes, pace: Pace) -> None:
        self.pieces = range(len(rules.pieces))
        # hits[piece][place] is the box of the other pieces' places that overlap it there.
        self.hits = [[0] * PLACES for _ in self.pieces]
        self.meeting: set[tuple[int, ...]] = set()  # the pairs that can collide at all
        self._everywhere = pack(ANYWHERE for _ in self.pieces)
        self._spares = pack(1 << PLACES for _ in self.pieces)
        for first, second in combinations(self.pieces, 2):
            for place, offset in enumerate(OFFSETS):
                pace.tick()
                if taken := rules.tracks.collisions(second, first, offset):
                    self.meeting.add((first, second))
                    self.hits[first][place] |= taken << WIDTH * second
                    for other_place in bits(taken):
                        self.hits[second][other_place] |= 1 << WIDTH * first + place

    def successors(self, box: Box, last_mover: int) -> Iterator[tuple[Box, Box, int]]:
        """The slides of every piece but the last to move, which could have gone there at once."""
        for mover in self.pieces:
            if mover != last_mover:
                yield from self._slides(box, mover)

    def _slides(self, box: Box, mover: int) -> Iterator[tuple[Box, Box, int]]:
        """Every position outside `box` that one slide of `mover` reaches from inside it.

        The farther it goes, the fewer places are left to the others. Each such narrowing gives two
        boxes: the positions gained, and a wider one with all that `mover` can reach beside them.
        """
        shift = WIDTH * mover
        hits, everywhere, spares = self.hits[mover], self._everywhere, self._spares
        here = box >> shift & ANYWHERE
        away = ANYWHERE ^ here
        gains: dict[Box, int] = {}
        for step, edges in (1, here << 1 & away), (-1, here >> 1 & away):
            for place in bits(edges):
                narrowed = box
                while place >= 0 and away >> place & 1:
                    if struck := narrowed & hits[place]:
                        narrowed ^= struck
                        # The sum carries into the spare bit of each field that is not empty.
                        if narrowed + everywhere & spares != spares:
                            break
                    gains[narrowed] = gains.get(narrowed, 0) | 1 << shift + place
                    place += step
        for narrowed, gain in gains.items():
            whole = narrowed
            for wider, more in gains.items():
                if narrowed & wider == narrowed:
                    whole |= more
            yield narrowed ^ here << shift | gain, whole, mover

    def travel(self, position: Box, mover: int) -> int:
        """The places that `mover` can slide to from one position, with the one it is at."""
        hits = self.hits[mover]
        low = high = field(position, mover).bit_length() - 1
        while low > 0 and not hits[low - 1] & position:
            low -= 1
        while high < PLACES - 1 and not hits[high + 1] & position:
            high += 1
        return (2 << high) - (1 << low)


class BoxIndex:
    """Boxes, each reached in some number of moves. A set of them is an integer with a bit for each."""

    def __init__(self, space: Space) -> None:
        self.holding = [0] * (WIDTH * len(space.pieces))  # those that have each bit of a box
        self.within = [0]  # those reached in at most 0, 1, 2... moves

    def add(self, box: Box, moves: int) -> None:
        """`moves` may be one more than any before."""
        member = self.within[-1] + 1
        for bit in bits(box):
            self.holding[bit] |= member
        if moves == len(self.within):
            self.within.append(self.within[-1])
        self.within[moves:] = [boxes | member for boxes in self.within[moves:]]

    def contains(self, box: Box, moves: int) -> bool:
        """Whether one box reached in at most `moves` holds all of `box`."""
        candidates = self.within[min(moves, len(self.within) - 1)]
        while box and candidates:
            bit = box.bit_length() - 1
            candidates &= self.holding[bit]
            box ^= 1 << bit
        return bool(candidates)
