"""The tree of splits, which gives dotted levels and the moves that BurrTools animates."""

from itertools import pairwise

from hypothesis import assume, given, settings

from burrwood.engine.interlock.assemblies.separation import Separation, Separator
from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.voxels import HOME, Axis, along, minus
from support.plain_assemblies import tangles


def moves_of(separation):
    """Yield the moves of the whole tree, in the game's terms."""
    for before, after in pairwise(separation.positions):
        steps = {piece + 1: minus(b, a) for piece, a, b in zip(separation.pieces, before, after, strict=True)}
        (step,) = set(steps.values()) - {HOME}
        (dimension,) = (dimension for dimension in range(3) if step[dimension])
        movers = tuple(piece for piece in steps if steps[piece] == step)
        yield Shift(movers, along(dimension, step[dimension]), abs(step[dimension]))
    yield Shift(tuple(piece + 1 for piece in separation.leaving), separation.axis)
    for side in filter(None, (separation.left, separation.removed)):
        yield from moves_of(side)


@settings(max_examples=60)
@given(tangles)
def test_the_engine_accepts_every_move_of_a_separation(problem):
    shapes = [entry.cells.keys() for entry in problem.entries]
    separator = Separator(shapes.__getitem__, lambda: None)
    separation = separator.separate(range(len(shapes)), [HOME] * len(shapes), lambda _side: False)
    assume(separation)
    rules = FreeMoves(shapes)
    state = rules.start
    for move in moves_of(separation):
        state, outcome = rules.apply(state, move)
        assert outcome.accepted
    assert rules.won(state)


def test_a_dotted_level_leaves_out_sides_that_only_take_single_moves():
    def node(moves, left=None, removed=None):
        return Separation((), [()] * moves, (), Axis.PLUS_X, left, removed)

    assert node(1, node(2, node(1, node(1)))).dotted_level == "1.2"
    assert node(5, node(1, node(3)), node(2)).dotted_level == "5.1.3.2"
    assert node(1, node(1), node(1)).dotted_level == "1"
