"""Decides which slides a push of the hand stands for under free moves."""

from itertools import takewhile

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.voxels import Axis
from burrwood.viewer.scene.camera import Angles

_CAGE_RATIO = 1.8  # A piece with this many times the wood of the pushed one is not taken along.


def slides_for_push(rules: FreeMoves, state: Layout, chosen: Group, axis: Axis) -> list[Shift]:
    """Return the slides that result from pushing `chosen` along `axis`, each with what it takes along.

    A push never takes along a cage or the greater part of the puzzle, because a player who drags a bar
    means that bar to move against the rest. It ends there, as at a block. Such a move is still played by
    pushing the other pieces the other way, or by picking the group.
    """
    group = state.group_of(min(chosen))
    most_pieces = max(len(chosen), (len(group) + 1) // 2)
    most_wood = _CAGE_RATIO * max(len(rules.shapes[piece - 1]) for piece in chosen)
    largest = max(len(rules.shapes[piece - 1]) for piece in group)
    cages = {piece for piece in group if len(rules.shapes[piece - 1]) == largest >= most_wood}

    def is_natural(slide: Shift) -> bool:
        return len(slide.pieces) <= most_pieces and cages.isdisjoint(slide.pieces)

    return list(takewhile(is_natural, rules.pushes(state, chosen, axis)))


def best_entry(rules: FreeMoves, state: Layout, group: Group, axes: list[Axis], turn: float) -> Shift:
    """Return the move that brings `group` in from the table along the best of `axes`.

    That is the one along which it gets nearest to its place. Among equals, it comes from a side that is
    in sight from the camera's `turn`, and then from its own side. It comes from below as a last resort.
    """
    pieces = tuple(sorted(group))
    low, high = rules.extent(rules.whole, group)
    whole_low, whole_high = rules.extent(rules.whole, rules.everyone)
    middle = state.groups[0]
    forward = Angles(turn, 30).basis[2]

    def cost(axis: Axis) -> tuple[int, bool, bool, int]:
        dimension = axis.dimension
        shortfall = 0
        if middle:
            entered = rules.apply(state, Shift(pieces, axis, 1))[0]
            distance = rules.home_of(state, middle)[dimension] - entered.positions[pieces[0] - 1][dimension]
            shortfall = max(0, abs(distance) - min(rules.gaps(entered, group, middle, axis).values()))
        outward = low[dimension] + high[dimension] - whole_low[dimension] - whole_high[dimension]
        is_behind = bool(forward @ axis.value < 0)
        return shortfall, axis is Axis.PLUS_Z, is_behind, outward * axis.sign

    return Shift(pieces, min(axes, key=cost), 1)
