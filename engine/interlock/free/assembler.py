"""Assembly from any position, by playing a disassembly backward.

A *plan* is the tree of splits of a disassembly, with a node for each group that occurs in it. The next
move is the first of these that applies:

1. A group that is not in the plan is taken apart.
2. A group that is in the plan is led to the arrangement in which it joins its parent.
3. Two groups that are the sides of one split are brought to the middle.

That always wins, but it takes apart a group that has strayed from the plan, however near it is. So
`approach` looks for a few slides that lead such a group back, and they are used if they save moves.

The moves depend only on the position. They are called shortest when they meet a lower bound, which rests
on the *ball* of the whole puzzle: the arrangements that are nearer to the assembled one than the level is.
Nothing can leave before the ball's rim, so the search for the level has found their true distances.
"""

from collections import defaultdict
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from burrwood.engine.interlock.free.approach import Approach, ApproachSearch
from burrwood.engine.interlock.free.blocking import Arrangement, arrangement, unpacked
from burrwood.engine.interlock.free.disassembler import Disassembler, Route, last_move_to
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Move, Shift
from burrwood.engine.interlock.free.shortest import Line, shortest_disassembly
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.orientations import UPRIGHT, Placement, first_quarter_turn
from burrwood.engine.interlock.voxels import Axis, along, minus, plus
from burrwood.engine.pace import Pace
from burrwood.engine.search import GaveUp


class _PlanNode(NamedTuple):
    """How one group of a plan comes apart."""

    wanted: Arrangement
    """The arrangement in which the group leaves its parent, and so must be to join it again."""

    route: Route
    """The way from `wanted` to the group's own split. It has no moves if the group is never split."""

    before_split: Layout
    """The position just before the last move of `route`."""

    @property
    def leaving(self) -> Group:
        """The pieces that the split takes away, if there is a split."""
        return Group(self.route.moves[-1].pieces if self.route.moves else ())

    def frame(self, state: Layout, side: Group) -> Placement:
        """Return what carries `before_split` to `state`, for one side of the split."""
        return self.before_split.placements[min(side) - 1].inverse().then(state.placements[min(side) - 1])


_Plan = dict[Group, _PlanNode]


class _Ball(NamedTuple):
    """The arrangements of a group that are at most `radius` slides from the one that is wanted."""

    distances: dict[Arrangement, int]
    radius: int

    rim: list[Arrangement]
    """Those at the full radius. Every way in from outside passes one of them."""


class Assembler:
    """Puts one puzzle together. Its searches raise `GaveUp` when out of time or memory."""

    def __init__(self, rules: FreeMoves, disassembler: Disassembler) -> None:
        self._rules = rules
        self._disassembler = disassembler
        self._full_plan: _Plan | None = None
        self._last_straight_plan: _Plan = {}
        self._is_straight: bool | None = None  # Whether every piece can go straight in.
        self._balls: dict[Group, _Ball] = {}
        self._steps: dict[Layout, tuple[Move, Layout]] = {}  # The next move, and the position after it.

    def line(self, state: Layout, pace: Pace) -> Line | None:
        """Return moves that assemble the puzzle from `state`, or None if it cannot be assembled."""
        moves = self._follow_plan(state, pace)
        if moves is None:
            return None
        line = Line(moves, shortest=len(moves) < 2)
        if not line.shortest and self._rules.play is None:  # The bounds hold for slides alone.
            with suppress(GaveUp):
                line = self._shortened(state, moves, pace)
            pace.tick()  # A search that ran out of memory is merely unproved, but one out of time must stop.
        return line

    def _shortened(self, state: Layout, moves: tuple[Move, ...], pace: Pace) -> Line:
        """Return the plan's `moves`, or fewer that first lead a group which has strayed back to the plan."""
        slides_to_ball = 0
        for group in (group for group in state.groups if len(group) > 1):
            approach = self._approach(state, group, len(moves), pace)
            slides_to_ball = approach.lower_bound
            if not approach.moves:
                continue
            reached = state
            for move in approach.moves:
                reached, _ = self._rules.apply(reached, move)
            rest = self._follow_plan(reached, pace)
            if rest is not None and len(approach.moves) + len(rest) < len(moves):
                moves = approach.moves + rest
        return Line(moves, len(moves) <= max(1, self._lower_bound(state, slides_to_ball, pace)))

    def _follow_plan(self, state: Layout, pace: Pace) -> tuple[Move, ...] | None:
        """Return the moves that the plan alone gives, or None if the puzzle cannot be assembled."""
        moves = []
        while not self._rules.won(state):
            pace.tick()
            if state not in self._steps:
                move = self._next_move(state, pace)
                if move is None:
                    return None
                self._steps[state] = move, self._rules.apply(state, move)[0]
            move, state = self._steps[state]
            moves.append(move)
        return tuple(moves)

    def _approach(self, state: Layout, group: Group, limit: int, pace: Pace) -> Approach:
        """Look for slides into the ball of `group` that reach its middle in fewer than `limit` moves."""
        ball = self._ball(group, pace)
        if arrangement(state, group) in ball.distances:
            return Approach(None, 0)
        search = ApproachSearch(self._rules, self._disassembler.blocking(group), group, pace)
        return search.run(state, ball.rim, max(1, limit - ball.radius))

    def _lower_bound(self, state: Layout, slides_to_ball: int, pace: Pace) -> int:
        """Return how many moves an assembly from `state` must take at least.

        If all the pieces are together, they need at least `slides_to_ball` slides to reach the ball. The
        other way is to set some down and bring them in again, which takes two moves. Pieces that are brought
        in arrive with air between them and the rest, and so are outside the ball unless its rim has such air.
        """
        rules = self._rules
        if rules.bundles:  # The plan may leave the puzzle whole, and then it has no ball.
            return 0
        ball = self._ball(rules.everyone, pace)
        after_last_brought = ball.radius + (not any(map(self._has_air, ball.rim)))
        if rules.everyone not in state.groups:
            return len(state.groups) - 1 + after_last_brought
        outside = min(ball.radius + slides_to_ball, 2 + after_last_brought)
        return ball.distances.get(arrangement(state, rules.everyone), outside)

    def _has_air(self, positions: Arrangement) -> bool:
        """Return whether an empty layer divides the whole puzzle in an arrangement."""
        boxes = list(zip(self._rules.sweep.bounds, unpacked(positions), strict=True))
        for dimension in range(3):
            spans = sorted(
                (low[dimension] + at[dimension], high[dimension] + at[dimension]) for (low, high), at in boxes
            )
            reached = accumulate((end for _start, end in spans), max)
            if any(start > end for (start, _end), end in zip(spans[1:], reached, strict=False)):
                return True
        return False

    def _ball(self, group: Group, pace: Pace) -> _Ball:
        """Return the ball round the arrangement that the plan wants, or round the assembled one."""
        if self._is_straight is None:
            pieces = frozenset(Group({piece}) for piece in self._rules.everyone)
            self._is_straight = bool(self._find_straight_plan(pieces, pace))
        node = None if self._is_straight else self._plan_from_disassembly(pace).get(group)
        if node is None:
            assembled = (0,) * len(group)
            return _Ball({assembled: 0}, 0, [assembled])
        if group not in self._balls:
            radius = node.route.radius
            distances = {node.wanted: 0}
            for there, (here, _sliding, _distance) in node.route.came_from.items():  # Nearest first.
                if distances.get(here, radius) == radius:
                    break
                distances[there] = distances[here] + 1
            rim = [there for there, distance in distances.items() if distance == radius]
            self._balls[group] = _Ball(distances, radius, rim)
        return self._balls[group]

    def _next_move(self, state: Layout, pace: Pace) -> Move | None:
        """Return the next move, or None if the puzzle cannot be assembled."""
        plan = self._straight_plan(state, pace) or self._plan_from_disassembly(pace)
        never_split = (group for group, node in plan.items() if not node.leaving)
        if not all(group <= state.group_of(min(group)) for group in never_split):
            return None
        for group in filter(None, state.groups):
            node = plan.get(group)
            if not node or arrangement(state, group) != node.wanted:
                move = self._move_toward_wanted(state, group, node) if node else None
                return move or next(iter(self._disassembler.moves(state, group, pace)), None)
        return self._move_that_joins(state, plan)

    def _plan_from_disassembly(self, pace: Pace) -> _Plan:
        """Return the plan that reverses the solver's disassembly."""
        if self._full_plan is None:
            # The search for a shorter disassembly reuses the routes of this plan, and often finds none.
            plan = self._plan_with({}, pace)
            points = self._split_points(pace)
            if any(
                group not in plan or arrangement(plan[group].before_split, group) != point
                for group, point in points.items()
            ):
                plan = self._plan_with(points, pace)
            self._full_plan = plan
        return self._full_plan

    def _plan_with(self, split_points: dict[Group, Arrangement], pace: Pace) -> _Plan:
        """Return a plan that splits each group in its given arrangement, or else as soon as possible."""
        plan = {}
        waiting = [(self._rules.whole, self._rules.everyone)]
        while waiting:
            state, group = waiting.pop()
            wanted = arrangement(state, group)
            route = self._disassembler.route(state, group, pace, split_points.get(group))
            for move in route.moves[:-1]:
                state, _ = self._rules.apply(state, move)
            node = plan[group] = _PlanNode(wanted, route, before_split=state)
            if node.leaving:
                parted, _ = self._rules.apply(state, route.moves[-1])
                waiting += [(parted, node.leaving), (parted, group - node.leaving)]
        return plan

    def _split_points(self, pace: Pace) -> dict[Group, Arrangement]:
        """Return the arrangement in which the shortest known disassembly splits each of its groups."""
        state = self._rules.whole
        line = shortest_disassembly(self._rules, self._disassembler, state, pace)
        points = {}
        for move in line.moves if line else ():
            if move.distance is None:
                group = state.group_of(move.pieces[0])
                points[group] = arrangement(state, group)
            state, _ = self._rules.apply(state, move)
        return points

    def _straight_plan(self, state: Layout, pace: Pace) -> _Plan:
        """Return a plan in which every part goes straight in, and what already fits stays together.

        This keeps the player's own order of assembly. The plan is empty if there is none.
        """
        fitted: dict[tuple[Group, Placement], set[int]] = defaultdict(set)
        for group in state.groups:
            for piece in group:
                fitted[group, state.placements[piece - 1]].add(piece)
        parts = frozenset(map(Group, fitted.values()))
        # Making a node of a plan rigid changes none of the splits above it, so the last plan often serves.
        if not parts <= self._last_straight_plan.keys():
            self._last_straight_plan = self._find_straight_plan(parts, pace)
        return self._last_straight_plan

    def _find_straight_plan(self, parts: frozenset[Group], pace: Pace) -> _Plan:
        plan = {}
        waiting = [self._rules.everyone]
        while waiting:
            pace.tick(1)
            group = waiting.pop()
            split = self._disassembler.straight_off(group, rigid=parts)
            if not split and group not in parts:
                return {}
            route = Route((split,) if split else (), {})
            plan[group] = _PlanNode((0,) * len(group), route, self._rules.whole)
            if split:
                waiting += [Group(split.pieces), group - Group(split.pieces)]
        return plan

    def _move_toward_wanted(self, state: Layout, group: Group, node: _PlanNode) -> Move | None:
        """Return a move that leads `group` toward `node.wanted`, or None if it must be taken apart."""
        here = arrangement(state, group)
        if here in node.route.came_from:
            seen = last_move_to(here, node.route.came_from)
            # A turn of the first piece is about the same line, as that piece sees it, before and after.
            return seen.inverse.transformed(state.placements[min(group) - 1])

        sides = node.leaving, group - node.leaving
        if not node.leaving:
            return None
        if any(arrangement(state, side) != arrangement(node.before_split, side) for side in sides):
            return None

        # Each side is right in itself. The one that is farther out goes across to its line, and then in.
        still, moving = sorted(sides, key=lambda side: self._how_far_out(state, side, node))
        frame = node.frame(state, still)
        placement = state.placements[min(moving) - 1]
        target = node.before_split.placements[min(moving) - 1].then(frame)
        pieces = tuple(sorted(moving))
        if placement.orientation != target.orientation:
            return self._move_that_orients(state, pieces, target.orientation)
        if self._rules.play is not None and (move := self._move_that_goes_round(state, moving, target)):
            return move
        offset = minus(target.position, placement.position)
        inward = node.route.moves[-1].transformed(frame).axis.dimension
        moves = [
            Shift(pieces, along(dimension, offset[dimension]), abs(offset[dimension]))
            for dimension in ((inward - 1) % 3, (inward - 2) % 3, inward)
            if offset[dimension]
        ]
        reached = state
        for move in moves:
            reached, _ = self._rules.apply(reached, move)
        if group in reached.groups and arrangement(reached, group) == arrangement(node.before_split, group):
            return moves[0]

        # That way is blocked, so the side is set down, to be brought in again in line.
        ways_off = (Shift(pieces, axis) for axis in Axis)
        return next((move for move in ways_off if moving in self._rules.apply(state, move)[0].groups), None)

    def _how_far_out(self, state: Layout, side: Group, node: _PlanNode) -> tuple[int, ...]:
        """Return a key that is larger for the side that should move to meet the other."""
        if self._rules.play is not None:  # A turned piece's position says little about where it is.
            # Leaving alone a side that is turned as in the plan makes the puzzle end upright.
            is_astray = node.frame(state, side).orientation != UPRIGHT
            return is_astray, -sum(len(self._rules.shapes[piece - 1]) for piece in side), min(side)
        return (sum(map(abs, state.positions[min(side) - 1])),)

    def _move_that_goes_round(self, state: Layout, moving: Group, target: Placement) -> Shift | None:
        """Return the first of the fewest slides that take the first of `moving` to `target`, if some do.

        Each ends in line with the target, or just clear of the rest. Pieces that were turned in the open
        are seldom in line, and a hand would not set them down for that.
        """
        rules, first = self._rules, min(moving) - 1
        start = state.placements[first].position
        stops = [
            (dimension, stop)
            for dimension in range(3)
            for stop in (
                target.position[dimension],
                *(
                    start[dimension] + way * rules.clearing(state, moving, along(dimension, way))
                    for way in (1, -1)
                ),
            )
        ]
        ways: list[tuple[Layout, Shift | None]] = [(state, None)]
        seen = {state}
        for here, opening in ways:
            if here.placements[first] == target:
                return opening
            for dimension, stop in stops:
                if way := stop - here.placements[first].position[dimension]:
                    move = Shift(tuple(sorted(moving)), along(dimension, way), abs(way))
                    there, _ = rules.apply(here, move)
                    if there not in seen and there.groups == state.groups:
                        seen.add(there)
                        ways.append((there, opening or move))
        return None

    def _move_that_orients(self, state: Layout, pieces: tuple[int, ...], wanted: int) -> Move | None:
        """Return a turn that brings the first of `pieces` nearer to an orientation, if they can make it.

        Otherwise return a slide that makes room for that turn, or None if they are locked in.
        """
        rules = self._rules
        movers = Group(pieces)
        low, high = rules.extent(state, movers)
        x, y, z = (halves // 2 * 2 for halves in plus(low, high))
        axis = first_quarter_turn(state.placements[pieces[0] - 1].orientation, wanted)
        turn = Turn.about(pieces, axis, (x, y, z))
        if rules.apply(state, turn)[1]:
            return turn
        room_to_turn = max(minus(high, low)) // 2 + 2
        ways_off = [way for way in Axis if movers in rules.apply(state, Shift(pieces, way))[0].groups]
        if not ways_off:
            return None
        way = min(ways_off, key=lambda way: rules.clearing(state, movers, way))
        return Shift(pieces, way, rules.clearing(state, movers, way) + room_to_turn)

    def _move_that_joins(self, state: Layout, plan: _Plan) -> Shift:
        """Return a move that brings two sides of a split together, given that every group is as wanted."""
        middle = state.groups[0]
        present = set(state.groups)
        for group, node in plan.items():
            leaving = node.leaving
            staying = group - leaving
            if leaving and leaving in present and staying in present:
                frame = node.frame(state, middle if middle in (leaving, staying) else staying)
                way_out = node.route.moves[-1].transformed(frame).axis
                if middle == staying:
                    return Shift(tuple(sorted(leaving)), way_out.opposite, 1, "bring")
                if middle == leaving or not middle:
                    return Shift(tuple(sorted(staying)), way_out, 1, "bring")
        return Shift(tuple(sorted(middle)), Axis.PLUS_Z, None, "set down")
