"""Positions that a game comes to more than once."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic

from burrwood.engine import Game
from burrwood.engine.rules import Move, State


class Repeats(Generic[State, Move]):
    """Finds the repeats in `game`. Two states are the same position if `position_key` says so."""

    def __init__(self, game: Game[State, Move], position_key: Callable[[State], Hashable]) -> None:
        self._game = game
        self._key = position_key
        self._seen: set[Hashable] = set()  # Since the last win, after which the puzzle is met afresh.
        self._counted = 0  # How many of `game.reached` are in it.

    def last_move_repeats(self) -> bool:
        """Return whether the latest move led to a position that was seen before, even on an undone line."""
        reached = self._game.reached
        rules = self._game.rules
        for state in reached[self._counted : -1]:
            if rules.won(state):
                self._seen = {self._key(rules.start)}
            else:
                self._seen.add(self._key(state))
        self._counted = len(reached) - 1
        return self._key(reached[-1]) in self._seen

    def loops(self) -> list[range]:
        """Return the loops of the history, with its undone moves, as `find_loops` does."""
        return find_loops([self._key(state) for state in self._game.history_states])


def find_loops(positions: Sequence[Hashable]) -> list[range]:
    """Return the runs of moves that end where they began. Move n leads from `positions[n]` to the next.

    Each loop is as long as it can be, and none lies within another. Without them no position comes twice.
    """
    last_visits = {position: index for index, position in enumerate(positions)}
    loops = []
    index = 0
    while index < len(positions):
        last = last_visits[positions[index]]
        if last > index:
            loops.append(range(index, last))
        index = last + 1
    return loops
