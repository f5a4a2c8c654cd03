"""The fewest chains that win, by dynamic programming over the layers of a search.

Work backward from the wins. For each position, keep the fewest chains that win from it, and the set
of pegs that can begin such a win. A jump to a child then costs the child's chains, plus one unless
the peg that lands is in the child's set. Nothing else needs keeping: if that peg is not in the
set, going on with it costs at least one chain more, and so does starting afresh.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.pegs.beam import Layers
from burrwood.engine.pegs.bitboard import Batch, BitBoard, Indices, Symmetries, among, chunks, links
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.search import Budget

_LOST = 2**15  # This counts as the chains of a position with no win. One more still fits in 16 bits.


class _Level(NamedTuple):
    """What is known of the winnable positions of one layer."""

    positions: Batch
    chains: NDArray[np.uint16]
    first_pegs: NDArray[np.uint8]  # For each position, a row of bytes with a bit for each hole.


class ChainCounts:
    """The fewest chains from every position that a search kept.

    The counts are least over all possible games if the search was complete, and otherwise only over
    the games that stay within its layers.
    """

    def __init__(
        self, board: BitBoard, layers: Layers, symmetries: Symmetries | None, budget: Budget
    ) -> None:
        """`layers` come from a search that won, with the same `symmetries`. Raises `GaveUp`."""
        self._board = board
        self._symmetries = symmetries
        self.exact = layers.complete
        wins = layers.batches[-1]
        no_pegs = np.zeros((len(wins), (len(board.holes) + 7) // 8), np.uint8)
        pegs = board.position(wins, 0).bit_count()
        self._levels = {pegs: _Level(wins, np.zeros(len(wins), np.uint16), no_pegs)}
        for layer in reversed(layers.batches[:-1]):
            parts = []
            for chunk in chunks(layer):
                parts.append(self._count(chunk, self._levels[pegs]))
                budget.spend(len(chunk))
            pegs += 1
            self._levels[pegs] = _Level(*map(np.concatenate, zip(*parts, strict=True)))

    def after_each_jump(self, position: int) -> dict[Jump, int]:
        """Return the jumps from `position` that are known to win, each with the fewest chains.

        The count includes the chain that the jump itself is in.
        """
        below = self._levels.get(position.bit_count() - 1)
        if below is None:
            return {}
        jumps, _parents, chains = self._jumps_into(self._board.batch([position]), below)
        return {self._board.jumps[jump]: int(count) for jump, count in zip(jumps, chains, strict=True)}

    def covers(self, position: int) -> bool:
        """Return whether the search kept `position` and found a win from it."""
        level = self._levels.get(position.bit_count())
        batch = self._board.batch([position])
        if self._symmetries:
            batch = self._symmetries.canonical(batch)
        return level is not None and bool(among(batch, level.positions)[0])

    def _count(self, positions: Batch, below: _Level) -> _Level:
        """Return the level of those `positions` that have a jump into `below`."""
        jumps, parents, chains = self._jumps_into(positions, below)
        fewest = np.full(len(positions), _LOST, np.uint16)
        np.minimum.at(fewest, parents, chains)
        is_best = chains == fewest[parents]
        first_pegs = np.zeros((len(positions), len(self._board.holes)), np.bool_)
        first_pegs[parents[is_best], self._board.sources[jumps[is_best]]] = True
        can_win = fewest < _LOST
        packed = np.packbits(first_pegs[can_win], axis=1, bitorder="little")
        return _Level(positions[can_win], fewest[can_win], packed)

    def _jumps_into(self, positions: Batch, below: _Level) -> tuple[Indices, Indices, NDArray[np.uint16]]:
        """Return the jumps from `positions` into `below`: their indices, parents and fewest chains."""
        found = links(self._board, positions, below.positions, self._symmetries)
        landings = self._board.targets[found.jumps]
        if self._symmetries:
            # The child is stored turned, so the hole where the peg lands must be turned with it.
            landings = self._symmetries.bit_images[found.turns, landings]
        goes_on = (below.first_pegs[found.children, landings // 8] >> (landings % 8)) & 1
        chains = (below.chains[found.children] + 1 - goes_on).astype(np.uint16)
        return found.jumps, found.parents, chains
