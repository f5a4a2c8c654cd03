"""Boxes, which are sets of fixed-axis positions, and the slides that lead from one to another.

A box gives each piece a set of offsets, and stands for every combination of them. Searching over
boxes postpones the choice of where a piece stops until another piece needs the room.

A *place* is an offset counted from -EXIT, so it runs from 0 to PLACES - 1. A box is one integer with a
field of WIDTH bits for each piece, piece 0 lowest. Bit `place` of a field is set if the piece may be
at that place. The top bit of each field is a guard bit, which is 0 in every box:

    ... | guard, places 20 to 0 of piece 1 | guard, places 20 to 0 of piece 0 |

The intersection of two boxes is their bitwise and. A box with an empty field holds no position.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.tracks import EXIT, OFFSETS
from burrwood.engine.pace import Pace

Box = int

PLACES = len(OFFSETS)
WIDTH = PLACES + 1
ANYWHERE = (1 << PLACES) - 1  # The field of a piece that may be at any place.
EXITS = 1 | (1 << (PLACES - 1))  # The field of a piece that is at either exit.
NO_PIECE = -1  # The last mover at the start of a search.


class RouteStep(NamedTuple):
    """A box on a route, and the piece whose slide led to it."""

    box: Box
    mover: int


def pack(fields: Iterable[int]) -> Box:
    """Return the box that has these fields, one for each piece in order."""
    return sum(places << (WIDTH * piece) for piece, places in enumerate(fields))


def point(offsets: Iterable[int]) -> Box:
    """Return the box that holds just one position."""
    return pack(1 << (offset + EXIT) for offset in offsets)


def field(box: Box, piece: int) -> int:
    """Return the mask of the places that `box` allows to `piece`."""
    return (box >> (WIDTH * piece)) & ANYWHERE


def field_mask(piece: int) -> Box:
    """Return the bits of a box that belong to `piece`."""
    return ANYWHERE << (WIDTH * piece)


def bits(mask: int) -> Iterator[int]:
    """Yield the indices of the set bits of `mask`, highest first."""
    while mask:
        index = mask.bit_length() - 1
        yield index
        mask ^= 1 << index


class SearchSpace:
    """The collisions of one puzzle, tabulated for boxes. Pieces are indexed from 0.

    `collisions[piece][place]` has, in the layout of a box, the places of the other pieces that overlap
    `piece` at `place`. `colliding_pairs` has the pairs of pieces, in ascending order, that ever overlap.
    """

    def __init__(self, rules: FixedAxes, pace: Pace) -> None:
        self.pieces = range(len(rules.pieces))
        self.collisions = [[0] * PLACES for _ in self.pieces]
        self.colliding_pairs: set[tuple[int, ...]] = set()
        self._all_places = pack(ANYWHERE for _ in self.pieces)
        self._guard_bits = pack(1 << PLACES for _ in self.pieces)
        for first, second in combinations(self.pieces, 2):
            for place, offset in enumerate(OFFSETS):
                pace.tick()
                if blocked := rules.tracks.collisions(second, first, offset):
                    self.colliding_pairs.add((first, second))
                    self.collisions[first][place] |= blocked << (WIDTH * second)
                    for other_place in bits(blocked):
                        self.collisions[second][other_place] |= 1 << (WIDTH * first + place)

    def successors(self, box: Box, last_mover: int) -> Iterator[tuple[Box, Box, int]]:
        """Yield `(gained, whole, mover)` for the slides from `box`.

        The `gained` boxes together hold every position outside `box` that is one slide from it.
        `whole` is a box that contains `gained` and holds only positions within one slide of `box`.
        `last_mover` is skipped, because its previous slide could have gone to the same place.
        """
        for mover in self.pieces:
            if mover != last_mover:
                yield from self._slides(box, mover)

    def travel(self, position: Box, mover: int) -> int:
        """Return the mask of the places that `mover` can slide to from one position, including its own."""
        collisions = self.collisions[mover]
        low = high = field(position, mover).bit_length() - 1
        while low > 0 and not collisions[low - 1] & position:
            low -= 1
        while high < PLACES - 1 and not collisions[high + 1] & position:
            high += 1
        return (1 << (high + 1)) - (1 << low)  # The difference has the bits from low to high.

    def _slides(self, box: Box, mover: int) -> Iterator[tuple[Box, Box, int]]:
        """Yield the successors in which `mover` slides.

        The mover steps outward from each run of its places. Each step removes from the other fields
        the places that would be in its way, until some piece has none left. Every distinct box that
        this narrowing passes through gives one successor.
        """
        shift = WIDTH * mover
        collisions = self.collisions[mover]
        all_places = self._all_places
        guard_bits = self._guard_bits
        old_places = (box >> shift) & ANYWHERE
        new_places = ANYWHERE ^ old_places
        just_above = (old_places << 1) & new_places
        just_below = (old_places >> 1) & new_places

        gains: dict[Box, int] = {}  # For each narrowed box, the mover's places that need that narrowing.
        for step, first_places in (1, just_above), (-1, just_below):
            for place in bits(first_places):
                narrowed = box
                while place >= 0 and (new_places >> place) & 1:
                    if in_the_way := narrowed & collisions[place]:
                        narrowed ^= in_the_way
                        # Adding all ones to a field carries into its guard bit unless the field is
                        # empty, so one addition tests every field.
                        if ((narrowed + all_places) & guard_bits) != guard_bits:
                            break
                    gains[narrowed] = gains.get(narrowed, 0) | (1 << (shift + place))
                    place += step

        for narrowed, gain in gains.items():
            # A place that the mover reaches in a wider box, it also reaches in this one.
            whole = narrowed
            for wider, wider_gain in gains.items():
                if (narrowed & wider) == narrowed:
                    whole |= wider_gain
            yield (narrowed ^ (old_places << shift)) | gain, whole, mover


class BoxIndex:
    """An inverted index of boxes, each reached in some number of moves.

    Boxes are numbered as they are added, and a set of them is an integer with one bit for each.
    `having_bit[bit]` is the set of the boxes that have that bit, and `within[moves]` is the set of
    those reached in at most that many moves. A query is then a few intersections of big integers.
    """

    def __init__(self, space: SearchSpace) -> None:
        self.having_bit = [0] * (WIDTH * len(space.pieces))
        self.within = [0]

    def add(self, box: Box, moves: int) -> None:
        """Add a box. `moves` may be at most one more than the largest so far."""
        # The last set has every box, so it is all ones, and adding 1 gives the next unused bit.
        member = self.within[-1] + 1
        for bit in bits(box):
            self.having_bit[bit] |= member
        if moves == len(self.within):
            self.within.append(self.within[-1])
        self.within[moves:] = [boxes | member for boxes in self.within[moves:]]

    def contains(self, box: Box, moves: int) -> bool:
        """Return whether a single box that was reached in at most `moves` moves holds all of `box`."""
        candidates = self.within[min(moves, len(self.within) - 1)]
        while box and candidates:
            bit = box.bit_length() - 1
            candidates &= self.having_bit[bit]
            box ^= 1 << bit
        return bool(candidates)
