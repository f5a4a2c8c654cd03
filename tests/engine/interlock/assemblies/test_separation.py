"""The tree of splits, which gives dotted levels and the moves that BurrTools animates."""

from hypothesis import assume, given, settings

from burrwood.engine.interlock.assemblies.separation import Separation, Separator
from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.voxels import HOME, Axis
from support.plain_assemblies import tangles


def moves_of(separation):
    """Yield the moves of the whole tree."""
    yield from separation.moves
    for side in filter(None, (separation.left, separation.removed)):
        yield from moves_of(side)


@settings(max_examples=60)
@given(tangles)
def test_the_engine_accepts_every_move_of_a_separation(problem):
    shapes = [entry.cells.keys() for entry in problem.entries]
    separator = Separator(shapes.__getitem__, lambda _examined: None)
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
        return Separation(frozenset(), (Shift((1,), Axis.PLUS_X),) * moves, left, removed)

    assert node(1, node(2, node(1, node(1)))).dotted_level == "1.2"
    assert node(5, node(1, node(3)), node(2)).dotted_level == "5.1.3.2"
    assert node(1, node(1), node(1)).dotted_level == "1"
