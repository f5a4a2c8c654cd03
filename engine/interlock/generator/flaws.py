"""The cost of a design's flaws, which are the ways in which it breaks its `MakerLimits`.

A chain may pass through a flawed design, as a notch is sawn one voxel at a time, but never keeps one.
"""

from typing import Any

from burrwood.engine.interlock.generator.chain import (
    CELL,
    FORMER_OWNER,
    GAP,
    LOAD,
    ROUGH_SECTIONS,
    SIDES,
    Chain,
    signed,
)
from burrwood.engine.jit import index, subroutine

_SECTION_COST = 600  # a section of a stick that is not a rectangle
_NECK_COST = 1500  # a neck that carries too much
_OVERLOAD_COST = 20  # each voxel too many on it


@subroutine
def measure_all_flaws(chain: Chain) -> None:
    """Measure every piece of a new chain."""
    for piece in range(chain.pieces):
        chain.proposed_measures[piece, LOAD] = _heaviest_load(chain, piece)
        chain.proposed_measures[piece, ROUGH_SECTIONS] = _rough_sections(chain, piece)
    _add_up(chain)
    keep_flaws(chain)


@subroutine
def measure_changed_flaws(chain: Chain) -> None:
    """Set `flaws` for the proposal under way, whose pieces must be connected.

    A piece's load is an upper bound while that is within the limit, which saves most of the searches.
    """
    gained = weakened = changed = 0
    for change in range(chain.changed):
        cell = signed(chain.changes[change, CELL])
        former = signed(chain.changes[change, FORMER_OWNER])
        gained |= 1 << signed(chain.owner[index(cell)])
        changed |= 1 << former
        if former != GAP and chain.size[index(former)] > 2 * chain.most_load:
            weakened |= signed(_may_leave_a_neck(chain, cell, former)) << former
    if chain.changed > 1:  # The nearby test holds only for a piece that changes in no other way.
        both_lost = signed(chain.changes[0, FORMER_OWNER] == chain.changes[1, FORMER_OWNER])
        weakened |= changed if both_lost else changed & gained
    changed |= gained
    for piece in range(chain.pieces):
        load = chain.measures[piece, LOAD]
        rough_sections = chain.measures[piece, ROUGH_SECTIONS]
        if (changed >> piece) & 1:
            load += chain.changed * ((gained >> piece) & 1)
            if load > chain.most_load or (weakened >> piece) & 1:
                load = _heaviest_load(chain, piece)
            rough_sections = _rough_sections(chain, piece)
        chain.proposed_measures[piece, LOAD] = load
        chain.proposed_measures[piece, ROUGH_SECTIONS] = rough_sections
    _add_up(chain)


@subroutine
def keep_flaws(chain: Chain) -> None:
    """Take the measures of the proposal as those of the design."""
    for piece in range(chain.pieces):
        chain.measures[piece, LOAD] = chain.proposed_measures[piece, LOAD]
        chain.measures[piece, ROUGH_SECTIONS] = chain.proposed_measures[piece, ROUGH_SECTIONS]


@subroutine
def _add_up(chain: Chain) -> None:
    chain.flaws = 0
    for piece in range(chain.pieces):
        chain.flaws += _SECTION_COST * chain.proposed_measures[piece, ROUGH_SECTIONS]
        overload = chain.proposed_measures[piece, LOAD] - chain.most_load
        if overload > 0:
            chain.flaws += _NECK_COST + _OVERLOAD_COST * overload


@subroutine
def _may_leave_a_neck(chain: Chain, cell: int, piece: int) -> bool:
    """Return False if a piece that has lost `cell` is seen from nearby to have no new neck.

    Two of the cell's neighbours on different axes are linked if the piece has the voxel in the corner between
    them. If each of three to five neighbours has two links, they lie on a ring, which no one face cuts.
    """
    address = signed(chain.grid_address[index(cell)])
    neighbours = 0
    has_loose_end = False
    for side in range(SIDES):
        beside = address + chain.grid_step[side]
        if chain.grid[index(beside)] != piece:
            continue
        links = 0
        for other in range(SIDES):
            step = chain.grid_step[other]
            if other >> 1 != side >> 1 and chain.grid[index(address + step)] == piece:
                links += signed(chain.grid[index(beside + step)] == piece)
        neighbours += 1
        has_loose_end |= links < 2
    return neighbours == SIDES or (neighbours > 1 and has_loose_end)


@subroutine
def _heaviest_load(chain: Chain, piece: int) -> Any:
    """Return the load that `weakest_neck` finds in a piece, or the limit if it is too small to pass that."""
    size = chain.size[index(piece)]
    if not chain.most_load or size <= 2 * chain.most_load:
        return chain.most_load
    here = 0
    while chain.owner[index(here)] != piece:
        here += 1
    # Cells are numbered on from the last search, so that nothing need be cleared.
    first = chain.neck_clock + 1
    chain.neck_order[index(here)] = chain.neck_lowest[0] = clock = first
    chain.neck_path[0] = here
    chain.neck_side[0] = depth = heaviest = 0
    while True:
        here = signed(chain.neck_path[index(depth)])
        parent = signed(chain.neck_path[index(max(0, depth - 1))])
        lowest = chain.neck_lowest[index(depth)]
        child = -1
        side = signed(chain.neck_side[index(depth)])
        while side < SIDES and child < 0:
            beside = signed(chain.neighbour[index(here), index(side)])
            side += 1
            if chain.owner[index(beside)] == piece and beside != parent:
                if chain.neck_order[index(beside)] < first:
                    child = beside
                else:
                    lowest = min(lowest, chain.neck_order[index(beside)])
        if child >= 0:
            chain.neck_side[index(depth)] = side
            chain.neck_lowest[index(depth)] = lowest
            depth += 1
            clock += 1
            chain.neck_order[index(child)] = chain.neck_lowest[index(depth)] = clock
            chain.neck_path[index(depth)] = child
            chain.neck_side[index(depth)] = 0
            continue
        if not depth:
            chain.neck_clock = clock
            return heaviest
        depth -= 1
        chain.neck_lowest[index(depth)] = min(chain.neck_lowest[index(depth)], lowest)
        if lowest > chain.neck_order[index(parent)]:
            branch = clock - chain.neck_order[index(here)] + 1
            heaviest = max(heaviest, min(branch, size - branch))


@subroutine
def _rough_sections(chain: Chain, piece: int) -> Any:
    """Return how many sections of a piece that is to be sawn are not rectangles."""
    rough = 0
    for section in range(chain.stick_sides[piece, 0]):
        corner = chain.stick_corner[piece] + section * chain.stick_steps[piece, 0]
        count = columns = rows = 0
        for column in range(chain.stick_sides[piece, 1]):
            for row in range(chain.stick_sides[piece, 2]):
                address = corner + column * chain.stick_steps[piece, 1] + row * chain.stick_steps[piece, 2]
                if chain.grid[index(address)] == piece:
                    count += 1
                    columns |= 1 << column
                    rows |= 1 << row
        rough += signed(count != _span(columns) * _span(rows))
    return rough


@subroutine
def _span(bits: int) -> int:
    """Return how many places there are from the lowest set bit to the highest."""
    places = 0
    while bits:
        places += signed(places > 0 or (bits & 1) != 0)
        bits >>= 1
    return places
