"""Taking a design apart under free moves, by breadth-first search over the positions of its pieces.

Each position has a *blocking graph* for each axis, with an edge from piece i to piece j if j stops i from
taking one step toward +. A set of pieces can slide exactly if no edge leaves it, which makes it a *closed*
set. A set that goes toward - is the rest going toward +, so only + is searched.

Positions are told apart by a 64-bit linear hash of the pieces' shifts, which one step changes by a constant.
Two positions with the same hash would only misjudge a design, and the exact solver proves each result.
"""

from typing import Any

from burrwood.engine.interlock.generator.chain import MOST_PIECES, Chain, signed
from burrwood.engine.interlock.generator.free.chain import (
    AXIS,
    BORDER,
    COUNT,
    DEPTH,
    DISTANCE,
    GROUP,
    MOST_POSITIONS,
    MOVERS,
    ORIGIN,
    SLOT_BITS,
)
from burrwood.engine.jit import count_bits, index, lowest_bit, subroutine

_FIRST_COLUMN = 0x0101_0101_0101_0101
_ABOVE_DIAGONAL = 0x0080_C0E0_F0F8_FCFE  # the pairs (i, j) with i < j
_DIAGONAL = 0x8040_2010_0804_0201 - (1 << 64)  # as a signed word
_TOO_LOOSE = -1


@subroutine
def forget_positions(chain: Chain) -> None:
    """Make room for the searches of a new design. Raising `serial` empties the hash table at no cost."""
    chain.serial += MOST_POSITIONS
    chain.position_count = 0
    chain.split_count = 0


@subroutine
def pairs_within(chain: Chain, group: int) -> Any:
    """Return the pairs (i, j) of the group with i < j. The product copies `group` into each member's row."""
    return (chain.rows_of[index(group)] * group) & _ABOVE_DIAGONAL


@subroutine
def pairs_across(chain: Chain, group: int, movers: int) -> Any:
    """Return the pairs (i, j) with i < j whose offset changes when `movers` slide within the group."""
    return pairs_within(chain, group) ^ pairs_within(chain, movers) ^ pairs_within(chain, group ^ movers)


@subroutine
def entry_of(chain: Chain, position: int, pair: int) -> Any:
    """Return the entry of `overlaps` for a pair of pieces as they stand in a position."""
    first = chain.shifts[index(position), index(pair >> 3)]
    second = chain.shifts[index(position), index(pair & 7)]
    return chain.pair_entry[index(pair)] + first - second


@subroutine
def entry_step(chain: Chain, pair: int, movers: int, axis: int) -> Any:
    """Return what one step of `movers` adds to the entry of a pair, of which they hold one piece."""
    stride = chain.stride[index(axis)]
    return stride if (movers >> (pair >> 3)) & 1 else -stride


@subroutine
def split(chain: Chain, group: int) -> Any:
    """Return the fewest moves that split the assembled `group` in two, and add that split to `splits`.

    Returns 0 if the group is locked, or is too loose to search. If the whole puzzle splits in one move,
    `ways_out` counts all the ways to do so. Otherwise it is 1.
    """
    start = signed(chain.position_count)
    if start == MOST_POSITIONS:
        return 0
    _add_start(chain, group)
    chain.ways_out = 0
    here = start
    while here < chain.position_count:
        moves = chain.slides[index(here), DEPTH] + 1
        for axis in range(3):
            for each in range(1, list_closed_sets(chain, group, chain.graphs[index(here), axis])):
                movers = chain.closed_sets[index(each)]
                last_movers = chain.slides[index(here), MOVERS]
                if axis == chain.slides[index(here), AXIS] and (
                    movers == last_movers or (movers ^ group) == last_movers
                ):
                    continue  # every position on this line was one slide from the position before
                outcome = _slide(chain, start, group, here, movers, axis)
                if outcome == _TOO_LOOSE:
                    return 0
                if outcome:
                    chain.ways_out += 1
                    if chain.ways_out == 1:
                        _add_split(chain, group, here, movers, axis)
                    if here != start or count_bits(group) < chain.pieces:
                        return moves
        if chain.ways_out:
            return moves
        here += 1
        chain.work += 1
    return 0


@subroutine
def count_stuck(chain: Chain, leaving: int) -> int:
    """Split both sides of the first split until all pieces are apart. Returns how many stay together.

    Moves are reversible and fewer pieces are never harder to move, so each group is searched from its
    assembled position, and the order of the splits does not change the answer.
    """
    chain.groups[0] = leaving
    chain.groups[1] = ((1 << chain.pieces) - 1) ^ leaving
    waiting = 2
    stuck = 0
    while waiting:
        waiting -= 1
        group = chain.groups[waiting]
        if count_bits(group) == 1:
            continue
        if split(chain, group):
            movers = chain.splits[chain.split_count - 1, MOVERS]
            chain.groups[waiting] = movers
            chain.groups[waiting + 1] = group ^ movers
            waiting += 2
        else:
            stuck += count_bits(group)
    return stuck


@subroutine
def _add_start(chain: Chain, group: int) -> None:
    """Add the position in which the group is assembled."""
    position = signed(chain.position_count)
    for piece in range(MOST_PIECES):
        chain.shifts[position, piece] = 0
    for axis in range(3):
        chain.graphs[position, axis] = 0
    chain.slides[position, MOVERS] = 0
    chain.slides[position, DEPTH] = 0
    chain.hashes[position] = 0
    chain.slots[0] = chain.serial + position
    chain.position_count += 1
    _add_edges(chain, position, pairs_within(chain, group))


@subroutine
def _add_split(chain: Chain, group: int, origin: int, movers: int, axis: int) -> None:
    chain.splits[chain.split_count, ORIGIN] = origin
    chain.splits[chain.split_count, MOVERS] = movers
    chain.splits[chain.split_count, AXIS] = axis
    chain.splits[chain.split_count, GROUP] = group
    chain.split_count += 1


@subroutine
def list_closed_sets(chain: Chain, group: int, graph: int) -> int:
    """Fill `closed_sets` with the empty set and then each set that can slide. Returns the length used.

    Warshall's algorithm closes the graph, so that row i holds all that piece i pushes. Each of its steps is
    one product: column k, moved to bit 0 of each row, times row k, adds that row to all who push piece k.
    The closed sets are then the unions of the rows.
    """
    rows = chain.rows_of[index(group)]
    pushes = graph | (_DIAGONAL & (rows * group))
    for through in range(chain.pieces):
        pushes |= ((pushes >> through) & _FIRST_COLUMN) * ((pushes >> (8 * through)) & 0xFF)
    chain.closed_sets[0] = 0
    listed = 1
    unseen = pushes ^ (rows * group)  # it has a bit in each row that is not the whole group
    while unseen:
        row_start = lowest_bit(unseen) & 56
        unseen &= ~(0xFF << row_start)
        pushed = (pushes >> row_start) & 0xFF
        for each in range(listed):
            union = chain.closed_sets[index(each)] | pushed
            chain.closed_sets[index(listed)] = union
            found = 0
            while chain.closed_sets[index(found)] != union:
                found += 1
            listed += found == listed and union != group
    return listed


@subroutine
def _slide(chain: Chain, start: int, group: int, origin: int, movers: int, axis: int) -> int:
    """Slide `movers` from `origin` step by step, adding each position that is new since `start`.

    Returns 1 if they can go on for ever, 0 if they are stopped, or `_TOO_LOOSE`.
    """
    rest = group ^ movers
    stoppers = chain.rows_of[index(movers)] * rest
    # The hash is taken relative to the group's first piece, as moving everything changes nothing.
    if movers & group & -group:
        hash_step = -chain.hash_step[index(axis), index(rest)]
    else:
        hash_step = chain.hash_step[index(axis), index(movers)]
    key = chain.hashes[index(origin)]
    distance = 0
    while True:
        distance += 1
        key += hash_step
        slot = (key >> (64 - SLOT_BITS)) & ((1 << SLOT_BITS) - 1)
        position = chain.slots[index(slot)] - chain.serial
        while position >= start and chain.hashes[index(position)] != key:
            slot = (slot + 1) & ((1 << SLOT_BITS) - 1)
            position = chain.slots[index(slot)] - chain.serial
        if position < start:
            position = signed(chain.position_count)
            if position == MOST_POSITIONS or not _add_position(chain, group, origin, movers, axis, distance):
                return _TOO_LOOSE
            chain.hashes[index(position)] = key
            chain.slots[index(slot)] = chain.serial + position
        if chain.graphs[index(position), index(axis)] & stoppers:
            return 0
        if distance == 1 and _goes_on_for_ever(chain, group, origin, movers, axis):
            return 1


@subroutine
def _add_position(chain: Chain, group: int, origin: int, movers: int, axis: int, distance: int) -> bool:
    """Add the position that a slide reaches. Returns False if it takes a pair to the border."""
    position = index(chain.position_count)
    chain.position_count += 1
    chain.work += 2
    shift = distance * chain.stride[index(axis)]
    for piece in range(MOST_PIECES):
        chain.shifts[position, piece] = chain.shifts[index(origin), piece] + shift * ((movers >> piece) & 1)
    chain.slides[position, ORIGIN] = origin
    chain.slides[position, MOVERS] = movers
    chain.slides[position, AXIS] = axis
    chain.slides[position, DISTANCE] = distance
    chain.slides[position, DEPTH] = chain.slides[index(origin), DEPTH] + 1
    # The edges among the movers, and those among the rest, are as they were.
    rest = group ^ movers
    kept = (chain.rows_of[index(movers)] * movers) | (chain.rows_of[index(rest)] * rest)
    for each in range(3):
        chain.graphs[position, each] = chain.graphs[index(origin), each] & kept
    return _add_edges(chain, signed(position), pairs_across(chain, group, movers))


@subroutine
def _add_edges(chain: Chain, position: int, pairs: int) -> bool:
    """Add the edges of some pairs to a position's graphs. Returns False if a pair is on the border."""
    while pairs:
        pair = lowest_bit(pairs)
        pairs &= pairs - 1
        mirrored = ((pair & 7) << 3) | (pair >> 3)
        entry = entry_of(chain, position, pair)
        if chain.overlaps[index(entry)] & BORDER:
            return False
        for axis in range(3):
            stride = chain.stride[axis]
            forward = signed((chain.overlaps[index(entry + stride)] & COUNT) != 0)
            backward = signed((chain.overlaps[index(entry - stride)] & COUNT) != 0)
            chain.graphs[index(position), axis] |= (forward << pair) | (backward << mirrored)
    return True


@subroutine
def _goes_on_for_ever(chain: Chain, group: int, origin: int, movers: int, axis: int) -> bool:
    """Return whether each of the movers reaches the border with each of the rest and never overlaps it."""
    chain.work += 1
    pairs = pairs_across(chain, group, movers)
    while pairs:
        pair = lowest_bit(pairs)
        pairs &= pairs - 1
        step = entry_step(chain, pair, movers, axis)
        entry = entry_of(chain, origin, pair) + step
        while not chain.overlaps[index(entry)] & (COUNT | BORDER):
            entry += step
        if chain.overlaps[index(entry)] & COUNT:
            return False
    return True
