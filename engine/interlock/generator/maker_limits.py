"""What a maker asks of the pieces of a design, besides its being a puzzle."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from burrwood.engine.interlock.necks import weakest_neck
from burrwood.engine.interlock.stock import is_sawn_along
from burrwood.engine.interlock.voxels import Axis, Voxel

PrintParts = Sequence[tuple[frozenset[Voxel], Axis]]
"""The parts in which a piece prints, each with the side that lies on the bed."""


class Stock(NamedTuple):
    """The voxels that one piece may have."""

    voxels: frozenset[Voxel]
    saw_length: int | None = None  # if given, the stock is a box, and the piece is notchable along this


class MakerLimits(NamedTuple):
    """The limits on each piece. With the defaults there are none."""

    most_load: int = 0  # of a neck, or 0 for any
    stocks: tuple[Stock, ...] = ()  # one for each piece, or none
    is_blocky: bool = False  # whether the polish flattens the hidden faces, so that pieces print in few parts

    cutter: Callable[[frozenset[Voxel]], PrintParts] | None = None
    """Divides a piece for printing, or gives no parts if it cannot. With it, the polish seeks fewer parts.

    It is often asked about the same piece, and should remember.
    """

    def allow(self, shapes: Sequence[Set[Voxel]]) -> bool:
        """Return whether connected pieces keep the limits. This shares no code with the search."""
        if self.most_load and any(weakest_neck(shape).load > self.most_load for shape in shapes):
            return False
        return all(
            shape <= stock.voxels and (stock.saw_length is None or is_sawn_along(shape, stock.saw_length))
            for shape, stock in zip(shapes, self.stocks, strict=False)
        )
