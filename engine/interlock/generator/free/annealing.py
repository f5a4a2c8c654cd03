"""How a design is changed and judged under free moves. The loop itself is the shared `anneal`.

A proposal meets its tests in order of cost. Most would block the solution, which the guards show at once,
or break a piece. Only the rest are counted into the overlaps, and only those that then touch a watched
entry are searched. Share codes depend on every random draw here, and on every unit of `work`.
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
    FORMER_OWNER,
    GAP,
    SIDES,
    Chain,
    random_below,
    random_bits,
    random_cell,
    signed,
)
from burrwood.engine.interlock.generator.free.chain import CHAIN, FIRST_SPLIT, LATER_SPLITS, MOVERS
from burrwood.engine.interlock.generator.free.search import count_stuck, forget_positions, split
from burrwood.engine.interlock.generator.free.tables import give, is_connected, recount
from burrwood.engine.interlock.generator.free.watches import (
    blocks_solution,
    watch_first_split,
    watch_later_splits,
)
from burrwood.engine.jit import compiled, index, lowest_bit, subroutine


@compiled
def anneal_free(chain: Chain, work: int) -> None:
    """Run a chain of the free-move type for about `work`."""
    anneal(chain, work, give, _propose, _judge)


def warm_up() -> None:
    """Call the compiled code with no work to do."""
    anneal_free(np.zeros(1, CHAIN)[0], 0)


@subroutine
def _propose(chain: Chain, draw: int, allowed: int) -> bool:
    """Change one cell and, a quarter of the time, a neighbour. If that makes a gap too many, fill another."""
    chain.work += 1
    cell = random_cell(chain)
    side = random_below(chain, signed(SIDES + 1))
    piece = signed(chain.owner[chain.neighbour[index(cell), index(side)]]) if side < SIDES else GAP
    if piece == GAP and side < SIDES:
        return False
    moves_a_gap = piece == GAP and chain.size[GAP] >= chain.most_gaps
    if moves_a_gap and not chain.most_gaps:
        return False
    if chain.tension and piece != GAP and not _is_smooth_enough(chain, cell, piece):
        return False
    if not reassign(chain, cell, piece, allowed, give, checked_later):
        return False
    if moves_a_gap:
        # `members` does not hold the new gap yet.
        address = chain.members[GAP, index(random_below(chain, chain.member_count[GAP]))]
        if not _give_to_neighbour(chain, signed(chain.cell_at[index(address)]), allowed):
            return False
    elif not (draw >> 32) & 3:
        neighbour = signed(chain.neighbour[index(cell), index(random_below(chain, signed(SIDES)))])
        _give_to_neighbour(chain, neighbour, allowed)
    return _keeps_early_moves(chain) and leaves_pieces_whole(chain)


@subroutine
def _is_smooth_enough(chain: Chain, cell: int, piece: int) -> bool:
    """Decide at random whether `cell` may go to `piece`, if that adds to the faces between pieces.

    This is surface tension. Without it the pieces of a large shape grow so ragged that hundreds of voxels
    block every move, and no single change can open one. Each 16 of `tension` halves the chance for each
    face that is added.
    """
    former = chain.owner[index(cell)]
    if former == piece:
        return False
    added_faces = 0
    for side in range(SIDES):
        beside = chain.owner[chain.neighbour[index(cell), side]]
        added_faces += signed(beside == former) - signed(beside == piece)
    bits = random_bits(chain)
    return not added_faces * chain.tension > 16 * lowest_bit(bits | (1 << 30)) + (bits >> 58)


@subroutine
def checked_later(_chain: Chain, _cell: int) -> bool:
    """Let any cell go for the moment. Two changes may leave a piece whole where the first alone would not."""
    return True


@subroutine
def _give_to_neighbour(chain: Chain, cell: int, allowed: int) -> bool:
    """Try to give `cell` to another piece that touches it, looking round from a random side."""
    if not chain.may_change[index(cell)]:
        return False
    first_side = random_below(chain, signed(SIDES))
    for turn in range(SIDES):
        piece = signed(chain.owner[chain.neighbour[index(cell), index((first_side + turn) % SIDES)]])
        if piece != GAP and piece != chain.owner[index(cell)]:
            return reassign(chain, cell, piece, allowed, give, checked_later)
    return False


@subroutine
def _keeps_early_moves(chain: Chain) -> bool:
    """Return whether the proposal leaves free the moves of the solution that it is not allowed to block.

    A level rises only when the solution is blocked, but blocking an early move nearly always locks the
    puzzle. So a proposal may block the last move, the last two half the time, and so on. One in sixteen
    may block any.
    """
    bits = random_bits(chain)
    if chain.cost >= UNSOUND or not (bits >> 32) & 15:
        return True
    kept_moves = chain.level - 1 - lowest_bit(bits | (1 << 30))
    for change in range(chain.changed):
        if blocks_solution(chain, chain.changes[change, CELL], kept_moves):
            return False
    return True


@subroutine
def leaves_pieces_whole(chain: Chain) -> bool:
    """Return whether each piece that has lost a cell is still large enough and connected."""
    checked = 1 << GAP
    for change in range(chain.changed):
        piece = chain.changes[change, FORMER_OWNER]
        if not (checked >> piece) & 1:
            checked |= 1 << piece
            if chain.size[index(piece)] < chain.least_size or not is_connected(chain, piece):
                return False
    return True


@subroutine
def _judge(chain: Chain, allowed: int) -> bool:
    """Count the changes into the overlaps, and accept the design or count them out again."""
    if chain.cost == UNJUDGED:
        for cell in range(len(chain.cells)):
            if chain.owner[cell] != GAP:
                recount(chain, cell, signed(chain.owner[cell]))
    stale = FIRST_SPLIT | LATER_SPLITS if chain.cost >= UNSOUND else 0  # only sound designs are watched
    for change in range(chain.changed):
        cell = chain.changes[change, CELL]
        stale |= recount(chain, cell, signed(chain.owner[index(cell)]))
    if _accept_if_cheap(chain, allowed, stale):
        return True
    for change in range(chain.changed - 1, -1, -1):
        recount(chain, chain.changes[change, CELL], chain.changes[change, FORMER_OWNER])
    return False


@subroutine
def _accept_if_cheap(chain: Chain, allowed: int, stale: int) -> bool:
    """Run again the searches whose flags are in `stale`, and accept the design if it costs at most `allowed`.

    A sound design comes wholly apart and has at most one way to split in a single move. Counting the other
    ways as faults is what leads a chain from slabs, which fall apart anyhow, to pieces that interlock.
    """
    forget_positions(chain)
    level = chain.level
    leaving = chain.leaving
    faults = size_faults(chain)
    if stale & FIRST_SPLIT:
        level = split(chain, (1 << chain.pieces) - 1)
        if level:
            leaving = chain.splits[0, MOVERS]
            faults += LOOSE_COST * (chain.ways_out - 1)
        else:
            faults += STUCK_COST * chain.pieces
    if cost_of(chain, level, faults) > allowed:
        return False
    first_positions = chain.position_count
    first_splits = chain.split_count
    searches_later_splits = level > 0 and ((stale & LATER_SPLITS) != 0 or leaving != chain.leaving)
    if searches_later_splits:
        faults += STUCK_COST * count_stuck(chain, leaving)
        if cost_of(chain, level, faults) > allowed:
            return False
    if not faults and stale & FIRST_SPLIT:
        watch_first_split(chain, first_positions)
    if not faults and searches_later_splits:
        watch_later_splits(chain, first_splits)
    chain.leaving = leaving
    accept(chain, level, faults)
    return True
