"""The fields that a chain has under free moves.

Whether two pieces collide depends only on their *offset*: how far the first has moved relative to the
second. Voxels and offsets are both written as one number, an *address*, with the strides in `stride`. The
strides leave room for offsets of more than a side of the shape either way, so that adding or
subtracting addresses never carries from one axis into the next.

`overlaps` holds a block for each pair of pieces, with an *entry* for each offset. The low bits of an entry
count the voxels that the two pieces share at that offset, and the high bits are flags.

A set of pieces is a mask with bit 0 for piece 0. A set of ordered pairs, such as a graph, is an 8 by 8
matrix of bits in one word: bit 8i + j stands for the pair (i, j), so byte i is the row of piece i.
"""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.chain import MOST_CHANGES, MOST_PIECES, SIDES, chain_type
from burrwood.engine.interlock.generator.target_shape import FREE_SIDE, FREE_VOXELS

MOST_POSITIONS = 2_048  # in all the searches of one design; a design with more rattles too much to be kept
SLOT_BITS = 12  # the hash table of positions has twice that room
MARGIN = 3  # how far past each other two pieces may go before the design counts as too loose
MOST_GUARDS = 1_024  # for each piece
MOST_REGIONS = SIDES * MOST_CHANGES  # of a flood fill
SETS = 1 << MOST_PIECES

# The parts of an entry of `overlaps`.
COUNT = (1 << 12) - 1
FIRST_SPLIT = 1 << 12  # the level depends on whether the count is zero
LATER_SPLITS = 1 << 13  # so does the way in which the rest was taken apart
LISTED = 1 << 14  # the entries beside this one have been looked at for `FIRST_SPLIT`
BORDER = 1 << 15  # the two pieces are `MARGIN` clear of each other along some axis

_PAIRS = MOST_PIECES * (MOST_PIECES - 1) // 2
_WIDTH = 2 * (FREE_SIDE + MARGIN) + 1
_MOST_WATCHED = _PAIRS * (7 * MOST_POSITIONS + MOST_PIECES * _WIDTH)  # 7: an entry and the six beside it

# The columns of `slides`, which says how each position was first reached.
ORIGIN, MOVERS, AXIS, DISTANCE, DEPTH = range(5)
# The columns of `splits`. A split is a slide that goes on for ever, so it starts with the same three.
GROUP = 3
# The columns of `guards`.
OFFSET, OTHER, MOVE = range(3)
# The rows of `watched` and `watched_count`.
FOR_FIRST, FOR_LATER = range(2)

IS_MEMBER = (np.arange(SETS)[:, None] >> np.arange(MOST_PIECES)) & 1  # [set, piece]
ROWS_OF = IS_MEMBER @ (1 << (8 * np.arange(MOST_PIECES, dtype=np.int64)))  # the field of that name


def flood_fields(cells: int) -> list[tuple[Any, ...]]:
    """Return the fields that the flood fill of `is_connected` needs."""
    return [
        ("flood_stamp", np.int64),
        ("flooded", np.int64, cells + 1),
        ("flood_queue", np.uint16, cells),
        ("flood_region", np.int64, MOST_REGIONS),
        ("flood_waiting", np.int64, MOST_REGIONS),
    ]


CHAIN = chain_type(
    FREE_VOXELS,
    ("tension", np.int64),  # how strongly the faces between pieces are kept flat; see `_is_smooth_enough`
    ("stride", np.int64, 3),
    ("pair_entry", np.int64, 64),  # [8i + j], for i < j: the entry of the pair at offset zero
    ("rows_of", np.int64, SETS),  # [set]: a matrix with bit 0 set in the row of each member
    ("hash_step", np.int64, (3, SETS)),  # [axis, set]: what one step of the set adds to a position's hash
    ("address", np.int32, FREE_VOXELS + 1),  # [cell]
    # The design as `overlaps` has counted it, which lags behind `owner` until a proposal is judged.
    ("counted_owner", np.uint8, FREE_VOXELS + 1),
    ("member_count", np.int64, MOST_PIECES + 1),
    ("member_index", np.uint16, FREE_VOXELS + 1),  # [cell]: where it stands in `members`
    ("members", np.int32, (MOST_PIECES + 1, FREE_VOXELS)),  # [owner]: the addresses of its cells
    *flood_fields(FREE_VOXELS),
    # The breadth-first search. Positions are numbered in the order in which they are found.
    ("position_count", np.int64),
    ("serial", np.int64),  # the positions of all earlier designs; it dates the entries of `slots`
    ("ways_out", np.int64),
    ("leaving", np.int64),  # the pieces that leave at the first split of the accepted design
    ("split_count", np.int64),
    ("splits", np.int64, (MOST_PIECES, 4)),
    ("groups", np.int64, MOST_PIECES + 1),  # a stack of those that are still to be split
    ("closed_sets", np.int64, SETS),
    ("path", np.int32, MOST_POSITIONS),
    ("shifts", np.int32, (MOST_POSITIONS, MOST_PIECES)),  # [position, piece]: how far it is from home
    ("graphs", np.int64, (MOST_POSITIONS, 3)),  # [position, axis]: pair (i, j) if j stops i going toward +
    ("hashes", np.int64, MOST_POSITIONS),
    ("slides", np.int16, (MOST_POSITIONS, 5)),
    ("slots", np.int64, 1 << SLOT_BITS),  # [hash]: `serial` plus the number of a position
    # What the accepted design's solution depends on.
    ("guard_count", np.int64, MOST_PIECES + 1),
    ("guards", np.int32, (MOST_PIECES, MOST_GUARDS, 3)),  # [piece]: its offsets along the solution
    ("watched_count", np.int64, 2),
    # These are sized for the largest shape. The system gives memory only to the pages that are used.
    ("watched", np.int32, (2, _MOST_WATCHED)),  # the entries that have flags, so that they can be cleared
    ("owner_at", np.uint8, 2 * _WIDTH**3),  # [address]: `owner`, with `GAP` all round the shape
    ("cell_at", np.uint16, 2 * _WIDTH**3),  # [address]
    ("overlaps", np.uint16, _PAIRS * _WIDTH**3),
)
