"""The fields that a chain has under fixed axes.

The cell of the voxel (x, y, z) is x + 8y + 64z. A *place* is a piece's offset along the positive direction
of its dimension, counted from -7, beyond which nothing is in the way. So places run from 0 to 14, and a set
of places fits in a *lane* of 16 bits. Two words of four lanes hold one set for each of eight pieces.
"""

import numpy as np

from burrwood.engine.interlock.generator.chain import MOST_PIECES, chain_type
from burrwood.engine.interlock.generator.target_shape import SIDE

CELLS = SIDE**3
HOME = SIDE - 1  # the place of offset 0
LANE = 16
DRIFT = 4  # the farthest that a piece may go while none is free to leave
MOST_POSITIONS = 2_048  # between two pieces leaving; a design with more is too loose to be worth its time
SLOTS = 4 * MOST_POSITIONS

CHAIN = chain_type(
    CELLS,
    # The faults of the accepted design, and whether a change may have altered them.
    ("stuck", np.int64),
    ("loose", np.int64),
    ("search_is_stale", np.int64),
    ("cohesion_is_stale", np.int64),
    # Collisions.
    ("planes", np.uint64, (MOST_PIECES, 3, SIDE)),  # [piece, dimension, slice]: its cells, as 8 by 8 bits
    ("flood", np.uint64, SIDE + 2),  # the layers of `can_spare`, with an empty one at each end
    ("overlaps", np.int16, MOST_PIECES**2 * LANE**2),  # [piece, later piece, place, place]: voxels shared
    ("hits", np.int64, (MOST_PIECES, LANE, 2)),  # [piece, place]: the others' places that overlap it
    ("watched", np.int64, (MOST_PIECES, LANE, 2)),  # the bits of `hits` on which the accepted search depends
    ("probed", np.int64, (MOST_PIECES, LANE, 2)),  # the same for the search under way
    # Cohesion.
    ("follows", np.int16, (3, MOST_PIECES + 1, MOST_PIECES + 1)),  # how often a piece is next after another
    ("pushes", np.int64, MOST_PIECES),  # [piece]: a mask of the pieces ahead of it
    ("touches", np.int64, MOST_PIECES),  # [piece]: a mask of the pieces one step ahead of it
    # The breadth-first search.
    ("stamp", np.int64),  # new for each search; it dates the entries of `visited`
    ("position", np.int64),  # from which the last pieces left
    ("leavers", np.int64),  # a mask of those pieces
    ("expanded", np.int64),  # how many positions of `queue` the last search took up
    ("new_level", np.int64),
    ("sign", np.int64, MOST_PIECES),  # the way that each piece left
    ("queue", np.int64, MOST_POSITIONS + 128),  # with room for all the moves from one more position
    ("visited", np.int64, SLOTS),
)
