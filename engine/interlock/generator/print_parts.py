"""Annealing the parts in which the pieces print, together with the pieces.

A part is a height field: each of its voxels is in its flat base or stands on another. A chain is given a
division of each piece into parts, and then makes only changes that keep one. A part costs the logarithm of
its size, so large parts gain on small ones, and those that vanish need no glue.
"""

from typing import Any

from burrwood.engine.interlock.generator.chain import (
    CELL,
    GAP,
    NO_PART,
    SIDES,
    Chain,
    random_cell,
    signed,
)
from burrwood.engine.jit import index, subroutine


@subroutine
def follow_changes(chain: Chain) -> bool:
    """Move each changed cell to a part of its new piece, and return whether all could be moved."""
    for change in range(chain.changed):
        cell = signed(chain.changes[change, CELL])
        address = signed(chain.grid_address[index(cell)])
        former = signed(chain.part_at[index(address)])
        piece = signed(chain.owner[index(cell)])
        part = NO_PART if piece == GAP else _part_to_join(chain, address, piece)
        if (piece != GAP and part == NO_PART) or not _may_leave(chain, address):
            return False
        chain.former_parts[change] = former
        chain.followed += 1
        chain.appearance_cost += _move(chain, address, part)
    return True


@subroutine
def unfollow_changes(chain: Chain) -> None:
    """Undo `follow_changes`, but for its cost."""
    for change in range(chain.followed - 1, -1, -1):
        address = signed(chain.grid_address[index(chain.changes[change, CELL])])
        _move(chain, address, chain.former_parts[change])


@subroutine
def shift_seam(chain: Chain, allowed: int) -> None:
    """Try to move a random cell to another part of its piece, for a cost of at most `allowed`."""
    cell = random_cell(chain)
    address = signed(chain.grid_address[index(cell)])
    former = signed(chain.part_at[index(address)])
    part = _part_to_join(chain, address, signed(chain.owner[index(cell)]))
    if part == NO_PART or not _may_leave(chain, address):
        return
    change = _move(chain, address, part)
    if chain.cost + change > allowed:
        _move(chain, address, former)
        return
    chain.appearance_cost += change
    chain.flawless_cost += change
    chain.cost += change


@subroutine
def _move(chain: Chain, address: int, part: int) -> Any:
    """Put a cell in a part, and return the change in cost."""
    former = signed(chain.part_at[index(address)])
    chain.part_at[index(address)] = part
    change = 0
    if former != NO_PART:
        change -= chain.part_cost // chain.part_size[index(former)]
        chain.part_size[index(former)] -= 1
    if part != NO_PART:
        chain.part_size[index(part)] += 1
        change += chain.part_cost // chain.part_size[index(part)]
    return change


@subroutine
def _part_to_join(chain: Chain, address: int, piece: int) -> Any:
    """Return the largest other part of a piece that a cell would stand on, or whose base it would widen."""
    best = signed(NO_PART)
    for side in range(SIDES):
        beside = address + chain.grid_step[side]
        part = signed(chain.part_at[index(beside)])
        if part == NO_PART or part == chain.part_at[index(address)] or chain.part_piece[index(part)] != piece:
            continue
        down = signed(chain.part_down[index(part)])
        widens = (
            side >> 1 != down >> 1 and chain.part_at[index(beside + chain.grid_step[index(down)])] != part
        )
        if (side == down or widens) and chain.part_size[index(part)] > chain.part_size[index(best)]:
            best = part
    return best


@subroutine
def _may_leave(chain: Chain, address: int) -> bool:
    """Return whether nothing of a cell's part stands on it, and the base is seen to stay connected."""
    part = chain.part_at[index(address)]
    if part == NO_PART:
        return True
    down = signed(chain.part_down[index(part)])
    if chain.part_at[index(address - chain.grid_step[index(down)])] == part:
        return False
    if chain.part_at[index(address + chain.grid_step[index(down)])] == part:
        return True
    # Going round the cell, count the neighbours that are not linked to the next through the corner.
    here = chain.grid_step[index((down + 2) % SIDES)]
    following = chain.grid_step[index((down + 4) % SIDES)]
    runs = 0
    for _ in range(4):
        is_linked = (
            chain.part_at[index(address + here + following)] == part
            and chain.part_at[index(address + following)] == part
        )
        runs += signed(chain.part_at[index(address + here)] == part and not is_linked)
        here, following = following, -here
    return runs <= 1
