"""Solutions and hints for building. docs/building.md gives the method.

The advice depends on the position alone, and following it always wins. It keeps all that the player has
joined if any solution allows that, and otherwise takes a piece out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.problem import TooLarge
from burrwood.engine.interlock.building.completions import Completions, Demand, Target
from burrwood.engine.interlock.building.joining import Joining
from burrwood.engine.interlock.building.locks import comes_straight_apart
from burrwood.engine.interlock.building.moves import WAYS_IN, Bring
from burrwood.engine.interlock.building.plans import Planner, arrangement_of
from burrwood.engine.interlock.building.rules import Building, BuildMove
from burrwood.engine.interlock.building.turning import TurningBuildSolver
from burrwood.engine.interlock.free.disassembler import find_split
from burrwood.engine.interlock.free.rules import Group, Layout, Shift
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.sweep import FOR_EVER
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.pace import Pace
from burrwood.engine.rules import Unscored
from burrwood.engine.search import Budget, Facts, GaveUp, Hint, Proof, SearchProof, Solution

_SEARCH_SECONDS = 5.0  # After that, the advice leads to the known assembly and proves nothing.


class DeadEnd(Proof):
    """Why what is placed cannot be completed as it lies. The values appear in JSON output."""

    NO_FIT = "no fit"
    """No assembly has these pieces where they are."""

    ORDER = "order"
    """Some assembly has them, but its other pieces cannot get in."""

    ELSEWHERE = "elsewhere"
    """They belong together, but not at that place in the outline, or not that way round."""


@dataclass(frozen=True)
class Unproved:
    """The reason of a hint that takes a piece out because a search gave up, and not because it must."""


@dataclass(frozen=True)
class ForNow:
    """The reason of a hint that brings pieces to where they stick out of the outline, until a later slide."""


class _Advice(NamedTuple):
    """Moves that win or, if there is a `dead_end`, that lead some way out of it."""

    moves: Sequence[BuildMove]
    dead_end: DeadEnd | None = None
    is_exact: bool = True


class BuildSolver:
    """The `Solver` for building. No solution is marked optimal."""

    def __init__(self, rules: Building) -> None:
        self.rules = rules
        # Where nothing locks, pieces that have been placed are taken to stay where they are.
        self._may_slide = not comes_straight_apart(rules.assembled)
        self._planner = Planner(rules.sweep, self._may_slide)
        self._made: Completions | None = None
        self._has_fit = False  # Whether the last search met an assembly, whatever became of it.

    def solve(self, state: Layout, budget: Budget, previous: Layout | None = None) -> Solution[BuildMove]:
        """Return moves that win from `state`. From the start, they build the known assembly if they can."""
        moves: list[BuildMove] = []
        try:
            while not self.rules.won(state):
                advice = self._advise(state, (), budget)
                if not advice.moves:
                    return self._no_solution(advice)
                for move in advice.moves:
                    state, _outcome = self.rules.apply(state, move)
                    moves.append(move)
        except (GaveUp, TooLarge):
            return Solution("unknown")
        return Solution("solved", tuple(moves))

    def hint(self, states: Sequence[Layout], budget: Budget, thorough: bool = True) -> Hint[BuildMove]:
        """Return the next move. It has a proof if what is placed cannot be completed as it lies."""
        if self.rules.won(states[-1]):
            return Hint("won", remaining=0)
        try:
            advice = self._advise(states[-1], _latest_first(states), budget)
        except (GaveUp, TooLarge):
            return Hint("unknown", exact=False)
        if not advice.moves:
            solution = self._no_solution(advice)
            return (
                Hint("unsolvable", proof=solution.proof) if solution.proof else Hint("unknown", exact=False)
            )
        if not advice.dead_end:
            remaining = sum(not isinstance(move, Unscored) for move in advice.moves)
            reason = ForNow() if self._sticks_out(states[-1], advice.moves[0]) else None
            return Hint("move", advice.moves[0], remaining=remaining, reason=reason)
        if advice.is_exact:
            return Hint("move", advice.moves[0], proof=advice.dead_end)
        return Hint("move", advice.moves[0], exact=False, reason=Unproved())

    def analyse(self, budget: Budget) -> Facts:
        """Return the facts about taking the known assembly apart."""
        return FreeSolver(self.rules.assembled).analyse(budget)

    def _sticks_out(self, state: Layout, move: BuildMove) -> bool:
        after, _outcome = self.rules.apply(state, move)
        return isinstance(move, Bring) and not self._completions.in_place(after, Group(move.pieces))

    @staticmethod
    def _no_solution(advice: _Advice) -> Solution[BuildMove]:
        return Solution("unsolvable", proof=SearchProof.EXHAUSTED) if advice.is_exact else Solution("unknown")

    @property
    def _completions(self) -> Completions:
        assert self._made
        return self._made

    def _advise(self, state: Layout, latest: Sequence[int], budget: Budget) -> _Advice:
        """Return what to do next. Of pieces that could be taken out, the first of `latest` is chosen."""
        self._made = self._made or Completions(self.rules, budget)
        try:
            return self._choose(
                state, latest, Pace(budget.child(min(_SEARCH_SECONDS, budget.seconds_left / 2)))
            )
        except GaveUp:
            budget.spend(0)
        self._made.may_search = False
        try:
            return self._choose(state, latest, Pace(budget))
        finally:
            self._made.may_search = True

    def _choose(self, state: Layout, latest: Sequence[int], pace: Pace) -> _Advice:
        self._planner.is_exact = self.rules.play is None and self._completions.may_search
        self._has_fit = False
        if moves := self._complete(state, pace):
            return _Advice(moves)
        dead_end = DeadEnd.ORDER if self._has_fit else DeadEnd.NO_FIT
        is_exact = self._planner.is_exact
        middle, *table = state.groups
        if not self._may_slide and (slides := self._slide_one(state, pace)):
            return _Advice(slides, dead_end, is_exact)
        if len(middle) > 1 or self.rules.goal.container in middle:
            set_down = Shift(tuple(sorted(middle)), Axis.PLUS_Z, None, "set down")
            if self._complete(self.rules.apply(state, set_down)[0], pace):
                return _Advice([set_down], DeadEnd.ELSEWHERE, is_exact)
        joined = [group for group in table if len(group) > 1 and group not in self.rules.start.groups]
        if joined and (not middle or self._complete(self._with_only(state, middle), pace)):
            wrong = (group for group in joined if not self._fits(state, group, pace))
            return _Advice(self._split(state, next(wrong, joined[-1]), pace), dead_end, is_exact)
        return _Advice(self._take_out(state, latest, pace), dead_end, is_exact)

    # Going on

    def _complete(self, state: Layout, pace: Pace) -> Sequence[BuildMove]:
        """Return moves that win and part nothing that is joined, or none if there are no such moves.

        The solution that needs the fewest slides to begin with is chosen, so that the advice never wavers.
        """
        kept = [group for group in state.groups if len(group) > 1 or group == state.groups[0]]
        best = None
        # With nothing in the middle, a solution is as near one way round as another.
        reached: set[object] = set()
        for target in self._targets(state, pace):
            self._has_fit = True
            if reached and self._completions.class_of(target) in reached:
                continue
            joining = Joining(self.rules, state, target)
            plan = self._planner.plan(target, kept, pace)
            if not plan or not joining.make_ready(plan, self._planner, pace):
                continue
            if not state.groups[0]:
                reached.add(self._completions.class_of(target))
            if best is None or len(joining.moves) < len(best[0].moves):
                best = joining, plan
            if not joining.moves or all(len(group) < 2 for group in kept):
                break
        if not best:
            return ()
        joining, plan = best
        joining.make(plan)
        return joining.moves

    def _targets(self, state: Layout, pace: Pace) -> Iterator[Target]:
        """Yield each assembly that has the middle as it stands, and each group on the table in some way."""
        completions = self._completions
        middle, *table = state.groups
        joined = [group for group in table if len(group) > 1]

        def extend(demand: Demand, groups: list[Group]) -> Iterator[Target]:
            targets = completions.targets(state, demand, pace)
            if not groups:
                yield from targets
            elif next(targets, None):
                for more in completions.anywhere(state, groups[0], self._may_slide):
                    yield from extend(demand | more, groups[1:])

        if in_place := completions.in_place(state, middle):
            yield from extend(in_place, joined)
        if self._may_slide and middle:
            yield from extend(completions.as_turned(state, middle), joined)

    def _slide_one(self, state: Layout, pace: Pace) -> Sequence[Shift]:
        """Return the fewest slides of one piece after which the rest can be completed, or none.

        The piece does not go round the outside: it turns a corner only where it cannot leave.
        """
        middle = state.groups[0]
        outside = [piece for piece in middle if not self._completions.in_place(state, Group({piece}))]
        if len(middle) < 2 or len(outside) > 1:
            return ()
        queue: list[tuple[int, Layout, tuple[Shift, ...]]] = [
            (piece, state, ()) for piece in sorted(outside or middle)
        ]
        seen = {state}
        for piece, here, slides in queue:  # The list grows as it is read.
            if slides and self._complete(here, pace):
                return slides
            if piece == self.rules.goal.container or (slides and self.rules.way_out(here, Group({piece}))):
                continue
            for axis in Axis:
                room = min(self.rules.gaps(here, {piece}, middle - {piece}, axis).values())
                if room == FOR_EVER:
                    room = self.rules.clearing(here, Group({piece}), axis)
                for distance in range(1, room + 1):
                    pace.tick(1)
                    slide = Shift((piece,), axis, distance)
                    if (there := self.rules.apply(here, slide)[0]) not in seen:
                        seen.add(there)
                        queue.append((piece, there, (*slides, slide)))
        return ()

    # Going back

    def _take_out(self, state: Layout, latest: Sequence[int], pace: Pace) -> Sequence[BuildMove]:
        """Return moves that take out a piece which cannot stay, or one that is in its way."""
        middle = state.groups[0]
        fixed = middle & {self.rules.goal.container}
        pieces = [piece for piece in dict.fromkeys([*latest, *sorted(middle)]) if piece in middle - fixed]
        if not pieces or (middle in self.rules.start.groups[1:] and len(middle) > 1):
            return ()
        ways_out = {piece: way for piece in pieces if (way := self.rules.way_out(state, Group({piece})))}
        pieces.sort(key=lambda piece: piece not in ways_out)
        wrong = list(islice((each for each in pieces if self._can_stay(state, middle - {each}, pace)), 1))
        if not wrong:  # More than one must go. The earliest that agree with each other stay.
            staying = fixed
            for piece in reversed(pieces):
                if self._can_stay(state, staying | {piece}, pace):
                    staying |= {piece}
            wrong = [piece for piece in pieces if piece not in staying] or pieces
        if wrong[0] in ways_out:
            return [ways_out[wrong[0]]]
        gaps = (self.rules.gaps(state, {wrong[0]}, middle - {wrong[0]}, axis.opposite) for axis in WAYS_IN)
        blockers = ({other for other, gap in each.items() if gap < FOR_EVER} for each in gaps)
        in_the_way = min((each for each in blockers if not each & fixed), key=len, default=set())
        if first := next((piece for piece in pieces if piece in in_the_way & ways_out.keys()), None):
            return [ways_out[first]]
        return [*ways_out.values()][:1] or self._split(state, middle, pace)

    def _can_stay(self, state: Layout, group: Group, pace: Pace) -> bool:
        """Return whether `group` alone could be completed. In a lock, only whether it fits is asked."""
        alone = self._with_only(state, group)
        return bool(
            next(self._targets(alone, pace), None) if self._may_slide else self._complete(alone, pace)
        )

    def _fits(self, state: Layout, group: Group, pace: Pace) -> bool:
        demands = self._completions.anywhere(state, group, self._may_slide)
        return any(next(self._completions.targets(state, demand, pace), None) for demand in demands)

    def _with_only(self, state: Layout, middle: Group) -> Layout:
        """Return `state` with `middle` in the middle, and every other piece apart as at the start."""
        parts = [group for group in self.rules.start.groups if len(group) > 1 and not group & middle]
        singles = self.rules.everyone.difference(middle, *parts)
        return state._replace(groups=(middle, *parts, *(Group({piece}) for piece in singles)))

    def _split(self, state: Layout, group: Group, pace: Pace) -> Sequence[BuildMove]:
        """Return the fewest moves that part `group` in two."""
        forms = self._planner.forms({piece: state.placements[piece - 1].orientation for piece in group})
        start = arrangement_of({piece: state.placements[piece - 1].position for piece in group})
        return find_split(self._planner.blocking(forms, group), start, pace.tick).moves


def solver_for_building(rules: Building) -> BuildSolver | TurningBuildSolver:
    """Return the solver that suits a puzzle. The exact one knows only slides."""
    has_just_known = [piece.entry for piece in rules.goal.pieces] == [
        piece.entry for piece in rules.goal.known
    ]
    may_need_turn = rules.play is not None and not comes_straight_apart(rules.assembled)
    return TurningBuildSolver(rules) if may_need_turn and has_just_known else BuildSolver(rules)


def _latest_first(states: Sequence[Layout]) -> list[int]:
    """Return the pieces in the middle of the last of `states`, the one that came there last first."""
    order: list[int] = []
    staying = states[-1].groups[0]
    for state in reversed(states):
        order += sorted(staying - state.groups[0])
        staying &= state.groups[0]
    return order
