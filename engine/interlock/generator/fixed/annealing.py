"""How a design is changed and judged under fixed axes. The loop itself is the shared `anneal`.

Share codes and the puzzles of the day depend on every random draw here, and on every unit of `work`.
"""

import numpy as np

from burrwood.engine.interlock.generator.annealing import (
    LOOSE_COST,
    STUCK_COST,
    UNJUDGED,
    UNSOUND,
    accept,
    anneal,
    cost_of,
    reassign,
    size_faults,
)
from burrwood.engine.interlock.generator.chain import (
    CELL,
    GAP,
    SIDES,
    Chain,
    random_below,
    random_cell,
    signed,
)
from burrwood.engine.interlock.generator.fixed.chain import CHAIN, LANE
from burrwood.engine.interlock.generator.fixed.search import count_stuck
from burrwood.engine.interlock.generator.fixed.tables import can_spare, give, looseness
from burrwood.engine.jit import compiled, subroutine

_CHANGE_WORK = 6  # a change takes about as long as searching this many positions
_FILL_TRIES = 64


@compiled
def anneal_fixed(chain: Chain, work: int) -> None:
    """Run a chain of the fixed-axis type for about `work`."""
    anneal(chain, work, give, _propose, _judge)


def warm_up() -> None:
    """Call the compiled code with no work to do."""
    anneal_fixed(np.zeros(1, CHAIN)[0], 0)


@subroutine
def _propose(chain: Chain, draw: int, allowed: int) -> bool:
    """Change one cell and, half the time, a neighbour. If that makes a gap too many, fill another instead."""
    chain.search_is_stale = 0
    chain.cohesion_is_stale = 0
    if not _change(chain, random_cell(chain), allowed):
        return False
    if chain.size[GAP] > chain.most_gaps:
        for _ in range(_FILL_TRIES):
            cell = random_cell(chain)
            if chain.owner[cell] == GAP and _change(chain, cell, allowed):
                break
    elif (draw >> 32) & 1:  # some gains need two neighbours to change at once
        side = (((draw >> 33) & 4095) * SIDES) >> 12
        cell = signed(chain.neighbour[chain.changes[0, CELL], side])
        if chain.may_change[cell]:
            _change(chain, cell, allowed)
    return not chain.size[GAP] > chain.most_gaps


@subroutine
def _change(chain: Chain, cell: int, allowed: int) -> bool:
    """Try to give `cell` to the owner of a random neighbour, or to make it a gap."""
    chain.work += 1
    side = random_below(chain, signed(SIDES + 1))
    piece = signed(chain.owner[chain.neighbour[cell, side]]) if side < SIDES else GAP
    if not reassign(chain, cell, piece, allowed, give, can_spare):
        return False
    chain.work += _CHANGE_WORK
    return True


@subroutine
def _judge(chain: Chain, allowed: int) -> bool:
    """Accept the design if it costs at most `allowed`. Only stale tests are run, the cheapest first."""
    if chain.cost == UNJUDGED:
        chain.search_is_stale = 1
        chain.cohesion_is_stale = 1
    loose = looseness(chain) if chain.cohesion_is_stale else chain.loose
    faults = LOOSE_COST * loose + size_faults(chain)
    if faults and UNSOUND + faults > allowed:
        return False
    level = chain.level
    stuck = chain.stuck
    if chain.search_is_stale:
        stuck = count_stuck(chain, chain.target - (allowed - chain.appearance_cost) // chain.level_cost)
        level = chain.new_level
    faults += STUCK_COST * stuck
    if cost_of(chain, level, faults) > allowed:
        return False
    if chain.search_is_stale:
        for piece in range(chain.pieces):
            for place in range(LANE):
                for half in range(2):
                    chain.watched[piece, place, half] = chain.probed[piece, place, half]
    chain.stuck = stuck
    chain.loose = loose
    accept(chain, level, faults)
    return True
