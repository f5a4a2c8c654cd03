"""What the first move of a solution is good for.

The solution is played again without that move. The first later move that then runs into wood shows what the
first one was for. So a reason is never a guess: the rules themselves have refused the move that it speaks of.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel, minus
from burrwood.engine.rules import Move, Rules, State


@dataclass(frozen=True)
class MakesRoom:
    """The move takes wood out of the way of `pieces`, which the solution moves later."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class GetsPast:
    """Without the move, the next slide of its own pieces would run into `pieces`."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class GoesFirst:
    """The move must be made now, as later moves of `pieces` close its way."""

    pieces: tuple[int, ...]


Reason = MakesRoom | GetsPast | GoesFirst


class _PieceRules(Rules[State, Move], Protocol):
    def placements(self, state: State) -> tuple[Placement, ...]:
        """Return where each piece is in space."""


def reason_for(
    rules: _PieceRules[State, Move],
    state: State,
    moves: Sequence[Move],
    movers_of: Callable[[Move], Sequence[int]],
) -> Reason | None:
    """Return what the first of `moves` from `state` does for a later one, or None if that is not plain."""
    if not moves:
        return None
    hinted = set(movers_of(moves[0]))
    with_it, _ = rules.apply(state, moves[0])
    row = min(hinted) - 1
    step = minus(rules.placements(with_it)[row].position, rules.placements(state)[row].position)
    without_it = state
    for move in moves[1:]:
        after, outcome = rules.apply(without_it, move)
        if isinstance(block := outcome.obstacle, Blocked):
            # A piece that was brought in may have arrived elsewhere, and then its block shows nothing.
            planned, actual = rules.placements(with_it), rules.placements(without_it)
            others = {*block.movers, *block.blockers} - hinted
            if any(planned[piece - 1] != actual[piece - 1] for piece in others):
                return None
            return _reason_in(block, hinted, step)
        if outcome.obstacle or hinted.intersection(movers_of(move)):
            return None
        without_it = after
        with_it, _ = rules.apply(with_it, move)
    return None


def _reason_in(block: Blocked, hinted: set[int], step: Voxel) -> Reason | None:
    """Return the reason that `block` shows for first moving the `hinted` pieces by `step`."""
    if hinted.intersection(block.blockers):
        return MakesRoom(tuple(piece for piece in block.movers if piece not in hinted))
    onward = step[block.axis.dimension] * block.axis.sign
    # Pieces that were to come back along the same line have only gone too far, which shows nothing.
    if onward < 0 or not hinted.issubset(block.movers):
        return None
    return GoesFirst(block.blockers) if onward else GetsPast(block.blockers)
