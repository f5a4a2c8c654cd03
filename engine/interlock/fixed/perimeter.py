"""Perimeter search: exact distances near a goal, worked out once for all the searches that end there.

Assembly uses it, because pattern databases say little about the last, tightly locked moves.
"""

from functools import reduce
from operator import or_

from burrwood.engine.interlock.fixed.boxes import NO_PIECE, Box, BoxIndex, SearchSpace, bits, field_mask
from burrwood.engine.interlock.fixed.pattern_database import NEVER, first_intersecting
from burrwood.engine.pace import Pace

MAX_BOXES = 3_000  # Few enough that the first hint is not kept waiting.


class Perimeter:
    """Every position within some number of moves of `goal`.

    A breadth-first search over boxes runs backward from the goal, which is sound because every move
    is reversible. It keeps as many whole layers as fit in a fixed number of boxes.
    """

    def __init__(self, space: SearchSpace, goal: Box, pace: Pace) -> None:
        self._index = BoxIndex(space)
        self._field_masks = [field_mask(piece) for piece in space.pieces]
        # For one field of a box, the set of the indexed boxes that share a place with it.
        self._sharing_a_place: dict[Box, int] = {}
        self._distance_outside = self._explore(space, goal, pace)

    def distance(self, box: Box) -> int:
        """Return the fewest moves from `box` to the goal, or a lower bound if it is outside the perimeter."""
        intersecting = -1  # All bits are set, so this starts as the set of every box.
        for mask in self._field_masks:
            places = box & mask
            if places not in self._sharing_a_place:
                having_each = (self._index.having_bit[bit] for bit in bits(places))
                self._sharing_a_place[places] = reduce(or_, having_each)
            intersecting &= self._sharing_a_place[places]
        if not intersecting:
            return self._distance_outside
        return first_intersecting(self._index.within, intersecting)

    def _explore(self, space: SearchSpace, goal: Box, pace: Pace) -> int:
        """Index the layers, and return the least distance that a position outside them can have."""
        layer = [(goal, goal, NO_PIECE)]
        moves = 0
        generated = 0
        while layer:
            added = self._add_layer(layer, moves, pace)
            moves += 1
            layer = []
            for box, last_mover in added:
                layer += space.successors(box, last_mover)
                pace.tick()
                if generated + len(layer) > MAX_BOXES:
                    return moves
            generated += len(layer)
        return NEVER

    def _add_layer(self, layer: list[tuple[Box, Box, int]], moves: int, pace: Pace) -> list[tuple[Box, int]]:
        """Index the successors that hold a new position, and return them, each with its mover."""
        added = []
        # The large boxes go first, as they may contain the small ones.
        for gained, whole, mover in sorted(layer, key=lambda successor: -successor[1].bit_count()):
            pace.tick(1)
            if not self._index.contains(gained, moves):
                self._index.add(whole, moves)
                added.append((whole, mover))
        return added
