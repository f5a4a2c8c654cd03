"""The memory of one annealing chain (a Markov chain of designs), as one record that compiled code changes.

The voxels of the target shape are numbered, and a voxel's number is called a *cell*. A design is the
array `owner`, which gives each cell a piece or `GAP`. One more cell, the last, stands for everything
outside the shape and is always a gap. Each set of rules adds fields of its own to those listed here.
"""

from typing import Any

import numpy as np

from burrwood.engine.interlock.generator.target_shape import FREE_SIDE, PIECES
from burrwood.engine.jit import subroutine

Chain = Any  # a numpy record of a type that `chain_type` made

signed: Any = np.int64  # a cast for compiled code, where mixing signed and unsigned words would give floats

MOST_PIECES = PIECES[-1]
GAP = MOST_PIECES  # the owner of an empty cell
SIDES = 6  # of a cell, in the order of `Axis`
MOST_CHANGES = 2  # cells that one proposal may change
CELL, FORMER_OWNER = range(2)  # the columns of `changes`
LOAD, ROUGH_SECTIONS = range(2)  # the columns of `measures`
NO_PART = 0
MOST_PARTS = 255
GRID_SIDE = FREE_SIDE + 2
GRID_STRIDES = (1, GRID_SIDE, GRID_SIDE**2)

_NUMBERS = (
    # What is asked for.
    "pieces",
    "cell_count",  # the used length of `cells`
    "least_size",  # of a piece
    "most_gaps",
    "target",  # the level wanted
    "has_limits",  # whether a design can have flaws
    "most_load",  # as in `MakerLimits`
    # The fields of `AnnealParams`, which explains them.
    "temperature",
    "may_creep",
    "most_visible_gaps",
    "level_cost",
    "visible_gap_cost",
    "seam_cost",
    "share_cost",
    "face_cost",
    "corner_cost",
    "part_cost",
    # The design as it stands.
    "visible_gaps",
    "appearance_cost",  # counted from the design that the chain started with, so it may be negative
    "level",
    "flaws",  # their cost
    "cost",
    "flawless_cost",  # of the last design that had no flaw
    # The cheapest design so far.
    "best_cost",
    "best_level",  # 0 if that design breaks a guarantee
    # Working notes.
    "changed",  # the used length of `changes`
    "followed",  # the changes that the parts have taken in
    "neck_clock",  # the last number given in `neck_order`
    "work",  # done in this call, in units of about the time that one position takes to search
)


def chain_type(cells: int, *fields: tuple[Any, ...]) -> np.dtype[Any]:
    """Return the record type of a chain of up to `cells` cells, with the extra `fields` of its rules."""
    return np.dtype(
        [
            ("rng", np.uint64),
            *((name, np.int64) for name in _NUMBERS),
            ("cells", np.uint16, cells),  # those that may change owner
            ("may_change", np.uint8, cells + 1),
            ("neighbour", np.uint16, (cells, SIDES)),
            ("on_surface", np.uint8, cells + 1),
            ("in_outer_layer", np.uint8, cells + 1),
            ("owner", np.uint8, cells + 1),
            ("best_owner", np.uint8, cells + 1),
            ("size", np.int64, MOST_PIECES + 1),  # by owner, so the last entry counts the gaps
            ("surface_share", np.int64, MOST_PIECES + 1),  # each piece's cells on the surface
            ("dimension", np.uint8, MOST_PIECES),  # as in `Cut`
            ("changes", np.int64, (MOST_CHANGES, 2)),  # of the proposal under way, for undoing it
            ("grid", np.uint8, GRID_SIDE**3),  # [address]: `owner`, with a layer of `GAP` round the shape
            ("grid_address", np.uint16, cells),
            ("grid_step", np.int64, SIDES),  # from an address to the next on each side
            ("barred", np.uint16, cells),  # a bit for each piece whose stock lacks the cell
            # The stock of each piece that is to be sawn, in the grid. Its length comes first.
            ("stick_corner", np.int64, MOST_PIECES),
            ("stick_sides", np.int64, (MOST_PIECES, 3)),
            ("stick_steps", np.int64, (MOST_PIECES, 3)),
            ("measures", np.int64, (MOST_PIECES, 2)),  # [piece]: what its flaws follow from
            ("proposed_measures", np.int64, (MOST_PIECES, 2)),
            # The depth-first search for necks. The last three are by depth.
            ("neck_order", np.int64, cells),
            ("neck_path", np.uint16, cells),
            ("neck_side", np.uint8, cells),
            ("neck_lowest", np.int64, cells),
            # The parts that the pieces print in, numbered from 1, while they have a `part_cost`.
            ("part_at", np.uint8, GRID_SIDE**3),  # [address]
            ("part_piece", np.uint8, MOST_PARTS + 1),
            ("part_down", np.uint8, MOST_PARTS + 1),  # the side that lies on the bed
            ("part_size", np.int64, MOST_PARTS + 1),
            ("former_parts", np.int64, MOST_CHANGES),
            *fields,
        ],
        align=True,
    )


@subroutine
def random_bits(chain: Chain) -> Any:
    """Return 62 random bits from the chain's own generator, which is Vigna's xorshift64*."""
    state = chain.rng
    state ^= state >> np.uint64(12)
    state ^= state << np.uint64(25)
    state ^= state >> np.uint64(27)
    chain.rng = state
    return np.int64((state * np.uint64(0x2545F4914F6CDD1D)) >> np.uint64(2))


@subroutine
def random_below(chain: Chain, limit: int) -> Any:
    """Return a random number below `limit`, by scaling a 30-bit fraction, which needs no division."""
    return ((random_bits(chain) >> 32) * limit) >> 30


@subroutine
def random_cell(chain: Chain) -> Any:
    """Return one of the cells that may change owner."""
    return signed(chain.cells[random_below(chain, chain.cell_count)])
