"""What every designed puzzle promises, checked by the rules and the solver alone."""

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.search import Budget


def farthest_drift(rules):
    """Over every position that moves from locked positions reach."""
    waiting, seen = [rules.start], {rules.start}
    while waiting:
        state = waiting.pop()
        travels = [rules.travel(state, piece + 1) for piece in range(len(state))]
        if not any(10 in travel or -10 in travel for travel in travels):
            reached = {(*state[:n], at, *state[n + 1 :]) for n, travel in enumerate(travels) for at in travel}
            waiting += reached - seen
            seen |= reached
    return max(abs(offset) for state in seen for offset in state)


def check_guarantees(rules, shape):
    """Returns the solver's facts."""
    sizes = [len(piece.voxels) for piece in rules.pieces]
    assert all(piece.voxels <= shape and not detached(piece.voxels) for piece in rules.pieces)
    assert min(sizes) * 3 * len(sizes) >= len(shape) and sum(sizes) * 5 >= len(shape) * 4
    assert {piece.axis.dimension for piece in rules.pieces} == {0, 1, 2}
    assert farthest_drift(rules) <= 4
    for way in rules, rules.other_way():
        game = Game(way)
        assert all(game.play(move).accepted for move in FixedAxesSolver(way).solve(way.start, Budget()).moves)
        assert game.won
    facts = FixedAxesSolver(rules).analyse(Budget())
    assert facts["holds_together"] and "unknown" not in facts
    return facts
