"""What the first move of a solution is good for.

The solution is played again without that move. The first later move that then runs into wood shows what the
first one was for. So a reason is never a guess: the rules themselves have refused the move that it speaks of.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.rules import Move, Rules, State


@dataclass(frozen=True)
class MakesRoom:
    """The move takes wood out of the way of `pieces`, which the solution moves later."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class GetsPast:
    """Without the move, the next slide of its own pieces would run into `pieces`."""

    pieces: tuple[int, ...]


class _PieceRules(Rules[State, Move], Protocol):
    def placements(self, state: State) -> tuple[Placement, ...]:
        """Return where each piece is in space."""


def reason_for(
    rules: _PieceRules[State, Move],
    state: State,
    moves: Sequence[Move],
    movers_of: Callable[[Move], Sequence[int]],
) -> MakesRoom | GetsPast | None:
    """Return what the first of `moves` from `state` does for a later one, or None if that is not plain."""
    if not moves:
        return None
    hinted = set(movers_of(moves[0]))
    with_it, _ = rules.apply(state, moves[0])
    without_it = state
    for move in moves[1:]:
        after, outcome = rules.apply(without_it, move)
        if isinstance(block := outcome.obstacle, Blocked):
            # A piece that was brought in may have arrived elsewhere, and then its block shows nothing.
            planned, actual = rules.placements(with_it), rules.placements(without_it)
            others = {*block.movers, *block.blockers} - hinted
            if any(planned[piece - 1] != actual[piece - 1] for piece in others):
                return None
            return _reason_in(block, hinted)
        if outcome.obstacle or hinted.intersection(movers_of(move)):
            return None
        without_it = after
        with_it, _ = rules.apply(with_it, move)
    return None


def _reason_in(block: Blocked, hinted: set[int]) -> MakesRoom | GetsPast | None:
    """Return the reason that `block` shows for first moving the `hinted` pieces."""
    if hinted.intersection(block.blockers):
        return MakesRoom(tuple(piece for piece in block.movers if piece not in hinted))
    return GetsPast(block.blockers) if hinted.issubset(block.movers) else None
