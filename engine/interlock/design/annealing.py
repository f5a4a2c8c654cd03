"""Simulated annealing on who owns each cell. Every decision is made in integers."""

from typing import Any

import numpy as np

from burrwood.engine.compiled import compiled
from burrwood.engine.interlock.design.chain import GAP, OUTSIDE, Chain, lowest_bit, roll
from burrwood.engine.interlock.design.tables import can_spare, give, looseness
from burrwood.engine.interlock.design.walk import walk

UNSOUND = 1 << 40  # the least cost of a design that breaks a guarantee
_STUCK_COST, _LOOSE_COST, _SMALL_COST = 900, 250, 500
_TRY_WORK = 6  # a change takes about as long as this many positions of a walk


@compiled
def anneal(chain: Chain, work: int) -> None:
    """Try changes until about `work` positions' worth is done. A new chain first takes in `best_owner`."""
    is_new = chain.cost < 0
    if is_new:
        for cell in range(OUTSIDE):
            if chain.best_owner[cell] != GAP:
                give(chain, cell, np.int64(chain.best_owner[cell]))
        chain.walk_is_stale = chain.hold_is_stale = 1
    chain.work = 0
    while is_new or chain.work < work:
        cell = former = shown = seams = 0
        allowed = 2 * UNSOUND
        if not is_new:
            cell, piece = _propose(chain)
            if cell == OUTSIDE:
                continue
            former = np.int64(chain.owner[cell])
            shown, seams = _blemishes(chain, cell, piece)
            # Each further `heat` of cost is accepted half as often.
            luck = roll(chain)
            allowed = (
                chain.cost
                + chain.heat * lowest_bit(np.uint64(luck | 1 << 40))
                + (chain.heat * (luck >> 46) >> 16)
            )
            if _looks_cost(chain, shown, seams) > allowed or (former != GAP and not can_spare(chain, cell)):
                continue
            chain.work += _TRY_WORK
            chain.tried += 1
            chain.walk_is_stale = chain.hold_is_stale = 0
            give(chain, cell, piece)
        if not _accept(chain, shown, seams, allowed):
            give(chain, cell, former)
        is_new = False


@compiled
def _propose(chain: Chain) -> tuple[int, int]:
    """A cell and a new owner for it, or OUTSIDE."""
    chain.work += 1
    luck = roll(chain)
    cell = np.int64(chain.cells[(luck >> 32) * chain.cell_count >> 30])
    side = (luck >> 8 & 0xFFFF) * 7 >> 16
    piece = np.int64(chain.owner[chain.near[cell, side]]) if side < 6 else GAP
    former = chain.owner[cell]
    if piece == former or (former != GAP and chain.size[former] <= chain.least_size):
        return OUTSIDE, piece
    if piece == GAP and (
        chain.size[GAP] >= chain.most_gaps or chain.shown + chain.skin[cell] > chain.most_shown
    ):
        return OUTSIDE, piece
    return cell, piece


@compiled
def _blemishes(chain: Chain, cell: int, piece: int) -> tuple[int, int]:
    """What the change adds to the gaps that show, and to the seams between woods on the outside."""
    if not chain.skin[cell]:
        return 0, 0
    former, seams = chain.owner[cell], 0
    for side in range(6):
        near = chain.near[cell, side]
        if chain.skin[near]:
            seams += np.int64(chain.owner[near] == former) - np.int64(chain.owner[near] == piece)
    return np.int64(piece == GAP) - np.int64(former == GAP), seams


@compiled
def _looks_cost(chain: Chain, shown: int, seams: int) -> Any:
    return chain.shown_cost * (chain.shown + shown) + chain.seam_cost * (chain.seams + seams)


@compiled
def _accept(chain: Chain, shown: int, seams: int, allowed: int) -> bool:
    """Judge the design as the tables have it, cheap tests first, and keep it if it costs at most `allowed`."""
    looks = _looks_cost(chain, shown, seams)
    loose = looseness(chain) if chain.hold_is_stale else chain.loose
    faults = _LOOSE_COST * loose
    for piece in range(chain.pieces):
        faults += _SMALL_COST * max(0, chain.least_size - chain.size[piece])
    if faults and UNSOUND + faults > allowed:
        return False
    level, stuck = chain.level, chain.stuck
    if chain.walk_is_stale:
        stuck = walk(chain, chain.target - (allowed - looks) // chain.level_cost)
        level = chain.new_level
    faults += _STUCK_COST * stuck
    cost = UNSOUND + faults if faults else looks + chain.level_cost * abs(chain.target - level)
    if cost > allowed:
        return False
    if chain.walk_is_stale:
        for piece in range(chain.pieces):
            for place in range(16):
                for half in range(2):
                    chain.probed[piece, place, half] = chain.probing[piece, place, half]
    chain.level, chain.stuck, chain.loose, chain.cost = level, stuck, loose, cost
    chain.shown += shown
    chain.seams += seams
    if cost < chain.best_cost:
        chain.best_cost, chain.best_level = cost, 0 if faults else level
        for cell in range(OUTSIDE):
            chain.best_owner[cell] = chain.owner[cell]
    return True
