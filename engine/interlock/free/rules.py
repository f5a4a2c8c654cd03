"""The free-move rules, under which any set of pieces slides together along x, y or z.

Turning rules are the same rules with one more move, the quarter turn of `turns`.

The pieces are divided into groups. Pieces of different groups have come apart and cannot collide. The
first group is the one in the middle of the table, and the others lie around it. Pieces are counted
from 1, as in the notation. docs/rules.md states the rules for players.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

from burrwood.engine.interlock.free import turns
from burrwood.engine.interlock.free.turns import NoTurns, PivotOutside, Point, Turn, TurnBlocked
from burrwood.engine.interlock.orientations import MATRICES, Placement, rotated
from burrwood.engine.interlock.sweep import FOR_EVER, Blocked, Form, Sweep
from burrwood.engine.interlock.voxels import AXES, HOME, Axis, NoSuchPiece, Voxel, minus, plus
from burrwood.engine.rules import BadMove, Outcome, WrongMoveType, tidy

Group = frozenset[int]
"""The numbers of some pieces."""

Bundle = tuple[tuple[Group, int], ...]
"""Pieces that a win may leave locked together, which BurrTools calls a group.

Each entry is a set of identical pieces, and the largest number of them that the bundle may hold.
"""


class Layout(NamedTuple):
    """A position under free moves."""

    placements: tuple[Placement, ...]
    """Where each piece is. Only how the pieces of one group lie among each other matters."""

    groups: tuple[Group, ...]
    """The group in the middle, which may be empty in assembly, and then those on the table, latest last."""

    @property
    def positions(self) -> tuple[Voxel, ...]:
        """The position of each placement, which is an upright piece's displacement from its place."""
        return tuple([placement.position for placement in self.placements])

    def group_of(self, piece: int) -> Group:
        """Return the group that holds `piece`."""
        return next(group for group in self.groups if piece in group)


@dataclass(frozen=True)
class Shift:
    """A move of `pieces` together along `axis`, written "1,3:z-2" or "1,3:z--".

    A stated `distance` is accepted whole or refused whole. Without one the pieces go until they are
    blocked, or come apart from the rest if nothing blocks them. A solver may set `purpose`, which
    only affects how the move is described.
    """

    pieces: tuple[int, ...]
    axis: Axis
    distance: int | None = None
    purpose: Literal["", "bring", "set down"] = field(default="", compare=False)

    def __str__(self) -> str:
        sign, letter = tuple(str(self.axis))
        step = f"{','.join(map(str, self.pieces))}:{letter}{sign}"
        if self.distance is None:
            return step + sign
        return step if self.distance == 1 else f"{step}{self.distance}"

    @property
    def inverse(self) -> "Shift":
        """The slide that undoes this one, if it has a stated distance."""
        return Shift(self.pieces, self.axis.opposite, self.distance)

    def transformed(self, frame: Placement) -> "Shift":
        """Return the same slide of pieces that have all been carried by `frame`."""
        [direction] = rotated(MATRICES[frame.orientation], [self.axis.value])
        return replace(self, axis=Axis(direction))


Move = Shift | Turn


@dataclass(frozen=True)
class NothingStays:
    """The obstacle of a move whose `pieces` are a whole group, and so have nothing to slide against."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class NotTogether:
    """The obstacle of a move whose `pieces` belong to different groups."""

    pieces: tuple[int, ...]


_NOTATION = re.compile(
    r"""(?P<pieces>[0-9]{1,4} (?:,[0-9]{1,4})*) : (?P<dimension>[xyz])
        (?: (?P<all_the_way>\+\+|--) | (?P<sign>[+-]) (?P<distance>[0-9]{0,6}) )""",
    re.VERBOSE,
)
_MIN_PARTING_GAP = 10


class FreeMoves:
    """The rules of one free-move puzzle, which implement the `Rules` protocol.

    Disassembly goes on until every piece is on its own or in one of the `bundles`. With `assembling`,
    the game goes the other way. `shapes` are the assembled pieces, or a `Sweep` of them to share.
    Unless `play` is None the pieces may also turn, with that tolerance.

    The attribute `everyone` is the group of all the pieces, and `whole` is the assembled position.
    """

    is_building = False
    """Whether these are the rules of building, whose module is slow to load."""

    def __init__(
        self,
        shapes: Sequence[Set[Voxel]] | Sweep,
        bundles: Iterable[Bundle] = (),
        assembling: bool = False,
        play: float | None = None,
    ) -> None:
        self.sweep = shapes if isinstance(shapes, Sweep) else Sweep(shapes)
        self.shapes = self.sweep.shapes
        self.bundles = tuple(bundles)
        self.assembling = assembling
        self.play = play
        self.everyone = frozenset(range(1, len(self.shapes) + 1))
        self.whole = Layout((Placement(),) * len(self.shapes), (self.everyone,))
        self.start = self.whole._replace(groups=(Group(), *self._loose_parts())) if assembling else self.whole
        # Pieces that end a slide farther than this from the rest have come apart.
        low, high = self.extent(self.whole, self.everyone)
        self._parting_gap = max(_MIN_PARTING_GAP, *minus(high, low))

    def other_way(self) -> "FreeMoves":
        """Return the rules for the same pieces in the other mode."""
        return FreeMoves(self.sweep, self.bundles, not self.assembling, self.play)

    def with_play(self, play: float | None) -> "FreeMoves":
        """Return the rules for the same pieces when they may turn with `play`, or for None only slide."""
        return FreeMoves(self.sweep, self.bundles, self.assembling, play)

    def is_finished(self, group: Group) -> bool:
        """Return whether a won disassembly may leave these pieces together."""
        return len(group) < 2 or any(
            sum(min(len(group & copies), most) for copies, most in bundle) == len(group)
            for bundle in self.bundles
        )

    def won(self, state: Layout) -> bool:
        """Return whether every group is finished or, in assembly, all the pieces are together in place."""
        if self.assembling:
            return self.everyone in state.groups and self._is_assembled(state)
        return all(map(self.is_finished, state.groups))

    def apply(self, state: Layout, move: Move | str) -> tuple[Layout, Outcome]:
        """Return the position after `move` and the outcome.

        The obstacle is `Blocked`, `NotTogether` or `NothingStays`, or for a turn `TurnBlocked` or
        `PivotOutside`. Raises `BadMove` if `move` is not a move of this puzzle.
        """
        move = self.as_move(move)
        movers = frozenset(move.pieces)
        group = state.group_of(move.pieces[0])
        if not movers <= group:
            return state, Outcome(False, NotTogether(move.pieces))
        if isinstance(move, Turn):
            return self._turn(state, group, move)
        if movers == group:
            return self._move_whole_group(state, group, move)

        gaps = self.gaps(state, movers, group - movers, move.axis)
        room = min(gaps.values())
        if room == FOR_EVER:
            clear = self.clearing(state, movers, move.axis)
            if move.distance is None or move.distance > clear + self._parting_gap:
                parted = _moved(state, movers, move.axis.shift(HOME, move.distance or max(1, clear + 1)))
                groups = (group - movers if each == group else each for each in state.groups)
                return parted._replace(groups=(*groups, movers)), Outcome(True)
        if move.distance is not None and move.distance <= room:
            return _moved(state, movers, move.axis.shift(HOME, move.distance)), Outcome(True)

        reached = _moved(state, movers, move.axis.shift(HOME, room))
        blockers = tuple(sorted(other for other, gap in gaps.items() if gap == room))
        block = Blocked(move.pieces, move.axis, blockers, reached.placements, self.sweep)
        if room > 0 and move.distance is None:
            return reached, Outcome(True, block)
        return state, Outcome(False, block)

    def placements(self, state: Layout) -> tuple[Placement, ...]:
        """Return where each piece is in space."""
        return state.placements

    def voxels(self, state: Layout, piece: int) -> frozenset[Voxel]:
        """Return the voxels that `piece` fills in `state`."""
        return state.placements[piece - 1].voxels(self.shapes[piece - 1])

    def shift_for(self, state: Layout, turn: Turn) -> Point | None:
        """Return the shift that the pieces make before `turn` and take back after it.

        It is the shortest that lets them through, and nothing if there is no play. None means blocked.
        """
        from burrwood.engine.interlock.free.turn_sweep import least_shift  # It is slow to load.

        moving, still = self._sides_of(state, turn)
        return least_shift(turn, moving, still.keys(), self.play or 0.0)

    def gaps(self, state: Layout, movers: Set[int], others: Set[int], axis: Axis) -> dict[int, int]:
        """Return how far `movers` can go along `axis` before they touch each of `others`, or `FOR_EVER`."""
        room = self.sweep.room
        dimension = axis.dimension
        side = 0 if axis.sign > 0 else 1
        moving = [self._placed(state, mover) for mover in movers]
        gaps = {}
        for other in others:
            still, there = self._placed(state, other)
            least = FOR_EVER
            for form, here in moving:
                gap = room(form, still, dimension, minus(here, there))[side]
                if gap < least:
                    least = gap
            gaps[other] = least
        return gaps

    def pushes(self, state: Layout, movers: Set[int], axis: Axis) -> list[Shift]:
        """Return the slides that result from pushing `movers` along `axis` for as long as possible.

        Each slide takes along the pieces that the one before ran into. The last one either comes apart
        from the rest, or ends where the whole group would have to move. So the list is empty if
        `movers` cannot go that way, and otherwise its first slide says which pieces go with them.
        """
        pushing = frozenset(movers)
        # For each piece that stands still, how far the push will have gone when it is reached.
        reached_at = self.gaps(state, pushing, state.group_of(min(pushing)) - pushing, axis)
        slides: list[Shift] = []
        pushed_so_far = 0
        while reached_at:
            nearest = min(reached_at.values())
            if nearest >= FOR_EVER:
                return [*slides, Shift(tuple(sorted(pushing)), axis)]
            if nearest > pushed_so_far:
                slides.append(Shift(tuple(sorted(pushing)), axis, nearest - pushed_so_far))
            met = {piece for piece, distance in reached_at.items() if distance == nearest}
            pushing |= met
            pushed_so_far = nearest
            gaps = self.gaps(state, met, reached_at.keys() - met, axis)
            reached_at = {piece: min(reached_at[piece], nearest + gap) for piece, gap in gaps.items()}
        return slides

    def longest_slide(self, state: Layout, movers: Group, axis: Axis) -> int:
        """Return how far `movers` can go along `axis` before they are blocked or come apart from the rest."""
        room = min(self.gaps(state, movers, state.group_of(min(movers)) - movers, axis).values())
        return room if room < FOR_EVER else self.clearing(state, movers, axis) + self._parting_gap

    def clearing(self, state: Layout, movers: Group, axis: Axis) -> int:
        """Return how far `movers` must go along `axis` to be wholly beyond the rest of their group."""
        rest = state.group_of(min(movers)) - movers
        return _distance_to_pass(self.extent(state, movers), self.extent(state, rest), axis)

    def extent(self, state: Layout, pieces: Set[int]) -> tuple[Voxel, Voxel]:
        """Return the low and the high corner of the box around `pieces`."""
        placed = [self._placed(state, piece) for piece in pieces]
        x, y, z = map(min, zip(*[plus(form.low, position) for form, position in placed], strict=True))
        low = x, y, z
        x, y, z = map(max, zip(*[plus(form.high, position) for form, position in placed], strict=True))
        return low, (x, y, z)

    def home_of(self, state: Layout, pieces: Set[int]) -> Voxel:
        """Return the displacement that most of `pieces` share, which is where the others belong."""
        positions = [state.placements[piece - 1].position for piece in sorted(pieces)]
        return max(positions, key=positions.count, default=HOME)

    def legal_moves(self, state: Layout) -> Iterator[Move]:
        """Yield the moves of each piece together with the pieces that it must push.

        Unions of those sets can move too, but they are left out, because there can be exponentially
        many. If any set can move then one of these can, so no move is yielded only if none exists.
        Turns come last.
        """
        for group in state.groups:
            for movers, axis in self._movable_sets(state, group):
                room = min(self.gaps(state, movers, group - movers, axis).values())
                distances = (1, None) if room == FOR_EVER else range(1, room + 1)
                yield from (Shift(tuple(sorted(movers)), axis, distance) for distance in distances)
            if self.assembling and group:
                # The middle can be set down, and a group on the table can be brought in.
                distance = None if group == state.groups[0] else 1
                yield from (Shift(tuple(sorted(group)), axis, distance) for axis in Axis)
        if self.play is not None:
            from burrwood.engine.interlock.free.pivots import legal_turns  # It is slow to load.

            for group in (group for group in state.groups if len(group) > 1):
                yield from legal_turns(self.sweep, self.play, state.placements, group)

    def continuations(self, previous: Layout, state: Layout) -> list[Shift]:
        """Return the slides that continue the move from `previous` to `state`, and so cost nothing.

        If nothing is in the way, they go up to one unit past the other pieces, and the last of them
        comes apart from those.
        """
        steps = _unit_steps(previous, state)
        pieces = tuple(piece for piece, step in enumerate(steps, 1) if step != HOME)
        if previous.groups != state.groups or not pieces or _has_turned(previous, state):
            return []
        movers = Group(pieces)
        axis = Axis(steps[pieces[0] - 1])
        room = min(self.gaps(state, movers, state.group_of(pieces[0]) - movers, axis).values())
        if room < FOR_EVER:
            return [Shift(pieces, axis, distance) for distance in range(1, room + 1)]
        distances = range(1, self.clearing(state, movers, axis) + 2)
        return [Shift(pieces, axis, distance) for distance in (*distances, None)]

    def is_one_move(self, first: Layout, middle: Layout, last: Layout) -> bool:
        """Return whether both actions slide the same pieces the same way, and the first changes no group."""
        if _has_turned(first, middle) or _has_turned(middle, last):
            return False
        return first.groups == middle.groups and _unit_steps(first, middle) == _unit_steps(middle, last)

    def parse(self, text: str) -> Move:
        """Read a move such as "2:x+", "1,3:z-2", "1,3:z--" or "2:rz+@1,3". Raises `BadMove`."""
        compact = "".join(tidy(text).split())
        match = _NOTATION.fullmatch(compact) or turns.NOTATION.fullmatch(compact)
        if not match:
            raise BadMove(text)
        pieces = tuple(sorted(set(map(int, match["pieces"].split(",")))))
        if not self.everyone.issuperset(pieces):
            raise NoSuchPiece(text)
        if match.re is turns.NOTATION:
            return self.as_move(Turn.written(pieces, match))
        if match["all_the_way"]:
            return Shift(pieces, AXES[match["all_the_way"][0] + match["dimension"]])
        distance = int(match["distance"] or 1)
        if distance == 0:
            raise BadMove(text)
        return Shift(pieces, AXES[match["sign"] + match["dimension"]], distance)

    def as_move(self, value: object) -> Move:
        """Return `value` if it is a move of this puzzle, or parse it if it is text. Raises `BadMove`."""
        if isinstance(value, str):
            return self.parse(value)
        if not isinstance(value, Shift | Turn):
            raise WrongMoveType(value)
        if not value.pieces or not self.everyone.issuperset(value.pieces):
            raise NoSuchPiece(str(value))
        if value.distance is not None and value.distance < 1:
            raise BadMove(str(value))
        if isinstance(value, Turn) and self.play is None:
            raise NoTurns(str(value))
        if isinstance(value, Turn) and not value.is_on_grid:
            raise BadMove(str(value))
        return value

    def _is_assembled(self, state: Layout) -> bool:
        """Return whether the pieces fill their places. One that looks the same turned may be turned."""
        frames = set(state.placements)
        if len(frames) == 1 or self.play is None:
            return len(frames) == 1
        filled = [self.voxels(state, piece) for piece in sorted(self.everyone)]
        return any(list(map(frame.voxels, self.shapes)) == filled for frame in frames)

    def _turn(self, state: Layout, group: Group, turn: Turn) -> tuple[Layout, Outcome]:
        """Turn some pieces of `group`, if nothing is in their way."""
        from burrwood.engine.interlock.free.turn_sweep import first_contact  # It is slow to load.

        obstacle: NothingStays | PivotOutside | TurnBlocked
        if group == Group(turn.pieces):
            obstacle = NothingStays(turn.pieces)
        elif not turn.is_within(*self.extent(state, Group(turn.pieces))):
            obstacle = PivotOutside(turn)
        elif self.shift_for(state, turn) is None:
            obstacle = first_contact(turn, *self._sides_of(state, turn), self.play or 0.0)
        else:
            motion = turn.motion
            placements = [
                placement.then(motion) if piece in turn.pieces else placement
                for piece, placement in enumerate(state.placements, 1)
            ]
            return Layout(tuple(placements), state.groups), Outcome(True)
        return state, Outcome(False, obstacle)

    def _sides_of(self, state: Layout, turn: Turn) -> tuple[set[Voxel], dict[Voxel, int]]:
        """Return the voxels that make a turn, and those of the rest of their group, each with its piece."""
        rest = state.group_of(turn.pieces[0]).difference(turn.pieces)
        moving = {voxel for piece in turn.pieces for voxel in self.voxels(state, piece)}
        return moving, {voxel: piece for piece in rest for voxel in self.voxels(state, piece)}

    def _placed(self, state: Layout, piece: int) -> tuple[Form, Voxel]:
        """Return the form that `piece` has in `state`, and its position."""
        position, orientation = state.placements[piece - 1]
        return self.sweep.form(piece - 1, orientation), position

    def _movable_sets(self, state: Layout, group: Group) -> Iterator[tuple[Group, Axis]]:
        """Yield each piece of `group` with all that it pushes, for each direction in which they can go."""

        @cache
        def touched_by(piece: int, axis: Axis) -> set[int]:
            gaps = self.gaps(state, {piece}, group - {piece}, axis)
            return {other for other, gap in gaps.items() if gap == 0}

        seen = set()
        for piece in sorted(group):
            for axis in Axis:
                pushed = {piece}
                frontier = [piece]
                while frontier:
                    more = touched_by(frontier.pop(), axis) - pushed
                    pushed |= more
                    frontier += more
                movers = Group(pushed)
                if movers != group and (movers, axis) not in seen:
                    seen.add((movers, axis))
                    yield movers, axis

    def _move_whole_group(self, state: Layout, group: Group, move: Shift) -> tuple[Layout, Outcome]:
        """In assembly, set the middle group down on the table, or bring a group from there to the middle."""
        middle, *table = state.groups
        if not self.assembling or (group == middle and move.distance is not None):
            return state, Outcome(False, NothingStays(move.pieces))
        if group == middle:
            return state._replace(groups=(Group(), *table, group)), Outcome(True)
        # The group arrives in line with its place, one unit short of the pieces that are there.
        state = _moved(state, group, self._into_line(state, group, middle))
        if middle:
            back = _distance_to_pass(self.extent(state, middle), self.extent(state, group), move.axis) + 1
            state = _moved(state, group, move.axis.shift(HOME, -back))
        table.remove(group)
        return state._replace(groups=(middle | group, *table)), Outcome(True)

    def _into_line(self, state: Layout, group: Group, middle: Group) -> Voxel:
        """Return the displacement that takes `group` to its place, or to the middle if it has been turned."""
        if not any(state.placements[piece - 1].orientation for piece in group | middle):
            return minus(self.home_of(state, middle), self.home_of(state, group))
        target = self.extent(state, middle) if middle else self.extent(self.whole, group)
        x, y, z = minus(plus(*target), plus(*self.extent(state, group)))
        return x // 2, y // 2, z // 2

    def _loose_parts(self) -> list[Group]:
        """Return the groups that an assembly starts from: single pieces, and bundles that may be locked."""
        parts = []
        loose = set(self.everyone)
        for bundle in self.bundles:
            joined = (
                Group(piece for copies, most in bundle if most >= len(copies) for piece in copies) & loose
            )
            if joined:
                parts.append(joined)
                loose -= joined
        parts += [Group({piece}) for piece in loose]
        return sorted(parts, key=min)


def _moved(state: Layout, movers: Set[int], by: Voxel) -> Layout:
    """Return `state` with `movers` displaced by a vector, whatever is in their way."""
    placements = [
        placement.shifted(by) if piece in movers else placement
        for piece, placement in enumerate(state.placements, 1)
    ]
    return Layout(tuple(placements), state.groups)


def _has_turned(before: Layout, after: Layout) -> bool:
    pairs = zip(before.placements, after.placements, strict=True)
    return any(old.orientation != new.orientation for old, new in pairs)


def _unit_steps(before: Layout, after: Layout) -> list[tuple[int, ...]]:
    """Return the direction in which each piece went, as the signs of its displacement."""
    return [
        HOME if old is new else tuple((part > 0) - (part < 0) for part in minus(new.position, old.position))
        for old, new in zip(before.placements, after.placements, strict=True)
    ]


def _distance_to_pass(moving: tuple[Voxel, Voxel], still: tuple[Voxel, Voxel], axis: Axis) -> int:
    """Return how far the box `moving` must go along `axis` to be wholly beyond the box `still`."""
    moving_low, moving_high = moving
    still_low, still_high = still
    if axis.sign > 0:
        return still_high[axis.dimension] - moving_low[axis.dimension]
    return moving_high[axis.dimension] - still_low[axis.dimension]
