"""Taking a design apart by breadth-first search. A position holds each piece's place in four bits."""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.chain import (
    HOME,
    MOST,
    MOST_POSITIONS,
    SLOTS,
    Chain,
    signed,
)
from burrwood.engine.interlock.generator.target_shape import DRIFT
from burrwood.engine.jit import compiled, lowest_bit

_LANES = 0x0001_0001_0001_0001
_PLACES = _LANES * 0x7FFF
_EXITS = _LANES * (1 | 1 << 2 * HOME)
_NEAR_HOME = _LANES * ((1 << 2 * DRIFT + 1) - 1 << HOME - DRIFT)
_ASSEMBLED = 0x1111_1111 * HOME
_GROUP_TRIES = 16  # a group that can creep out is seldom far from doing so
_POSITION = 0xFFFF_FFFF  # above it, the queue holds the last mover, and `visited` the stamp of the stage


@compiled
def walk(chain: Chain, least_level: int) -> Any:
    """How many pieces cannot be taken out. With none, `new_level` and `sign` describe the design.

    All count as stuck if a piece drifts before the first is free, or the level is under `least_level`.
    """
    for piece in range(chain.pieces):
        for place in range(16):
            chain.probing[piece, place, 0] = chain.probing[piece, place, 1] = 0
    chain.position = _ASSEMBLED
    present = (1 << chain.pieces) - 1
    # A bare constant as an argument would have numba compile the function once for each value.
    chain.new_level = _free_one(chain, present, least_level, signed(1))
    if not chain.new_level:
        return chain.pieces
    while present := present ^ chain.leavers:
        moves = _free_one(chain, present, signed(0), signed(0))
        if not moves and not (chain.may_creep and _free_group(chain, present)):
            stuck = 0
            for piece in range(chain.pieces):
                stuck += present >> piece & 1
            return stuck
    return 0


@compiled
def _travel(here: int, taken: int) -> int:
    """For four pieces at once, the places that each can slide to."""
    free = _PLACES & ~taken
    reached = here | (free + here ^ free) & free
    for distance in (1, 2, 4, 8):
        reached |= free & reached >> distance
        free &= free >> distance
    return reached


@compiled
def _free_one(chain: Chain, present: int, least_moves: int, is_first: int) -> int:
    """The fewest moves that take a piece out, or 0. Notes it in `leavers`, and the `position` that it left.

    The first stage goes on through every position in which no piece is free, to see that none drifts.
    """
    chain.stamp += 1
    stamp = (chain.stamp & 0x7FFF_FFFF) << 32
    _is_new(chain, chain.position | stamp)
    chain.queue[0] = chain.position | MOST << 32
    head, tail, layer_end, moves, fewest = 0, 1, 1, 1, 0
    while head < tail:
        if head == layer_end:
            layer_end = tail
            moves += 1
        position, last_mover = chain.queue[head] & _POSITION, chain.queue[head] >> 32
        head += 1
        chain.queued = head
        chain.work += 1
        low_taken = high_taken = low_here = high_here = 0
        for piece in range(chain.pieces):
            if present >> piece & 1:
                place = position >> 4 * piece & 15
                low_taken |= chain.hits[piece, place, 0]
                high_taken |= chain.hits[piece, place, 1]
                low_here |= (piece < 4) << 16 * (piece & 3) + place
                high_here |= (piece >= 4) << 16 * (piece & 3) + place
        low, high = _travel(low_here, low_taken), _travel(high_here, high_taken)
        for piece in range(chain.pieces):
            if present >> piece & 1:
                place = position >> 4 * piece & 15
                # The places swept and their two stops decide all that follows.
                chain.probing[piece, place, 0] |= low | low << 1 | low >> 1
                chain.probing[piece, place, 1] |= high | high << 1 | high >> 1
        if (low | high) & _EXITS:
            if not fewest:
                if moves < least_moves:
                    return 0
                fewest = moves
                bit = lowest_bit(np.uint64(low & _EXITS or high & _EXITS))
                leaver = (bit >> 4) + (0 if low & _EXITS else 4)
                chain.sign[leaver] = 1 if bit & 15 else -1
                chain.leavers, chain.position = 1 << leaver, position
            if is_first:
                continue
            break
        if tail > MOST_POSITIONS or (is_first and (low | high) & ~_NEAR_HOME):
            return 0
        for half in range(2):
            stops = (high ^ high_here if half else low ^ low_here) & _NEAR_HOME
            if last_mover >> 2 == half:
                stops &= ~(0xFFFF << 16 * (last_mover & 3))
            while stops:
                bit = lowest_bit(np.uint64(stops))
                stops &= stops - 1
                mover = 4 * half + (bit >> 4)
                reached = position & ~(15 << 4 * mover) | (bit & 15) << 4 * mover
                if _is_new(chain, reached | stamp):
                    chain.queue[tail] = reached | mover << 32
                    tail += 1
    return fewest


@compiled
def _is_new(chain: Chain, stamped: int) -> Any:
    slot = (stamped & _POSITION) * 0x61C8_8647 >> 19 & SLOTS - 1
    while chain.visited[slot] >> 32 == stamped >> 32:
        if chain.visited[slot] == stamped:
            return False
        slot = slot + 1 & SLOTS - 1
    chain.visited[slot] = stamped
    return True


@compiled
def _free_group(chain: Chain, present: int) -> bool:
    """Look in the last stage's positions for pieces on one axis that can leave by taking turns."""
    for index in range(min(chain.queued, _GROUP_TRIES)):
        position = chain.queue[index] & _POSITION
        for sign in range(-1, 2, 2):
            chain.work += 2
            for piece in range(chain.pieces):
                place, lane = position >> 4 * piece & 15, 16 * (piece & 3)
                ahead = (0x8000 - (2 << place) if sign > 0 else (1 << place) - 1) << lane
                chain.pushes[piece] = 1 << piece
                chain.touches[piece] = 0
                for other in range(chain.pieces):
                    if present >> piece & present >> other & 1:
                        hits = chain.hits[other, position >> 4 * other & 15, piece >> 2]
                        chain.pushes[piece] |= (hits & ahead != 0) << other
                        chain.touches[piece] |= (hits >> lane + place + sign & 1) << other
            for first in range(chain.pieces):
                group = _creepers(chain, first) if present >> first & 1 else 0
                if group:
                    for piece in range(chain.pieces):
                        if group >> piece & 1:
                            chain.sign[piece] = sign
                            for other in range(chain.pieces):
                                chain.probing[other, position >> 4 * other & 15, piece >> 2] |= (
                                    0x7FFF << 16 * (piece & 3)
                                )
                    chain.leavers, chain.position = group, position
                    return True
    return False


@compiled
def _creepers(chain: Chain, first: int) -> Any:
    """`first` and all in its way, if they share an axis and no ring of them is wedged tight. Else 0."""
    group, known = chain.pushes[first], 0
    while group != known:
        known = group
        for piece in range(chain.pieces):
            if group >> piece & 1:
                if chain.dimension[piece] != chain.dimension[first]:
                    return 0
                group |= chain.pushes[piece]
    wedged, known = group, 0
    while wedged != known:
        known = wedged
        for piece in range(chain.pieces):
            if not chain.touches[piece] & wedged:
                wedged &= ~(1 << piece)
    return 0 if wedged else group
