"""Quick arguments that a position is lost. docs/peg-solver.md says why each holds."""

from collections import defaultdict

import numpy as np

from burrwood.engine.pegs.board import Board
from burrwood.engine.search import Proof

_GOLDEN = (5**0.5 - 1) / 2  # its square and itself add up to 1


class Proofs:
    """Never changes once made, so any thread may ask."""

    def __init__(self, board: Board) -> None:
        self._board = board
        # Colour the diagonals with three colours in turn. A jump keeps the parity of any two together.
        self._colours = [
            board.pack((x, y) for x, y in board.holes if (x + slope * y) % 3 != left_out)
            for slope in (1, -1)
            for left_out in (0, 1)
        ]
        self._endings: dict[tuple[int, ...], set[int]] = defaultdict(set)
        for jump in board.jumps:
            pair = board.pack((jump.source, jump.over))
            self._endings[self._colour_class(pair)].add(pair)
        self._classes = {self._colour_class(board.pack([hole])) for hole in board.holes}
        dark = board.pack((x, y) for x, y in board.holes if (x + y) % 2)
        self._chequers = (dark, board.full ^ dark)

    def endings(self, position: int) -> tuple[int, ...]:
        """The positions before the last jump that the colours allow."""
        return tuple(sorted(self._endings.get(self._colour_class(position), ())))

    def refute(self, position: int) -> Proof | None:
        if position.bit_count() == 1:
            return None
        if self._colour_class(position) not in self._classes:
            return Proof.COLOURS
        children = self._board.moves(position).values()
        endings = self.endings(position)
        if not children or not endings:
            return Proof.EXHAUSTED
        if position in endings:
            return None
        for chequer in self._chequers:
            best = max(self._fuel(child, chequer) for child in children)
            if all(best < self._fuel(ending, chequer) for ending in endings):
                return Proof.PAGODA
        return Proof.PAGODA if self._has_stray(position) else None

    def _colour_class(self, position: int) -> tuple[int, ...]:
        return tuple([(position & colours).bit_count() % 2 for colours in self._colours])

    def _fuel(self, position: int, chequer: int) -> int:
        """A pagoda function: a peg leaves a corner only by taking a peg on the other chequer colour."""
        return (position & chequer).bit_count() - (position & self._board.corners & ~chequer).bit_count()

    def _has_stray(self, position: int) -> bool:
        """Whether the other pegs are too few or too far to get next to some peg, by Conway's weights."""
        pegs = self._board.unpack(position)
        places = np.array(list(pegs))
        for x, y in pegs:
            beside = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            if pegs.isdisjoint(beside):
                goals = np.array([hole for hole in beside if hole in self._board.index]).reshape(-1, 1, 2)
                others = (_GOLDEN ** np.abs(places - goals).sum(axis=2)).sum(axis=1) - _GOLDEN
                if (others < 0.999).all():  # 1 is needed, and the margin dwarfs any rounding
                    return True
        return False
