"""The wood that a piece is cut from. Its stock is the box round it."""

from collections import defaultdict
from collections.abc import Set
from itertools import product
from math import prod

from burrwood.engine.interlock.voxels import Voxel, bounds, minus

SLENDERNESS = 1.5
"""The least length of a stick, over its width."""

_WIDEST_STICK = 3  # voxels; a wider piece may be a frame


def stock_of(voxels: Set[Voxel]) -> frozenset[Voxel]:
    """Return every voxel of the box round a piece."""
    low, high = bounds(voxels)
    return frozenset(product(range(low[0], high[0]), range(low[1], high[1]), range(low[2], high[2])))


def sections(voxels: Set[Voxel], dimension: int) -> dict[int, set[Voxel]]:
    """Return the voxels at each coordinate along a dimension."""
    found = defaultdict(set)
    for voxel in voxels:
        found[voxel[dimension]].add(voxel)
    return dict(found)


def is_sawn_along(voxels: Set[Voxel], dimension: int) -> bool:
    """Return whether notches that go right across a stick along `dimension` make the piece.

    Such a piece is called notchable. The notches leave a rectangle at every section.
    """
    return all(len(section) == prod(_sides(section)) for section in sections(voxels, dimension).values())


def stick_length(voxels: Set[Voxel]) -> int | None:
    """Return the dimension along which a piece is a stick, as it is if it is slender or already notchable."""
    sides = _sides(voxels)
    _thickness, width, length = sorted(sides)
    is_slender = width <= _WIDEST_STICK and length >= SLENDERNESS * width
    longest = (dimension for dimension in range(3) if sides[dimension] == length)
    return next((dimension for dimension in longest if is_slender or is_sawn_along(voxels, dimension)), None)


def _sides(voxels: Set[Voxel]) -> Voxel:
    low, high = bounds(voxels)
    return minus(high, low)
