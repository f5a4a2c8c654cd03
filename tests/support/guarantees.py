"""What every designed puzzle promises, checked by the rules and the solvers alone."""

from itertools import product

from burrwood.engine import Game
from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.search import Budget


def box(*sides):
    """Return a solid box as a target shape."""
    return TargetShape(frozenset(product(*map(range, sides))))


def farthest_drift(rules):
    """Return the largest offset in any position that moves from locked positions reach."""
    waiting = [rules.start]
    seen = {rules.start}
    while waiting:
        state = waiting.pop()
        travels = [rules.travel(state, piece + 1) for piece in range(len(state))]
        if not any(10 in travel or -10 in travel for travel in travels):
            reached = {(*state[:n], at, *state[n + 1 :]) for n, travel in enumerate(travels) for at in travel}
            waiting += reached - seen
            seen |= reached
    return max(abs(offset) for state in seen for offset in state)


def check_guarantees(rules, shape):
    """Assert all that is promised of a fixed-axis puzzle, and return the solver's facts."""
    sizes = [len(piece) for piece in rules.shapes]
    for piece in rules.shapes:
        assert piece <= shape
        assert not detached(piece)
    assert min(sizes) * 3 * len(sizes) >= len(shape)
    assert sum(sizes) * 5 >= len(shape) * 4
    assert {piece.axis.dimension for piece in rules.pieces} == {0, 1, 2}
    assert farthest_drift(rules) <= 4
    _check_winnable_both_ways(rules, FixedAxesSolver)
    facts = FixedAxesSolver(rules).analyse(Budget()).as_json()
    assert facts["holds_together"]
    assert "unknown" not in facts
    return facts


def check_free_guarantees(rules, shape):
    """Assert all that is promised of a free-move puzzle, and return the solver's facts."""
    hidden = TargetShape(shape).hidden
    for piece in rules.shapes:
        assert piece <= shape
        assert not detached(piece)
        assert len(piece) * 2 * len(rules.shapes) >= len(shape)
    assert shape.difference(*rules.shapes) <= hidden
    entries = [PieceEntry(dict.fromkeys(piece, 0)) for piece in rules.shapes]
    tally = Tally()
    count_assemblies(Problem(dict.fromkeys(shape, 0), entries, hidden), tally, Budget())
    assert tally.solutions == 1
    _check_winnable_both_ways(rules, FreeSolver)
    facts = FreeSolver(rules).analyse(Budget()).as_json()
    assert facts["level"] == tally.highest_level
    return facts


def check_turning_guarantees(rules):
    """Assert all that is promised of a turning puzzle, and return the solver's facts."""
    assert rules.play == 0
    assert not any(map(detached, rules.shapes))
    assert FreeSolver(rules.with_play(None)).analyse(Budget()).comes_apart is False
    tally = Tally()
    count_assemblies(Problem.from_assembled(rules.shapes), tally, Budget(), play=0.0)
    assert tally.solutions == 1
    _check_winnable_both_ways(rules, FreeSolver)
    facts = FreeSolver(rules).analyse(Budget()).as_json()
    assert facts["level"] == tally.highest_level
    return facts


def _check_winnable_both_ways(rules, solver):
    for way in rules, rules.other_way():
        game = Game(way)
        assert all(game.play(move).accepted for move in solver(way).solve(way.start, Budget()).moves)
        assert game.won
