"""The timbers, and cutting a part from a log of one. A log's axis is z."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from burrwood.models.i18n import N_
from burrwood.viewer.scene.scene import Array, unit

Rgb = tuple[int, int, int]


class Wood(NamedTuple):
    name: str
    early: Rgb  # the pale spring growth of each ring
    late: Rgb
    rings: float  # per voxel
    pores: float
    rays: float
    streaks: float

    @property
    def is_pale(self) -> bool:
        return sum(self.early) > 380


MAPLE = Wood(N_("maple"), (219, 198, 164), (186, 153, 110), 5.5, 0.1, 0.3, 0.7)
WALNUT = Wood(N_("walnut"), (119, 87, 61), (67, 46, 30), 5.0, 0.6, 0.05, 1.1)
PADAUK = Wood(N_("padauk"), (150, 76, 48), (94, 42, 25), 4.0, 0.8, 0.0, 1.0)
OAK = Wood(N_("oak"), (196, 160, 106), (146, 109, 66), 4.5, 0.9, 0.8, 0.7)
WENGE = Wood(N_("wenge"), (78, 62, 49), (34, 26, 20), 7.0, 0.7, 0.0, 0.8)
CHERRY = Wood(N_("cherry"), (182, 126, 88), (132, 81, 51), 5.5, 0.2, 0.45, 0.8)
PURPLEHEART = Wood(N_("purpleheart"), (122, 76, 100), (80, 44, 66), 5.0, 0.5, 0.1, 0.8)
VERAWOOD = Wood(N_("verawood"), (136, 136, 92), (82, 86, 54), 6.0, 0.2, 0.1, 1.2)
TABLE = Wood("", (152, 140, 127), (124, 112, 100), 3.0, 0.3, 0.1, 0.9)


def _is_muted(red: int, green: int, blue: int) -> bool:
    """Dye on wood keeps some of its warmth, so cool colours are greyer than warm ones."""
    return max(red, green, blue) - min(red, green, blue) <= (84 if red >= green >= blue else 48)


# Neighbours in this order differ in lightness, not only in hue.
_TIMBERS = (MAPLE, PADAUK, WALNUT, OAK, WENGE, CHERRY, PURPLEHEART, VERAWOOD)
_STAINS = [rgb for rgb in product(range(52, 208, 12), repeat=3) if _is_muted(*rgb)]


@cache
def wood_of(piece: int) -> Wood:
    """A look of its own for any piece number: timbers first, then the stain least like all before it."""
    if piece <= len(_TIMBERS):
        return _TIMBERS[piece - 1]
    taken = [wood_of(earlier).early for earlier in range(1, piece)]
    red, green, blue = max(_STAINS, key=lambda stain: min(math.dist(stain, other) for other in taken))
    early, late = ((int(red * dim), int(green * dim), int(blue * dim)) for dim in (1, 0.7))
    return _TIMBERS[piece % len(_TIMBERS)]._replace(name=N_("stained ash"), early=early, late=late)


def cut(
    wood: Wood,
    seed: int,
    centre: Array,
    along: Array,
    *,
    heart: Array | None = None,
    roughness: float = 0.4,
    end_grain: float = 1.0,
) -> Array:
    """The shader's description of one part: its place in its own log (3 x 4), its colours and its finish.

    The grain runs `along`, a little askew, and the log's heart lies at `heart` from the part's `centre`.
    """
    random = np.random.default_rng(seed)
    length = unit(along + 0.075 * unit(np.cross(along, random.normal(size=3))))
    if heart is None:
        heart = unit(np.cross(along, random.normal(size=3))) * random.uniform(2.3, 3.0)
    across = unit(np.cross(length, random.normal(size=3)))
    turn = np.array([across, np.cross(length, across), length])
    shift = np.array([0, 0, random.uniform(0, 200)]) - turn @ (centre + heart)
    early, late = ((np.array(colour) / 255) ** 2.2 for colour in (wood.early, wood.late))
    look = (*early, wood.rings, *late, wood.pores, wood.rays, wood.streaks, roughness, end_grain)
    return np.concatenate([np.column_stack([turn, shift]).ravel(), look, (random.uniform(), 0, 0, 0)])
