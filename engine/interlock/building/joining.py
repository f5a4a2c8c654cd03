"""Turns a plan into the moves that carry it out from a position."""

from collections.abc import Iterator, Sequence

from burrwood.engine.interlock.building.completions import Target
from burrwood.engine.interlock.building.moves import WAYS_IN, Bring, Rotate
from burrwood.engine.interlock.building.plans import (
    Plan,
    Planner,
    Positions,
    arrangement_of,
    backward,
    slid,
)
from burrwood.engine.interlock.building.rules import Building, BuildMove
from burrwood.engine.interlock.free.approach import ApproachSearch
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.orientations import UPRIGHT, Placement, combined, inverse
from burrwood.engine.interlock.voxels import Axis, Voxel, along, minus, plus
from burrwood.engine.pace import Pace

_MOST_STRAY_SLIDES = 5


class Joining:
    """Plays toward `target` from `state`, and collects the `moves`. The rules judge every one of them."""

    def __init__(self, rules: Building, state: Layout, target: Target) -> None:
        self.state = state
        self.moves: list[BuildMove] = []
        self._rules = rules
        self._target = target

    def make_ready(self, plan: Plan, planner: Planner, pace: Pace, trail: Sequence[Shift] = ()) -> bool:
        """Slide each kept group into the arrangement in which it is joined. Return whether that can be done.

        `trail` holds the slides that lead from the finished assembly to `plan`.
        """
        if plan.sides:
            sides = sorted(plan.sides, key=lambda side: not self.state.groups[0] <= side.group)
            return all(self.make_ready(side, planner, pace, [*trail, *plan.slides]) for side in sides)
        group = plan.group
        if len(group) > 1:
            trial = Joining(self._rules, self.state, self._target)
            trial._turn(group)
            slides = trial._slides_to(plan.positions, planner, pace, trail)
            if slides is None:
                return False
            if slides:
                self._turn(group)
                for slide in slides:
                    self._slide(slide)
        if group == self.state.groups[0] and not self._has_one_home(self.state):
            way = minus(self._target[self._largest(group)].position, self._position(self._largest(group)))
            for dimension in filter(way.__getitem__, range(3)):
                self._play(Shift(tuple(sorted(group)), along(dimension, way[dimension]), abs(way[dimension])))
        return True

    def make(self, plan: Plan) -> None:
        """Join the group of `plan` in the middle. Whatever is in the middle is one of its parts."""
        middle = self.state.groups[0]
        if not plan.sides:
            if not middle:
                largest = self._largest(plan.group)
                self._bring(plan, minus(self._target[largest].position, plan.positions[largest]))
            return
        first, second = sorted(
            plan.sides, key=lambda side: (not middle & side.group, not side.sides, -len(side.group))
        )
        self.make(first)
        if second.sides:
            self._play(Shift(tuple(sorted(first.group)), Axis.PLUS_Z, None, "set down"))
            self.make(second)
            first, second = second, first
        piece = min(first.group)
        self._bring(second, minus(self._position(piece), first.positions[piece]))
        for slide in backward(plan.slides):
            self._slide(slide)

    def _slides_to(
        self, wanted: Positions, planner: Planner, pace: Pace, trail: Sequence[Shift]
    ) -> Sequence[Shift] | None:
        """Return slides that bring a group, which is turned as the target has it, into `wanted`, or None."""
        group = Group(wanted)
        present = {piece: self._position(piece) for piece in group}
        if arrangement_of(present) == arrangement_of(wanted):
            return []
        forms = planner.forms({piece: self._target[piece].orientation for piece in group})
        if slides := planner.slides_back(forms, wanted, present, pace):
            return slides
        as_turned = FreeMoves([form.voxels for form in forms])
        upright = self.state._replace(placements=tuple(map(Placement, self.state.positions)))
        search = ApproachSearch(as_turned, planner.blocking(forms, group), group, pace)
        if few := search.run(upright, [arrangement_of(wanted)], _MOST_STRAY_SLIDES).moves:
            return few
        # The group may be somewhere on the way from its place in the finished assembly.
        own = [
            Shift(tuple(sorted(movers)), slide.axis, slide.distance)
            for slide in trail
            if (movers := group.intersection(slide.pieces)) and movers != group
        ]
        for first in reversed(range(len(own))):
            if arrangement_of(slid(present, own[first:])) == arrangement_of(wanted):
                return own[first:]
        return None

    def _bring(self, plan: Plan, offset: Voxel) -> None:
        """Bring the group of `plan` from the table to its positions, displaced by `offset`."""
        group = plan.group
        self._turn(group)
        piece = min(group)
        way = minus(plus(plan.positions[piece], offset), self._position(piece))
        corner = plus(self._rules.extent(self.state, group)[0], way)
        moves = (Bring(tuple(sorted(group)), axis, corner) for axis in WAYS_IN)
        self._play(next(move for move in moves if self._rules.apply(self.state, move)[1]))

    def _turn(self, group: Group) -> None:
        piece = min(group)
        turn = combined(
            inverse(self.state.placements[piece - 1].orientation), self._target[piece].orientation
        )
        if turn != UPRIGHT:
            self._play(Rotate(tuple(sorted(group)), turn))

    def _slide(self, slide: Shift) -> None:
        """Play `slide`, or its opposite for the other pieces if that keeps the work in the outline."""
        self._play(max(self._both_ways(slide), key=self._keeps_still))

    def _both_ways(self, slide: Shift) -> Iterator[Shift]:
        yield slide
        others = self.state.group_of(slide.pieces[0]).difference(slide.pieces)
        yield Shift(tuple(sorted(others)), slide.axis.opposite, slide.distance)

    def _keeps_still(self, slide: Shift) -> tuple[bool, bool]:
        after, _outcome = self._rules.apply(self.state, slide)
        return self._rules.goal.container not in slide.pieces, self._has_one_home(after)

    def _has_one_home(self, state: Layout) -> bool:
        return any(state.placements[piece - 1] == self._target.get(piece) for piece in state.groups[0])

    def _largest(self, group: Group) -> int:
        return max(sorted(group), key=lambda piece: len(self._rules.shapes[piece - 1]))

    def _position(self, piece: int) -> Voxel:
        return self.state.placements[piece - 1].position

    def _play(self, move: BuildMove) -> None:
        self.state, outcome = self._rules.apply(self.state, move)
        assert outcome.accepted, f"the plan's move {move} was refused"
        self.moves.append(move)
