"""How hard an interlocking puzzle is for a person. docs/designer.md explains the measure.

The puzzle is taken apart in *phases*. Each is a breadth-first search for the fewest moves that take a piece
out or, under free moves, that split a group in two. The counts of all the phases are added up.
"""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import isqrt
from typing import Generic, NamedTuple, TypeVar

from burrwood.engine import limits
from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets
from burrwood.engine.interlock.fixed.tracks import EXIT, Tracks
from burrwood.engine.interlock.free.blocking import Blocking
from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import HOME, Axis
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp

GRADE_SCORES = (22, 36, 54, 78)  # the least score of grades 1 to 4

_Mover = TypeVar("_Mover")
_Position = TypeVar("_Position")


class Difficulty(NamedTuple):
    """What a person meets on the way through a puzzle."""

    moves: int
    choices: int  # moves made where another piece, or the other direction, was open too
    reversals: int  # moves that take a piece back the way it last came
    dead_ends: int  # positions short of the way out from which nothing leads farther

    @property
    def score(self) -> int:
        """The four counts as one number. A wrong turn shows up as many dead ends, so their root is taken."""
        return self.moves + self.choices + self.reversals + 2 * isqrt(self.dead_ends)

    @property
    def grade(self) -> int:
        """The band of the score, from 0 (gentle) to 4 (fiendish)."""
        return bisect_right(GRADE_SCORES, self.score)


class Step(NamedTuple, Generic[_Mover, _Position]):
    """One move from a position."""

    mover: _Mover  # a piece or, under free moves, a group of pieces and a dimension or a pivot
    direction: int  # 1 or -1
    reached: _Position  # the position after it
    leaves: bool  # whether it ends the phase


class _Phase(NamedTuple, Generic[_Mover, _Position]):
    steps: list[Step[_Mover, _Position]]
    choices: int
    dead_ends: int


_StepsFrom = Callable[[_Position], Iterable[Step[_Mover, _Position]]]


def measure_fixed(rules: FixedAxes, budget: Budget) -> Difficulty | None:
    """Return the difficulty under fixed axes, or None if a piece is stuck or the search takes too long."""
    position = (0,) * len(rules.pieces)
    present = list(range(len(rules.pieces)))
    pace = Pace(budget)
    phases = []
    while present:
        phase = _shortest_phase(position, partial(fixed_steps, rules.tracks, present), pace)
        if phase is None:
            return None
        phases.append(phase)
        position = phase.steps[-1].reached
        present.remove(phase.steps[-1].mover)
    return _total(phases)


def measure_free(rules: FreeMoves, budget: Budget) -> Difficulty | None:
    """Return the difficulty under free moves, or None if a group is locked or the search takes too long."""
    waiting: list[tuple[Group, tuple[Placement, ...]]] = [(rules.everyone, rules.whole.placements)]
    disassembler = Disassembler(rules)
    pace = Pace(budget)
    phases = []
    while waiting:
        group, position = waiting.pop()
        if rules.is_finished(group):
            continue
        phase = None
        with suppress(GaveUp):
            phase = _shortest_phase(
                position, partial(_free_steps, rules, group, disassembler.blocking(group)), pace
            )
        if phase is None:
            return None
        phases.append(phase)
        last = phase.steps[-1]
        movers, _dimension = last.mover
        waiting += [(movers, last.reached), (group - movers, last.reached)]
    return _total(phases)


def fixed_steps(tracks: Tracks, present: list[int], position: Offsets) -> Iterator[Step[int, Offsets]]:
    """Yield every move of the pieces `present`, which are numbered from 0, as if the others were gone."""
    for piece in present:
        taken = 0
        for other in present:
            if other != piece:
                taken |= tracks.collisions(piece, other, position[other])
        for direction in (1, -1):
            for offset in range(position[piece] + direction, direction * (EXIT + 1), direction):
                if (taken >> (offset + EXIT)) & 1:
                    break
                reached = (*position[:piece], offset, *position[piece + 1 :])
                yield Step(piece, direction, reached, abs(offset) == EXIT)


def _free_steps(
    rules: FreeMoves, group: Group, blocking: Blocking, position: tuple[Placement, ...]
) -> Iterator[Step[tuple[Group, Hashable], tuple[Placement, ...]]]:
    """Yield the moves that a hand makes: one piece of the group, with all that it must push.

    The group's first piece never moves. The rest go the other way instead, so that each position and each
    move is written in one way only.
    """
    state = Layout(position, (group,))
    distances: dict[tuple[Group, Axis], int | None] = {}
    for piece in sorted(group):
        for axis in Axis:
            for shift in rules.pushes(state, {piece}, axis)[:1]:
                movers = Group(shift.pieces)
                way = (group - movers, axis.opposite) if min(group) in movers else (movers, axis)
                distances[way] = shift.distance
    for (movers, axis), farthest in distances.items():
        mover = movers, axis.dimension
        if farthest is None:
            yield Step(mover, axis.sign, position, True)
            continue
        for distance in range(1, farthest + 1):
            by = axis.shift(HOME, distance)
            reached = tuple(at.shifted(by) if piece in movers else at for piece, at in enumerate(position, 1))
            yield Step(mover, axis.sign, reached, False)
    for turn in blocking.turns([position[piece - 1] for piece in sorted(group)], lambda _examined: None):
        if min(group) in turn.pieces:
            turn = replace(turn.inverse, pieces=tuple(group.difference(turn.pieces)))
        motion = turn.motion
        reached = tuple(
            at.then(motion) if piece in turn.pieces else at for piece, at in enumerate(position, 1)
        )
        yield Step((Group(turn.pieces), (turn.axis.dimension, turn.pivot)), turn.axis.sign, reached, False)


def _shortest_phase(
    start: _Position, steps_from: _StepsFrom[_Position, _Mover], pace: Pace
) -> _Phase[_Mover, _Position] | None:
    """Search layer by layer for a step that leaves. Returns None if there is none, or past a limit."""
    came_from: dict[_Position, tuple[_Position, Step[_Mover, _Position]] | None] = {start: None}
    layer = [start]
    dead_ends = 0
    while layer:
        next_layer: dict[_Position, tuple[_Position, Step[_Mover, _Position]]] = {}
        dead_ends_in_layer = 0
        for position in layer:
            try:
                pace.tick(1)
            except GaveUp:
                return None
            leads_on = False
            for step in steps_from(position):
                if step.leaves:
                    line = [(position, step)]
                    while earlier := came_from[line[0][0]]:
                        line.insert(0, earlier)
                    return _Phase([step for _, step in line], _count_choices(line, steps_from), dead_ends)
                if step.reached not in came_from:
                    leads_on = True
                    next_layer.setdefault(step.reached, (position, step))
            dead_ends_in_layer += not leads_on
            if len(came_from) + len(next_layer) > limits.DIFFICULTY_POSITIONS:
                return None
        came_from.update(next_layer)
        layer = list(next_layer)
        dead_ends += dead_ends_in_layer
    return None


def _count_choices(
    line: list[tuple[_Position, Step[_Mover, _Position]]], steps_from: _StepsFrom[_Position, _Mover]
) -> int:
    """Count the choices along a line. Moving the last mover again is none, nor is the step that leaves."""
    choices = 0
    last_mover = None
    for position, taken in line[:-1]:
        ways = {(step.mover, step.direction) for step in steps_from(position) if step.mover != last_mover}
        choices += len(ways) > 1
        last_mover = taken.mover
    return choices


def _total(phases: list[_Phase[_Mover, _Position]]) -> Difficulty:
    steps = [step for phase in phases for step in phase.steps]
    last_direction: dict[_Mover, int] = {}
    reversals = 0
    for step in steps:
        reversals += last_direction.get(step.mover) == -step.direction
        last_direction[step.mover] = step.direction
    choices = sum(phase.choices for phase in phases)
    return Difficulty(len(steps), choices, reversals, sum(phase.dead_ends for phase in phases))
