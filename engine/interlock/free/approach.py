"""The fewest slides that bring one group to any of some target arrangements, if that takes only a few.

This is iterative-deepening A* (IDA*). Its lower bound comes from each piece's *offset*, which is how far
it is from its place in a target. The group has arrived when all the offsets are equal. A slide adds one
distance to some of the offsets along one dimension, so it can at best halve the number of different ones.
A dimension with k different offsets therefore needs at least log2(k) slides, and the three dimensions add.

The work is limited, and the order of the search depends only on the position. A search from the next
position of a result is part of the search that found it, so it finds the rest of that same result.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from burrwood.engine.interlock.free.blocking import Arrangement, Blocking, arrangement, unpacked
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.voxels import Axis, along, minus
from burrwood.engine.pace import Pace

# The limit is on work and not on time, so that every machine gives the same answer. Trying one set of
# pieces for one target is a unit of work, and making a move costs one for each piece.
_MAX_WORK = 12_000
_MOST_LOOSE_PARTS = 8  # With more, there are too many sets that can slide to list them all.


class Approach(NamedTuple):
    """The fewest slides that reach a target, or None if none were found, and a lower bound on them."""

    moves: tuple[Shift, ...] | None
    lower_bound: int


class _Offsets(NamedTuple):
    """Where a group is in relation to one target."""

    by_dimension: tuple[tuple[int, ...], ...]
    """For x, y and z, the offset of each piece, in order of number."""

    slides: tuple[int, ...]
    """For x, y and z, the lower bound on the slides along it."""

    def after(self, dimension: int, moves: Sequence[bool], by: int) -> "_Offsets":
        """Return the offsets once the pieces for which `moves` is true have slid `by` a signed distance."""
        by_dimension = list(self.by_dimension)
        by_dimension[dimension] = tuple(
            offset + by * does_move for offset, does_move in zip(by_dimension[dimension], moves, strict=True)
        )
        return _offsets(by_dimension)


class _TooMuchWork(Exception):
    """Raised by a search that has done `_MAX_WORK`."""


class ApproachSearch:
    """One search for the slides of `group`, whose moves `blocking` lists."""

    def __init__(self, rules: FreeMoves, blocking: Blocking, group: Group, pace: Pace) -> None:
        self._rules = rules
        self._blocking = blocking
        self._group = group
        self._pieces = sorted(group)
        self._pace = pace
        self._work = 0

    def run(self, state: Layout, targets: Sequence[Arrangement], limit: int) -> Approach:
        """Look for fewer than `limit` slides from `state`, which must not be at a target. Raises `GaveUp`."""
        positions = [state.placements[piece - 1].position for piece in self._pieces]
        everything = [
            _offsets(list(zip(*map(minus, positions, unpacked(target)), strict=True))) for target in targets
        ]
        for length in range(1, limit):
            in_reach = [offsets for offsets in everything if sum(offsets.slides) <= length]
            try:
                if in_reach and (moves := self._search(state, in_reach, length)):
                    return Approach(moves, length)
            except _TooMuchWork:
                return Approach(None, length)
        return Approach(None, limit)

    def _search(self, state: Layout, targets: list[_Offsets], length: int) -> tuple[Shift, ...] | None:
        """Return exactly `length` slides that reach one of `targets`, or None if there are none."""
        if length == 1:
            last_slides = (self._last_slide(state, offsets) for offsets in targets)
            return next(((move,) for move in last_slides if self._play(state, move)), None)

        graphs = self._blocking.graphs(arrangement(state, self._group))
        if len(self._pieces) > _MOST_LOOSE_PARTS and self._blocking.loose_parts(graphs) > _MOST_LOOSE_PARTS:
            raise _TooMuchWork
        for sliding in self._blocking.sliding_sets(graphs, self._pace.tick):
            for move, in_reach in self._useful_slides(
                state, sliding.pieces, sliding.axis, targets, length - 1
            ):
                after = self._play(state, move)
                if after and (rest := self._search(after, in_reach, length - 1)):
                    return (move, *rest)
        return None

    def _useful_slides(
        self, state: Layout, pieces: tuple[int, ...], axis: Axis, targets: list[_Offsets], remaining: int
    ) -> Iterator[tuple[Shift, list[_Offsets]]]:
        """Yield each slide of `pieces` that leaves a target within `remaining` slides, with those targets."""
        self._count(len(targets))
        dimension = axis.dimension
        moves = [piece in pieces for piece in self._pieces]
        room = None
        in_reach: dict[int, list[_Offsets]] = {}  # By distance.
        for offsets in targets:
            allowed = remaining - sum(offsets.slides) + offsets.slides[dimension]
            pairs = list(zip(offsets.by_dimension[dimension], moves, strict=True))
            moving = {offset for offset, does_move in pairs if does_move}
            still = {offset for offset, does_move in pairs if not does_move}
            if _fewest_slides(max(len(moving), len(still))) > allowed:
                continue
            if room is None:
                room = self._rules.longest_slide(state, Group(pieces), axis)
                self._count(len(moves))
            distances: Sequence[int] = range(1, room + 1)
            if _fewest_slides(len(moving) + len(still)) > allowed:
                # Only a slide that makes two offsets equal can do.
                aligning = {(there - here) * axis.sign for here in moving for there in still}
                distances = [distance for distance in aligning if 0 < distance <= room]
            self._count(len(distances))
            for distance in distances:
                after = offsets.after(dimension, moves, distance * axis.sign)
                if 0 < sum(after.slides) <= remaining:
                    in_reach.setdefault(distance, []).append(after)
        for distance in sorted(in_reach):
            yield Shift(pieces, axis, distance), in_reach[distance]

    def _last_slide(self, state: Layout, offsets: _Offsets) -> Shift:
        """Return the slide that makes the only two different offsets equal, whether or not it is blocked.

        The side that moves is the one with fewer pieces, or else the one that is farther out.
        """
        dimension = offsets.slides.index(1)
        sides: dict[int, list[int]] = {}
        for piece, offset in zip(self._pieces, offsets.by_dimension[dimension], strict=True):
            sides.setdefault(offset, []).append(piece)
        here, there = sorted(
            sides,
            key=lambda offset: (len(sides[offset]), -abs(state.positions[sides[offset][0] - 1][dimension])),
        )
        return Shift(tuple(sides[here]), along(dimension, there - here), abs(there - here))

    def _play(self, state: Layout, move: Shift) -> Layout | None:
        """Return the position after `move`, or None if it is refused or splits the group."""
        self._count(len(self._pieces))
        self._pace.tick(1)
        after, outcome = self._rules.apply(state, move)
        return after if outcome and after.groups == state.groups else None

    def _count(self, work: int) -> None:
        self._work += work
        if self._work > _MAX_WORK:
            raise _TooMuchWork


def _offsets(by_dimension: Sequence[tuple[int, ...]]) -> _Offsets:
    return _Offsets(tuple(by_dimension), tuple([_fewest_slides(len(set(each))) for each in by_dimension]))


def _fewest_slides(different_offsets: int) -> int:
    """Return the logarithm to base 2, rounded up."""
    return (different_offsets - 1).bit_length()
