"""Taking a design apart by breadth-first search. A position holds each piece's place in four bits."""

from typing import Any

import numpy as np

from burrwood.engine.compiled import compiled
from burrwood.engine.interlock.design.chain import HOME, MOST, MOST_POSITIONS, SLOTS, Chain, lowest_bit
from burrwood.engine.interlock.design.mould import DRIFT

_LANES = 0x0001_0001_0001_0001
_PLACES = _LANES * 0x7FFF
_EXITS = _LANES * (1 | 1 << 2 * HOME)
_NEAR_HOME = _LANES * ((1 << 2 * DRIFT + 1) - 1 << HOME - DRIFT)
_ASSEMBLED = 0x1111_1111 * HOME
_POSITION = 0xFFFF_FFFF  # above it, the queue holds the last mover, and `visited` the stamp of the stage


@compiled
def walk(chain: Chain, least_level: int) -> int:
    """How many pieces cannot be taken out. With none, `new_level` and `sign` describe the design.

    All count as stuck if a piece drifts before the first is free, or the level is under `least_level`.
    """
    for piece in range(chain.pieces):
        for place in range(16):
            chain.probing[piece, place, 0] = chain.probing[piece, place, 1] = 0
    chain.position = _ASSEMBLED
    present = (1 << chain.pieces) - 1
    for left in range(chain.pieces, 0, -1):
        is_first = left == chain.pieces
        moves = _free_one(chain, present, least_level if is_first else 0, is_first)
        if is_first:
            chain.new_level = moves
        if not moves:
            return left
        present ^= 1 << chain.leaver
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
def _free_one(chain: Chain, present: int, least_moves: int, is_first: bool) -> int:
    """The fewest moves that take a piece out, or 0. Leaves the `leaver`, and the `position` that it left.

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
                chain.probing[piece, place, 0] |= low | low << 1 | low >> 1
                chain.probing[piece, place, 1] |= high | high << 1 | high >> 1
        if (low | high) & _EXITS:
            if not fewest:
                if moves < least_moves:
                    return 0
                fewest = moves
                bit = lowest_bit(np.uint64(low & _EXITS or high & _EXITS))
                chain.leaver = (bit >> 4) + (0 if low & _EXITS else 4)
                chain.sign[chain.leaver] = 1 if bit & 15 else -1
                chain.position = position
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
