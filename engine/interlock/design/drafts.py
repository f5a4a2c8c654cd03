"""Between designs as Python sees them and the chains that the compiled loops work on."""

from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.design.annealing import UNJUDGED, anneal
from burrwood.engine.interlock.design.chain import CHAIN, GAP, OUTSIDE, Chain
from burrwood.engine.interlock.design.mould import Cut, Mould
from burrwood.engine.interlock.voxels import AXES, Axis, Piece, Voxel


class Taste(NamedTuple):
    """What a chain allows, and what it counts against a design."""

    heat: int  # a change that adds this much cost is accepted about half the time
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

    def __init__(self, mould: Mould, pieces: int) -> None:
        self._mould = mould
        self._blank = np.zeros(1, CHAIN)
        blank = self._blank[0]
        cells = [_cell(voxel) for voxel in sorted(mould.voxels.difference(*mould.blocks))]
        blank["cells"][: len(cells)], blank["cell_count"] = cells, len(cells)
        blank["may_change"][cells] = True
        for voxel in mould.voxels:
            around = (axis.shift(voxel, 1) for axis in Axis)
            blank["near"][_cell(voxel)] = [
                _cell(near) if near in mould.voxels else OUTSIDE for near in around
            ]
            blank["skin"][_cell(voxel)] = voxel in mould.skin
            blank["rind"][_cell(voxel)] = voxel in mould.rind
        blank["owner"] = blank["best_owner"] = GAP
        blank["size"][GAP] = len(mould.voxels)
        blank["pieces"], blank["least_size"] = pieces, mould.least_size(pieces)
        blank["most_gaps"] = mould.most_gaps
        blank["cost"] = blank["best_cost"] = UNJUDGED

    def chain(self, cut: Cut, target: int, taste: Taste, seed: int) -> Chain:
        chain, skin, owners = self._blank.copy()[0], self._mould.skin, cut.owners
        chain["best_owner"][[_cell(voxel) for voxel in owners]] = list(owners.values())
        chain["dimension"][: len(cut.dimensions)] = cut.dimensions
        chain["shown"] = len(skin.difference(owners))
        chain["target"], chain["dice"] = target, seed | 1
        for name, value in taste._asdict().items():
            chain[name] = value
        anneal(chain, 0)
        return chain

    def best_cut(self, chain: Chain) -> Cut:
        owners = chain["best_owner"].tolist()
        return Cut(
            {voxel: owner for voxel in self._mould.neighbours if (owner := owners[_cell(voxel)]) != GAP},
            tuple(chain["dimension"][: chain["pieces"]].tolist()),
        )

    def pieces(self, cut: Cut) -> tuple[Piece, ...]:
        """A sound cut's pieces. Each axis points the way that its piece leaves, so all can end at +EXIT."""
        signs = self.chain(cut, 0, Taste(0, True, 0), 0)["sign"]
        return tuple(
            Piece(
                frozenset(voxel for voxel, owner in cut.owners.items() if owner == piece),
                AXES["-+"[int(signs[piece] > 0)] + "xyz"[dimension]],
            )
            for piece, dimension in enumerate(cut.dimensions)
        )
