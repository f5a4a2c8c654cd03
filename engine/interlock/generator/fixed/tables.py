"""Changing the owner of a cell under fixed axes, and updating the tables of collisions and cohesion."""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.annealing import set_owner
from burrwood.engine.interlock.generator.chain import GAP, MOST_PIECES, SIDES, Chain, signed
from burrwood.engine.interlock.generator.fixed.chain import CELLS, DRIFT, HOME, LANE
from burrwood.engine.interlock.generator.target_shape import SIDE
from burrwood.engine.jit import lowest_bit, subroutine

_ONE = np.uint64(1)
_ROW = np.uint64(SIDE)  # the shift from one row of a layer to the next
_NOT_FIRST_IN_ROW = np.uint64(0xFEFEFEFEFEFEFEFE)
_NOT_LAST_IN_ROW = np.uint64(0x7F7F7F7F7F7F7F7F)


@subroutine
def give(chain: Chain, cell: int, piece: int) -> None:
    """Make `piece`, which may be `GAP`, the owner of `cell`."""
    former = signed(chain.owner[cell])
    set_owner(chain, cell, piece)
    for owner, change in ((former, -1), (piece, 1)):
        if owner != GAP:
            _count_overlaps(chain, cell, owner, change)
    for dimension in range(3):
        behind, ahead = _row_neighbours(chain, cell, dimension)
        for owner, change in ((former, -1), (piece, 1)):
            if owner == GAP:
                continue
            # A voxel put into a row comes between the two that followed each other there.
            for first, second, by in (
                (behind, owner, change),
                (owner, ahead, change),
                (behind, ahead, -change),
            ):
                count = chain.follows[dimension, first, second]
                chain.follows[dimension, first, second] = count + by
                chain.cohesion_is_stale |= (count == 0) | (count + by == 0)


@subroutine
def _row_neighbours(chain: Chain, cell: int, dimension: int) -> tuple[Any, Any]:
    """Return the nearest pieces behind and ahead of `cell`, however far, with `GAP` where there is none."""
    coordinate = (cell >> (3 * dimension)) & 7
    stride = 1 << (3 * dimension)
    behind = ahead = GAP
    # The mask changes no index. It shows the compiler that none is negative.
    for distance in range(1, coordinate + 1):
        behind = chain.owner[(cell - distance * stride) & (CELLS - 1)]
        if behind != GAP:
            break
    for distance in range(1, SIDE - coordinate):
        ahead = chain.owner[(cell + distance * stride) & (CELLS - 1)]
        if ahead != GAP:
            break
    return behind, ahead


@subroutine
def _count_overlaps(chain: Chain, cell: int, piece: int, change: int) -> None:
    """Add a voxel to `piece`, or with a `change` of -1 take it away, in `planes`, `overlaps` and `hits`.

    Voxels of two pieces can meet only if they lie in a plane that holds both pieces' axes, and then they
    meet at one pair of places. So only one word of `planes` is read for each other piece. Pieces on the
    same axis meet within one row, and only the difference of their places matters, which is stored as if
    the later piece were at home.
    """
    # The coordinates twice over, x y z x y z, in three bits each. From any dimension on, the first three
    # bits are the slice across that dimension, and the next six are the cell's bit in that slice.
    coordinates = cell | (cell << 9)
    for across in range(3):
        bit = (coordinates >> (3 * across + 3)) & 63
        chain.planes[piece, across, (coordinates >> (3 * across)) & 7] ^= _ONE << np.uint64(bit)
    my_dimension = signed(chain.dimension[piece])
    for other in range(chain.pieces):
        if other == piece:
            continue
        their_dimension = signed(chain.dimension[other])
        parallel = my_dimension == their_dimension
        across = (my_dimension + 2) % 3 if parallel else 3 - my_dimension - their_dimension
        here = (coordinates >> (3 * across + 3)) & 63
        voxels = chain.planes[other, across, (coordinates >> (3 * across)) & 7]
        if parallel:
            voxels &= np.uint64(0xFF) << np.uint64(here & 56)
        # Which half of a bit's number is the coordinate along each piece's axis.
        my_shift = 0 if my_dimension == (across + 1) % 3 else 3
        their_shift = 3 - my_shift
        pair = (min(piece, other) * MOST_PIECES + max(piece, other)) * LANE**2
        while voxels:
            there = lowest_bit(voxels)
            voxels &= voxels - _ONE
            my_place = HOME + ((there >> my_shift) & 7) - ((here >> my_shift) & 7)
            their_place = HOME + ((here >> their_shift) & 7) - ((there >> their_shift) & 7)
            if piece < other:
                entry = pair + LANE * my_place + their_place
            elif not parallel:
                entry = pair + LANE * their_place + my_place
            else:
                entry = pair + LANE * (2 * HOME - my_place) + HOME
            count = chain.overlaps[entry]
            chain.overlaps[entry] = count + change
            if count and count + change:
                continue
            if parallel:
                _update_parallel(chain, min(piece, other), max(piece, other))
            else:
                _flip_hits(chain, piece, my_place, other, 1 << their_place)
                _flip_hits(chain, other, their_place, piece, 1 << my_place)


@subroutine
def _flip_hits(chain: Chain, piece: int, place: int, other: int, places: int) -> None:
    """Flip whether `piece` at `place` overlaps `other` at each of a set of `places`."""
    bits = places << (LANE * (other & 3))
    chain.hits[piece, place, other >> 2] ^= bits
    chain.search_is_stale |= chain.watched[piece, place, other >> 2] & bits


@subroutine
def _update_parallel(chain: Chain, first: int, second: int) -> None:
    """Rewrite the hits of two pieces on one axis. They cannot pass, so only the nearest each way is kept."""
    pair = (first * MOST_PIECES + second) * LANE**2 + HOME
    ahead = behind = 0  # how far `first` goes before it meets `second`; 0 if it never does
    for distance in range(HOME, 0, -1):
        if chain.overlaps[pair + LANE * (HOME + distance)]:
            ahead = distance
        if chain.overlaps[pair + LANE * (HOME - distance)]:
            behind = distance
    for mover, other, up, down in ((first, second, ahead, behind), (second, first, behind, ahead)):
        for place in range(HOME - DRIFT, HOME + DRIFT + 1):
            places = ((up > 0) << min(place + up, 2 * HOME)) | ((down > 0) << max(place - down, 0))
            stored = (chain.hits[other, place, mover >> 2] >> (LANE * (mover & 3))) & 0xFFFF
            _flip_hits(chain, other, place, mover, places ^ stored)


@subroutine
def can_spare(chain: Chain, cell: int) -> bool:
    """Return whether the piece that owns `cell` stays large enough and connected without it.

    A flood fill starts from one of the cell's neighbours in the piece and must reach the others. It fills
    a whole layer at a time: shifting a layer's word by one bit or by one row moves every cell to the next.
    """
    piece = chain.owner[cell]
    if chain.size[piece] <= chain.least_size:
        return False
    for layer in range(SIDE + 2):
        chain.flood[layer] = 0
    neighbours = 0
    start = 0
    for side in range(SIDES):
        if chain.owner[chain.neighbour[cell, side]] == piece:
            neighbours += 1
            start = signed(chain.neighbour[cell, side])
    if neighbours < 2:
        return True
    chain.flood[(start >> 6) + 1] = _ONE << np.uint64(start & 63)
    while True:
        grown = np.uint64(0)
        for layer in range(SIDE):
            removed = np.uint64(layer == (cell >> 6)) << np.uint64(cell & 63)
            room = chain.planes[piece, 2, layer] & ~removed
            filled = (chain.flood[layer] | chain.flood[layer + 1] | chain.flood[layer + 2]) & room
            filled |= (((filled << _ONE) & _NOT_FIRST_IN_ROW) | ((filled >> _ONE) & _NOT_LAST_IN_ROW)) & room
            filled |= ((filled << _ROW) | (filled >> _ROW)) & room
            grown |= filled ^ chain.flood[layer + 1]
            chain.flood[layer + 1] = filled
        reached = 0
        for side in range(SIDES):
            neighbour = signed(chain.neighbour[cell, side])
            reached += signed((chain.flood[(neighbour >> 6) + 1] >> np.uint64(neighbour & 63)) & _ONE)
        if reached == neighbours or not grown:
            return reached == neighbours


@subroutine
def looseness(chain: Chain) -> int:
    """Count the times that pushing one piece fails to push another. It is 0 if the design holds together.

    Along each dimension, Warshall's algorithm closes the graph of which piece follows which. A puzzle of
    level 1 needs a key piece. That is piece 0, which then does not count along its own axis.
    """
    loose = 0
    for dimension in range(3):
        first = signed(chain.target == 1 and dimension == chain.dimension[0])
        for piece in range(first, chain.pieces):
            pushed = 1 << piece
            for other in range(first, chain.pieces):
                pushed |= (chain.follows[dimension, piece, other] > 0) << other
            chain.pushes[piece] = pushed
        for through in range(first, chain.pieces):
            for piece in range(first, chain.pieces):
                chain.pushes[piece] |= chain.pushes[through] * ((chain.pushes[piece] >> through) & 1)
        for piece in range(first, chain.pieces):
            for other in range(first, chain.pieces):
                loose += (~chain.pushes[piece] >> other) & 1
    return loose
