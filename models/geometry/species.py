"""The species of wood, and which piece is made of which. Pictures and exported files share them."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.models.i18n import N_

Array = NDArray[Any]
Rgb = tuple[int, int, int]


class Wood(NamedTuple):
    """A species of wood. Its colours are sRGB, and the last three fields are strengths of about 0 to 1."""

    name: str
    early: Rgb  # earlywood, the pale spring growth of each ring
    late: Rgb  # latewood, the dark summer growth
    rings: float  # per voxel
    pores: float
    rays: float
    streaks: float

    @property
    def is_pale(self) -> bool:
        """Whether dark ink reads better on this wood than pale ink."""
        return sum(self.early) > 380


MAPLE = Wood(N_("maple"), (226, 209, 180), (194, 166, 128), 5.5, 0.1, 0.3, 0.7)
PADAUK = Wood(N_("padauk"), (146, 62, 42), (94, 35, 24), 4.0, 0.8, 0.0, 1.0)
WALNUT = Wood(N_("walnut"), (120, 89, 63), (73, 51, 34), 5.0, 0.6, 0.05, 1.1)
OAK = Wood(N_("oak"), (194, 153, 88), (144, 103, 52), 4.5, 0.9, 0.8, 0.7)
WENGE = Wood(N_("wenge"), (58, 49, 45), (27, 22, 21), 7.0, 0.7, 0.0, 0.8)
CHERRY = Wood(N_("cherry"), (187, 120, 91), (136, 79, 54), 5.5, 0.2, 0.45, 0.8)
PURPLEHEART = Wood(N_("purpleheart"), (122, 73, 106), (80, 42, 70), 5.0, 0.5, 0.1, 0.8)
VERAWOOD = Wood(N_("verawood"), (124, 135, 88), (76, 86, 52), 6.0, 0.2, 0.1, 1.2)

# Consecutive species differ in lightness and not only in hue, for players who see few hues.
SPECIES = (MAPLE, PADAUK, WALNUT, OAK, WENGE, CHERRY, PURPLEHEART, VERAWOOD)

_STAINED_LATEWOOD = 0.7  # times the earlywood's colour
_RGB_TO_XYZ = np.array([(0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)])


@cache
def wood_of(piece: int) -> Wood:
    """Returns the wood of a piece, numbered from 1. No two numbers get the same.

    The first pieces get natural species. Each later one gets the stain that is least like all before it
    (farthest-point sampling in CIELAB).
    """
    if piece <= len(SPECIES):
        return SPECIES[piece - 1]
    stains = _stains()
    taken = cielab(np.array([wood_of(earlier).early for earlier in range(1, piece)]))
    differences = np.linalg.norm(cielab(stains)[:, None] - taken, axis=2)
    stain = stains[differences.min(axis=1).argmax()]
    early = tuple(stain.tolist())
    late = tuple((stain * _STAINED_LATEWOOD).astype(int).tolist())
    return SPECIES[piece % len(SPECIES)]._replace(name=N_("stained ash"), early=early, late=late)


def linear_rgb(colours: Rgb | Array) -> Array:
    """Converts sRGB bytes to linear light from 0 to 1."""
    return np.asarray((np.asarray(colours) / 255) ** 2.2)


def cielab(colours: Rgb | Array) -> Array:
    """Converts sRGB bytes to CIELAB. The distance between two results is their CIE76 colour difference."""
    white = _RGB_TO_XYZ.sum(axis=1)
    x, y, z = np.cbrt(linear_rgb(colours) @ _RGB_TO_XYZ.T / white).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


@cache
def _stains() -> Array:
    """Returns the colours that dyed wood can take. It keeps some warmth, so cool ones are greyer."""
    colours = np.array(list(product(range(52, 208, 12), repeat=3)))
    red, green, blue = colours.T
    is_warm = (red >= green) & (green >= blue)
    muted: Array = colours[np.ptp(colours, axis=1) <= np.where(is_warm, 84, 48)]
    return muted
