"""The free-move solver, against searches that try every set of pieces."""

import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine import Game
from burrwood.engine.interlock.free import shortest
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.voxels import shifted
from burrwood.engine.search import Budget
from support.plain_free_moves import PlainAssembly, PlainDisassembly, every_move, plain_level
from support.puzzles import HOLLOW_CUBE, in_the_hand

LOOSE_CUBES = FreeMoves([{(index % 2, index // 2 % 2, index // 4)} for index in range(6)])


def solve(game):
    """Return the answer of a new solver, which remembers nothing."""
    return FreeSolver(game.rules).solve(game.state, Budget(), game.previous_state)


def wander(rules, rng, moves):
    """Return an unfinished game of hinted moves, hinted moves cut short, and random ones."""
    game = Game(rules)
    for _ in range(moves):
        hinted = solve(game).moves[0]
        game.play(rng.choice([hinted, hinted, replace(hinted, distance=1), rng.choice(game.legal_moves)]))
        if game.won:
            game.undo()
    return game


def positions_at_no_cost(game):
    """Yield the present position, and those that a repeat of the last move reaches with the same score."""
    yield game.state
    for distance in (*range(1, 13), None) if game.moves else ():
        after, outcome = game.rules.apply(game.state, replace(game.moves[-1], distance=distance))
        if outcome and game.rules.is_one_move(game.previous_state, game.state, after):
            yield after


def cost_of(game, moves):
    """Play `moves`, which must win, and return what they add to the score."""
    before = game.score
    assert all(map(game.play, moves))
    assert game.won
    return game.score - before


def test_levels_match_a_search_of_every_set():
    rng = random.Random(1)
    levels = set()
    shapes = in_the_hand("interlock-4").shapes
    for _ in range(6):
        # Give voxels to other pieces or to none, keeping each change that does not lower the level.
        owners = {voxel: piece for piece, shape in enumerate(shapes) for voxel in sorted(shape)}
        best = 0
        for _ in range(150):
            tried = owners | {rng.choice(list(owners)): rng.randrange(6)}
            rules = FreeMoves([{voxel for voxel in tried if tried[voxel] == piece} for piece in range(4)])
            level = FreeSolver(rules).analyse(Budget()).level
            if (level or 0) > best or rng.random() < 0.03:
                assert level == plain_level(rules)
                levels.add(level)
            if (level or 0) >= best:
                owners = tried
                best = level or 0
    assert {None, 2, 3, 4} <= levels


@settings(max_examples=12)
@given(seed=st.integers())
@pytest.mark.parametrize(("puzzle", "partial"), [("acorn", 2), ("interlock-4", 1), ("firewood", 0)])
def test_a_disassembly_ends_in_the_best_score_still_possible(puzzle, partial, seed):
    rng = random.Random(seed)
    rules = in_the_hand(puzzle)
    game = wander(rules, rng, rng.randrange(7))
    reference = PlainDisassembly(rules, partial)
    fewest_moves = reference.distance(game.state)
    best_cost = min(map(reference.distance, positions_at_no_cost(game)))
    solution = solve(game)
    assert solution.optimal
    assert len(solution.moves) == fewest_moves
    assert solution.continues == (best_cost < fewest_moves)
    assert cost_of(game, solution.moves) == best_cost


def test_the_earliest_split_is_not_always_part_of_the_shortest_solution(monkeypatch):
    rules = in_the_hand("sleeper")
    solution = solve(Game(rules))
    assert len(solution.moves) == PlainDisassembly(rules).distance(rules.start) == 7
    assert solution.optimal
    assert solution.level == 3
    assert FreeSolver(rules).analyse(Budget()).par == 7
    assembly = solve(Game(rules.other_way()))

    monkeypatch.setattr(shortest, "MAX_WORK", 0)
    unproved = solve(Game(rules))
    assert len(unproved.moves) == 8
    assert not unproved.optimal
    assert "par" not in FreeSolver(rules).analyse(Budget()).as_json()
    assert len(assembly.moves) < len(solve(Game(rules.other_way())).moves)


def test_two_locks_that_one_move_can_open_together_are_not_called_shortest():
    shapes = in_the_hand("acorn").shapes
    game = Game(FreeMoves([*shapes, *(shifted(shape, (20, 20, 20)) for shape in shapes)]))
    solver = FreeSolver(game.rules)
    hints = []
    while not game.won:
        hints.append(solver.hint(game.states, Budget()))
        game.play(hints[-1].move)
    assert hints[0].remaining == game.score == 7
    assert not hints[0].exact
    assert hints[1].exact  # The first move parted the two locks.

    slide = solve(Game(in_the_hand("acorn"))).moves[0]
    game.restart()
    assert game.play(replace(slide, pieces=(*slide.pieces, *(piece + 3 for piece in slide.pieces))))
    assert 1 + len(solve(game).moves) == 6


@settings(max_examples=8)
@given(seed=st.integers())
@pytest.mark.parametrize("puzzle", ["interlock-3", "interlock-4", "firewood"])
def test_an_assembly_continues_the_last_slide_whenever_that_saves_a_move(puzzle, seed):
    rng = random.Random(seed)
    rules = in_the_hand(puzzle).other_way()
    game = wander(rules, rng, rng.randrange(3, 14))
    lengths = [len(FreeSolver(rules).solve(state, Budget()).moves) for state in positions_at_no_cost(game)]
    assert cost_of(game, solve(game).moves) == min(lengths)


def test_a_slide_that_was_cut_short_is_finished_at_no_cost():
    for rules in in_the_hand("interlock-6"), in_the_hand("interlock-6").other_way():
        game = Game(rules)
        announced = len(solve(game).moves)
        cut_short = 0
        while not game.won:
            solution = solve(game)
            move = solution.moves[0]
            if solution.continues or move.distance == 1 or move.purpose:
                game.play(move)
            else:
                game.play(replace(move, distance=1))
                cut_short += 1
        assert cut_short >= 5
        assert game.score == announced


def test_the_end_of_an_assembly_is_called_shortest_and_its_start_is_not():
    game = Game(in_the_hand("interlock-6").other_way())
    solver = FreeSolver(game.rules)
    exact = {}
    while not game.won:
        hint = solver.hint(game.states, Budget())
        exact[hint.remaining] = hint.exact
        game.play(hint.move)
    assert all(exact[remaining] for remaining in range(1, 7))  # The level is 5, and one piece is brought in.
    assert not exact[max(exact)]


def strayed(rules, rng, slides):
    """Return a position that `slides` random slides reach from the assembled one, with nothing set down."""
    state = rules.whole
    for _ in range(slides):
        state = rng.choice(
            [after for _move, after in every_move(rules, state) if after.groups == state.groups]
        )
    return state


@cache
def plain_assembly(puzzle, depth):
    return PlainAssembly(in_the_hand(puzzle).other_way(), depth)


@settings(max_examples=10)
@given(seed=st.integers())
@pytest.mark.parametrize(("puzzle", "depth"), [("interlock-3", 1), ("acorn", 1), ("hand-side-step", 2)])
def test_an_assembly_that_is_nearly_done_takes_the_fewest_moves(puzzle, depth, seed):
    rng = random.Random(seed)
    rules = in_the_hand(puzzle).other_way()
    slides = rng.randint(1, depth + 2)
    state = strayed(rules, rng, slides)
    solution = FreeSolver(rules).solve(state, Budget())
    assert solution.optimal
    assert len(solution.moves) <= slides
    assert not plain_assembly(puzzle, depth).wins_within(state, len(solution.moves) - 1)


@settings(max_examples=10)
@given(seed=st.integers())
@pytest.mark.parametrize("puzzle", ["interlock-4", "hand-relay", "interlock-6"])
def test_hints_lead_an_assembly_that_has_strayed_back_as_announced(puzzle, seed):
    rng = random.Random(seed)
    rules = in_the_hand(puzzle).other_way()
    state = strayed(rules, rng, rng.randint(3, 9))
    announced = len(FreeSolver(rules).solve(state, Budget()).moves)
    while not rules.won(state):
        moves = FreeSolver(rules).solve(state, Budget()).moves
        assert len(moves) <= announced
        state, outcome = rules.apply(state, moves[0])
        assert outcome
        announced = len(moves) - 1


def test_many_loose_pieces_one_slide_from_a_win_are_not_taken_apart():
    rules = FreeMoves([{(x, 0, 0)} for x in range(30)], assembling=True)
    state, _ = rules.apply(rules.whole, "3,7,20:y+2")
    assert list(map(str, FreeSolver(rules).solve(state, Budget()).moves)) == ["3,7,20:y-2"]


@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_hints_from_new_solvers_win_within_the_moves_announced(seed, assembling):
    rng = random.Random(seed)
    rules = [*map(in_the_hand, ["interlock-3", "sleeper", "interlock-6"]), LOOSE_CUBES][seed % 4]
    game = wander(rules.other_way() if assembling else rules, rng, rng.randrange(20))
    announced = len(solve(game).moves)
    while not game.won:
        hint = FreeSolver(game.rules).hint(game.states, Budget())
        assert hint.remaining <= announced
        assert game.play(str(hint.move))
        announced = hint.remaining - 1


@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize(("most", "status"), [(0, "unsolvable"), (1, "unsolvable"), (2, "solved")])
def test_a_bundle_may_stay_locked(most, status, assembling):
    bundles = [((frozenset({1, 2}), most),)] if most else []
    rules = FreeMoves([HOLLOW_CUBE, {(1, 1, 1)}, {(3, 0, 0)}], bundles, assembling)
    assert solve(Game(rules)).status == status


def test_an_assembly_in_the_players_own_order_is_not_undone():
    game = Game(FreeMoves([{(x, 0, 0)} for x in range(4)], assembling=True))
    assert all(map(game.play, ["1:x+", "2:z-", "2:z-2"]))
    moves = solve(game).moves
    assert all({1, 2} <= set(move.pieces) for move in moves if move.distance is None)
    assert len(moves) <= 6


@pytest.mark.parametrize("assembling", [False, True])
def test_a_search_can_be_cancelled_at_any_point_and_asked_again(assembling, monkeypatch):
    monkeypatch.setattr("burrwood.engine.pace.CHECK_SECONDS", 0)
    rules = FreeMoves(in_the_hand("sleeper").shapes, assembling=assembling)
    beats = []
    best = FreeSolver(rules).solve(rules.start, Budget(pulse=beats.append))
    for allowed in range(0, len(beats), len(beats) // 12):
        countdown = iter(range(allowed, -1, -1))
        budget = Budget(pulse=lambda budget, countdown=countdown: next(countdown, 0) or budget.cancel())
        solver = FreeSolver(rules)
        assert solver.solve(rules.start, budget).status == "unknown"
        assert cost_of(Game(rules), solver.solve(rules.start, Budget()).moves) == len(best.moves)
