"""The design space of fixed axes."""

import math

from burrwood.engine import jit
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.generator.chain import Chain
from burrwood.engine.interlock.generator.difficulty import Difficulty, measure_fixed
from burrwood.engine.interlock.generator.fixed.annealing import anneal_fixed, warm_up
from burrwood.engine.interlock.generator.fixed.chain import CHAIN
from burrwood.engine.interlock.generator.fixed.proof import prove
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.generator.space import AnnealParams, DesignSpace, Schedule
from burrwood.engine.interlock.generator.target_shape import SIDE, Cut, TargetShape
from burrwood.engine.interlock.voxels import Piece, along, bounds
from burrwood.engine.search import Budget


class FixedAxesSpace(DesignSpace):
    """Designs for fixed axes, in which each piece has at least a third of an equal share of the shape.

    A fifth of the shape may be left empty, or `most_gaps` voxels if that is fewer. Raises `ValueError` if
    the shape has a coordinate of `SIDE` or more.
    """

    refuses_necks_late = True  # Looking for them takes longer than judging a change, and few are overloaded.
    schedule = Schedule(
        chains=16,
        temperatures=(170, 200, 230, 260),
        round_work=100_000,
        patience=12,
        lead=36,
        polish_work=300_000,
    )

    def __init__(self, target_shape: TargetShape, pieces: int, most_gaps: int | None = None) -> None:
        voxels = sorted(target_shape.voxels)
        if max(bounds(voxels)[1]) > SIDE:
            raise ValueError(f"a shape may have {SIDE} voxels along each side")
        a_fifth = len(voxels) // 5
        most_gaps = a_fifth if most_gaps is None else min(most_gaps, a_fifth)
        least_size = math.ceil(len(voxels) / (3 * pieces))
        cell_of = {(x, y, z): x + SIDE * y + SIDE**2 * z for x, y, z in voxels}
        super().__init__(target_shape, pieces, most_gaps, least_size, CHAIN, cell_of)
        self.most_visible_gaps = most_gaps

    def prepare(self, budget: Budget) -> None:
        """Load the compiled search, compiling it if need be."""
        jit.prepare(warm_up, budget)

    def anneal(self, chain: Chain, work: int) -> None:
        """Run a chain for about `work`."""
        anneal_fixed(chain, work)

    def is_eligible(self, cut: Cut) -> bool:
        """Return whether the pieces keep the maker's limits."""
        return self.limits.allow(cut.shapes())

    def difficulty(self, cut: Cut) -> Difficulty | None:
        """Return the difficulty of a sound design, or None if it could not be measured."""
        return measure_fixed(FixedAxes(self.pieces_of(cut)), Budget())

    def prove(self, cut: Cut) -> Proved | None:
        """Check every guarantee with the exact solver. Returns None if one is broken or was not settled."""
        return prove(self.pieces_of(cut), Budget()) if self.is_fair(cut) else None

    def pieces_of(self, cut: Cut) -> tuple[Piece, ...]:
        """Return a sound design's pieces. Each axis points the way its piece leaves, so all end at +10."""
        params = AnnealParams(temperature=0, may_creep=True, most_visible_gaps=0)
        signs = self.chain(cut, 0, params, 0)["sign"]
        return tuple(
            Piece(voxels, along(dimension, sign))
            for voxels, dimension, sign in zip(cut.shapes(), cut.dimensions, signs, strict=False)
        )
