"""The free-move rules: any pieces slide together along x, y or z. Pieces count from 1, as in the notation.

Pieces that have come apart no longer meet: each group is a little world of its own. The first group is
the one in the middle of the table, and the others lie round it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from burrwood.engine.interlock.sweep import FOR_EVER, Blocked, Sweep
from burrwood.engine.interlock.voxels import AXES, HOME, Axis, NoSuchPiece, Voxel, bounds, minus, plus
from burrwood.engine.rules import BadMove, Outcome, WrongMoveType, tidy

Group = frozenset[int]
# Pieces that may stay locked together: sets of copies, each with the most of them that may.
Bundle = tuple[tuple[Group, int], ...]


class Layout(NamedTuple):
    positions: tuple[Voxel, ...]  # from the assembled puzzle; only differences within a group matter
    groups: tuple[Group, ...]  # the middle, empty before an assembly begins; then the table, latest last

    def group_of(self, piece: int) -> Group:
        return next(group for group in self.groups if piece in group)


@dataclass(frozen=True)
class Shift:
    """A stated distance, accepted whole or refused whole. With none: until a block, or away."""

    pieces: tuple[int, ...]
    axis: Axis
    distance: int | None = None
    purpose: Literal["", "bring", "set down"] = field(default="", compare=False)  # a solver's, for the words

    def __str__(self) -> str:
        sign, letter = tuple(str(self.axis))
        length = sign if self.distance is None else "" if self.distance == 1 else self.distance
        return f"{','.join(map(str, self.pieces))}:{letter}{sign}{length}"


@dataclass(frozen=True)
class NothingStays:
    """`pieces` are all of their group, so there is nothing for them to slide against."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class NotTogether:
    """`pieces` are of different groups."""

    pieces: tuple[int, ...]


_NOTATION = re.compile(r"([0-9]{1,4}(?:,[0-9]{1,4})*):([xyz])(?:(\+\+|--)|([+-])([0-9]{0,6}))")
_LEAST_REACH = 10


class FreeMoves:
    """Disassembly until every piece is on its own or, with `assembling`, the other way."""

    def __init__(
        self, shapes: Sequence[Set[Voxel]] | Sweep, bundles: Iterable[Bundle] = (), assembling: bool = False
    ) -> None:
        self.sweep = shapes if isinstance(shapes, Sweep) else Sweep(shapes)
        self.shapes = self.sweep.shapes
        self.bundles = tuple(bundles)
        self.assembling = assembling
        self.everyone = frozenset(range(1, len(self.shapes) + 1))
        self.whole = Layout((HOME,) * len(self.shapes), (self.everyone,))
        self.start = self.whole._replace(groups=(Group(), *self._kit())) if assembling else self.whole
        low, high = self.extent(self.whole, self.everyone)
        self._reach = max(_LEAST_REACH, *minus(high, low))  # a slide that ends farther out has gone away

    def other_way(self) -> "FreeMoves":
        return FreeMoves(self.sweep, self.bundles, not self.assembling)

    def is_finished(self, group: Group) -> bool:
        """Whether a win may leave these pieces together."""
        return len(group) < 2 or any(
            sum(min(len(group & copies), most) for copies, most in bundle) == len(group)
            for bundle in self.bundles
        )

    def won(self, state: Layout) -> bool:
        if self.assembling:
            return self.everyone in state.groups and len(set(state.positions)) == 1
        return all(map(self.is_finished, state.groups))

    def apply(self, state: Layout, move: Shift) -> tuple[Layout, Outcome]:
        movers = frozenset(move.pieces)
        if not movers or not movers <= self.everyone:
            raise NoSuchPiece(str(move))
        group = state.group_of(move.pieces[0])
        if not movers <= group:
            return state, Outcome(False, NotTogether(move.pieces))
        if movers == group:
            return self._carry(state, group, move)
        gaps = self.gaps(state, movers, group - movers, move.axis)
        room = min(gaps.values())
        if room == FOR_EVER:
            clear = self.clearing(state, movers, move.axis)
            if move.distance is None or move.distance > clear + self._reach:
                gone = self._moved(state, movers, move.axis.shift(HOME, move.distance or max(1, clear + 1)))
                groups = (group - movers if each == group else each for each in state.groups)
                return gone._replace(groups=(*groups, movers)), Outcome(True)
        if move.distance is not None and move.distance <= room:
            return self._moved(state, movers, move.axis.shift(HOME, move.distance)), Outcome(True)
        reached = self._moved(state, movers, move.axis.shift(HOME, room))
        blockers = tuple(sorted(other for other, gap in gaps.items() if gap == room))
        block = Blocked(move.pieces, move.axis, blockers, reached.positions, self.sweep)
        if room and move.distance is None:
            return reached, Outcome(True, block)
        return state, Outcome(False, block)

    def gaps(self, state: Layout, movers: Set[int], others: Set[int], axis: Axis) -> dict[int, int]:
        """How far `movers` can go before they meet each of `others`."""
        room, along, backward, at = self.sweep.room, axis.dimension, axis.sign < 0, state.positions
        return {
            other: min(
                room(mover - 1, other - 1, along, minus(at[mover - 1], at[other - 1]))[backward]
                for mover in movers
            )
            for other in others
        }

    def pushes(self, state: Layout, movers: Set[int], axis: Axis) -> list[Shift]:
        """The slides of a hand that keeps pushing: each takes along what the one before ran into.

        The last goes away, or else ends where the whole group would have to move.
        """
        pushing = frozenset(movers)
        waiting = self.gaps(state, pushing, state.group_of(min(pushing)) - pushing, axis)
        slides: list[Shift] = []
        gone = 0
        while waiting:
            nearest = min(waiting.values())
            if nearest >= FOR_EVER:
                return [*slides, Shift(tuple(sorted(pushing)), axis)]
            if nearest > gone:
                slides.append(Shift(tuple(sorted(pushing)), axis, nearest - gone))
            met = {piece for piece, gap in waiting.items() if gap == nearest}
            pushing, gone = pushing | met, nearest
            further = self.gaps(state, met, waiting.keys() - met, axis)
            waiting = {piece: min(waiting[piece], gone + gap) for piece, gap in further.items()}
        return slides

    def clearing(self, state: Layout, movers: Group, axis: Axis) -> int:
        """How far `movers` must go to be wholly beyond the rest of their group."""
        return _overlap(
            self.extent(state, movers), self.extent(state, state.group_of(min(movers)) - movers), axis
        )

    def extent(self, state: Layout, pieces: Set[int]) -> tuple[Voxel, Voxel]:
        """The low and the high corner of the box round `pieces`."""
        corners = [plus(end, state.positions[n - 1]) for n in pieces for end in self.sweep.bounds[n - 1]]
        low, high = bounds(corners)
        return low, minus(high, (1, 1, 1))

    def legal_moves(self, state: Layout) -> Iterator[Shift]:
        """Those of each piece with whatever it must push. Other sets of pieces may move as well."""
        for group in state.groups:
            moves = (
                slides[0]
                for piece in sorted(group)
                for axis in Axis
                if (slides := self.pushes(state, {piece}, axis))
            )
            for move in dict.fromkeys(moves):
                lengths = range(1, move.distance + 1) if move.distance else (1, None)
                yield from (Shift(move.pieces, move.axis, length) for length in lengths)
            if self.assembling and group:
                length = None if group == state.groups[0] else 1
                yield from (Shift(tuple(sorted(group)), axis, length) for axis in Axis)

    def is_one_move(self, first: Layout, middle: Layout, last: Layout) -> bool:
        def signs(before: Layout, after: Layout) -> list[tuple[int, ...]]:
            steps = map(minus, after.positions, before.positions)
            return [tuple((part > 0) - (part < 0) for part in step) for step in steps]

        return first.groups == middle.groups and signs(first, middle) == signs(middle, last)

    def parse(self, text: str) -> Shift:
        match = _NOTATION.fullmatch("".join(tidy(text).split()))
        if not match:
            raise BadMove(text)
        numbers, letter, away, sign, length = match.groups()
        pieces = tuple(sorted(set(map(int, numbers.split(",")))))
        if not self.everyone.issuperset(pieces):
            raise NoSuchPiece(text)
        if length and not int(length):
            raise BadMove(text)
        return Shift(pieces, AXES[(away or sign)[0] + letter], None if away else int(length or 1))

    def as_move(self, value: object) -> Shift:
        if isinstance(value, Shift):
            return value
        if isinstance(value, str):
            return self.parse(value)
        raise WrongMoveType(value)

    def home_of(self, state: Layout, pieces: Set[int]) -> Voxel:
        """The position that most of `pieces` share, which is where the others belong."""
        places = [state.positions[piece - 1] for piece in sorted(pieces)]
        return max(places, key=places.count, default=HOME)

    def _carry(self, state: Layout, group: Group, move: Shift) -> tuple[Layout, Outcome]:
        """In assembly a whole group is set down from the middle, or brought there from the table."""
        middle, *table = state.groups
        if not self.assembling or (group == middle and move.distance is not None):
            return state, Outcome(False, NothingStays(move.pieces))
        if group == middle:
            return state._replace(groups=(Group(), *table, group)), Outcome(True)
        # It arrives in line with its place, a unit short of the wood that is there.
        state = self._moved(state, group, minus(self.home_of(state, middle), self.home_of(state, group)))
        if middle:
            back = _overlap(self.extent(state, middle), self.extent(state, group), move.axis) + 1
            state = self._moved(state, group, move.axis.shift(HOME, -back))
        table.remove(group)
        return state._replace(groups=(middle | group, *table)), Outcome(True)

    def _kit(self) -> list[Group]:
        """What an assembly starts from: single pieces, and those that may never have come apart."""
        kit, loose = [], set(self.everyone)
        for bundle in self.bundles:
            joined = Group(n for copies, most in bundle if most >= len(copies) for n in copies) & loose
            kit += [joined] if joined else []
            loose -= joined
        return sorted([*kit, *(Group({piece}) for piece in loose)], key=min)

    @staticmethod
    def _moved(state: Layout, movers: Set[int], by: Voxel) -> Layout:
        positions = (plus(at, by) if n in movers else at for n, at in enumerate(state.positions, 1))
        return Layout(tuple(positions), state.groups)


def _overlap(moving: tuple[Voxel, Voxel], still: tuple[Voxel, Voxel], axis: Axis) -> int:
    along = axis.dimension
    return still[1][along] - moving[0][along] if axis.sign > 0 else moving[1][along] - still[0][along]
