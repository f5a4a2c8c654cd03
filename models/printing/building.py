"""The steps by which real pieces go together. They are those of a disassembly, read backward."""

from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Move
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import Axis, Voxel, minus
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget
from burrwood.models.printing.cutting.lids import Lid, best_lid

_MOST_LIDS_IN_A_ROW = 8  # that free no piece


class Slide(NamedTuple):
    """One slide of an assembly."""

    placements: dict[int, Placement]  # of the pieces that take part, before the move
    moving: tuple[int, ...]
    way: Axis
    distance: int
    is_arrival: bool  # whether the moving pieces have not met the others before


class Twist(NamedTuple):
    """One quarter turn of an assembly."""

    placements: dict[int, Placement]  # as in `Slide`
    turn: Turn


class Closing(NamedTuple):
    """The gluing of a lid, which locks some pieces together."""

    placements: dict[int, Placement]
    lid: Lid


Step = Slide | Twist | Closing


class BuildPlan(NamedTuple):
    """How a puzzle can be built."""

    locked: list[int]
    """The pieces that no slides part from each other."""

    steps: list[Step] | None
    """None if no lids were found that open those pieces."""

    @property
    def lids(self) -> list[Lid]:
        """The lids in the order in which they are glued."""
        return [step.lid for step in self.steps or () if isinstance(step, Closing)]


def steps_undoing(states: Sequence[Layout], moves: Sequence[Move]) -> list[Step]:
    """Return the steps that undo a disassembly under free moves, which led through `states` by `moves`."""
    steps: list[Step] = []
    for (before, after), move in zip(pairwise(states), moves, strict=True):
        first = move.pieces[0]
        placements = _placements(after, before.group_of(first))
        if isinstance(move, Turn):
            steps.append(Twist(placements, move.inverse))
            continue
        distance = sum(map(abs, minus(after.positions[first - 1], before.positions[first - 1])))
        steps.append(
            Slide(placements, move.pieces, move.axis.opposite, distance, before.groups != after.groups)
        )
    return steps[::-1]


def plan_build(shapes: Sequence[Set[Voxel]], budget: Budget, play: float | None = None) -> BuildPlan:
    """Take every piece from every other, cutting a lid wherever nothing more comes off. Raises `GaveUp`.

    With a `play` the pieces may turn, if that takes them all apart.
    """
    pace = Pace(budget)
    shapes = list(shapes)
    rules = FreeMoves(shapes, play=play)
    disassembler = Disassembler(rules)
    state = rules.whole
    plan: list[Step] = []
    lids: list[Lid] = []
    locked: set[int] = set()
    fruitless = 0
    while groups := [group for group in state.groups if len(group) > 1]:
        if moves := next(filter(None, (disassembler.moves(state, group, pace) for group in groups)), ()):
            states = [state]
            for move in moves:
                states.append(rules.apply(states[-1], move)[0])
            plan[:0] = steps_undoing(states, moves)
            state = states[-1]
            fruitless = 0
            continue
        if play is not None:  # Lids are cut only in pieces that are upright.
            return plan_build(shapes, budget)
        locked = locked.union(*groups)
        positions = {piece: state.positions[piece - 1] for piece in sorted(groups[0])}
        lid = best_lid(shapes, positions, lids, pace.tick) if fruitless < _MOST_LIDS_IN_A_ROW else None
        if lid is None:
            return BuildPlan(sorted(locked), None)
        fruitless += 1
        lids.append(lid)
        plan.insert(0, Closing(_placements(state, groups[0]), lid))
        shapes[lid.piece - 1] = shapes[lid.piece - 1] - lid.part.voxels
        rules = FreeMoves(shapes)
        disassembler = Disassembler(rules)
    return BuildPlan(sorted(locked), plan)


def step_that_resumes(steps: Sequence[Step], number: int) -> int | None:
    """Return the step, counted from 1, until which the pieces of step `number` are set aside, if they are."""
    pieces = steps[number - 1].placements.keys()
    later = (at for at, step in enumerate(steps[number:], number + 1) if pieces & step.placements.keys())
    resumed = next(later, None)
    return None if resumed == number + 1 else resumed


def _placements(state: Layout, group: Group) -> dict[int, Placement]:
    return {piece: state.placements[piece - 1] for piece in sorted(group)}
