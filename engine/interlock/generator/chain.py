"""All the memory of one annealing chain, as one record that the compiled loops change in place.

A cell is x + 8y + 64z. A place is an offset counted from -7, beyond which nothing is in the way.
Two words hold a set of places for every piece, in lanes of 16 bits.
"""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.target_shape import PIECES, SIDE
from burrwood.engine.jit import compiled

Chain = Any  # a numpy record of type CHAIN

signed: Any = np.int64  # in compiled code, where mixing signed and unsigned words would give floats

MOST = PIECES[-1]
GAP = MOST  # the owner of an empty cell
OUTSIDE = SIDE**3  # stands for any cell that is not in the mould
HOME = SIDE - 1  # the place of offset 0
MOST_POSITIONS = 2_048  # in one stage of a solution; a design with more is too loose to be worth its time
SLOTS = 4 * MOST_POSITIONS

_NUMBERS = (
    # What is asked for.
    *("pieces", "cell_count", "least_size", "most_gaps", "most_shown", "target", "may_creep"),
    *("level_cost", "shown_cost", "seam_cost", "share_cost", "temperature"),
    # The design as it stands, and the best so far.
    *("shown", "looks", "level", "stuck", "loose", "cost", "best_cost", "best_level"),
    # Working notes.
    *("walk_is_stale", "hold_is_stale", "changed", "work"),
    *("stamp", "position", "leavers", "queued", "new_level"),
)
CHAIN = np.dtype(
    [
        ("rng", np.uint64),
        *((name, np.int64) for name in _NUMBERS),
        ("cells", np.uint16, OUTSIDE),  # those that may change
        ("near", np.uint16, (OUTSIDE, 6)),
        ("may_change", np.uint8, OUTSIDE + 1),
        ("skin", np.uint8, OUTSIDE + 1),
        ("rind", np.uint8, OUTSIDE + 1),
        ("dimension", np.uint8, MOST),
        ("owner", np.uint8, OUTSIDE + 1),
        ("best_owner", np.uint8, OUTSIDE + 1),
        ("size", np.int64, MOST + 1),
        ("share", np.int64, MOST + 1),  # of the skin; GAP's is not kept
        ("sign", np.int64, MOST),  # the way that each piece left in the last walk
        ("planes", np.uint64, (MOST, 3, SIDE)),  # each piece's cells, in slices across each dimension
        ("flood", np.uint64, SIDE + 2),
        ("overlaps", np.int16, MOST * MOST * 256),  # voxels shared, by two pieces and their two places
        ("hits", np.int64, (MOST, 16, 2)),  # by piece and place: the others' places that overlap it
        ("probed", np.int64, (MOST, 16, 2)),  # the bits of `hits` on which the design's walk depends
        ("probing", np.int64, (MOST, 16, 2)),  # the same for the walk under way
        ("follows", np.int16, (3, MOST + 1, MOST + 1)),  # how often one piece is next after another in a row
        ("pushes", np.int64, MOST),
        ("touches", np.int64, MOST),
        ("changes", np.int64, (2, 2)),  # the cells changed in this try, and their former owners
        ("queue", np.int64, MOST_POSITIONS + 128),
        ("visited", np.int64, SLOTS),
    ],
    align=True,
)


@compiled
def roll(chain: Chain) -> Any:
    """62 random bits (xorshift64*)."""
    state = chain.rng
    state ^= state >> np.uint64(12)
    state ^= state << np.uint64(25)
    state ^= state >> np.uint64(27)
    chain.rng = state
    return np.int64(state * np.uint64(0x2545F4914F6CDD1D) >> np.uint64(2))
