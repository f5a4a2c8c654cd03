"""The peg solver and its proofs, against a plain search and against independent answers."""

import json
import math
import random
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings

from burrwood.engine import Game, limits
from burrwood.engine.pegs import beam, solver
from burrwood.engine.pegs.bitboard import BitBoard
from burrwood.engine.pegs.chain_solver import FewestChainsSolver
from burrwood.engine.pegs.grid import SQUARE, TRIANGLE
from burrwood.engine.pegs.moves import chains_of
from burrwood.engine.pegs.pagodas import Pagodas
from burrwood.engine.pegs.proofs import QuickProofs
from burrwood.engine.pegs.rules import PegProof, PegSolitaire
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.search import Budget, SearchProof
from burrwood.models import load
from burrwood.models.kinds.pegs.table_file import load_table
from support import outside_data
from support.plain_pegs import (
    chain_counter,
    drawn,
    no_table,
    play_at_random,
    played,
    random_rules,
    rectangle,
    small_games,
    solution_counter,
    triangle,
)

STANDARD = load("peg-full").rules
LOST_WITHOUT_QUICK_PROOF = "--oo.--/--o..--/.o..ooo/oooo.o./oo....o/--.o.--/--o.o--"


def check_against_plain_search(game, table=no_table):
    rules = game.rules
    solutions = solution_counter(rules)
    winnable = [solutions(state) > 0 for state in game.states]
    hint = PegSolver(rules, table).hint(game.states, Budget())
    assert hint.exact
    if game.won:
        assert hint.status == "won"
    elif winnable[-1]:
        assert hint.move in hint.winning
        assert set(hint.winning) == {j for j in game.legal_moves if solutions(rules.apply(game.state, j)[0])}
    else:
        assert hint.proof
        assert hint.status == ("undo" if winnable[0] else "unsolvable")
        assert hint.undo == (winnable.count(False) if winnable[0] else 0)
    solution = PegSolver(rules, table).solve(game.state, Budget())
    assert solution.status == ("solved" if winnable[-1] else "unsolvable")
    assert played(rules, [*game.moves, *solution.moves]).won == winnable[-1]


def cancelled_after(pulses):
    countdown = iter(range(pulses))
    return Budget(pulse=lambda budget: next(countdown, None) is None and budget.cancel())


def test_played_games_match_the_outside_answers():
    for case in json.loads(outside_data("peg/played.json").read_text()):
        game = played(STANDARD, case["moves"].split())
        hint = PegSolver(STANDARD, load_table).hint(game.states, Budget())
        assert hint.exact
        assert hint.undo == case["undo"]
        assert sorted(map(str, hint.winning)) == sorted(case["winning_jumps"])
        solution = PegSolver(STANDARD, load_table).solve(game.state, Budget())
        assert solution.status == ("solved" if case["winnable"] else "unsolvable")


def test_set_up_positions_match_the_outside_answers():
    for case in json.loads(outside_data("peg/edited.json").read_text()):
        rules = drawn(case["board"])
        solution = PegSolver(rules, load_table).solve(rules.start, Budget())
        assert solution.status == ("solved" if case["winnable"] else "unsolvable")
        assert played(rules, solution.moves).won == case["winnable"]


@settings(max_examples=200)
@given(small_games())
def test_small_boards_match_plain_search(game):
    check_against_plain_search(game)


@settings(max_examples=200)
@given(small_games())
def test_small_boards_match_plain_search_when_they_are_searched_like_large_ones(game):
    with (
        patch.object(solver, "WIDTHS", (1, 3, 10, 10**6)),
        patch.multiple(beam, POSITIONS_PER_SAMPLE=4, CHUNK_HOLES=200, PERIMETER_POSITIONS=2),
    ):
        check_against_plain_search(game)


@pytest.mark.parametrize("holes", [sorted(STANDARD.holes), rectangle(8, 8), rectangle(13, 11)], ids=len)
def test_few_pegs_on_large_boards_match_plain_search(holes):
    given(small_games(holes))(lambda game: check_against_plain_search(game, load_table))()


@pytest.mark.parametrize("finish", [(4, 4), (4, 1), (1, 4), (7, 4), (4, 7)])
def test_the_standard_game_with_a_finish_hole_needs_no_search(finish):
    """The table's verdict on every jump of a game is checked by a search that does without it."""
    rules = STANDARD.with_finish([finish])
    padded = PegSolitaire(rules.holes | {(1, 1)}, rules.start, finish=[finish])  # No jump reaches (1,1).
    searcher = PegSolver(padded, no_table)
    game = Game(rules)
    rng = random.Random(str(finish))
    while not game.won:
        hint = PegSolver(rules, load_table).hint(game.states, Budget(0))
        assert hint.exact
        if len(game.state) <= 19:
            assert hint.winning == searcher.hint([game.state], Budget()).winning
        game.play(rng.choice(hint.winning))


def test_a_finish_hole_of_the_wrong_colour_is_ruled_out():
    rules = STANDARD.with_finish([(3, 3)])
    hint = PegSolver(rules, load_table).hint(played(rules, ["d2-d4"]).states, Budget(0))
    assert hint.status == "unsolvable"
    assert hint.proof == PegProof.COLOURS


@pytest.mark.parametrize("grid", [SQUARE, TRIANGLE])
def test_quick_proofs_never_rule_out_a_win(grid):
    rng = random.Random(3)
    used = Counter()
    for _ in range(700):
        rules = random_rules(rng, grid=grid)
        if proof := PegSolver(rules, no_table).ruled_out(rules.start):
            assert not solution_counter(rules)(rules.start)
            used[proof] += 1
    assert set(used) == {PegProof.COLOURS, PegProof.PAGODA, SearchProof.EXHAUSTED}


def test_quick_proofs_spare_every_winnable_position_of_the_triangle():
    rules = triangle(5, (1, 1))
    board = BitBoard(rules)
    proofs = QuickProofs(board, None)
    layer = {board.pack([hole]) for hole in board.holes}
    while layer:
        assert not any(map(proofs.refute, layer))
        layer = {parent for position in layer for parent in board.parents(position)}


def test_learnt_pagodas_keep_every_winnable_position():
    rng = random.Random(4)
    board = BitBoard(STANDARD)
    pagodas = Pagodas(board, QuickProofs(board, None).endings(board.pack(STANDARD.start)))
    lost = [board.pack(play_at_random(STANDARD, rng.randint(10, 22), rng).state) for _ in range(200)]
    refuted = [position for position in lost if pagodas.learn(position, Budget())]
    assert len(refuted) > 50
    assert not pagodas.allow(board.batch(refuted)).any()
    stored = load_table().stored[::20]
    assert pagodas.allow(stored[np.bitwise_count(stored) > 1]).all()
    assert pagodas.allow(stored ^ board.full).all()


def test_a_stray_peg_is_ruled_out_without_search():
    proofs = set()
    for stray in rectangle(3, 3):
        rules = PegSolitaire(rectangle(20, 20), [stray, *((x + 13, y + 13) for x, y in rectangle(7, 7))])
        proofs.add(PegSolver(rules, no_table).ruled_out(rules.start))
    assert proofs == {PegProof.COLOURS, PegProof.PAGODA}


def test_absence_from_the_table_is_no_proof_for_a_set_up_position():
    rules = STANDARD.with_vacancy((4, 1))
    assert BitBoard(rules).pack(rules.start) not in load_table()
    assert played(rules, PegSolver(STANDARD, load_table).solve(rules.start, Budget()).moves).won


def test_the_table_serves_a_cross_drawn_anywhere():
    rules = PegSolitaire.from_rows(["", *("--" + row for row in STANDARD.to_rows(STANDARD.start))])
    game = played(rules, ["f3-f5", "f6-f4", "d5-f5", "g5-e5", "i5-g5", "f8-f6"])
    hint = PegSolver(rules, load_table).hint(game.states, Budget(0))
    assert hint.undo == 1
    assert hint.exact
    assert hint.proof == PegProof.TABLE


def test_a_large_board_is_won_and_the_line_remembered():
    game = Game(PegSolitaire(rectangle(12, 12), rectangle(12, 12)).with_vacancy((5, 5)))
    pegs = PegSolver(game.rules, no_table)
    assert pegs.solve(game.state, Budget()).status == "solved"
    while not game.won:
        assert game.play(pegs.hint(game.states, Budget(0), thorough=False).move).accepted


def test_a_pattern_is_reached_from_the_full_board():
    rules = STANDARD.with_finish(play_at_random(STANDARD, 20, random.Random(7)).state)
    assert played(rules, PegSolver(rules, no_table).solve(rules.start, Budget()).moves).won


def test_a_quick_undo_reaches_a_position_that_can_be_won():
    rng = random.Random(5)
    rules = load("peg-french").rules
    for _ in range(5):
        game = play_at_random(rules, 20, rng)
        hint = PegSolver(rules, no_table).hint(game.states, Budget(), thorough=False)
        assert hint.status == "undo"
        assert PegSolver(rules, no_table).solve(game.states[-1 - hint.undo], Budget()).status == "solved"


def test_cancelling_at_any_point_gives_no_wrong_answer_then_or_later():
    rng = random.Random(6)
    statuses = set()
    rules = PegSolitaire(rectangle(6, 4), rectangle(6, 4)).with_vacancy((3, 1))
    for jumps in (2, 6, 10, 12, 14):
        game = play_at_random(rules, jumps, rng)
        truth = PegSolver(rules, no_table).hint(game.states, Budget())
        for pulses in (0, 10, 30, 60, 100, 200, 400):
            pegs = PegSolver(rules, no_table)
            hint = pegs.hint(game.states, cancelled_after(pulses))
            statuses.add((hint.status, hint.exact))
            if hint.status != "unknown":
                assert hint.status == truth.status
                assert hint.undo >= truth.undo
                assert set(hint.winning) <= set(truth.winning)
                assert hint == truth or not hint.exact
            assert pegs.hint(game.states, Budget()) == truth
    assert statuses >= {("unknown", True), ("move", False), ("undo", False)}


def test_running_out_of_memory_is_unknown(monkeypatch):
    rules = drawn(LOST_WITHOUT_QUICK_PROOF)
    assert PegSolver(rules, load_table).solve(rules.start, Budget()).proof == SearchProof.EXHAUSTED
    monkeypatch.setattr(limits, "PEG_SEARCH_BYTES", 2000)
    assert PegSolver(rules, load_table).solve(rules.start, Budget()).status == "unknown"


def test_analysis_names_what_it_did_not_settle():
    french = load("peg-french").rules
    assert PegSolver(drawn("oo."), no_table).analyse(Budget()).as_json() == {
        "holes": 3,
        "pegs": 2,
        "winnable": True,
        "winning_jumps": ["1,1-3,1"],
        "proof": None,
    }
    lost = PegSolver(french.with_vacancy((4, 4)), no_table).analyse(Budget()).as_json()
    assert lost == {"holes": 37, "pegs": 36, "winnable": False, "winning_jumps": [], "proof": "colours"}
    cancelled = PegSolver(french, no_table).analyse(cancelled_after(0)).as_json()
    assert cancelled["unknown"] == ["winnable", "winning_jumps", "proof"]
    assert cancelled["winnable"] is None


@pytest.mark.parametrize("holes", [None, sorted(STANDARD.holes), rectangle(9, 9)], ids=["small", "33", "81"])
def test_the_fewest_chains_match_plain_search(holes):
    @settings(max_examples=40 if holes else 150)
    @given(small_games(holes))
    def check(game):
        rules = game.rules
        in_hand = game.moves[-1].target if game.moves else None
        fewest = chain_counter(rules)(game.state, in_hand)
        solution = FewestChainsSolver(rules, load_table).solve(game.state, Budget(), game.previous_state)
        assert solution.optimal == (fewest < math.inf)
        if solution.optimal:
            assert played(rules, [*game.moves, *solution.moves]).won
            assert len(solution.moves) - solution.continues == fewest

    check()


@pytest.mark.parametrize(
    ("rules", "fewest"),
    [
        (triangle(5, (1, 1)), 10),
        (triangle(5, (1, 1)).with_finish([(1, 1)]), 10),
        (triangle(5, (1, 3)), 9),
        (triangle(5, (1, 3)).with_finish([(1, 3)]), 9),
        (load("peg-after-16").rules, 9),
        (load("peg-after-24").rules, 5),
    ],
)
def test_following_hints_wins_in_the_known_fewest_chains(rules, fewest):
    game = Game(rules)
    pegs = FewestChainsSolver(rules, load_table)
    assert pegs.analyse(Budget()).fewest_chains == fewest
    while not game.won:
        hint = pegs.hint(game.states, Budget())
        assert hint.exact
        assert len(chains_of(game.moves)) + hint.remaining - hint.continues == fewest
        game.play(hint.move)
    assert len(chains_of(game.moves)) == fewest


def test_a_search_for_chains_that_is_cut_short_wins_but_claims_no_proof():
    rules = load("peg-french").rules
    solution = FewestChainsSolver(rules, no_table).solve(rules.start, cancelled_after(600))
    assert played(rules, solution.moves).won
    assert not solution.optimal
