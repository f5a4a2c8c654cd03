"""Facts about a shape that do not depend on how it is held."""

from collections.abc import Mapping, Set
from itertools import product

from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, rotated
from burrwood.engine.interlock.voxels import Voxel, bounds, detached, minus


def allowed_turns(may_flip: bool) -> tuple[list[int], list[int]]:
    """Return the rotations that a piece may make, and the turns that give the mirror images of those."""
    turns = [turn for turn, matrix in enumerate(MATRICES) if may_flip or matrix[2] == (0, 0, 1)]
    return [turn for turn in turns if turn < ROTATIONS], [turn for turn in turns if turn >= ROTATIONS]


def standard_form(voxels: Set[Voxel], may_flip: bool = True) -> tuple[Voxel, ...]:
    """Return a value that is equal for two shapes exactly when one is the other rotated and shifted."""
    forms = []
    for turn in allowed_turns(may_flip)[0]:
        turned = sorted(rotated(MATRICES[turn], voxels))
        forms.append(tuple([minus(voxel, turned[0]) for voxel in turned]))
    return min(forms)


def coloured_form(cells: Mapping[Voxel, int], may_flip: bool = True) -> tuple[tuple[Voxel, int], ...]:
    """Do as `standard_form` does, for voxels whose colours must match too."""
    forms = []
    for turn in allowed_turns(may_flip)[0]:
        turned = sorted(zip(rotated(MATRICES[turn], cells), cells.values(), strict=True))
        forms.append(tuple([(minus(voxel, turned[0][0]), colour) for voxel, colour in turned]))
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
