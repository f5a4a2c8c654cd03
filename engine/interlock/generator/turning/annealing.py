"""How a design is changed and judged under turning rules. The loop itself is the shared `anneal`.

A sound design comes wholly apart with turns, and not without. Each turn earns a reward, twice over if it
comes before the first split. Share codes depend on every random draw here, and on every unit of `work`.
"""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.annealing import (
    LOOSE_COST,
    STUCK_COST,
    accept,
    anneal,
    cost_of,
    reassign,
    set_owner,
    size_faults,
)
from burrwood.engine.interlock.generator.chain import GAP, SIDES, Chain, random_below, random_cell, signed
from burrwood.engine.interlock.generator.free.annealing import checked_later, leaves_pieces_whole
from burrwood.engine.interlock.generator.turning.chain import CHAIN
from burrwood.engine.interlock.generator.turning.search import TOO_LOOSE, split
from burrwood.engine.jit import compiled, count_bits, index, subroutine

_MOST_REWARDED_TURNS = 6
_NO_TURN_COST = 900  # for a design that slides alone take apart
_CRAMPED_COST = 40  # for each gap that such a design leaves unused


@compiled
def anneal_turning(chain: Chain, work: int) -> None:
    """Run a chain of the turning type for about `work`."""
    anneal(chain, work, set_owner, _propose, _judge)


def warm_up() -> None:
    """Call the compiled code with no work to do."""
    anneal_turning(np.zeros(1, CHAIN)[0], 0)


@subroutine
def _propose(chain: Chain, draw: int, allowed: int) -> bool:
    """Change one cell and, a quarter of the time, a neighbour. If that makes a gap too many, fill another."""
    chain.work += 1
    cell = random_cell(chain)
    if not _change(chain, cell, allowed):
        return False
    if chain.size[GAP] > chain.most_gaps:
        other = random_cell(chain)
        while chain.owner[index(other)] != GAP:
            other = random_cell(chain)
        _change(chain, other, allowed)
    elif not (draw >> 32) & 3:
        neighbour = signed(chain.neighbour[index(cell), index(random_below(chain, signed(SIDES)))])
        if chain.may_change[index(neighbour)]:
            _change(chain, neighbour, allowed)
    return bool(chain.size[GAP] <= chain.most_gaps) and leaves_pieces_whole(chain)


@subroutine
def _change(chain: Chain, cell: int, allowed: int) -> bool:
    """Try to give `cell` to the owner of a random neighbour, or to empty it."""
    side = random_below(chain, signed(SIDES + 1))
    piece = signed(chain.owner[chain.neighbour[index(cell), index(side)]]) if side < SIDES else GAP
    if piece == GAP and side < SIDES:
        return False
    return reassign(chain, cell, piece, allowed, set_owner, checked_later)


@subroutine
def _judge(chain: Chain, allowed: int) -> bool:
    """Search the design, cheapest question first, and accept it if it costs at most `allowed`."""
    _list_members(chain)
    everyone = (1 << chain.pieces) - 1
    faults = size_faults(chain)
    by_slides = split(chain, everyone, signed(False))
    if by_slides == 1:
        faults += LOOSE_COST * (chain.ways_out - 1)
    # Turns can only lower that level. The allowance is for a design that has gained a turn.
    if by_slides > 0 and cost_of(chain, min(by_slides, chain.target), faults) - chain.turn_reward > allowed:
        return False
    level = by_slides if 0 < by_slides <= 2 else max(0, split(chain, everyone, signed(True)))
    faults += 0 if level else STUCK_COST * chain.pieces
    if cost_of(chain, level, faults) - 2 * chain.turn_reward > allowed:
        return False
    chain.all_turns = 0
    if level:
        chain.all_turns = 0 if by_slides else 2 * chain.found_turns
        faults += STUCK_COST * _count_stuck(chain, chain.leaving)
    if not chain.all_turns:
        faults += _NO_TURN_COST + _CRAMPED_COST * (chain.most_gaps - chain.size[GAP])
    turns = min(chain.all_turns, _MOST_REWARDED_TURNS)
    chain.appearance_cost += chain.turn_reward * (chain.turns - turns)
    if cost_of(chain, level, faults) > allowed:
        return False
    chain.turns = turns
    accept(chain, level, faults)
    return True


@subroutine
def _list_members(chain: Chain) -> None:
    for piece in range(GAP + 1):
        chain.member_count[piece] = 0
    for cell in range(chain.size.sum()):
        owner = chain.owner[cell]
        chain.members[owner, index(chain.member_count[owner])] = cell
        chain.member_count[owner] += 1


@subroutine
def _count_stuck(chain: Chain, leaving: int) -> Any:
    """Split both sides of the first split until all pieces are apart. Returns how many stay together."""
    chain.groups[0] = leaving
    chain.groups[1] = ((1 << chain.pieces) - 1) ^ leaving
    waiting = 2
    stuck = 0
    while waiting:
        waiting -= 1
        group = chain.groups[waiting]
        if count_bits(group) == 1:
            continue
        moves = split(chain, group, signed(False)) or split(chain, group, signed(True))
        if moves and moves != TOO_LOOSE:
            chain.all_turns += chain.found_turns
            chain.groups[waiting] = chain.leaving
            chain.groups[waiting + 1] = group ^ chain.leaving
            waiting += 2
        else:
            stuck += count_bits(group)
    return stuck
