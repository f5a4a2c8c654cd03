"""Simulated annealing on which piece owns each cell, for either set of rules.

Every decision is made in integers, so a seed gives the same design on any machine. The cost of a *sound*
design, one that keeps the guarantees, is its distance from the level wanted plus the cost of its
appearance. Any other design costs more than `UNSOUND`, so a chain that has become sound stays sound.

The rules come in as compiled functions, passed as arguments:

- `give(chain, cell, piece)` makes `piece`, which may be `GAP`, the owner of a cell.
- `can_spare(chain, cell)` says whether the cell's piece may lose it.
- `propose(chain, draw, allowed)` changes some cells through `reassign`, and says whether to judge them.
- `judge(chain, allowed)` scores the changed design and, if it costs at most `allowed`, calls `accept`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.chain import (
    CELL,
    FORMER_OWNER,
    GAP,
    GRID_SIDE,
    SIDES,
    Chain,
    random_bits,
    signed,
)
from burrwood.engine.interlock.generator.flaws import keep_flaws, measure_all_flaws, measure_changed_flaws
from burrwood.engine.interlock.generator.print_parts import follow_changes, shift_seam, unfollow_changes
from burrwood.engine.jit import index, lowest_bit, subroutine

UNSOUND = 1 << 40  # the least cost of a design that breaks a guarantee
UNJUDGED = 2 * UNSOUND  # the cost of a new chain

# What each fault adds to the cost of an unsound design.
STUCK_COST = 900  # a piece that cannot be taken out
LOOSE_COST = 250  # a way in which the design falls apart
_SMALL_COST = 500  # a voxel that a piece lacks
_UNSOUND_TEMPERATURE = 150

Give = Callable[[Chain, int, int], None]
CanSpare = Callable[[Chain, int], bool]
Propose = Callable[[Chain, int, int], bool]
Judge = Callable[[Chain, int], bool]


@subroutine
def anneal(chain: Chain, work: int, give: Give, propose: Propose, judge: Judge) -> None:
    """Try changes until about `work` is done. A new chain first takes in the design in `best_owner`."""
    if chain.cost == UNJUDGED:
        for cell in range(len(chain.cells)):
            if chain.best_owner[cell] != GAP:
                give(chain, cell, signed(chain.best_owner[cell]))
        measure_all_flaws(chain)
        judge(chain, chain.cost)
    chain.work = 0
    while chain.work < work:
        if chain.part_cost:
            shift_seam(chain, _allowed_cost(chain, random_bits(chain)))
        chain.changed = chain.followed = 0
        visible_gaps = chain.visible_gaps
        appearance_cost = chain.appearance_cost
        flaws = chain.flaws
        draw = random_bits(chain)
        allowed = _allowed_cost(chain, draw)
        if propose(chain, draw, allowed) and _suits_a_maker(chain, allowed) and judge(chain, allowed):
            if chain.has_limits:
                keep_flaws(chain)
            continue
        unfollow_changes(chain)
        for change in range(chain.changed - 1, -1, -1):
            give(chain, chain.changes[change, CELL], chain.changes[change, FORMER_OWNER])
        chain.visible_gaps = visible_gaps
        chain.appearance_cost = appearance_cost
        chain.flaws = flaws


@subroutine
def _suits_a_maker(chain: Chain, allowed: int) -> bool:
    """Work out the parts and flaws of a proposal, and return whether it may still cost at most `allowed`."""
    if chain.part_cost and (not follow_changes(chain) or chain.appearance_cost > allowed):
        return False
    if chain.has_limits:
        measure_changed_flaws(chain)
    return not chain.flaws or not chain.flawless_cost + chain.flaws > allowed


@subroutine
def _allowed_cost(chain: Chain, draw: int) -> Any:
    """Return the most that the next design may cost: the Metropolis rule, drawn before the change is made.

    Knowing the bound first lets a bad change be dropped early. A random word ends in k zeros with chance
    2^-(k+1), so each further `temperature` of cost is allowed half as often, and the top 16 bits add a
    fraction. Bits 32 to 45 of `draw` are left for the proposal.
    """
    temperature = chain.temperature if chain.cost < UNSOUND else _UNSOUND_TEMPERATURE
    whole = lowest_bit(np.uint64(draw | (1 << 30)))
    return chain.cost + temperature * whole + ((temperature * (draw >> 46)) >> 16)


@subroutine
def reassign(chain: Chain, cell: int, piece: int, allowed: int, give: Give, can_spare: CanSpare) -> bool:
    """Give `cell` to `piece`, which must touch it or be `GAP`, and note the change so that it can be undone.

    Return False, having changed nothing, if the cell is outside the piece's stock, if too many gaps would
    show, if the appearance alone would cost more than `allowed`, or if its owner cannot spare the cell.
    """
    former = signed(chain.owner[cell])
    if piece == former or (chain.barred[cell] >> piece) & 1:
        return False
    visible_gaps = chain.visible_gaps
    appearance_cost = chain.appearance_cost
    if chain.on_surface[cell]:
        visible_gaps += signed(piece == GAP) - signed(former == GAP)
        appearance_cost += chain.visible_gap_cost * (visible_gaps - chain.visible_gaps)
        # The squares of the shares add up to least when each piece shows as much as the next.
        gained = (2 * chain.surface_share[piece] + 1) * (piece != GAP)
        lost = (2 * chain.surface_share[former] - 1) * (former != GAP)
        appearance_cost += chain.share_cost * (gained - lost)
    if chain.seam_cost and chain.in_outer_layer[cell]:
        for side in range(SIDES):
            neighbour = chain.neighbour[cell, side]
            if chain.in_outer_layer[neighbour]:
                beside = chain.owner[neighbour]
                appearance_cost += chain.seam_cost * (signed(beside == former) - signed(beside == piece))
    if chain.face_cost:
        appearance_cost += _roughness_change(chain, cell, former) + _roughness_change(chain, cell, piece)
    if visible_gaps > chain.most_visible_gaps or appearance_cost > allowed:
        return False
    if former != GAP and not can_spare(chain, cell):
        return False
    chain.changes[chain.changed, CELL] = cell
    chain.changes[chain.changed, FORMER_OWNER] = former
    chain.changed += 1
    chain.visible_gaps = visible_gaps
    chain.appearance_cost = appearance_cost
    give(chain, cell, piece)
    return True


@subroutine
def _roughness_change(chain: Chain, cell: int, piece: int) -> Any:
    """Return what a piece's faces and corners would cost more if it gained `cell`, or lost it.

    A corner is a point of the grid at which an odd number of the piece's voxels meet.
    """
    if piece == GAP:
        return 0
    address = signed(chain.grid_address[cell])
    is_own = chain.grid[index(address)] == piece
    faces = corners = 0
    for side in range(SIDES):
        faces += 1 if (chain.grid[index(address + chain.grid_step[side])] == piece) == is_own else -1
    for point in range(8):
        voxels = 0
        for voxel in range(8):
            beside = address + _in_cube(point) - _in_cube(voxel)
            voxels += signed(chain.grid[index(beside)] == piece)
        corners += -1 if voxels & 1 else 1
    return chain.face_cost * faces + chain.corner_cost * corners


@subroutine
def _in_cube(bits: int) -> int:
    """Return the address of one of the eight voxels of a cube of side 2, relative to the first."""
    return (bits & 1) + GRID_SIDE * ((bits >> 1) & 1) + GRID_SIDE * GRID_SIDE * (bits >> 2)


@subroutine
def set_owner(chain: Chain, cell: int, piece: int) -> None:
    """Update the fields that all rules share. Each `give` calls this."""
    former = chain.owner[cell]
    chain.owner[cell] = piece
    chain.grid[chain.grid_address[cell]] = piece
    chain.size[former] -= 1
    chain.size[piece] += 1
    chain.surface_share[former] -= chain.on_surface[cell]
    chain.surface_share[piece] += chain.on_surface[cell]


@subroutine
def size_faults(chain: Chain) -> int:
    """Return the cost of the pieces that are too small."""
    faults = 0
    for piece in range(chain.pieces):
        faults += _SMALL_COST * max(0, chain.least_size - chain.size[piece])
    return faults


@subroutine
def cost_of(chain: Chain, level: int, faults: int) -> Any:
    """Return the cost of the design as it stands, given its level and the cost of its faults.

    A flawed design gets no credit for its gains, or the chain would never mend it.
    """
    cost = (
        UNSOUND + faults if faults else chain.appearance_cost + chain.level_cost * abs(chain.target - level)
    )
    return max(cost, chain.flawless_cost) + chain.flaws if chain.flaws else cost


@subroutine
def accept(chain: Chain, level: int, faults: int) -> None:
    """Move the chain on to the changed design, and remember the design if it is the cheapest so far."""
    chain.level = level
    chain.cost = cost_of(chain, level, faults)
    if chain.flaws:
        return
    chain.flawless_cost = chain.cost
    if chain.cost < chain.best_cost:
        chain.best_cost = chain.cost
        chain.best_level = 0 if faults else level
        for cell in range(len(chain.owner)):
            chain.best_owner[cell] = chain.owner[cell]
