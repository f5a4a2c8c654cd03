"""Turns a route, which is a sequence of boxes, into a line, which is a sequence of single positions.

A backward pass picks one position from each box. A forward pass then makes each slide the one that a
person would expect: no longer than it needs to be, and out at +EXIT where either exit would do.
"""

from itertools import pairwise
from operator import ne
from typing import NamedTuple

from burrwood.engine.interlock.fixed.boxes import (
    WIDTH,
    Box,
    RouteStep,
    SearchSpace,
    bits,
    field,
    field_mask,
    pack,
)
from burrwood.engine.interlock.fixed.rules import Offsets
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.pace import Pace


class _Move(NamedTuple):
    """A piece, and the place where it comes to rest."""

    mover: int
    place: int

    def made_from(self, position: Box) -> Box:
        """Return the position after this move."""
        return (position & ~field_mask(self.mover)) | (1 << (WIDTH * self.mover + self.place))


def line_along(space: SearchSpace, route: list[RouteStep], goal: Box, pace: Pace) -> list[Offsets]:
    """Return positions, one move apart, that follow `route` to a position in `goal`.

    The first box of the route must be a single position. The first move ends inside the second box,
    so a caller can restrict that move by narrowing the box.
    """
    moves = _trace_back(space, route, goal)
    positions = [route[0].box]
    for index, (mover, _) in enumerate(moves):
        pace.tick()
        allowed = space.travel(positions[-1], mover)
        if index == 0:
            allowed &= field(route[1].box, mover)
        move = _natural_move(space, positions[-1], moves[index:], allowed, goal)
        positions.append(move.made_from(positions[-1]))
    return _without_idle_moves(
        [tuple(_highest_place(position, piece) - EXIT for piece in space.pieces) for position in positions]
    )


def _trace_back(space: SearchSpace, route: list[RouteStep], goal: Box) -> list[_Move]:
    """Return moves that follow `route`. Every position of a box is within one slide of the box before."""
    position = pack(1 << _highest_place(route[-1].box & goal, piece) for piece in space.pieces)
    moves: list[_Move] = []
    for (earlier_box, _), (_, mover) in reversed(list(pairwise(route))):
        moves.append(_Move(mover, _highest_place(position, mover)))
        origins = field(earlier_box, mover) & space.travel(position, mover)
        position = _Move(mover, next(bits(origins))).made_from(position)
    return moves[::-1]


def _natural_move(space: SearchSpace, position: Box, moves: list[_Move], allowed: int, goal: Box) -> _Move:
    """Return the most natural move to one of the `allowed` places that can replace the first of `moves`."""
    (mover, planned), *later = moves
    next_turn = next((index for index, move in enumerate(later) if move.mover == mover), None)
    if next_turn is None:
        preferred = list(bits(allowed & field(goal, mover)))
    else:
        # After the piece's next move the position is the same as planned, so the check can end there.
        later = later[: next_turn + 1]
        here = _highest_place(position, mover)
        preferred = sorted(bits(allowed), key=lambda place: abs(place - here))
    for place in preferred[: preferred.index(planned)]:
        move = _Move(mover, place)
        if _is_playable(space, move.made_from(position), later):
            return move
    return moves[0]


def _is_playable(space: SearchSpace, position: Box, moves: list[_Move]) -> bool:
    for move in moves:
        if not (space.travel(position, move.mover) >> move.place) & 1:
            return False
        position = move.made_from(position)
    return True


def _without_idle_moves(positions: list[Offsets]) -> list[Offsets]:
    """Remove what a greedy route may contain: cycles, and two slides of one piece in a row."""
    line: list[Offsets] = []
    for position in positions:
        if position in line:
            del line[line.index(position) :]
        elif len(line) > 1 and sum(map(ne, line[-2], position)) == 1:
            line.pop()
        line.append(position)
    return line


def _highest_place(box: Box, piece: int) -> int:
    return field(box, piece).bit_length() - 1
