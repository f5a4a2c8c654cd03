"""From a route through boxes to a line of single positions, as a person would play it."""

from itertools import pairwise
from operator import ne
from typing import NamedTuple

from burrwood.engine.interlock.fixed.box_search import Phase
from burrwood.engine.interlock.fixed.boxes import ANYWHERE, WIDTH, Box, Space, bits, field, pack
from burrwood.engine.interlock.fixed.rules import Offsets
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.pace import Pace


class _Stop(NamedTuple):
    """One move: the piece, and the place where it comes to rest."""

    mover: int
    place: int

    def made_from(self, position: Box) -> Box:
        return position & ~(ANYWHERE << WIDTH * self.mover) | 1 << WIDTH * self.mover + self.place


def line_along(space: Space, route: list[Phase], goal: Box, pace: Pace) -> list[Offsets]:
    """The positions from the start of `route` to one in `goal`, a move apart."""
    stops = _trace(space, route, goal)
    positions = [route[0].box]
    for index in range(len(stops)):
        pace.tick()
        stop = _natural_stop(space, positions[-1], stops[index:], goal)
        positions.append(stop.made_from(positions[-1]))
    return _without_idle_moves(
        [tuple(_top(position, piece) - EXIT for piece in space.pieces) for position in positions]
    )


def _without_idle_moves(positions: list[Offsets]) -> list[Offsets]:
    """A hasty route may hold slides of no length, two of one piece in a row, or a circle."""
    line: list[Offsets] = []
    for position in positions:
        if position in line:
            del line[line.index(position) :]
        elif len(line) > 1 and sum(map(ne, line[-2], position)) == 1:
            line.pop()
        line.append(position)
    return line


def _top(box: Box, piece: int) -> int:
    return field(box, piece).bit_length() - 1


def _trace(space: Space, route: list[Phase], goal: Box) -> list[_Stop]:
    """Work back from the goal: each position of a box is at most one slide from the box before."""
    position = pack(1 << _top(route[-1].box & goal, piece) for piece in space.pieces)
    stops: list[_Stop] = []
    for (earlier, _), (_, mover) in reversed(list(pairwise(route))):
        stops.append(_Stop(mover, _top(position, mover)))
        origins = field(earlier, mover) & space.travel(position, mover)
        position = _Stop(mover, next(bits(origins))).made_from(position)
    return stops[::-1]


def _natural_stop(space: Space, position: Box, stops: list[_Stop], goal: Box) -> _Stop:
    """The first of `stops`, or one that serves as well: a shorter slide, or the exit at +EXIT."""
    (mover, planned), *later = stops
    here = _top(position, mover)
    travel = space.travel(position, mover)
    again = next((index for index, stop in enumerate(later) if stop.mover == mover), None)
    if again is None:
        places = list(bits(travel & field(goal, mover)))
    else:
        later = later[: again + 1]
        places = sorted(bits(travel), key=lambda place: abs(place - here))
    for place in places[: places.index(planned)]:
        stop = _Stop(mover, place)
        if _playable(space, stop.made_from(position), later):
            return stop
    return stops[0]


def _playable(space: Space, position: Box, stops: list[_Stop]) -> bool:
    for stop in stops:
        if not space.travel(position, stop.mover) >> stop.place & 1:
            return False
        position = stop.made_from(position)
    return True
