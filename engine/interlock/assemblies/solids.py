"""Facts about a shape that do not depend on how it is held."""

from collections.abc import Set
from itertools import product

from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, rotated
from burrwood.engine.interlock.voxels import Voxel, bounds, detached, minus


def standard_form(voxels: Set[Voxel]) -> tuple[Voxel, ...]:
    """Return a value that is equal for two shapes exactly when one is the other rotated and shifted."""
    forms = []
    for turn in MATRICES[:ROTATIONS]:
        turned = sorted(rotated(turn, voxels))
        forms.append(tuple([minus(voxel, turned[0]) for voxel in turned]))
    return min(forms)


def hidden_cells(solid: Set[Voxel]) -> frozenset[Voxel]:
    """Return the cells with no face toward the outside: the inner voxels, and any gaps enclosed by them."""
    low, high = bounds(solid)
    xs, ys, zs = (range(start - 1, end + 1) for start, end in zip(low, high, strict=True))
    # The box has a margin, which holds the lowest empty cell. What is not joined to that cell is enclosed.
    filled = detached(set(product(xs, ys, zs)).difference(solid)).union(solid)
    return frozenset(
        (x, y, z)
        for x, y, z in filled
        if filled
        >= {(x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1)}
    )
