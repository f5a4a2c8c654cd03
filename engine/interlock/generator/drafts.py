"""Between designs as Python sees them and the chains that the compiled loops work on."""

from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.generator.annealing import UNJUDGED, anneal
from burrwood.engine.interlock.generator.chain import CHAIN, GAP, OUTSIDE, Chain
from burrwood.engine.interlock.generator.target_shape import Cut, TargetShape
from burrwood.engine.interlock.voxels import AXES, Axis, Piece, Voxel


class AnnealParams(NamedTuple):
    """What a chain allows, and what it counts against a design."""

    temperature: int  # a change that adds this much cost is accepted about half the time
    may_creep: bool  # whether pieces on one axis may leave by taking turns, once the first is out
    most_shown: int  # gaps in the skin
    level_cost: int = 1000  # for each level off the target
    shown_cost: int = 0
    seam_cost: int = 0  # for each two neighbours of different woods on the outside
    share_cost: int = 0  # for the square of each piece's voxels in the skin


def _cell(voxel: Voxel) -> int:
    return voxel[0] + 8 * voxel[1] + 64 * voxel[2]


class Drafts:
    """Chains for one mould and number of pieces."""

    def __init__(self, target_shape: TargetShape, pieces: int) -> None:
        self._target_shape = target_shape
        self._blank = np.zeros(1, CHAIN)
        blank = self._blank[0]
        cells = [_cell(voxel) for voxel in sorted(target_shape.voxels.difference(*target_shape.blocks))]
        blank["cells"][: len(cells)], blank["cell_count"] = cells, len(cells)
        blank["may_change"][cells] = True
        for voxel in target_shape.voxels:
            around = (axis.shift(voxel, 1) for axis in Axis)
            blank["near"][_cell(voxel)] = [
                _cell(near) if near in target_shape.voxels else OUTSIDE for near in around
            ]
            blank["skin"][_cell(voxel)] = voxel in target_shape.skin
            blank["rind"][_cell(voxel)] = voxel in target_shape.rind
        blank["owner"] = blank["best_owner"] = GAP
        blank["size"][GAP] = len(target_shape.voxels)
        blank["pieces"], blank["least_size"] = pieces, target_shape.least_size(pieces)
        blank["most_gaps"] = target_shape.most_gaps
        blank["cost"] = blank["best_cost"] = UNJUDGED

    def chain(self, cut: Cut, target: int, params: AnnealParams, seed: int) -> Chain:
        chain, skin, owners = self._blank.copy()[0], self._target_shape.skin, cut.owners
        chain["best_owner"][[_cell(voxel) for voxel in owners]] = list(owners.values())
        chain["dimension"][: len(cut.dimensions)] = cut.dimensions
        chain["shown"] = len(skin.difference(owners))
        chain["target"], chain["rng"] = target, seed | 1
        for name, value in params._asdict().items():
            chain[name] = value
        anneal(chain, 0)
        return chain

    def best_cut(self, chain: Chain) -> Cut:
        owners = chain["best_owner"].tolist()
        return Cut(
            {
                voxel: owner
                for voxel in self._target_shape.neighbours
                if (owner := owners[_cell(voxel)]) != GAP
            },
            tuple(chain["dimension"][: chain["pieces"]].tolist()),
        )

    def pieces(self, cut: Cut) -> tuple[Piece, ...]:
        """A sound cut's pieces. Each axis points the way that its piece leaves, so all can end at +EXIT."""
        signs = self.chain(cut, 0, AnnealParams(0, True, 0), 0)["sign"]
        return tuple(
            Piece(
                frozenset(voxel for voxel, owner in cut.owners.items() if owner == piece),
                AXES["-+"[int(signs[piece] > 0)] + "xyz"[dimension]],
            )
            for piece, dimension in enumerate(cut.dimensions)
        )
