"""Recording what a design's solution depends on, so that most changes need no search.

A design keeps its level for as long as two things hold. The offsets that its solution passes through stay
free, so the level cannot rise. The offsets that stopped a slide in the search stay blocked, so it cannot
fall. Both kinds of entry are flagged `FIRST_SPLIT`. The later splits need only be possible, so only the
offsets that they pass through are flagged, with `LATER_SPLITS`.

The offsets on the way to the first split are also listed for each piece as its *guards*, which let a
proposal see that it would block the solution before anything is counted.
"""

from burrwood.engine.interlock.generator.chain import GAP, Chain, signed
from burrwood.engine.interlock.generator.free.chain import (
    AXIS,
    BORDER,
    COUNT,
    DEPTH,
    DISTANCE,
    FIRST_SPLIT,
    FOR_FIRST,
    FOR_LATER,
    GROUP,
    LATER_SPLITS,
    LISTED,
    MOST_GUARDS,
    MOST_POSITIONS,
    MOVE,
    MOVERS,
    OFFSET,
    ORIGIN,
    OTHER,
)
from burrwood.engine.interlock.generator.free.search import entry_of, entry_step, pairs_across, pairs_within
from burrwood.engine.jit import index, lowest_bit, subroutine


@subroutine
def watch_first_split(chain: Chain, positions: int) -> None:
    """Watch the first of `splits`, whose search found the first `positions` positions."""
    _clear(chain, signed(FOR_FIRST), signed(FIRST_SPLIT | LISTED))
    for piece in range(chain.pieces):
        chain.guard_count[piece] = 0
    _watch_route(chain, signed(0), signed(FOR_FIRST))
    everyone = (1 << chain.pieces) - 1
    chain.work += positions
    for position in range(positions):
        movers = signed(chain.slides[index(position), MOVERS])
        pairs = pairs_across(chain, everyone, movers) if position else pairs_within(chain, everyone)
        while pairs:
            entry = entry_of(chain, position, lowest_bit(pairs))
            pairs &= pairs - 1
            if not _flag(chain, signed(FOR_FIRST), entry, signed(LISTED)):
                continue
            for axis in range(3):
                for beside in (entry + chain.stride[axis], entry - chain.stride[axis]):
                    if chain.overlaps[index(beside)] & COUNT:
                        _flag(chain, signed(FOR_FIRST), beside, signed(FIRST_SPLIT))


@subroutine
def watch_later_splits(chain: Chain, first: int) -> None:
    """Watch the rows of `splits` from `first` on."""
    _clear(chain, signed(FOR_LATER), signed(LATER_SPLITS))
    for row in range(first, chain.split_count):
        _watch_route(chain, row, signed(FOR_LATER))


@subroutine
def blocks_solution(chain: Chain, cell: int, moves: int) -> bool:
    """Return whether the owner of `cell` would collide there within the first `moves` of the solution."""
    piece = chain.owner[index(cell)]
    if piece == GAP:
        return False
    chain.work += 1
    address = chain.address[index(cell)]
    for guard in range(chain.guard_count[piece]):
        if chain.guards[piece, index(guard), MOVE] > moves:  # they are listed in order of move
            break
        met = chain.owner_at[index(address + chain.guards[piece, index(guard), OFFSET])]
        if met == chain.guards[piece, index(guard), OTHER]:
            return True
    return False


@subroutine
def _clear(chain: Chain, watch: int, flags: int) -> None:
    for each in range(chain.watched_count[watch]):
        chain.overlaps[index(chain.watched[index(watch), index(each)])] &= ~flags
    chain.work += chain.watched_count[watch] >> 4
    chain.watched_count[watch] = 0


@subroutine
def _flag(chain: Chain, watch: int, entry: int, flag: int) -> bool:
    """Set a flag of an entry. Returns False if it was set already."""
    if chain.overlaps[index(entry)] & flag:
        return False
    chain.overlaps[index(entry)] |= flag
    chain.watched[index(watch), index(chain.watched_count[index(watch)])] = entry
    chain.watched_count[index(watch)] += 1
    return True


@subroutine
def _watch_route(chain: Chain, row: int, watch: int) -> None:
    """Flag every offset on the way from the assembled group to the split in a row of `splits`."""
    group = chain.splits[row, GROUP]
    position = chain.splits[row, ORIGIN]
    moves = signed(chain.slides[position, DEPTH])
    for move in range(moves - 1, -1, -1):
        chain.path[move] = position
        position = signed(chain.slides[position, ORIGIN])
    for move in range(moves + 1):
        if move < moves:
            slide = chain.path[move]
            origin = signed(chain.slides[slide, ORIGIN])
            movers = signed(chain.slides[slide, MOVERS])
            axis = signed(chain.slides[slide, AXIS])
            distance = signed(chain.slides[slide, DISTANCE])
        else:
            origin = chain.splits[row, ORIGIN]
            movers = chain.splits[row, MOVERS]
            axis = chain.splits[row, AXIS]
            distance = MOST_POSITIONS  # more than any slide, so it ends at the border
        chain.work += 1
        pairs = pairs_across(chain, group, movers)
        while pairs:
            pair = lowest_bit(pairs)
            pairs &= pairs - 1
            entry = entry_of(chain, origin, pair)
            for _ in range(distance):
                entry += entry_step(chain, pair, movers, axis)
                if chain.overlaps[index(entry)] & BORDER:
                    break
                if watch == FOR_LATER:
                    _flag(chain, watch, entry, signed(LATER_SPLITS))
                elif _flag(chain, watch, entry, signed(FIRST_SPLIT)):
                    offset = entry - chain.pair_entry[pair]
                    _add_guard(chain, pair >> 3, pair & 7, offset, move + 1)
                    _add_guard(chain, pair & 7, pair >> 3, -offset, move + 1)


@subroutine
def _add_guard(chain: Chain, piece: int, other: int, offset: int, move: int) -> None:
    """Note that from `move` on, no voxel of `other` may lie at `offset` from one of `piece`."""
    count = chain.guard_count[piece]
    if offset and count < MOST_GUARDS:  # guards only steer proposals, so leaving some out does no harm
        chain.guards[piece, count, OFFSET] = offset
        chain.guards[piece, count, OTHER] = other
        chain.guards[piece, count, MOVE] = move
        chain.guard_count[piece] += 1
