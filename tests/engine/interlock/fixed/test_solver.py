"""The fixed-axis solver, against plain breadth-first search and independently computed answers."""

import json
import random
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine import Game
from burrwood.engine.interlock.fixed import perimeter
from burrwood.engine.interlock.fixed import solver as solver_module
from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes, FixedProof, Insert, Slide
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.voxels import Axis, Piece
from burrwood.engine.search import Budget, Hint, SearchProof, Solution
from burrwood.models import catalogue, load
from support import outside_data
from support.plain_search import breadth_first, fewest_moves

ANY_AXIS = list(Axis)
ONE_AXIS = [Axis.PLUS_X, Axis.MINUS_X]
# The sides of a block, and the axes of its pieces. Pieces in the long shapes still meet at the exits.
BLOCKS = [((4, 4, 4), ANY_AXIS), ((6, 4, 2), ONE_AXIS), ((15, 3, 2), ONE_AXIS), ((14, 13, 2), ANY_AXIS[:4])]


def random_pieces(seed, count, sides, axes=ANY_AXIS, fill=0.5):
    """Return pieces grown from random cells of a block, mostly at their tips, so that they tangle."""
    rng = random.Random(seed)
    cells = list(product(*map(range, sides)))
    bodies = [[cell] for cell in rng.sample(cells, count)]
    empty = set(cells) - {body[0] for body in bodies}
    for _ in range(30 * len(cells)):
        body = rng.choice(bodies)
        cell = rng.choice(ANY_AXIS).shift(rng.choice(body[-3:] if rng.random() < 0.7 else body), 1)
        if cell in empty and len(empty) > (1 - fill) * len(cells):
            empty.remove(cell)
            body.append(cell)
    return [Piece(frozenset(body), rng.choice(axes)) for body in bodies]


def wander(rules, rng, moves):
    """Return the position after some random moves."""
    state = rules.start
    for _ in range(moves):
        state, _ = rules.apply(state, rng.choice([*rules.legal_moves(state), Slide(1, 1)]))
    return state


def assert_wins(rules, state, moves):
    """Check that each move is accepted, scores one, and is written as a player would make it."""
    rules = FixedAxes(rules.pieces, rules.assembling)
    rules.start = state
    game = Game(rules)
    for move in moves:
        assert game.play(move).accepted
        offset = game.state[move.piece - 1]
        home = rules.assembling and offset == 0
        assert isinstance(move, Extract if abs(offset) == 10 else Insert if home else Slide)
    assert game.won
    assert game.score == len(moves)


def follow_hints(solver, state):
    """Play the hints to a win, with no time to search after the first, and return that first one."""
    first = solver.hint([state], Budget())
    for left in range(first.remaining, 0, -1):
        hint = solver.hint([state], Budget(-1))
        assert hint.status == "move"
        assert hint.remaining == left
        state, outcome = solver.rules.apply(state, hint.move)
        assert outcome.accepted
    assert solver.hint([state], Budget(-1)) == Hint("won", remaining=0)
    return first


def assert_distance(rules, state, distance):
    solution = FixedAxesSolver(rules).solve(state, Budget())
    if distance is None:
        proof = FixedProof.OVERLAP if rules.overlaps else SearchProof.EXHAUSTED
        assert solution == Solution("unsolvable", proof=proof)
    else:
        assert solution.status == "solved"
        assert len(solution.moves) == distance
        assert solution.optimal
        assert_wins(rules, state, solution.moves)


def use_fallbacks(monkeypatch, *attempts):
    """Send small puzzles down the paths that only hard ones take."""
    monkeypatch.setattr(
        solver_module, "_EXACT", tuple(solver_module.Attempt(*attempt) for attempt in attempts)
    )
    monkeypatch.setattr(solver_module, "MAX_BOXES_TO_PERIMETER", -1)
    monkeypatch.setattr(perimeter, "MAX_BOXES", 0)


def test_every_outside_answer():
    answers = outside_data("interlock/answers.json")
    for name, answer in json.loads(answers.read_text()).items():
        rules = load(answers.parent / name).rules
        facts = FixedAxesSolver(rules).analyse(Budget()).as_json()
        assert all(facts[key] == answer[key] for key in ("level", "par", "assembly_par")), name
        assert "unknown" not in facts
        assert_distance(rules, rules.start, answer["par"])
        assert_distance(rules.other_way(), rules.other_way().start, answer["assembly_par"])
        for position in answer["positions"]:
            state = tuple(position["offsets"])
            assert_distance(rules, state, position["distance"])
            assert follow_hints(FixedAxesSolver(rules), state).remaining == position["distance"]


@pytest.mark.parametrize(("sides", "axes"), BLOCKS)
@pytest.mark.parametrize("seed", range(5))
def test_three_pieces_agree_with_plain_search(seed, sides, axes, monkeypatch):
    apart = FixedAxes(random_pieces(seed, 3, sides, axes))
    together = apart.other_way()
    exits = [state for state in product((-10, 10), repeat=3) if not apart.tracks.overlaps(state)]
    to_exits = dict(breadth_first(apart, exits))
    to_zero = dict(breadth_first(apart, [apart.start]))
    level = min((moves for state, moves in to_zero.items() if {-10, 10} & set(state)), default=None)

    facts = FixedAxesSolver(together).analyse(Budget()).as_json()
    assert facts["level"] == level
    assert facts["par"] == to_exits.get(apart.start)
    assert facts["assembly_par"] == to_zero.get(together.start)

    rng = random.Random(seed)
    anywhere = [tuple(rng.randint(-10, 10) for _ in range(3)) for _ in range(6)]
    states = [state for state in anywhere if not apart.tracks.overlaps(state)]
    states += [wander(apart, rng, moves) for moves in (0, 2, 5, 30)]
    for _ in "as shipped", "with the fallbacks":
        for state in states:
            assert_distance(apart, state, to_exits.get(state))
            assert_distance(together, state, None if together.overlaps else to_zero.get(state))
        use_fallbacks(monkeypatch, (2, 0), (3, 10_000))


@settings(max_examples=6)
@given(st.integers())
def test_four_pieces_agree_with_plain_search(seed):
    rules = FixedAxes(random_pieces(seed, 4, (5, 4, 3), ANY_AXIS[:3], fill=0.7))
    nearby = list(zip(range(4000), breadth_first(rules, [rules.start]), strict=False))
    facts = FixedAxesSolver(rules).analyse(Budget()).as_json()
    assert facts["level"] == fewest_moves(rules, rules.start, lambda state: {-10, 10} & set(state))
    if not rules.other_way().overlaps:
        for _, (state, moves) in nearby[::-400]:
            assert_distance(rules.other_way(), state, moves)


@pytest.mark.parametrize("seed", range(10))
def test_six_pieces_get_the_same_answer_from_every_bound(seed, monkeypatch):
    apart = FixedAxes(random_pieces(seed, 6, (6, 6, 5), fill=0.25))
    state = wander(apart, random.Random(seed), 20)
    answers = [(rules, FixedAxesSolver(rules).solve(state, Budget())) for rules in (apart, apart.other_way())]
    use_fallbacks(monkeypatch, (3 + (seed < 2), 100_000))
    for rules, answer in answers:
        assert_distance(rules, state, len(answer.moves) if answer.status == "solved" else None)


@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize("puzzle", catalogue.INTERLOCKING)
def test_hints_win_our_puzzles_in_the_moves_announced(puzzle, assembling):
    rules = FixedAxes(load(puzzle).rules.pieces, assembling)
    solver = FixedAxesSolver(rules)
    par = solver.analyse(Budget()).as_json()["assembly_par" if assembling else "par"]
    assert follow_hints(solver, rules.start).remaining == par
    rng = random.Random(puzzle)
    for moves in range(0, 100, 5):
        assert follow_hints(solver, wander(rules, rng, moves)).exact


def game_after(puzzle, moves):
    game = Game(load(puzzle))
    assert all(map(game.play, moves.split()))
    return game


@pytest.mark.parametrize(
    ("puzzle", "moves", "hinted", "remaining", "score"),
    [("interlock-4", "1+ 4+ 3+ 4++ 1- 2++ 3+", "3++", 2, 8), ("interlock-3", "1++ 2+ 3++ 2-", "2--", 1, 4)],
)
def test_a_hint_continues_the_last_slide_to_reach_par(puzzle, moves, hinted, remaining, score):
    game = game_after(puzzle, moves)
    solver = FixedAxesSolver(game.rules)
    hint = solver.hint(game.states, Budget())
    assert hint == Hint("move", game.rules.parse(hinted), remaining=remaining, continues=True)
    while not game.won:
        game.play(solver.hint(game.states, Budget()).move)
    assert game.score == score


def test_a_hint_is_not_exact_if_there_was_no_time_to_try_continuing():
    game = game_after("interlock-3", "1++ 2+ 3++ 2-")
    solver = FixedAxesSolver(game.rules)
    solver.solve(game.state, Budget())
    assert solver.hint(game.states, Budget(-1)) == Hint("move", Extract(2, 1), remaining=1, exact=False)
    assert solver.hint(game.states, Budget()).move == Extract(2, -1)


@pytest.mark.parametrize("fallbacks", [False, True])
@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize("puzzle", ["interlock-3", "acorn"])
def test_hints_end_in_the_best_score_still_possible(puzzle, assembling, fallbacks, monkeypatch):
    if fallbacks:
        use_fallbacks(monkeypatch, (2, 0), (3, 10_000))
    rules = FixedAxes(load(puzzle).rules.pieces, assembling)
    distances = distances_to_a_win(puzzle, assembling)
    solver = FixedAxesSolver(rules)
    rng = random.Random(0)
    savings = 0
    for _ in range(30):
        game = Game(rules)
        for _ in range(rng.randint(1, 8)):
            game.play(rng.choice(game.legal_moves))
        at_no_cost = [game.state]
        for move in game.legal_moves:
            after, _ = rules.apply(game.state, move)
            if rules.is_one_move(game.previous_state, game.state, after):
                at_no_cost.append(after)
        best_cost = min(distances[state] for state in at_no_cost)
        best_score = game.score + best_cost
        savings += best_cost < distances[game.state]
        while not game.won:
            hint = solver.hint(game.states, Budget())
            assert hint.exact
            assert hint.remaining == distances[game.state]
            assert game.play(hint.move)
        assert game.score == best_score
    assert savings >= 3


@cache
def distances_to_a_win(puzzle, assembling):
    rules = FixedAxes(load(puzzle).rules.pieces, assembling)
    wins = product((0,) if assembling else (-10, 10), repeat=len(rules.pieces))
    return dict(breadth_first(rules, list(wins)))


@settings(max_examples=10)
@given(seed=st.integers())
@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize("puzzle", ["interlock-6", "drawbridge"])
def test_larger_puzzles_find_a_continuation_if_any_is_shorter(puzzle, assembling, seed):
    rules = FixedAxes(load(puzzle).rules.pieces, assembling)
    solver = FixedAxesSolver(rules)
    rng = random.Random(seed)
    game = Game(rules)
    for move in solver.solve(game.state, Budget()).moves[: rng.randrange(8)]:
        game.play(move)
    game.play(rng.choice([move for move in game.legal_moves if abs(move.distance) == 1]))
    solution = solver.solve(game.state, Budget(), game.previous_state)
    continued = [rules.apply(game.state, move)[0] for move in rules.continuations(*game.states[-2:])]
    lengths = [len(solver.solve(state, Budget()).moves) for state in (game.state, *continued)]
    assert solution.optimal
    assert len(solution.moves) == lengths[0]
    assert len(solution.moves) - solution.continues == min(lengths)


def test_free_pieces_leave_toward_plus_ten():
    rules = FixedAxes([Piece(frozenset({(0, y, 0)}), axis) for y, axis in enumerate(ONE_AXIS)])
    assert FixedAxesSolver(rules).solve((0, -3), Budget()).moves == (Extract(1, 1), Extract(2, 1))


@pytest.mark.parametrize("puzzle", catalogue.INTERLOCKING)
def test_our_puzzles_are_shown_to_end_where_assembly_starts(puzzle):
    game = Game(load(puzzle).rules)
    for move in FixedAxesSolver(game.rules).solve(game.state, Budget()).moves:
        game.play(move)
    assert set(game.state) == {10}


def test_pieces_that_overlap_at_the_start_of_assembly():
    pieces = [Piece(frozenset({(0, 0, 0)}), Axis.PLUS_X), Piece(frozenset({(20, 0, 0)}), Axis.MINUS_X)]
    solver = FixedAxesSolver(FixedAxes(pieces, assembling=True))
    assert solver.hint([(10, 10)], Budget()) == Hint("unsolvable", proof=FixedProof.OVERLAP)
    facts = solver.analyse(Budget()).as_json()
    assert facts["par"] == 2
    assert facts["assembly_par"] is None


def ways_apart(pieces):
    """Yield each group that can be pulled straight off, with its dimension, by brute force."""
    for size in range(1, len(pieces)):
        for group, axis in product(combinations(range(len(pieces)), size), Axis):
            moving = set().union(*(pieces[index].voxels for index in group))
            rest = set().union(*(piece.voxels for piece in pieces)) - moving
            if not any(axis.shift(voxel, far) in rest for voxel in moving for far in range(1, 5)):
                yield set(group), axis.dimension


def test_holds_together_agrees_with_brute_force():
    verdicts = set()
    for seed in range(150):
        pieces = random_pieces(seed, 1 + seed % 4, (4, 4, 4), fill=0.85)
        ways = list(ways_apart(pieces))
        everyone = set(range(len(pieces)))
        keys = [
            index + 1
            for index, piece in enumerate(pieces)
            if ways
            and all(
                group in ({index}, everyone - {index}) and dimension == piece.axis.dimension
                for group, dimension in ways
            )
        ]
        facts = FixedAxesSolver(FixedAxes(pieces)).analyse(Budget()).as_json()
        assert facts["holds_together"] == (not ways or bool(keys))
        assert facts["key_piece"] == min(keys, default=None)
        verdicts.add((facts["holds_together"], bool(keys)))
    assert len(verdicts) == 3


@pytest.mark.parametrize("assembling", [False, True])
def test_a_search_can_be_cancelled_at_any_point_and_asked_again(assembling, monkeypatch):
    monkeypatch.setattr("burrwood.engine.pace.CHECK_SECONDS", 0)
    rules = FixedAxes(load("interlock-4").rules.pieces, assembling)
    beats = []
    par = FixedAxesSolver(rules).hint([rules.start], Budget(pulse=beats.append)).remaining
    for allowed in range(0, len(beats), len(beats) // 15):
        countdown = iter(range(allowed, -1, -1))
        budget = Budget(pulse=lambda budget, countdown=countdown: next(countdown) or budget.cancel())
        solver = FixedAxesSolver(rules)
        assert solver.hint([rules.start], budget).status == "unknown"
        assert follow_hints(solver, rules.start).remaining == par


def test_analysis_lists_what_time_did_not_settle():
    facts = FixedAxesSolver(load("interlock-6").rules).analyse(Budget(-1)).as_json()
    assert facts.pop("unknown") == ["level", "par", "assembly_par", "holds_together", "key_piece"]
    assert set(facts.values()) == {None}


def test_a_search_that_outgrows_its_memory_is_unknown(monkeypatch):
    use_fallbacks(monkeypatch, (2, 1))
    solver = FixedAxesSolver(load("interlock-6").rules)
    assert solver.solve(solver.rules.start, Budget()) == Solution("unknown")
    assert solver.analyse(Budget()).as_json()["unknown"] == ["par", "assembly_par"]


def test_thirty_five_pieces():
    rules = FixedAxes([Piece(frozenset({(x, x // 5, 0)}), Axis.PLUS_Z) for x in range(35)])
    hint = follow_hints(FixedAxesSolver(rules), rules.start)
    assert hint.remaining == 35
    assert hint.exact


@pytest.mark.parametrize("assembling", [False, True])
def test_a_greedy_search_makes_no_false_claim(assembling, monkeypatch):
    for seed in range(12):
        rules = FixedAxes(random_pieces(seed, 8, (7, 7, 7), fill=0.2), assembling)
        state = wander(rules, random.Random(seed), 10)
        best = FixedAxesSolver(rules).solve(state, Budget())
        with monkeypatch.context() as patch:
            use_fallbacks(patch)
            patch.setattr(solver_module, "ANY_SOLUTION", (solver_module.Attempt(2, 100_000, greedy=True),))
            found = FixedAxesSolver(rules).solve(state, Budget())
        assert found.status == best.status
        if found.status == "solved":
            assert_wins(rules, state, found.moves)
            assert best.optimal
            assert not found.optimal or len(found.moves) == len(best.moves)


@pytest.mark.parametrize("assembling", [False, True])
def test_twelve_locked_pieces_are_solved_without_proof(assembling):
    knot = load("interlock-6").rules.pieces
    twin = [Piece(frozenset((x + 20, y + 20, z + 20) for x, y, z in voxels), axis) for voxels, axis in knot]
    rules = FixedAxes([*knot, *twin], assembling)
    solver = FixedAxesSolver(rules)
    assert not follow_hints(solver, rules.start).exact
    assert_wins(rules, rules.start, solver.solve(rules.start, Budget()).moves)
