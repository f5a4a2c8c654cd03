"""Exact distances near one position, worked out once for all the searches that end there."""

from functools import reduce
from operator import or_

from burrwood.engine.interlock.fixed.boxes import ANYWHERE, WIDTH, Box, BoxIndex, Space, bits
from burrwood.engine.interlock.fixed.pattern_database import NEVER, first_sharing
from burrwood.engine.pace import Pace

_BOXES_MET = 3_000  # few enough that the first hint is not kept waiting


class Perimeter:
    """Every position within some number of moves of `centre`, by breadth-first search over boxes."""

    def __init__(self, space: Space, centre: Box, pace: Pace) -> None:
        self._index = BoxIndex(space)
        self._masks = [ANYWHERE << WIDTH * piece for piece in space.pieces]
        self._touching: dict[Box, int] = {}  # by one field of a box: the boxes that share a place with it
        layer, moves, met = [(centre, centre, -1)], 0, 0
        while layer:
            kept = self._keep(layer, moves, pace)
            moves += 1
            self._beyond = moves
            layer = []
            for box, last_mover in kept:
                layer += space.successors(box, last_mover)
                pace.tick()
                if met + len(layer) > _BOXES_MET:
                    return
            met += len(layer)
        self._beyond = NEVER

    def distance(self, box: Box) -> int:
        """The fewest moves from `box` to the centre, or a lower bound where it lies farther out."""
        shared = -1
        for mask in self._masks:
            places = box & mask
            if places not in self._touching:
                self._touching[places] = reduce(or_, (self._index.holding[bit] for bit in bits(places)))
            shared &= self._touching[places]
        return first_sharing(self._index.within, shared) if shared else self._beyond

    def _keep(self, layer: list[tuple[Box, Box, int]], moves: int, pace: Pace) -> list[tuple[Box, int]]:
        kept = []
        # The large boxes go first, as they may contain the small ones.
        for gained, whole, mover in sorted(layer, key=lambda slide: -slide[1].bit_count()):
            pace.tick(1)
            if not self._index.contains(gained, moves):
                self._index.add(whole, moves)
                kept.append((whole, mover))
        return kept
