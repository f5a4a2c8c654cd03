"""Simulated annealing on who owns each cell. Every decision is made in integers."""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.chain import GAP, OUTSIDE, Chain, roll, signed
from burrwood.engine.interlock.generator.tables import can_spare, give, looseness
from burrwood.engine.interlock.generator.walk import walk
from burrwood.engine.jit import compiled, lowest_bit

UNSOUND = 1 << 40  # the least cost of a design that breaks a guarantee
UNJUDGED = 2 * UNSOUND
_STUCK_COST, _LOOSE_COST, _SMALL_COST, _UNSOUND_TEMPERATURE = 900, 250, 500, 150
_CHANGE_WORK = 6  # a change takes about as long as this many positions of a walk
_FILL_TRIES = 64


@compiled
def anneal(chain: Chain, work: int) -> None:
    """Try changes until about `work` positions' worth is done. A new chain first takes in `best_owner`."""
    if chain.cost == UNJUDGED:
        for cell in range(OUTSIDE):
            if chain.best_owner[cell] != GAP:
                give(chain, cell, signed(chain.best_owner[cell]))
        chain.walk_is_stale = chain.hold_is_stale = 1
        _accept(chain, chain.cost)
    chain.work = 0
    while chain.work < work:
        chain.walk_is_stale = chain.hold_is_stale = chain.changed = 0
        shown, looks, luck = chain.shown, chain.looks, roll(chain)
        # Each further `temperature` of cost is accepted half as often.
        temperature = chain.temperature if chain.cost < UNSOUND else _UNSOUND_TEMPERATURE
        allowed = (
            chain.cost
            + temperature * lowest_bit(np.uint64(luck | 1 << 30))
            + (temperature * (luck >> 46) >> 16)
        )
        if not _change(chain, _any_cell(chain), allowed):
            continue
        if chain.size[GAP] > chain.most_gaps:  # so one gap moves
            for _ in range(_FILL_TRIES):
                cell = _any_cell(chain)
                if chain.owner[cell] == GAP and _change(chain, cell, allowed):
                    break
        elif luck >> 32 & 1:  # some gains need two neighbours to change at once
            cell = signed(chain.near[chain.changes[0, 0], (luck >> 33 & 4095) * 6 >> 12])
            if chain.may_change[cell]:
                _change(chain, cell, allowed)
        if chain.size[GAP] > chain.most_gaps or not _accept(chain, allowed):
            for undone in range(chain.changed - 1, -1, -1):
                give(chain, chain.changes[undone, 0], chain.changes[undone, 1])
            chain.shown, chain.looks = shown, looks


@compiled
def _any_cell(chain: Chain) -> Any:
    return signed(chain.cells[(roll(chain) >> 32) * chain.cell_count >> 30])


@compiled
def _change(chain: Chain, cell: int, allowed: int) -> bool:
    """Give `cell` to a neighbour's owner or to none, unless that is plainly bad."""
    chain.work += 1
    side = (roll(chain) >> 32) * 7 >> 30
    piece = signed(chain.owner[chain.near[cell, side]]) if side < 6 else GAP
    former = signed(chain.owner[cell])
    if piece == former or (former != GAP and chain.size[former] <= chain.least_size):
        return False
    shown, looks = chain.shown, chain.looks
    if chain.skin[cell]:
        shown += signed(piece == GAP) - signed(former == GAP)
        looks += chain.shown_cost * (shown - chain.shown)
        # The squares of the shares add up to least when each wood shows as much as the next.
        gain = (2 * chain.share[piece] + 1) * (piece != GAP) - (2 * chain.share[former] - 1) * (former != GAP)
        looks += chain.share_cost * gain
    if chain.seam_cost and chain.rind[cell]:
        for side in range(6):
            near = chain.near[cell, side]
            if chain.rind[near]:
                looks += chain.seam_cost * (
                    signed(chain.owner[near] == former) - signed(chain.owner[near] == piece)
                )
    if shown > chain.most_shown or looks > allowed:
        return False
    if former != GAP and not can_spare(chain, cell):
        return False
    chain.work += _CHANGE_WORK
    chain.changes[chain.changed, 0], chain.changes[chain.changed, 1] = cell, former
    chain.changed += 1
    chain.shown, chain.looks = shown, looks
    give(chain, cell, piece)
    return True


@compiled
def _accept(chain: Chain, allowed: int) -> Any:
    """Judge the design in the tables, cheap tests first, and keep it if it costs at most `allowed`."""
    loose = looseness(chain) if chain.hold_is_stale else chain.loose
    faults = _LOOSE_COST * loose
    for piece in range(chain.pieces):
        faults += _SMALL_COST * max(0, chain.least_size - chain.size[piece])
    if faults and UNSOUND + faults > allowed:
        return False
    level, stuck = chain.level, chain.stuck
    if chain.walk_is_stale:
        stuck = walk(chain, chain.target - (allowed - chain.looks) // chain.level_cost)
        level = chain.new_level
    faults += _STUCK_COST * stuck
    cost = UNSOUND + faults if faults else chain.looks + chain.level_cost * abs(chain.target - level)
    if cost > allowed:
        return False
    if chain.walk_is_stale:
        for piece in range(chain.pieces):
            for place in range(16):
                for half in range(2):
                    chain.probed[piece, place, half] = chain.probing[piece, place, half]
    chain.level, chain.stuck, chain.loose, chain.cost = level, stuck, loose, cost
    if cost < chain.best_cost:
        chain.best_cost, chain.best_level = cost, 0 if faults else level
        for cell in range(OUTSIDE):
            chain.best_owner[cell] = chain.owner[cell]
    return True
