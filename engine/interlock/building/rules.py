"""The rules of building: assembly under free moves, with turns in the hand and any solution for a goal.

The outline stands where the problem draws its shape, and the middle group's placements are measured from
there. A piece's upright form is the one in which it lies at the start.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import lru_cache

from burrwood.engine.interlock.assemblies.problem import Assembly, PlacedPiece, cells_at, place_of
from burrwood.engine.interlock.building.goal import Goal
from burrwood.engine.interlock.building.moves import WAYS_IN, Bring, Rotate, read_move
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Move, NotTogether, Shift
from burrwood.engine.interlock.orientations import ROTATIONS, Placement, quarter_turn
from burrwood.engine.interlock.sweep import FOR_EVER, Blocked
from burrwood.engine.interlock.voxels import HOME, Axis, NoSuchPiece, Voxel, minus, plus
from burrwood.engine.rules import BadMove, Outcome, tidy

BuildMove = Move | Rotate | Bring


@dataclass(frozen=True)
class StaysFaceUp:
    """The obstacle of a turn that would tip `pieces` over, in a problem that forbids it."""

    pieces: tuple[int, ...]


@dataclass(frozen=True)
class NotInHand:
    """The obstacle of a move that needs `pieces` to be apart from the rest, while they are not."""

    pieces: tuple[int, ...]


class Building(FreeMoves):
    """The rules for building a `goal`. `assembled` are the rules for taking its known assembly apart."""

    is_building = True

    def __init__(self, assembled: FreeMoves, goal: Goal) -> None:
        super().__init__([piece.cells.keys() for piece in goal.pieces], assembling=True, play=assembled.play)
        self.assembled = assembled
        self.goal = goal
        self.start = self._start()
        self.built = lru_cache(maxsize=4)(self._built)
        """Returns the assembly that a position makes, as it lies in the outline, or None if there is none."""

    def other_way(self) -> FreeMoves:
        """Return the rules for taking the known assembly apart."""
        return self.assembled

    def won(self, state: Layout) -> bool:
        """Return whether some group builds the shape, wherever it stands and however it is turned."""
        return self.built(state) is not None

    def apply(self, state: Layout, move: BuildMove | str) -> tuple[Layout, Outcome]:
        """Return the position after `move` and the outcome.

        The obstacle is `StaysFaceUp`, `NotInHand` or one of free moves. Raises `BadMove` if `move` is not a
        move of this puzzle.
        """
        move = self.as_move(move)
        movers = Group(move.pieces)
        group = state.group_of(move.pieces[0])
        if not movers <= group:
            return state, Outcome(False, NotTogether(move.pieces))
        if isinstance(move, Rotate):
            return self._rotate(state, movers, move)
        if isinstance(move, Bring):
            return self._bring(state, movers, move)
        if not isinstance(move, Shift):
            return super().apply(state, move)
        if movers == group == state.groups[0] and move.distance:
            return carried(state, movers, Placement(move.axis.shift(HOME, move.distance))), Outcome(True)
        if movers == group != state.groups[0]:
            return self._bring(state, movers, self._to_the_side(state, move))
        return super().apply(state, move)

    def legal_moves(self, state: Layout) -> Iterator[BuildMove]:  # type: ignore[override]
        """Yield the quarter turns of each group on the table, and then the slides of free moves.

        There are endlessly many places to which a group can be brought, so those moves are left out.
        """
        for group in state.groups[1:]:
            turns = (turn for turn in map(quarter_turn, Axis) if turn in self.goal.turns)
            yield from (Rotate(tuple(sorted(group)), turn) for turn in turns)
        yield from super().legal_moves(state)

    def is_one_move(self, first: Layout, middle: Layout, last: Layout) -> bool:
        """Return whether both actions slide the same pieces the same way."""
        is_brought = len(last.groups) < len(middle.groups)
        return not is_brought and super().is_one_move(first, middle, last)

    def parse(self, text: str) -> BuildMove:  # type: ignore[override]
        """Read a move such as "3:hxz", "3:z-=1,0,2" or one of free moves. Raises `BadMove`."""
        move = read_move("".join(tidy(text).split()))
        if move and not self.everyone.issuperset(move.pieces):
            raise NoSuchPiece(text)
        return move or super().parse(text)

    def as_move(self, value: object) -> BuildMove:  # type: ignore[override]
        """Return `value` if it is a move of this puzzle, or parse it if it is text. Raises `BadMove`."""
        if not isinstance(value, Rotate | Bring):
            return super().as_move(value)
        if not value.pieces or not self.everyone.issuperset(value.pieces):
            raise NoSuchPiece(str(value.pieces))
        if isinstance(value, Rotate) and not 0 <= value.turn < ROTATIONS:
            raise BadMove(repr(value))
        return value

    def way_out(self, state: Layout, movers: Group) -> Shift | None:
        """Return the most natural move that takes `movers` straight out of their group, or None."""
        others = state.group_of(min(movers)) - movers
        for axis in (way_in.opposite for way_in in WAYS_IN):
            if all(gap == FOR_EVER for gap in self.gaps(state, movers, others, axis).values()):
                return Shift(tuple(sorted(movers)), axis, None, "set down")
        return None

    def _built(self, state: Layout) -> Assembly | None:
        problem = self.goal.problem
        for group in state.groups:
            if sum(len(self.shapes[piece - 1]) for piece in group) >= len(problem.result) - len(
                problem.optional
            ):
                loose = [
                    (self.goal.pieces[piece - 1], state.placements[piece - 1]) for piece in sorted(group)
                ]
                placed = [PlacedPiece(piece.entry, cells_at(piece.cells, place)) for piece, place in loose]
                if assembly := self.goal.built_by(placed):
                    return assembly
        return None

    def _rotate(self, state: Layout, movers: Group, move: Rotate) -> tuple[Layout, Outcome]:
        """Turn pieces about the middle of their box. Those that were only clear of the rest leave it."""
        if move.turn not in self.goal.turns:
            return state, Outcome(False, StaysFaceUp(move.pieces))
        group = state.group_of(move.pieces[0])
        if movers != group:
            if all(self.clearing(state, movers, axis) > 0 for axis in Axis):
                return state, Outcome(False, NotInHand(move.pieces))
            groups = (group - movers if each == group else each for each in state.groups)
            state = state._replace(groups=(*groups, movers))
        turned = carried(state, movers, Placement(HOME, move.turn))
        # Each middle is rounded down before the two are compared, so that turning back restores the place.
        before, after = (_middle(*self.extent(each, movers)) for each in (state, turned))
        return carried(turned, movers, Placement(minus(before, after))), Outcome(True)

    def _bring(self, state: Layout, movers: Group, move: Bring) -> tuple[Layout, Outcome]:
        middle, *table = state.groups
        if movers not in table:
            return state, Outcome(False, NotInHand(move.pieces))
        table.remove(movers)
        there = carried(state, movers, Placement(minus(move.corner, self.extent(state, movers)[0])))
        there = there._replace(groups=(middle | movers, *table))
        if not middle:
            return there, Outcome(True)
        way = max(0, self.clearing(there, movers, move.axis.opposite))
        outside = carried(there, movers, Placement(move.axis.shift(HOME, -way)))
        gaps = self.gaps(outside, movers, middle, move.axis)
        room = min(gaps.values())
        if room >= way:
            return there, Outcome(True)
        stopped = carried(outside, movers, Placement(move.axis.shift(HOME, room)))
        blockers = tuple(sorted(other for other, gap in gaps.items() if gap == room))
        return state, Outcome(
            False, Blocked(move.pieces, move.axis, blockers, stopped.placements, self.sweep)
        )

    def _to_the_side(self, state: Layout, move: Shift) -> Bring:
        """Return what a slide of a whole group on the table means: it comes to that side of the work."""
        low, high = self.goal.low, self.goal.high
        if state.groups[0]:
            low, high = self.extent(state, state.groups[0])
        dimension = move.axis.dimension
        own_low, own_high = self.extent(state, set(move.pieces))
        length = own_high[dimension] - own_low[dimension]
        back = length + 1 if move.axis.sign > 0 else high[dimension] - low[dimension] + 1
        return Bring(move.pieces, move.axis, move.axis.shift(low, -back))

    def _start(self) -> Layout:
        """Return the pieces in a row before the outline. Those that may be locked together are joined."""
        goal = self.goal
        unused = {piece: loose.entry for piece, loose in enumerate(goal.pieces, 1)}
        placements = [Placement()] * len(goal.pieces)
        table = []
        for part in self.assembled.other_way().start.groups if self.assembled.bundles else ():
            joined = set()
            for placed in (goal.known[member - 1] for member in sorted(part) if len(part) > 1):
                piece = next(piece for piece, entry in unused.items() if entry == placed.entry)
                del unused[piece]
                placements[piece - 1] = place_of(goal.pieces[piece - 1].cells, placed.cells)
                joined.add(piece)
            table += [Group(joined)] if joined else []
        table += [Group({piece}) for piece in unused if piece != goal.container]
        middle = Group({goal.container} if goal.container else ())
        state = Layout(tuple(placements), (middle, *sorted(table, key=min)))
        x, y, z = goal.low
        for group in state.groups[1:]:
            low, high = self.extent(state, group)
            state = carried(state, group, Placement(minus((x, y - 2, z), (low[0], high[1], low[2]))))
            x += high[0] - low[0] + 1
        return state


def carried(state: Layout, movers: Set[int], by: Placement) -> Layout:
    """Return `state` with `movers` turned and shifted as one body, whatever is in their way."""
    placements = [
        placement.then(by) if piece in movers else placement
        for piece, placement in enumerate(state.placements, 1)
    ]
    return state._replace(placements=tuple(placements))


def _middle(low: Voxel, high: Voxel) -> Voxel:
    x, y, z = plus(low, high)
    return x // 2, y // 2, z // 2
