"""Giving one cell to another piece, with the tables of collisions and of cohesion kept up to date."""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.chain import GAP, HOME, MOST, OUTSIDE, Chain, signed
from burrwood.engine.interlock.generator.target_shape import DRIFT, SIDE
from burrwood.engine.jit import compiled, lowest_bit

_ONE, _ROW = np.uint64(1), np.uint64(SIDE)
_NOT_FIRST, _NOT_LAST = np.uint64(0xFEFEFEFEFEFEFEFE), np.uint64(0x7F7F7F7F7F7F7F7F)  # in their rows


@compiled
def give(chain: Chain, cell: int, piece: int) -> None:
    """Make `piece`, which may be GAP, the owner of `cell`."""
    former = signed(chain.owner[cell])
    chain.owner[cell] = piece
    for owner, change in ((former, -1), (piece, 1)):
        chain.size[owner] += change
        if owner != GAP:
            chain.share[owner] += change * chain.skin[cell]
            _count_overlaps(chain, cell, owner, change)
    for dimension in range(3):
        behind, ahead = _row_neighbours(chain, cell, dimension)
        for owner, change in ((former, -1), (piece, 1)):
            if owner != GAP:
                for first, second, by in (
                    (behind, owner, change),
                    (owner, ahead, change),
                    (behind, ahead, -change),
                ):
                    count = chain.follows[dimension, first, second]
                    chain.follows[dimension, first, second] = count + by
                    chain.hold_is_stale |= (count == 0) | (count + by == 0)


@compiled
def _row_neighbours(chain: Chain, cell: int, dimension: int) -> tuple[Any, Any]:
    """The nearest pieces behind and ahead of `cell`, however far; GAP where there is none."""
    along, stride = cell >> 3 * dimension & 7, 1 << 3 * dimension
    behind = ahead = GAP
    for distance in range(1, along + 1):
        behind = chain.owner[cell - distance * stride & OUTSIDE - 1]
        if behind != GAP:
            break
    for distance in range(1, SIDE - along):
        ahead = chain.owner[cell + distance * stride & OUTSIDE - 1]
        if ahead != GAP:
            break
    return behind, ahead


@compiled
def _count_overlaps(chain: Chain, cell: int, piece: int, change: int) -> None:
    """Two voxels meet at one pair of places, if they lie in a plane that holds both pieces' axes."""
    turned = cell | cell << 9  # x, y, z, x, y, z in three bits each
    for across in range(3):
        chain.planes[piece, across, turned >> 3 * across & 7] ^= _ONE << np.uint64(
            turned >> 3 * across + 3 & 63
        )
    mine = signed(chain.dimension[piece])
    for other in range(chain.pieces):
        if other == piece:
            continue
        theirs = signed(chain.dimension[other])
        across = (mine + 2) % 3 if mine == theirs else 3 - mine - theirs
        here = turned >> 3 * across + 3 & 63
        voxels = chain.planes[other, across, turned >> 3 * across & 7]
        if mine == theirs:
            voxels &= np.uint64(255) << np.uint64(here & 56)
        my_shift = 0 if mine == (across + 1) % 3 else 3
        pair = (min(piece, other) * MOST + max(piece, other)) * 256
        while voxels:
            there = lowest_bit(voxels)
            voxels &= voxels - _ONE
            my_place = HOME + (there >> my_shift & 7) - (here >> my_shift & 7)
            their_place = HOME + (here >> 3 - my_shift & 7) - (there >> 3 - my_shift & 7)
            if piece < other:
                index = pair + 16 * my_place + their_place
            elif mine != theirs:
                index = pair + 16 * their_place + my_place
            else:
                index = pair + 16 * (2 * HOME - my_place) + HOME
            count = chain.overlaps[index]
            chain.overlaps[index] = count + change
            if count and count + change:
                continue
            if mine == theirs:
                _redraw_parallel(chain, min(piece, other), max(piece, other))
            else:
                _flip(chain, piece, my_place, other, 1 << their_place)
                _flip(chain, other, their_place, piece, 1 << my_place)


@compiled
def _flip(chain: Chain, piece: int, place: int, other: int, places: int) -> None:
    bits = places << 16 * (other & 3)
    chain.hits[piece, place, other >> 2] ^= bits
    chain.walk_is_stale |= chain.probed[piece, place, other >> 2] & bits


@compiled
def _redraw_parallel(chain: Chain, first: int, second: int) -> None:
    """Pieces on one axis cannot pass a collision, so only the nearest on each side of 0 matters."""
    pair = (first * MOST + second) * 256 + HOME
    ahead = behind = 0  # how far `first` goes before it meets `second`; 0 if it never does
    for distance in range(HOME, 0, -1):
        if chain.overlaps[pair + 16 * (HOME + distance)]:
            ahead = distance
        if chain.overlaps[pair + 16 * (HOME - distance)]:
            behind = distance
    for mover, other, up, down in ((first, second, ahead, behind), (second, first, behind, ahead)):
        for place in range(HOME - DRIFT, HOME + DRIFT + 1):
            places = (up > 0) << min(place + up, 2 * HOME) | (down > 0) << max(place - down, 0)
            drawn = chain.hits[other, place, mover >> 2] >> 16 * (mover & 3) & 0xFFFF
            _flip(chain, other, place, mover, places ^ drawn)


@compiled
def can_spare(chain: Chain, cell: int) -> bool:
    """Whether the piece that owns `cell` stays connected without it."""
    piece = chain.owner[cell]
    for layer in range(SIDE + 2):
        chain.flood[layer] = 0
    joins = start = 0
    for side in range(6):
        if chain.owner[chain.near[cell, side]] == piece:
            joins += 1
            start = signed(chain.near[cell, side])
    if joins < 2:
        return True
    chain.flood[(start >> 6) + 1] = _ONE << np.uint64(start & 63)
    while True:
        grown = np.uint64(0)
        for layer in range(SIDE):
            room = chain.planes[piece, 2, layer] & ~(np.uint64(layer == cell >> 6) << np.uint64(cell & 63))
            wet = (chain.flood[layer] | chain.flood[layer + 1] | chain.flood[layer + 2]) & room
            wet |= (wet << _ONE & _NOT_FIRST | wet >> _ONE & _NOT_LAST) & room
            wet |= (wet << _ROW | wet >> _ROW) & room
            grown |= wet ^ chain.flood[layer + 1]
            chain.flood[layer + 1] = wet
        reached = 0
        for side in range(6):
            near = signed(chain.near[cell, side])
            reached += signed(chain.flood[(near >> 6) + 1] >> np.uint64(near & 63) & _ONE)
        if reached == joins or not grown:
            return reached == joins


@compiled
def looseness(chain: Chain) -> int:
    """The times that pushing one piece fails to push another, over all dimensions: 0 if it holds together.

    A puzzle of level 1 needs a key. That is piece 0, which then does not count along its own axis.
    """
    loose = 0
    for dimension in range(3):
        first = signed(chain.target == 1 and dimension == chain.dimension[0])
        for piece in range(first, chain.pieces):
            pushed = 1 << piece
            for other in range(first, chain.pieces):
                pushed |= (chain.follows[dimension, piece, other] > 0) << other
            chain.pushes[piece] = pushed
        for between in range(first, chain.pieces):
            for piece in range(first, chain.pieces):
                chain.pushes[piece] |= chain.pushes[between] * (chain.pushes[piece] >> between & 1)
        for piece in range(first, chain.pieces):
            for other in range(first, chain.pieces):
                loose += ~chain.pushes[piece] >> other & 1
    return loose
