"""Hints for building are exact, and following them wins from anywhere."""

import random
from dataclasses import replace

import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.building.goal import Goal
from burrwood.engine.interlock.building.rules import Building
from burrwood.engine.interlock.building.solver import BuildSolver, DeadEnd
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.registry import rules_in, solver_for
from support.plain_building import can_be_completed, stray


def game_of(puzzle, **options):
    return Game(rules_in(load(puzzle, **options), "build"))


def hint(game):
    return solver_for(game.rules).hint(game.states, Budget())


def follow_hints(game):
    """Each hint comes from a new solver, as it does on the command line."""
    for _ in range(150):
        if game.won:
            return
        assert game.play(str(hint(game).move))
    raise AssertionError(f"the hints go round in circles: {' '.join(map(str, game.moves[-12:]))}")


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize(
    ("puzzle", "placed"), [("pack-soma", 3), ("pack-tea-tray", 1), ("pack-sunny-side-up", 1)]
)
def test_the_verdict_agrees_with_a_plain_search(puzzle, placed, is_listed):
    rules = game_of(puzzle).rules
    if not is_listed:
        rules = Building(rules.assembled, Goal(rules.goal.problem, rules.goal.known))
    solver = BuildSolver(rules)
    chance = random.Random(puzzle)
    verdicts = []
    while len(verdicts) < 12 or len(set(verdicts)) < 2:
        game = Game(rules)
        for _ in range(placed):
            stray(game, chance, slides=False)
        found = solver.hint(game.states, Budget())
        verdicts.append(can_be_completed(rules, game.state))
        assert found.exact
        assert (found.proof is None) == verdicts[-1], " ".join(map(str, game.moves))


@pytest.mark.parametrize(
    "puzzle",
    [
        "pack-soma",
        "pack-courtyard",
        "pack-archway",
        "pack-bottleneck",
        "hand-half-and-half",
        "hand-two-by-two",
    ],
)
def test_following_the_hints_wins_from_a_muddle(puzzle):
    chance = random.Random(puzzle)
    for following in (0, 5):
        game = game_of(puzzle)
        for _ in range(following):
            game.play(hint(game).move)
        for _ in range(4):
            stray(game, chance)
        follow_hints(game)


def test_a_piece_that_is_right_but_too_early_is_taken_out():
    game = game_of("pack-letterbox")
    *_earlier, turn, last = solver_for(game.rules).solve(game.state, Budget()).moves
    assert all(map(game.play, [turn, last]))
    found = hint(game)
    assert (found.proof, found.move.pieces, found.move.distance) == (DeadEnd.ORDER, last.pieces, None)


def test_the_wrong_piece_is_named_among_right_ones():
    game = game_of("pack-parquet")
    while len(game.state.groups[0]) < 4:
        game.play(hint(game).move)
    right = game.state.groups[0]
    stray(game, random.Random(0), slides=False)
    found = hint(game)
    assert (found.proof, set(found.move.pieces)) == (DeadEnd.NO_FIT, game.state.groups[0] - right)


def test_work_that_stands_beside_the_outline_is_kept_whole():
    game = game_of("pack-ice-cube")
    while len(game.state.groups[0]) < 3:
        game.play(hint(game).move)
    joined = game.state.groups[0]
    names = ",".join(map(str, joined))
    assert all(map(game.play, [f"{names}:x+5", f"{names}:hxz"]))
    assert hint(game).proof is DeadEnd.ELSEWHERE
    played = game.played
    follow_hints(game)
    assert all(joined <= state.group_of(min(joined)) for state in game.states[played:])


def test_a_search_that_gives_up_says_so():
    rules = game_of("pack-soma").rules
    assert BuildSolver(rules).hint([rules.start], Budget(0)).status == "unknown"


def test_a_search_that_runs_long_falls_back_on_the_known_solution_and_proves_nothing():
    class Hurried(Budget):
        def child(self, seconds=0, pulse=None):
            return super().child(0, pulse)

    rules = game_of("pack-soma").rules
    game = Game(Building(rules.assembled, Goal(rules.goal.problem, rules.goal.known)))
    assert game.play("2:z-=0,0,1")
    found = BuildSolver(game.rules).hint(game.states, Hurried())
    assert (str(found.move), found.proof, found.exact) == ("2:z++", None, False)


def test_a_puzzle_under_turning_rules_is_built_too():
    puzzle = load("hand-side-step")
    game = Game(rules_in(replace(puzzle, rules=puzzle.rules.with_play(0.0)), "build"))
    stray(game, random.Random(0))
    follow_hints(game)
