"""Taking a design apart under turning rules with no play, by breadth-first search over its positions.

The method is that of `free.pivots`, with a fixed window. A set that turns toward - is the rest turning toward
+, so only + is searched, and a pivot may lie in the box of either side.
"""

from typing import Any

from burrwood.engine.interlock.generator.chain import MOST_PIECES, Chain, signed
from burrwood.engine.interlock.generator.free.search import list_closed_sets
from burrwood.engine.interlock.generator.turning.chain import (
    MOST_POSITIONS,
    ORIENTATION,
    PIVOT_WORDS,
    ROOM,
    SLOT_BITS,
    WINDOW,
)
from burrwood.engine.jit import index, lowest_bit, subroutine

TOO_LOOSE = -1
_HASH_FACTOR = 0x2545_F491_4F6C_DD1D
_FAR = 255


@subroutine
def split(chain: Chain, group: int, may_turn: int) -> Any:
    """Return the fewest moves that split the assembled `group`, 0 if it is locked, or `TOO_LOOSE`.

    It sets `leaving` to one side of the split, and `found_turns` to the fewest turns among those moves.
    If there is only one move, `ways_out` counts the ways to make it.
    """
    chain.serial += MOST_POSITIONS
    chain.position_count = chain.ways_out = 0
    for piece in range(MOST_PIECES):
        for column in range(4):
            chain.poses[0, piece, column] = 0
    _keep_if_new(chain, signed(0), signed(0))
    level = 0
    here = signed(0)
    while here < chain.position_count and (not level or chain.depth[here] < level):
        if not _place(chain, group, here):
            return TOO_LOOSE
        _find_blocking(chain)
        for axis in range(3):
            ways_out = list_closed_sets(chain, group, chain.distant[axis]) - 1
            chain.ways_out += ways_out
            if ways_out and (not level or chain.turns_to[here] < chain.found_turns):
                level = chain.depth[here] + 1
                chain.leaving = chain.closed_sets[1]
                chain.found_turns = chain.turns_to[here]
        if level and not chain.found_turns:
            break
        if not level:
            for axis in range(3):
                _add_slides(chain, group, here, axis)
                if may_turn and max(chain.extent[(axis + 1) % 3], chain.extent[(axis + 2) % 3]) <= WINDOW:
                    _add_turns(chain, group, here, axis)
            if chain.position_count == MOST_POSITIONS:
                return TOO_LOOSE
        here += 1
    return level


@subroutine
def _place(chain: Chain, group: int, position: int) -> bool:
    """Work out the voxels and the boxes of a position. Returns False if it is larger than `ROOM`."""
    for axis in range(3):
        chain.corner[axis] = _FAR
        chain.extent[axis] = -_FAR
    count = 0
    for piece in range(chain.pieces):
        if not (group >> piece) & 1:
            continue
        orientation = index(chain.poses[position, piece, ORIENTATION])
        for axis in range(3):
            low, high = _FAR, -_FAR
            for member in range(chain.member_count[piece]):
                cell = chain.members[piece, member]
                at = signed(chain.poses[position, piece, axis])
                for source in range(3):
                    at += chain.matrices[orientation, axis, source] * chain.voxel[cell, source]
                chain.placed[index(count + member), axis] = at
                chain.placed[index(count + member), 3] = piece
                low, high = min(low, at), max(high, at + 1)
            chain.low[piece, axis] = low
            chain.high[piece, axis] = high
            chain.corner[axis] = min(chain.corner[axis], low)
            chain.extent[axis] = max(chain.extent[axis], high)
        count += chain.member_count[piece]
    chain.placed_count = count
    chain.work += 2 + (count >> 2)
    for axis in range(3):
        chain.extent[axis] -= chain.corner[axis]
        if chain.extent[axis] > ROOM:
            return False
        for each in range(count):
            chain.placed[each, axis] -= chain.corner[axis]
    return True


@subroutine
def _address(chain: Chain, each: int) -> Any:
    return chain.placed[each, 0] + ROOM * (chain.placed[each, 1] + ROOM * chain.placed[each, 2])


@subroutine
def _find_blocking(chain: Chain) -> None:
    """Fill `contact`, `distant` and `room` for the voxels that are placed."""
    for each in range(chain.placed_count):
        chain.piece_at[index(_address(chain, each))] = chain.placed[each, 3] + 1
    stride = 1
    for axis in range(3):
        contact = distant = 0
        for pair in range(64):
            chain.room[axis, pair] = _FAR
        for each in range(chain.placed_count):
            piece = chain.placed[each, 3]
            address = _address(chain, each)
            for gap in range(chain.extent[axis] - 1 - chain.placed[each, axis]):
                address += stride
                met = signed(chain.piece_at[index(address)]) - 1
                if met == piece:  # That voxel is nearer to all that lies beyond.
                    break
                if met >= 0:
                    pair = 8 * piece + met
                    distant |= 1 << pair
                    contact |= signed(gap == 0) << pair
                    chain.room[axis, index(pair)] = min(signed(chain.room[axis, index(pair)]), gap)
        chain.contact[axis] = contact
        chain.distant[axis] = distant
        stride *= ROOM
    for each in range(chain.placed_count):
        chain.piece_at[index(_address(chain, each))] = 0


@subroutine
def _add_slides(chain: Chain, group: int, here: int, axis: int) -> None:
    """Add the positions that a slide along `axis` reaches. Nothing may be able to leave."""
    for each in range(1, list_closed_sets(chain, group, chain.contact[axis])):
        movers = chain.closed_sets[each]
        stoppers = chain.distant[axis] & (chain.rows_of[index(movers)] * (group ^ movers))
        room = _FAR
        while stoppers:
            room = min(room, signed(chain.room[axis, index(lowest_bit(stoppers))]))
            stoppers &= stoppers - 1
        way = 1
        if movers & group & -group:
            movers, way = group ^ movers, -1
        for distance in range(1, room + 1):
            new = _copy_of(chain, here)
            for piece in range(chain.pieces):
                chain.poses[new, piece, axis] += way * distance * ((movers >> piece) & 1)
            _keep_if_new(chain, chain.depth[here] + 1, chain.turns_to[here])


@subroutine
def _add_turns(chain: Chain, group: int, here: int, axis: int) -> None:
    """Add the positions that a turn about `axis` reaches."""
    _find_pushes(chain, group, axis)
    for word in range(PIVOT_WORDS):
        locked = -1
        for mover in range(chain.pieces):
            for other in range(chain.pieces):
                if mover != other and (group >> mover) & (group >> other) & 1:
                    locked &= chain.pushes[mover, other, word]
        remaining = ~locked
        while remaining:
            bit = lowest_bit(remaining)
            remaining &= remaining - 1
            cell = bit + 64 * (word & 1)
            if cell >= WINDOW * WINDOW:
                break
            # The pivot is in half voxels.
            pivot_u = 2 * (cell % WINDOW + chain.corner[(axis + 1) % 3]) + (word >> 1)
            pivot_v = 2 * (cell // WINDOW + chain.corner[(axis + 2) % 3]) + (word >> 1)
            graph = 0
            for mover in range(chain.pieces):
                for other in range(chain.pieces):
                    graph |= ((chain.pushes[mover, other, word] >> bit) & 1) << (8 * mover + other)
            for each in range(1, list_closed_sets(chain, group, graph)):
                movers = chain.closed_sets[each]
                if _holds_pivot(chain, movers, axis, pivot_u, pivot_v) or _holds_pivot(
                    chain, group ^ movers, axis, pivot_u, pivot_v
                ):
                    _add_turn(chain, group, here, movers, axis, (pivot_u, pivot_v))


@subroutine
def _find_pushes(chain: Chain, group: int, axis: int) -> None:
    """Fill `pushes` with the closed blocking graphs of every pivot at once."""
    for mover in range(chain.pieces):
        for other in range(chain.pieces):
            for word in range(PIVOT_WORDS):
                chain.pushes[mover, other, word] = 0
    for layer in range(ROOM):
        chain.layer_count[layer] = 0
    pairs = 0
    for each in range(chain.placed_count):
        layer = chain.placed[each, axis]
        piece = index(chain.placed[each, 3])
        cell = index(chain.placed[each, (axis + 1) % 3] + WINDOW * chain.placed[each, (axis + 2) % 3])
        count = chain.layer_count[index(layer)]
        for earlier in range(count):
            other_cell, other_piece = chain.layers[layer, earlier, 0], chain.layers[layer, earlier, 1]
            if other_piece == piece:  # The voxels are in order of piece.
                break
            pairs += 1
            for word in range(PIVOT_WORDS):
                chain.pushes[piece, other_piece, word] |= chain.hits[cell, other_cell, word]
                chain.pushes[other_piece, piece, word] |= chain.hits[other_cell, cell, word]
        chain.layers[layer, count, 0] = cell
        chain.layers[layer, count, 1] = piece
        chain.layer_count[index(layer)] += 1
    chain.work += 4 + (pairs >> 5)
    for through in range(chain.pieces):
        if (group >> through) & 1:
            for mover in range(chain.pieces):
                for other in range(chain.pieces):
                    for word in range(PIVOT_WORDS):
                        onward = chain.pushes[mover, through, word] & chain.pushes[through, other, word]
                        chain.pushes[mover, other, word] |= onward


@subroutine
def _holds_pivot(chain: Chain, pieces: int, axis: int, pivot_u: int, pivot_v: int) -> bool:
    """Return whether a pivot is in or on the box round some pieces."""
    u, v = (axis + 1) % 3, (axis + 2) % 3
    sides = 0
    for piece in range(chain.pieces):
        if (pieces >> piece) & 1:
            sides |= signed(2 * chain.low[piece, u] <= pivot_u) | 2 * (2 * chain.high[piece, u] >= pivot_u)
            sides |= 4 * (2 * chain.low[piece, v] <= pivot_v) | 8 * (2 * chain.high[piece, v] >= pivot_v)
    return sides == 15


@subroutine
def _add_turn(chain: Chain, group: int, here: int, movers: int, axis: int, pivot: tuple[int, int]) -> None:
    quarters = 1
    if movers & group & -group:
        movers, quarters = group ^ movers, 3
    new = _copy_of(chain, here)
    u, v = (axis + 1) % 3, (axis + 2) % 3
    for piece in range(chain.pieces):
        for _quarter in range(quarters * ((movers >> piece) & 1)):
            old_u = signed(chain.poses[new, piece, u])
            chain.poses[new, piece, u] = ((pivot[0] + pivot[1]) >> 1) - 1 - chain.poses[new, piece, v]
            chain.poses[new, piece, v] = ((pivot[1] - pivot[0]) >> 1) + old_u
            orientation = index(chain.poses[new, piece, ORIENTATION])
            chain.poses[new, piece, ORIENTATION] = chain.after_turn[orientation, axis]
    _keep_if_new(chain, chain.depth[here] + 1, chain.turns_to[here] + 1)


@subroutine
def _copy_of(chain: Chain, position: int) -> Any:
    """Copy the poses of a position to the row after the last, and return that row."""
    new = index(chain.position_count)
    for piece in range(MOST_PIECES):
        for column in range(4):
            chain.poses[new, piece, column] = chain.poses[position, piece, column]
    return new


@subroutine
def _keep_if_new(chain: Chain, depth: int, turns: int) -> None:
    """Count the row after the last as a position, unless it is known. Positions are told apart by a hash."""
    new = chain.position_count
    if new == MOST_POSITIONS:
        return
    chain.work += 1
    key = 0
    for piece in range(chain.pieces):
        for column in range(4):
            key = (key + chain.poses[new, piece, column]) * _HASH_FACTOR
    slot = (key >> (64 - SLOT_BITS)) & ((1 << SLOT_BITS) - 1)
    while chain.slots[index(slot)] >= chain.serial:
        known = index(chain.slots[index(slot)] - chain.serial)
        if chain.hashes[known] == key:
            if chain.depth[known] == depth:
                chain.turns_to[known] = min(chain.turns_to[known], turns)
            return
        slot = (slot + 1) & ((1 << SLOT_BITS) - 1)
    chain.slots[index(slot)] = chain.serial + new
    chain.hashes[new] = key
    chain.depth[new] = depth
    chain.turns_to[new] = turns
    chain.position_count += 1
