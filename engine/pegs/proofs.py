"""Proofs that a position is lost which need no search: colour classes and two pagoda functions.

A *pagoda function* gives each hole a weight such that no jump raises the total weight of the pegs:
for every jump, weight(source) + weight(over) >= weight(target). A position that weighs less than
its goal is lost.
"""

from collections import defaultdict

import numpy as np

from burrwood.engine.pegs.bitboard import BitBoard
from burrwood.engine.pegs.rules import PegProof
from burrwood.engine.search import Proof, SearchProof

ColourClass = tuple[int, ...]

_GOLDEN = (5**0.5 - 1) / 2  # This number and its square add up to 1.
_ALMOST_ONE = 0.999  # The margin is far larger than any rounding error.


class QuickProofs:
    """The quick proofs for one board and goal. It never changes once made, so any thread may use it."""

    def __init__(self, board: BitBoard, finish: int | None) -> None:
        """`finish` is the position to end in, or None if one peg in any hole wins."""
        self._board = board
        self._finish = finish
        # Each mask holds two of three colours. A jump changes one hole of each colour, and so two
        # holes of the mask: the parity of the pegs in the mask never changes.
        self._colour_masks = [
            board.pack(hole for hole in board.holes if colouring(hole) != left_out)
            for colouring in board.grid.three_colourings()
            for left_out in (0, 1)
        ]
        shades = {board.grid.shade(hole) for hole in board.holes}
        self._shade_masks = [
            board.pack(hole for hole in board.holes if board.grid.shade(hole) == shade) for shade in shades
        ]
        if finish is None:
            wins = [board.pack([hole]) for hole in board.holes]
            endings = {board.pack((jump.source, jump.over)) for jump in board.jumps}
        else:
            wins = [finish]
            endings = set(board.parents(finish))
        self._winning_classes = {self.colour_class(win) for win in wins}
        self._endings: dict[ColourClass, list[int]] = defaultdict(list)
        for ending in sorted(endings):
            self._endings[self.colour_class(ending)].append(ending)

    def colour_class(self, position: int) -> ColourClass:
        """Return the parities that no jump changes."""
        return tuple([(position & mask).bit_count() % 2 for mask in self._colour_masks])

    def endings(self, position: int) -> tuple[int, ...]:
        """Return the positions one jump before a win that have the colour class of `position`."""
        return tuple(self._endings.get(self.colour_class(position), ()))

    def is_win(self, position: int) -> bool:
        """Return whether `position` meets the goal."""
        return position.bit_count() == 1 if self._finish is None else position == self._finish

    def refute(self, position: int) -> Proof | None:
        """Return a proof that `position` is lost, or None if there is no quick one."""
        if self.is_win(position):
            return None
        if self.colour_class(position) not in self._winning_classes:
            return PegProof.COLOURS
        endings = self.endings(position)
        if position in endings:
            return None
        children = self._board.moves(position).values()
        if not children or not endings or position.bit_count() <= endings[0].bit_count():
            return SearchProof.EXHAUSTED
        for shade in self._shade_masks:
            heaviest = max(self._corner_weight(child, shade) for child in children)
            if all(heaviest < self._corner_weight(ending, shade) for ending in endings):
                return PegProof.PAGODA
        return PegProof.PAGODA if self._has_stray_peg(position) else None

    def _corner_weight(self, position: int, shade: int) -> int:
        """Weigh the corners of one shade -1, its other holes 0, and every other hole 1.

        This is a pagoda function. A jump lands on the shade that it left, so the jumping peg gains
        weight only by leaving a corner of `shade`. It then takes a peg of another shade, which
        weighs 1. No jump takes a peg of weight -1, because none passes over a corner.
        """
        return (position & ~shade).bit_count() - (position & shade & self._board.corners).bit_count()

    def _has_stray_peg(self, position: int) -> bool:
        """Return whether a peg that must go is too far from the others ever to have a neighbour.

        As in Conway's soldiers, weigh each hole _GOLDEN to the power of its distance from a target.
        That is a pagoda function, so pegs that weigh less than 1 in all cannot reach the target.
        A peg that never has a neighbour can neither jump nor be taken.
        """
        board = self._board
        pegs = board.unpack(position)
        columns, rows = np.array(list(pegs)).T
        for peg in pegs - board.unpack(self._finish or 0):
            beside = board.grid.neighbours(peg)
            if pegs.isdisjoint(beside):
                targets = np.array([hole for hole in beside if hole in board.bit_of]).reshape(-1, 2)
                distances = board.grid.distance(columns - targets[:, :1], rows - targets[:, 1:])
                weight_of_others = (_GOLDEN**distances).sum(axis=1) - _GOLDEN
                if (weight_of_others < _ALMOST_ONE).all():
                    return True
        return False
