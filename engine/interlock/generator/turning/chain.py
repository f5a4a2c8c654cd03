"""The fields that a chain has under turning rules.

Sets of pieces and graphs are words of bits, as under free moves. A *pose* is a piece's position and then its
orientation, as in `Placement`. The search for turns sees only a *window* of `WINDOW` cells each way from the
low corner of a group. A turn that it misses only misjudges a design, and the exact solver proves each result.
"""

import numpy as np

from burrwood.engine.interlock.generator.chain import MOST_PIECES, chain_type
from burrwood.engine.interlock.generator.free.chain import SETS, flood_fields
from burrwood.engine.interlock.generator.target_shape import SIDE
from burrwood.engine.interlock.orientations import ROTATIONS

VOXELS = SIDE**3
MOST_POSITIONS = 400  # in one search; a design with more rattles too much to be kept
SLOT_BITS = 10
ROOM = 16  # the most that a group may measure along an axis before it counts as too loose
WINDOW = 11  # so that the cells of the window fit in two words
PIVOT_WORDS = 4  # two for the corners of the window's cells, and two for their centres
ORIENTATION = 3  # the last column of a pose

CHAIN = chain_type(
    VOXELS,
    ("turn_reward", np.int64),  # taken off the cost for each turn of the solution
    ("turns", np.int64),  # of the accepted design
    ("voxel", np.int8, (VOXELS, 3)),  # [cell]
    ("rows_of", np.int64, SETS),
    ("matrices", np.int8, (ROTATIONS, 3, 3)),
    ("after_turn", np.int8, (ROTATIONS, 3)),  # [orientation, axis]: the orientation after a turn toward +
    ("hits", np.int64, (WINDOW**2, WINDOW**2, PIVOT_WORDS)),  # [mover, still]: the pivots that make them meet
    *flood_fields(VOXELS),
    # The design that is being judged.
    ("members", np.uint16, (MOST_PIECES + 1, VOXELS)),  # [owner]: its cells
    ("member_count", np.int64, MOST_PIECES + 1),
    ("groups", np.int64, MOST_PIECES + 1),  # a stack of those that are still to be split
    # The breadth-first search, and what it found.
    ("position_count", np.int64),
    ("serial", np.int64),  # dates the entries of `slots`
    ("leaving", np.int64),
    ("ways_out", np.int64),
    ("found_turns", np.int64),
    ("all_turns", np.int64),  # of all the splits so far
    ("poses", np.int8, (MOST_POSITIONS + 1, MOST_PIECES, 4)),  # the group's first piece stays at home
    ("depth", np.int64, MOST_POSITIONS),
    ("turns_to", np.int64, MOST_POSITIONS),  # the fewest on a shortest way there
    ("hashes", np.int64, MOST_POSITIONS),
    ("slots", np.int64, 1 << SLOT_BITS),
    # The position that is being examined. Its voxels are measured from `corner`.
    ("corner", np.int64, 3),
    ("extent", np.int64, 3),
    ("low", np.int64, (MOST_PIECES, 3)),
    ("high", np.int64, (MOST_PIECES, 3)),
    ("placed_count", np.int64),
    ("placed", np.int64, (VOXELS, 4)),  # x, y, z and the piece, in order of piece
    ("piece_at", np.uint8, ROOM**3),  # one more than the piece at each place, or 0
    ("contact", np.int64, 3),  # [axis]: pair (i, j) if j stops i going toward +
    ("distant", np.int64, 3),  # the same at any distance
    ("room", np.uint8, (3, 64)),  # [axis, pair of `distant`]: how far i can go
    ("closed_sets", np.int64, SETS),
    ("layer_count", np.int64, ROOM),
    ("layers", np.uint8, (ROOM, WINDOW**2, 2)),  # the cell of the window, and the piece
    ("pushes", np.int64, (MOST_PIECES, MOST_PIECES, PIVOT_WORDS)),  # the pivots at which i must take j along
)
