"""The design space of free moves."""

import math

import numpy as np

from burrwood.engine import jit
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.chain import GAP, MOST_PIECES, Chain
from burrwood.engine.interlock.generator.difficulty import Difficulty, measure_free
from burrwood.engine.interlock.generator.free.annealing import anneal_free, warm_up
from burrwood.engine.interlock.generator.free.chain import BORDER, CHAIN, IS_MEMBER, MARGIN, ROWS_OF
from burrwood.engine.interlock.generator.free.proof import has_one_solution, keeps_level_in_hand, prove
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.space import DesignSpace, Schedule
from burrwood.engine.interlock.generator.target_shape import FREE_SIDE, FREE_VOXELS, Cut, TargetShape
from burrwood.engine.interlock.voxels import bounds
from burrwood.engine.search import Budget, GaveUp

_USUAL_MOST_GAPS = 8


class FreeMovesSpace(DesignSpace):
    """Designs for free moves, in which each piece has at least half of an equal share of the shape.

    Up to `most_gaps` hidden voxels may be left empty. Unless given, that is a quarter of them, but from 1
    to 8. A design has no short cut by turning, unless `ignores_turns`, which older share codes need.
    Raises `ValueError` if the shape is larger than `FREE_SIDE` or `FREE_VOXELS` allows.
    """

    most_visible_gaps = 0

    def __init__(
        self,
        target_shape: TargetShape,
        pieces: int,
        most_gaps: int | None = None,
        ignores_turns: bool = False,
    ) -> None:
        self.has_short_cuts = not ignores_turns
        voxels = sorted(target_shape.voxels)
        low, high = bounds(voxels)
        sides = np.subtract(high, low)
        if len(voxels) > FREE_VOXELS or sides.max() > FREE_SIDE:
            raise ValueError(f"a shape may have {FREE_VOXELS} voxels, and {FREE_SIDE} along each side")
        if most_gaps is None:
            most_gaps = min(max(1, len(target_shape.hidden) // 4), _USUAL_MOST_GAPS)
        most_gaps = min(most_gaps, len(target_shape.hidden))
        half_a_share = math.ceil(len(voxels) / (2 * pieces))
        cell_of = {voxel: cell for cell, voxel in enumerate(voxels)}
        super().__init__(target_shape, pieces, most_gaps, half_a_share, CHAIN, cell_of)
        self.schedule = _schedule(len(voxels))

        # The layout of addresses and of each pair's block of overlaps, which `chain` explains.
        reach = sides + MARGIN
        width, depth, height = 2 * reach + 1
        self._strides = np.array([1, width, width * depth])
        self._centre = int(reach @ self._strides)
        self._addresses = self._centre + np.subtract(voxels, low) @ self._strides
        block = np.full((height, depth, width), BORDER, np.uint16)
        block[1:-1, 1:-1, 1:-1] = 0
        self._empty_block = block.ravel()

        rng = SplitMix64(0)
        piece_steps = np.array([[rng.below(2**64) - 2**63 for _ in range(MOST_PIECES)] for _ in range(3)])
        self._hash_steps = piece_steps @ IS_MEMBER.T  # the sums wrap round, as the hash does

    def prepare(self, budget: Budget) -> None:
        """Load the compiled search, compiling it if need be."""
        jit.prepare(warm_up, budget)

    def anneal(self, chain: Chain, work: int) -> None:
        """Run a chain for about `work`."""
        anneal_free(chain, work)

    def is_eligible(self, cut: Cut) -> bool:
        """Return whether the loose pieces are proved to have one solution only."""
        try:
            return has_one_solution(cut.shapes())
        except GaveUp:
            self.timed_out = True
            return False

    def has_short_cut(self, cut: Cut, supposed_level: int) -> bool:
        """Return whether turns, with the play of a print, may split the design in fewer moves."""
        try:
            return self.has_short_cuts and not keeps_level_in_hand(cut.shapes(), supposed_level, Budget())
        except GaveUp:
            self.timed_out = True
            return True

    def difficulty(self, cut: Cut) -> Difficulty | None:
        """Return the difficulty of a sound design, or None if it could not be measured."""
        return measure_free(FreeMoves(cut.shapes()), Budget())

    def prove(self, cut: Cut) -> Proved | None:
        """Check every guarantee with the exact solvers. Returns None if one is broken or was not settled."""
        return prove(cut.shapes(), Budget()) if self.is_fair(cut) and self.is_eligible(cut) else None

    def _blank_chain(self) -> Chain:
        chain = super()._blank_chain()
        cells = np.arange(len(self._addresses))
        chain["tension"] = _tension(len(cells))
        chain["stride"] = self._strides
        chain["rows_of"] = ROWS_OF
        chain["hash_step"] = self._hash_steps
        chain["address"][cells] = self._addresses
        chain["cell_at"][self._addresses] = cells
        size = len(self._empty_block)
        chain["owner_at"][: 2 * size] = GAP
        chain["counted_owner"] = GAP
        chain["members"][GAP, cells] = self._addresses
        chain["member_index"][cells] = cells
        chain["member_count"][GAP] = len(cells)
        start = 0
        for second in range(self.pieces):
            for first in range(second):
                chain["overlaps"][start : start + size] = self._empty_block
                chain["pair_entry"][8 * first + second] = start + self._centre
                start += size
        return chain


def _tension(voxels: int) -> int:
    """Return the surface tension for a shape of this many voxels. A small one does best with none."""
    return 4 + voxels // 250 if voxels > 250 else 0


def _schedule(voxels: int) -> Schedule:
    """Return the schedule for a shape of this many voxels. A larger one gets more work for each gain."""
    work = 2_500 * max(voxels, 80)
    round_work = min(work, 500_000)  # so that a round still ends soon after the search is cancelled
    patience = 12 * work // round_work
    return Schedule(
        chains=16,
        temperatures=(140, 155, 170, 185),
        round_work=round_work,
        patience=patience,
        lead=3 * patience,
        polish_work=min(2 * work, 4_000_000),
    )
