"""Assembly from any position, as a disassembly read backward.

A plan is a tree of splits. A group that is one of its joints is brought to the arrangement that the joint
above needs, any other group is taken apart, and then two groups that belong together are joined.
"""

from collections import defaultdict
from typing import NamedTuple

from burrwood.engine.interlock.free.blocking import Arrangement, arrangement
from burrwood.engine.interlock.free.disassembler import Disassembler, Route
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.voxels import Axis, Voxel, along, minus
from burrwood.engine.pace import Pace


class _Joint(NamedTuple):
    route: Route
    wanted: Arrangement
    before_split: Layout

    @property
    def leaving(self) -> Group:
        return Group(self.route.moves[-1].pieces if self.route.moves else ())


_Plan = dict[Group, _Joint]


class Assembler:
    def __init__(self, rules: FreeMoves, disassembler: Disassembler) -> None:
        self._rules, self._disassembler = rules, disassembler
        self._usual: _Plan | None = None
        self._straight: _Plan = {}

    def next_move(self, state: Layout, pace: Pace) -> Shift | None:
        """None if the puzzle cannot be put together."""
        plan = self._keeping_progress(state, pace) or self._usual_plan(pace)
        locked = (group for group, joint in plan.items() if not joint.leaving)
        if not all(group <= state.group_of(min(group)) for group in locked):
            return None
        for group in filter(None, state.groups):
            joint = plan.get(group)
            if not joint or arrangement(state, group) != joint.wanted:
                move = self._toward(state, group, joint) if joint else None
                return move or next(iter(self._disassembler.moves(state, group, pace)), None)
        return self._fetch(state, plan)

    def _usual_plan(self, pace: Pace) -> _Plan:
        if self._usual is None:
            plan, waiting = {}, [(self._rules.whole, self._rules.everyone)]
            while waiting:
                state, group = waiting.pop()
                route, wanted = self._disassembler.route(state, group, pace), arrangement(state, group)
                for move in route.moves[:-1]:
                    state = self._rules.apply(state, move)[0]
                plan[group] = joint = _Joint(route, wanted, state)
                if joint.leaving:
                    parted = self._rules.apply(state, route.moves[-1])[0]
                    waiting += [(parted, joint.leaving), (parted, group - joint.leaving)]
            self._usual = plan
        return self._usual

    def _keeping_progress(self, state: Layout, pace: Pace) -> _Plan:
        """Where all the rest can go straight in, a plan that leaves be what already fits together."""
        fitted: dict[tuple[Group, Voxel], set[int]] = defaultdict(set)
        for group in state.groups:
            for piece in group:
                fitted[group, state.positions[piece - 1]].add(piece)
        chunks = frozenset(map(Group, fitted.values()))
        # Welding the joints of a plan changes none of the splits above them, so the last plan often serves.
        if not chunks <= self._straight.keys():
            plan, waiting = {}, [self._rules.everyone]
            while waiting:
                pace.tick(1)
                group = waiting.pop()
                away, home = self._disassembler.straight_off(group, chunks), (0,) * len(group)
                plan[group] = _Joint(Route((away,) if away else (), {}), home, self._rules.whole)
                if away:
                    waiting += [Group(away.pieces), group - Group(away.pieces)]
                elif group not in chunks:
                    plan, waiting = {}, []
            self._straight = plan
        return self._straight

    def _toward(self, state: Layout, group: Group, joint: _Joint) -> Shift | None:
        if step := joint.route.came_from.get(arrangement(state, group)):
            return Shift(step[1].pieces, step[1].axis.opposite, step[2])
        sides = joint.leaving, group - joint.leaving
        if not joint.leaving or any(
            arrangement(state, s) != arrangement(joint.before_split, s) for s in sides
        ):
            return None
        # The side that is farther out goes to the other: across to its line, and then in.
        still, moving = sorted(sides, key=lambda side: sum(map(abs, state.positions[min(side) - 1])))
        wanted, present = (
            minus(layout.positions[min(moving) - 1], layout.positions[min(still) - 1])
            for layout in (joint.before_split, state)
        )
        pieces, way, inward = (
            tuple(sorted(moving)),
            minus(wanted, present),
            joint.route.moves[-1].axis.dimension,
        )
        moves = [
            Shift(pieces, along(d, way[d]), abs(way[d])) for d in (inward - 1, inward - 2, inward) if way[d]
        ]
        reached = state
        for move in moves:
            reached = self._rules.apply(reached, move)[0]
        if group in reached.groups and arrangement(reached, group) == arrangement(joint.before_split, group):
            return moves[0]
        ways_off = (Shift(pieces, axis) for axis in Axis)
        return next((move for move in ways_off if moving in self._rules.apply(state, move)[0].groups), None)

    def _fetch(self, state: Layout, plan: _Plan) -> Shift:
        """Every group is as the plan wants it, so bring two together in the middle."""
        middle = state.groups[0]
        ready = [
            (group - joint.leaving, joint.leaving, joint.route.moves[-1].axis)
            for group, joint in plan.items()
            if joint.leaving and {joint.leaving, group - joint.leaving} <= set(state.groups)
        ]
        for staying, leaving, way_out in ready:
            if middle == staying:
                return Shift(tuple(sorted(leaving)), way_out.opposite, 1, "bring")
            if middle == leaving or not middle:
                return Shift(tuple(sorted(staying)), way_out, 1, "bring")
        return Shift(tuple(sorted(middle)), Axis.PLUS_Z, None, "set down")
