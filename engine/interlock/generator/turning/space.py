"""The design space of turning rules."""

import math
from functools import cache

import numpy as np

from burrwood.engine import jit
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.turn_sweep import swept_squares
from burrwood.engine.interlock.generator.chain import Chain
from burrwood.engine.interlock.generator.difficulty import Difficulty, measure_free
from burrwood.engine.interlock.generator.free.chain import ROWS_OF
from burrwood.engine.interlock.generator.free.proof import has_one_assembly, prove
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.generator.space import DesignSpace, Schedule
from burrwood.engine.interlock.generator.target_shape import SIDE, Cut, TargetShape
from burrwood.engine.interlock.generator.turning.annealing import anneal_turning, warm_up
from burrwood.engine.interlock.generator.turning.chain import CHAIN, PIVOT_WORDS, WINDOW
from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, combined, quarter_turn
from burrwood.engine.interlock.voxels import along, bounds, minus
from burrwood.engine.search import Budget, GaveUp


class TurningSpace(DesignSpace):
    """Designs that slides do not take wholly apart, and that turns with no play do.

    A turn needs room, so up to `most_gaps` voxels may be left empty, and they may show. Unless given, that is
    a quarter of the shape. Raises `ValueError` if the shape is more than `SIDE` long.
    """

    hides_gaps_first = False
    has_short_cuts = True
    turn_reward = 400

    def __init__(self, target_shape: TargetShape, pieces: int, most_gaps: int | None = None) -> None:
        self._voxels = voxels = sorted(target_shape.voxels)
        low, high = bounds(voxels)
        if max(minus(high, low)) > SIDE:
            raise ValueError(f"a shape may have {SIDE} voxels along each side")
        most_gaps = len(voxels) // 4 if most_gaps is None else min(most_gaps, len(voxels) // 2)
        half_a_share = math.ceil((len(voxels) - most_gaps) / (2 * pieces))
        cell_of = {voxel: cell for cell, voxel in enumerate(voxels)}
        super().__init__(target_shape, pieces, most_gaps, half_a_share, CHAIN, cell_of)
        self.most_visible_gaps = most_gaps
        self.schedule = Schedule(
            chains=8,
            temperatures=(140, 170, 200, 230),
            round_work=500_000,
            patience=16,
            lead=48,
            polish_work=1_000_000,
        )

    def prepare(self, budget: Budget) -> None:
        """Load the compiled search, compiling it if need be."""
        jit.prepare(warm_up, budget)

    def anneal(self, chain: Chain, work: int) -> None:
        """Run a chain for about `work`."""
        anneal_turning(chain, work)

    def is_eligible(self, cut: Cut) -> bool:
        """Return whether the loose pieces are proved to fit together in one way only."""
        try:
            return has_one_assembly(cut.shapes())
        except GaveUp:
            self.timed_out = True
            return False

    def has_short_cut(self, cut: Cut, supposed_level: int) -> bool:
        """Return whether the exact solver, which sees every turn, finds another level than the chain did."""
        try:
            return level(FreeMoves(cut.shapes(), play=0.0), Budget()) != supposed_level
        except GaveUp:
            self.timed_out = True
            return True

    def difficulty(self, cut: Cut) -> Difficulty | None:
        """Return the difficulty of a sound design, or None if it could not be measured."""
        return measure_free(FreeMoves(cut.shapes(), play=0.0), Budget())

    def prove(self, cut: Cut) -> Proved | None:
        """Check every guarantee with the exact solvers. Returns None if one is broken or was not settled."""
        if not self.is_fair(cut) or not self.is_eligible(cut) or level(FreeMoves(cut.shapes()), Budget()):
            return None
        return prove(cut.shapes(), Budget(), play=0.0)

    def _blank_chain(self) -> Chain:
        chain = super()._blank_chain()
        chain["turn_reward"] = self.turn_reward
        chain["voxel"][: len(self._voxels)] = self._voxels
        chain["rows_of"] = ROWS_OF
        chain["matrices"] = MATRICES[:ROTATIONS]
        quarters = [quarter_turn(along(dimension, 1)) for dimension in range(3)]
        chain["after_turn"] = [[combined(each, quarter) for quarter in quarters] for each in range(ROTATIONS)]
        chain["hits"] = _hits()
        return chain


@cache
def _hits() -> jit.Array:
    """Return, for each two cells of the window, the pivots about which the first turns into the second."""
    mover, still, _zone = swept_squares(WINDOW, 0.0)
    is_centre = 1 - mover[0] % 2
    hits = np.zeros((WINDOW**2, WINDOW**2, 64 * PIVOT_WORDS), np.uint8)
    for cell in range(WINDOW**2):
        here = np.array([[cell % WINDOW], [cell // WINDOW]])
        pivot, other = here + (1 - mover) // 2, here + (still - mover) // 2
        seen = ((pivot >= 0) & (pivot < WINDOW) & (other >= 0) & (other < WINDOW)).all(axis=0)
        bit = 128 * is_centre + pivot[0] + WINDOW * pivot[1]
        hits[cell, (other[0] + WINDOW * other[1])[seen], bit[seen]] = 1
    return np.packbits(hits, axis=2, bitorder="little").view("<i8")
