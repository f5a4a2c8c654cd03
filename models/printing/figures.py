"""Tells a carved figure from a puzzle that a woodworker would glue up."""

from collections.abc import Sequence, Set

from burrwood.engine.interlock.assemblies.solids import hidden_cells
from burrwood.engine.interlock.generator.target_shape import SIDE
from burrwood.engine.interlock.voxels import Voxel, bounds, minus
from burrwood.models.printing.cutting.grid import Grid
from burrwood.models.printing.cutting.notches import as_stick

_MOST_PLAIN_CORNERS = 32  # on average, of the pieces of a cage or of a board burr
_MOST_PLAIN_OUTLINE = 64  # corners


def is_figure(shapes: Sequence[Set[Voxel]]) -> bool:
    """Return whether a puzzle is larger than the built-in shapes, rounded, and made of many-sided lumps."""
    solid = frozenset[Voxel]().union(*shapes)
    low, high = bounds(solid)
    if max(minus(high, low)) <= SIDE:
        return False
    grid = Grid(solid)
    corners = sum(grid.corner_count(grid.mask(shape)) for shape in shapes)
    return (
        corners > _MOST_PLAIN_CORNERS * len(shapes)
        and grid.corner_count(grid.mask(solid | hidden_cells(solid))) > _MOST_PLAIN_OUTLINE
        and not any(map(as_stick, shapes))
    )
