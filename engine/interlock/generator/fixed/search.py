"""Taking a design apart under fixed axes, by breadth-first search.

A position is one word with each piece's place in four bits. Sets of places come in two words, `low` for
pieces 0 to 3 and `high` for pieces 4 to 7, so that one operation sweeps four pieces. The top bit of each
lane is never a place, which keeps carries and shifts from crossing into the next lane.
"""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.chain import MOST_PIECES, Chain, signed
from burrwood.engine.interlock.generator.fixed.chain import DRIFT, HOME, LANE, MOST_POSITIONS, SLOTS
from burrwood.engine.jit import count_bits, lowest_bit, subroutine

_EVERY_LANE = 0x0001_0001_0001_0001  # a set of places times this is that set for four pieces
_PLACES = _EVERY_LANE * 0x7FFF
_EXITS = _EVERY_LANE * (1 | (1 << (2 * HOME)))
_NEAR_HOME = _EVERY_LANE * (((1 << (2 * DRIFT + 1)) - 1) << (HOME - DRIFT))
_ASSEMBLED = 0x1111_1111 * HOME
_POSITION = 0xFFFF_FFFF  # above these bits, `queue` holds the last mover and `visited` the search's stamp
_GROUP_TRIES = 16  # positions; a group that can creep out is seldom far from doing so


@subroutine
def count_stuck(chain: Chain, least_level: int) -> Any:
    """Take out one piece after another, and return how many cannot be taken out.

    If none is stuck, `new_level` and `sign` describe the design. All count as stuck if a piece can drift
    before the first is free, or if the level is under `least_level`.
    """
    for piece in range(chain.pieces):
        for place in range(LANE):
            chain.probed[piece, place, 0] = 0
            chain.probed[piece, place, 1] = 0
    chain.position = _ASSEMBLED
    present = (1 << chain.pieces) - 1
    # A bare constant as an argument could have numba compile the function once for each value.
    chain.new_level = _free_one(chain, present, least_level, signed(1))
    if not chain.new_level:
        return chain.pieces
    while present := present ^ chain.leavers:
        moves = _free_one(chain, present, signed(0), signed(0))
        if not moves and not (chain.may_creep and _free_group(chain, present)):
            return count_bits(present)
    return 0


@subroutine
def _travel(here: int, taken: int) -> int:
    """Return the places that each of four pieces can slide to, given the one bit of each place in `here`."""
    free = _PLACES & ~taken
    # Upward: adding the bit of `here` carries through the run of free bits above it, and flips just those.
    reached = here | (((free + here) ^ free) & free)
    # Downward there is no carry, so the reach is doubled four times (a Kogge-Stone fill).
    for distance in (1, 2, 4, 8):
        reached |= free & (reached >> distance)
        free &= free >> distance
    return reached


@subroutine
def _free_one(chain: Chain, present: int, least_moves: int, is_first: int) -> int:
    """Return the fewest moves from `position` that take out one of the pieces `present`, or 0.

    The piece is noted in `leavers`, and `position` becomes the one that it left. For the first piece the
    search goes on through every position in which none is free, to see that none drifts.
    """
    chain.stamp += 1
    stamp = (chain.stamp & 0x7FFF_FFFF) << 32
    _is_new(chain, chain.position | stamp)
    chain.queue[0] = chain.position | (MOST_PIECES << 32)
    head = 0
    tail = 1
    layer_end = 1  # where in the queue the positions begin that take one more move
    moves = 1
    fewest = 0
    while head < tail:
        if head == layer_end:
            layer_end = tail
            moves += 1
        position = chain.queue[head] & _POSITION
        last_mover = chain.queue[head] >> 32
        head += 1
        chain.expanded = head
        chain.work += 1

        low_taken = high_taken = 0
        low_here = high_here = 0
        for piece in range(chain.pieces):
            if (present >> piece) & 1:
                place = (position >> (4 * piece)) & 15
                low_taken |= chain.hits[piece, place, 0]
                high_taken |= chain.hits[piece, place, 1]
                low_here |= (piece < 4) << (LANE * (piece & 3) + place)
                high_here |= (piece >= 4) << (LANE * (piece & 3) + place)
        low = _travel(low_here, low_taken)
        high = _travel(high_here, high_taken)
        for piece in range(chain.pieces):
            if (present >> piece) & 1:
                place = (position >> (4 * piece)) & 15
                # The places swept and the two that stop each sweep decide all that follows.
                chain.probed[piece, place, 0] |= low | (low << 1) | (low >> 1)
                chain.probed[piece, place, 1] |= high | (high << 1) | (high >> 1)

        if (low | high) & _EXITS:
            if not fewest:
                if moves < least_moves:
                    return 0
                fewest = moves
                bit = lowest_bit(np.uint64((low & _EXITS) or (high & _EXITS)))
                leaver = (bit >> 4) + (0 if low & _EXITS else 4)
                chain.sign[leaver] = 1 if bit & 15 else -1
                chain.leavers = 1 << leaver
                chain.position = position
            if is_first:
                continue
            break
        if tail > MOST_POSITIONS or (is_first and (low | high) & ~_NEAR_HOME):
            return 0

        for half in range(2):
            stops = ((high ^ high_here) if half else (low ^ low_here)) & _NEAR_HOME
            if (last_mover >> 2) == half:  # its other stops were one move from the position before
                stops &= ~(0xFFFF << (LANE * (last_mover & 3)))
            while stops:
                bit = lowest_bit(np.uint64(stops))
                stops &= stops - 1
                mover = 4 * half + (bit >> 4)
                reached = (position & ~(15 << (4 * mover))) | ((bit & 15) << (4 * mover))
                if _is_new(chain, reached | stamp):
                    chain.queue[tail] = reached | (mover << 32)
                    tail += 1
    return fewest


@subroutine
def _is_new(chain: Chain, stamped: int) -> Any:
    """Add a position to the hash table and return whether it was new. A slot with an old stamp is empty."""
    slot = (((stamped & _POSITION) * 0x61C8_8647) >> 19) & (SLOTS - 1)  # Fibonacci hashing
    while (chain.visited[slot] >> 32) == (stamped >> 32):
        if chain.visited[slot] == stamped:
            return False
        slot = (slot + 1) & (SLOTS - 1)
    chain.visited[slot] = stamped
    return True


@subroutine
def _free_group(chain: Chain, present: int) -> bool:
    """Look in the last search's positions for pieces on one axis that can creep out by taking turns."""
    for queued in range(min(chain.expanded, _GROUP_TRIES)):
        position = chain.queue[queued] & _POSITION
        for sign in range(-1, 2, 2):
            chain.work += 2
            _find_pieces_ahead(chain, present, position, sign)
            for first in range(chain.pieces):
                group = _creeping_group(chain, first) if (present >> first) & 1 else 0
                if not group:
                    continue
                for piece in range(chain.pieces):
                    if (group >> piece) & 1:
                        chain.sign[piece] = sign
                        for other in range(chain.pieces):
                            place = (position >> (4 * other)) & 15
                            chain.probed[other, place, piece >> 2] |= 0x7FFF << (LANE * (piece & 3))
                chain.leavers = group
                chain.position = position
                return True
    return False


@subroutine
def _find_pieces_ahead(chain: Chain, present: int, position: int, sign: int) -> None:
    """Fill in `pushes` and `touches` for each piece going in the direction `sign`."""
    for piece in range(chain.pieces):
        place = (position >> (4 * piece)) & 15
        lane = LANE * (piece & 3)
        ahead = ((0x8000 - (2 << place)) if sign > 0 else ((1 << place) - 1)) << lane
        chain.pushes[piece] = 1 << piece
        chain.touches[piece] = 0
        for other in range(chain.pieces):
            if (present >> piece) & (present >> other) & 1:
                hits = chain.hits[other, (position >> (4 * other)) & 15, piece >> 2]
                chain.pushes[piece] |= ((hits & ahead) != 0) << other
                chain.touches[piece] |= ((hits >> (lane + place + sign)) & 1) << other


@subroutine
def _creeping_group(chain: Chain, first: int) -> Any:
    """Return `first` and all in its way, if they share an axis and no ring of them is tight. Otherwise 0."""
    group = chain.pushes[first]
    known = 0
    while group != known:
        known = group
        for piece in range(chain.pieces):
            if (group >> piece) & 1:
                if chain.dimension[piece] != chain.dimension[first]:
                    return 0
                group |= chain.pushes[piece]
    # Drop each piece that has room to step. Any that are left block each other in a ring.
    wedged = group
    known = 0
    while wedged != known:
        known = wedged
        for piece in range(chain.pieces):
            if not chain.touches[piece] & wedged:
                wedged &= ~(1 << piece)
    return 0 if wedged else group
