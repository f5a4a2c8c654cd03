"""Changing the owner of a cell under free moves, and keeping the table of overlaps up to date."""

from typing import Any

from burrwood.engine.interlock.generator.annealing import set_owner
from burrwood.engine.interlock.generator.chain import CELL, FORMER_OWNER, GAP, SIDES, Chain, signed
from burrwood.engine.interlock.generator.free.chain import COUNT, MOST_REGIONS
from burrwood.engine.jit import index, subroutine

_MOST_FLOODED = 200  # cells; a longer way round is not worth the time that it takes to find


@subroutine
def give(chain: Chain, cell: int, piece: int) -> None:
    """Make `piece` the owner of `cell`. The overlaps, which are slow to count, wait for `recount`."""
    set_owner(chain, cell, piece)
    chain.owner_at[index(chain.address[cell])] = piece


@subroutine
def recount(chain: Chain, cell: int, piece: int) -> Any:
    """Count `cell` as a voxel of `piece` in the overlaps.

    Returns the flags of all the entries whose count became zero or stopped being zero.
    """
    former = signed(chain.counted_owner[cell])
    address = signed(chain.address[cell])
    chain.counted_owner[cell] = piece

    # The last member of the former owner takes this cell's place in the list.
    chain.member_count[former] -= 1
    last = chain.members[former, chain.member_count[former]]
    chain.members[former, chain.member_index[cell]] = last
    chain.member_index[chain.cell_at[last]] = chain.member_index[cell]

    flags = _count_overlaps(chain, address, former, signed(-1))
    flags |= _count_overlaps(chain, address, piece, signed(1))

    chain.members[piece, chain.member_count[piece]] = address
    chain.member_index[cell] = chain.member_count[piece]
    chain.member_count[piece] += 1
    return flags


@subroutine
def _count_overlaps(chain: Chain, address: int, piece: int, change: int) -> Any:
    """Add `change` to each entry at which a voxel of `piece` at `address` meets a voxel of another piece.

    Two voxels meet at exactly one offset: the address of the later piece's less that of the earlier's.
    """
    flags = 0
    if piece == GAP:
        return flags
    boundary = signed(change < 0)  # the count from which this change crosses between zero and one
    for other in range(chain.pieces):
        if other == piece:
            continue
        sign = 1 if piece < other else -1
        base = chain.pair_entry[index(8 * min(piece, other) + max(piece, other))] - sign * address
        for member in range(chain.member_count[other]):
            entry = index(base + sign * chain.members[index(other), index(member)])
            value = signed(chain.overlaps[entry])
            chain.overlaps[entry] = value + change
            flags |= value if (value & COUNT) == boundary else 0
        chain.work += 1 + (chain.member_count[other] >> 6)
    return flags


@subroutine
def is_connected(chain: Chain, piece: int) -> bool:
    """Return whether a piece that has lost cells in the current proposal is found to be still connected.

    Each of its parts must hold a cell that it gained or touch one that it lost. A flood fill starts from
    all such cells, in one queue, and regions merge when they meet. It ends when one region is left, or when
    a region has nowhere more to go. So a broken piece costs only as much as its smaller part. `flooded`
    holds a stamp, which is new at each call so that nothing need be cleared, plus a cell's first region.
    """
    chain.flood_stamp += MOST_REGIONS
    stamp = chain.flood_stamp
    regions = 0
    for change in range(chain.changed):
        cell = chain.changes[change, CELL]
        if chain.changes[change, FORMER_OWNER] == piece:
            for side in range(SIDES):
                regions = _add_region(chain, piece, signed(chain.neighbour[index(cell), side]), regions)
        else:
            regions = _add_region(chain, piece, cell, regions)
    sources = tail = regions
    head = 0
    while regions > 1 and head < _MOST_FLOODED:
        here = chain.flood_queue[index(head)]
        head += 1
        region = chain.flood_region[index(chain.flooded[here] - stamp)]
        for side in range(SIDES):
            neighbour = chain.neighbour[here, side]
            if chain.owner[neighbour] != piece:
                continue
            if chain.flooded[neighbour] < stamp:
                chain.flooded[neighbour] = stamp + region
                chain.flood_queue[index(tail)] = neighbour
                chain.flood_waiting[index(region)] += 1
                tail += 1
                continue
            met = chain.flood_region[index(chain.flooded[neighbour] - stamp)]
            if met != region:
                regions -= 1
                chain.flood_waiting[index(region)] += chain.flood_waiting[index(met)]
                for source in range(sources):
                    if chain.flood_region[source] == met:
                        chain.flood_region[source] = region
        chain.flood_waiting[index(region)] -= 1
        if not chain.flood_waiting[index(region)]:
            break
    chain.work += 1 + (head >> 1)
    return regions == 1


@subroutine
def _add_region(chain: Chain, piece: int, cell: int, regions: int) -> int:
    """Start a region at `cell` if it is the piece's and has none yet. Returns the new number of regions."""
    if chain.owner[index(cell)] != piece or chain.flooded[index(cell)] >= chain.flood_stamp:
        return regions
    chain.flooded[index(cell)] = chain.flood_stamp + regions
    chain.flood_queue[index(regions)] = cell
    chain.flood_region[index(regions)] = regions
    chain.flood_waiting[index(regions)] = 1
    return regions + 1
