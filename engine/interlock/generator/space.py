"""What the shared search needs to know about a set of rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from burrwood.engine import jit
from burrwood.engine.interlock.generator.annealing import UNJUDGED, UNSOUND
from burrwood.engine.interlock.generator.chain import GAP, GRID_STRIDES, Chain
from burrwood.engine.interlock.generator.difficulty import Difficulty
from burrwood.engine.interlock.generator.maker_limits import MakerLimits, PrintParts
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.target_shape import Cut, TargetShape
from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, detached, minus
from burrwood.engine.search import Budget


class AnnealParams(NamedTuple):
    """What a chain allows, and what it counts against a design. Each is a field of the chain's record."""

    temperature: int  # a change that adds this much cost is accepted about half the time
    may_creep: bool  # under fixed axes, whether later pieces on one axis may leave by taking turns
    most_visible_gaps: int
    level_cost: int = 1000  # for each level off the target
    visible_gap_cost: int = 0
    seam_cost: int = 0  # for each two neighbours in the outer layer that belong to different pieces
    share_cost: int = 0  # for the square of the number of each piece's voxels on the surface
    face_cost: int = 0  # for each face of each piece
    corner_cost: int = 0  # for each corner of each piece; it counts only with a `face_cost`
    part_cost: int = 0  # times the logarithm of the size of each part, once `divide` has given the parts


class Schedule(NamedTuple):
    """How a pool runs its chains. Work is counted as in the chain's record."""

    chains: int
    temperatures: tuple[int, ...]  # each new chain draws one
    round_work: int  # for each chain in one round
    patience: int  # rounds without a gain before the worst chain is replaced; better ones get more
    lead: int  # rounds after its last gain in which the best chain is still worth copying
    polish_work: int  # at each temperature of the polish


class DesignSpace(ABC):
    """All the ways to cut one shape into a number of pieces, under one set of rules.

    It turns cuts into the chains that compiled code works on and back, and proves what the search finds.
    """

    schedule: Schedule
    most_visible_gaps: int  # once the search has given up hiding them
    hides_gaps_first = True  # whether it begins by trying to hide them
    refuses_necks_late = False  # whether a climbing chain leaves necks to `is_eligible`
    has_short_cuts = False  # whether `has_short_cut` can be true

    def __init__(
        self,
        target_shape: TargetShape,
        pieces: int,
        most_gaps: int,
        least_size: int,
        chain_type: np.dtype[Any],
        cell_of: dict[Voxel, int],
    ) -> None:
        self.timed_out = False  # whether a check ran out of time, so that another run may differ
        self.target_shape = target_shape
        self.pieces = pieces
        self.most_gaps = most_gaps
        self.least_size = least_size
        self._chain_type = chain_type
        self._cell_of = cell_of
        self.limits = MakerLimits()
        self._blank_fields = self._shared_fields()
        self._start: Cut | None = None

    def keep_to(self, limits: MakerLimits) -> None:
        """Make every design keep a maker's limits. Stocks need a `start_from` that lies in them."""
        self.limits = limits
        self._blank_fields = self._shared_fields()

    def start_from(self, cut: Cut) -> None:
        """Make every fresh chain start from a given design, whose gaps must be hidden, and keep them so.

        Its pieces may be smaller than the rules of a new puzzle allow.
        """
        self._start = cut
        self.most_visible_gaps = 0
        self.most_gaps = max(self.most_gaps, len(self.target_shape.voxels) - len(cut.owners))
        self.least_size = min(self.least_size, *map(len, cut.shapes()))
        self._blank_fields = self._shared_fields()

    def first_cut(self, rng: SplitMix64) -> Cut:
        """Return the design for a fresh chain: a rough cut, unless `start_from` has given one."""
        return self._start or self.target_shape.rough_cut(self.pieces, rng)

    def chain(self, cut: Cut, target: int, params: AnnealParams, seed: int, climbs: bool = False) -> Chain:
        """Return a new chain that stands at `cut` and seeks the level `target`."""
        chain = self._blank_chain()
        for name, value in params._asdict().items():
            chain[name] = value
        chain["best_owner"][[self._cell_of[voxel] for voxel in cut.owners]] = list(cut.owners.values())
        chain["dimension"][: self.pieces] = cut.dimensions
        chain["visible_gaps"] = len(self.target_shape.surface.difference(cut.owners))
        if climbs and self.refuses_necks_late:
            chain["most_load"] = 0
            chain["has_limits"] = bool(self.limits.stocks)
        chain["target"] = target
        chain["rng"] = seed | 1  # the generator never leaves a state of zero
        self.anneal(chain, 0)
        return chain

    def divide(self, chain: Chain, parts: Sequence[PrintParts]) -> None:
        """Tell a new chain the parts of each of its pieces, of which there are at most `MOST_PARTS`."""
        owned = [(piece, *part) for piece, own in enumerate(parts) for part in own]
        for number, (piece, voxels, down) in enumerate(owned, 1):
            chain["part_at"][chain["grid_address"][[self._cell_of[voxel] for voxel in voxels]]] = number
            chain["part_piece"][number] = piece
            chain["part_down"][number] = list(Axis).index(down)
            chain["part_size"][number] = len(voxels)

    def best_cut(self, chain: Chain) -> Cut:
        """Return the cheapest design that a chain has met."""
        best_owner = chain["best_owner"].tolist()
        owners = {voxel: best_owner[cell] for voxel, cell in self._cell_of.items() if best_owner[cell] != GAP}
        return Cut(owners, tuple(chain["dimension"][: self.pieces].tolist()))

    def is_fair(self, cut: Cut) -> bool:
        """Return whether the pieces are connected, large enough and within the limits, and fill the shape."""
        shapes = cut.shapes()
        return (
            cut.owners.keys() <= self.target_shape.voxels
            and len(self.target_shape.voxels) - len(cut.owners) <= self.most_gaps
            and len(self.target_shape.surface.difference(cut.owners)) <= self.most_visible_gaps
            and all(len(shape) >= self.least_size for shape in shapes)
            and not any(detached(shape) for shape in shapes)
            and self.limits.allow(shapes)
        )

    def is_eligible(self, cut: Cut) -> bool:
        """Return whether a sound design keeps any guarantees that are too slow for a chain to check."""
        return True

    def has_short_cut(self, cut: Cut, supposed_level: int) -> bool:
        """Return whether moves that a chain does not see spoil the level that it found for a design."""
        return False

    @abstractmethod
    def prepare(self, budget: Budget) -> None:
        """Load the compiled code, as `jit.prepare` does. Raises `GaveUp` if the budget is cancelled."""

    @abstractmethod
    def anneal(self, chain: Chain, work: int) -> None:
        """Run a chain for about `work`. Several threads may call this at once, each with its own chain."""

    @abstractmethod
    def difficulty(self, cut: Cut) -> Difficulty | None:
        """Return the difficulty of a sound design, or None if it could not be measured."""

    @abstractmethod
    def prove(self, cut: Cut) -> Proved | None:
        """Check every guarantee with the exact solvers. Returns None if one is broken or was not settled."""

    def _blank_chain(self) -> Chain:
        """Return a chain in which every cell is a gap. Rules with fields to set up extend this."""
        chain = np.zeros(1, self._chain_type)[0]
        for name, value in self._blank_fields.items():
            chain[name] = value
        return chain

    def _shared_fields(self) -> dict[str, Any]:
        """Return the values that every new chain starts with, by the name of their field."""
        shape = self.target_shape
        arrays = self._zeros("cells", "may_change", "neighbour", "on_surface", "in_outer_layer", "size")
        outside = len(arrays["cells"])
        changeable = [self._cell_of[voxel] for voxel in sorted(shape.voxels.difference(*shape.blocks))]
        arrays["cells"][: len(changeable)] = changeable
        arrays["may_change"][changeable] = True
        for voxel, cell in self._cell_of.items():
            arrays["neighbour"][cell] = [self._cell_of.get(axis.shift(voxel, 1), outside) for axis in Axis]
            arrays["on_surface"][cell] = voxel in shape.surface
            arrays["in_outer_layer"][cell] = voxel in shape.outer_layer
        arrays["size"][GAP] = len(shape.voxels)
        return (
            arrays
            | self._limit_fields()
            | {
                "pieces": self.pieces,
                "cell_count": len(changeable),
                "least_size": self.least_size,
                "most_gaps": self.most_gaps,
                "owner": GAP,
                "best_owner": GAP,
                "cost": UNJUDGED,
                "best_cost": UNJUDGED,
                "flawless_cost": UNSOUND
                + (1 << 20),  # worse than any faults, so a flawed start is mended first
            }
        )

    def _limit_fields(self) -> dict[str, Any]:
        """Return the values of the fields by which a chain keeps a maker's limits."""
        stocks = self.limits.stocks
        arrays = self._zeros("grid_address", "barred", "stick_corner", "stick_sides", "stick_steps")
        cells = list(self._cell_of.values())
        margin = np.subtract(1, bounds(self._cell_of)[0])
        arrays["grid_address"][cells] = (np.array(list(self._cell_of)) + margin) @ GRID_STRIDES
        for piece, (voxels, length) in enumerate(stocks):
            arrays["barred"][[self._cell_of[voxel] for voxel in self._cell_of.keys() - voxels]] |= 1 << piece
            if length is not None:
                low, high = bounds(voxels)
                arrays["stick_corner"][piece] = (low + margin) @ GRID_STRIDES
                arrays["stick_sides"][piece] = np.roll(minus(high, low), -length)
                arrays["stick_steps"][piece] = np.roll(GRID_STRIDES, -length)
        return arrays | {
            "grid": GAP,
            "grid_step": np.array([axis.value for axis in Axis]) @ GRID_STRIDES,
            "has_limits": bool(self.limits.most_load or stocks),
            "most_load": self.limits.most_load,
        }

    def _zeros(self, *names: str) -> dict[str, jit.Array]:
        """Return an array of zeros for each of these fields of a chain."""
        return {name: np.zeros(self._chain_type[name].shape, self._chain_type[name].base) for name in names}
