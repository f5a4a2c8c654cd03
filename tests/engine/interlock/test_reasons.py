"""The reasons of hints, checked on plain sets of voxels."""

from itertools import pairwise, product

import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.reasons import GetsPast, GoesFirst, MakesRoom
from burrwood.engine.interlock.voxels import along, minus, shifted
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.registry import solver_for


def struck(rules, places, movers, step):
    """Return the pairs of a mover and another piece that overlap anywhere on a slide by `step`."""
    dimension = next(index for index in range(3) if step[index])
    axis = along(dimension, step[dimension])
    return {
        (mover, other)
        for mover, other in product(movers, places.keys() - movers)
        for distance in range(1, abs(step[dimension]) + 1)
        if shifted(rules.shapes[mover - 1], axis.shift(places[mover], distance))
        & shifted(rules.shapes[other - 1], places[other])
    }


def is_true(rules, states, reason):
    """Return whether some later slide of `states`, or else the first one, would meet what `reason` names."""
    places = [{piece: at.position for piece, at in enumerate(rules.placements(each), 1)} for each in states]
    steps = [
        {piece: minus(after[piece], at) for piece, at in before.items() if after[piece] != at}
        for before, after in pairwise(places)
    ]
    hinted = steps[0].keys()
    for at, step in zip(places[1:], steps[1:], strict=False):
        unmoved = at | {piece: places[0][piece] for piece in hinted}
        tried = steps[0] if isinstance(reason, GoesFirst) else step
        met = struck(rules, unmoved, tried.keys(), min(tried.values())) if tried else ()
        if isinstance(reason, MakesRoom):
            if any(mover in reason.pieces and other in hinted for mover, other in met):
                return True
        elif {other for mover, other in met if mover in hinted}.issuperset(reason.pieces):
            return True
        if hinted & step.keys():
            break
    return False


@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize("puzzle", ["interlock-4", "interlock-6", "hand-side-step", "hand-half-and-half"])
def test_without_the_hinted_move_the_wood_that_its_reason_names_would_collide(puzzle, assembling):
    rules = load(puzzle).rules.other_way() if assembling else load(puzzle).rules
    solver = solver_for(rules)
    game = Game(rules)
    reasons = []
    while not game.won:
        hint = solver.hint(game.states, Budget())
        states = [game.state]
        for move in solver.solve(game.state, Budget(), game.previous_state).moves:
            states.append(rules.apply(states[-1], move)[0])
        if hint.reason:
            assert is_true(rules, states, hint.reason)
            reasons.append(hint.reason)
        assert game.play(hint.move)
    assert reasons


def test_a_piece_makes_room_for_the_one_that_it_blocks():
    rules = load("interlock-6").rules
    assert solver_for(rules).hint([rules.start], Budget()).reason == MakesRoom((6,))


def test_a_side_step_gets_past_what_is_ahead():
    rules = load("hand-side-step").rules
    assert isinstance(solver_for(rules).hint([rules.start], Budget()).reason, GetsPast)


def test_a_move_that_nothing_waits_for_has_no_reason():
    rules = FreeMoves([{(0, 0, 0)}, {(0, 5, 5)}, {(0, 9, 9)}])
    assert solver_for(rules).hint([rules.start], Budget()).reason is None
