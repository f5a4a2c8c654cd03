import json
import random
from functools import cache

import numpy as np
import pytest

from burrwood.engine import Game, limits
from burrwood.engine.pegs import beam, solver
from burrwood.engine.pegs.board import Board
from burrwood.engine.pegs.pagodas import Pagodas
from burrwood.engine.pegs.proofs import Proofs
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.search import Budget, Proof
from burrwood.models import load
from burrwood.models.peg_table import load_table
from support import outside_data

STANDARD = load("peg-full").rules
LOST = "--oo.--/--o..--/.o..ooo/oooo.o./oo....o/--.o.--/--o.o--"  # and no quick proof shows it


def drawn(board):
    return PegSolitaire.from_rows(board.split("/"))


def rectangle(columns, rows):
    return [(x, y) for x in range(1, columns + 1) for y in range(1, rows + 1)]


def no_table():
    raise AssertionError("the table is not needed here")


def played(rules, moves):
    game = Game(rules)
    assert all(game.play(move).accepted for move in moves)
    return game


def reference(rules):
    """Plain recursion over the rules themselves."""

    @cache
    def winnable(state):
        return rules.won(state) or any(winnable(rules.apply(state, j)[0]) for j in rules.legal_moves(state))

    return winnable


def random_puzzle(rng, holes=None):
    """Half are scattered, and mostly lost. Half are played backward from one peg, so they can be won."""
    if holes is None:
        holes = [h for h in rectangle(rng.randint(1, 6), rng.randint(3, 5)) if rng.random() < 0.9] or [(1, 1)]
    count = rng.randint(1, min(len(holes), 10))
    if rng.random() < 0.5:
        return PegSolitaire(holes, rng.sample(holes, count))
    backward = play_at_random(PegSolitaire(holes, holes).with_vacancy(rng.choice(holes)), count, rng)
    return PegSolitaire(holes, set(holes) - backward.state)


def play_at_random(rules, jumps, rng):
    game = Game(rules)
    while len(game.moves) < jumps and game.legal_moves:
        game.play(rng.choice(game.legal_moves))
    return game


def check_against_reference(game, table=no_table):
    rules, winnable = game.rules, reference(game.rules)
    verdicts = [winnable(state) for state in game.states]
    hint = PegSolver(rules, table).hint(game.states, Budget())
    assert hint.exact
    if game.won:
        assert hint.status == "won"
    elif verdicts[-1]:
        assert hint.status == "move" and hint.move in hint.winning
        assert set(hint.winning) == {j for j in game.legal_moves if winnable(rules.apply(game.state, j)[0])}
    elif verdicts[0]:
        assert (hint.status, hint.undo) == ("undo", verdicts.count(False)) and hint.proof
    else:
        assert hint.status == "unsolvable" and hint.proof
    solution = PegSolver(rules, table).solve(game.state, Budget())
    assert solution.status == ("solved" if verdicts[-1] else "unsolvable")
    assert played(rules, [*game.moves, *solution.moves]).won == verdicts[-1] == solution.optimal


def test_played_games_match_the_outside_answers():
    for case in json.loads(outside_data("peg/played.json").read_text()):
        game = played(STANDARD, case["moves"].split())
        hint = PegSolver(STANDARD, load_table).hint(game.states, Budget())
        assert hint.exact and hint.undo == case["undo"]
        assert sorted(map(str, hint.winning)) == sorted(case["winning_jumps"])
        solution = PegSolver(STANDARD, load_table).solve(game.state, Budget())
        assert solution.status == ("solved" if case["winnable"] else "unsolvable")


def test_set_up_positions_match_the_outside_answers():
    for case in json.loads(outside_data("peg/edited.json").read_text()):
        rules = drawn(case["board"])
        solution = PegSolver(rules, load_table).solve(rules.start, Budget())
        assert solution.status == ("solved" if case["winnable"] else "unsolvable")
        assert played(rules, solution.moves).won == case["winnable"]


@pytest.mark.parametrize("strained", [False, True])
def test_small_boards_match_plain_search(strained, monkeypatch):
    if strained:  # make small searches drop positions and learn pagoda functions, as large ones do
        monkeypatch.setattr(solver, "_WIDTHS", (1, 3, 10, 10**6))
        monkeypatch.setattr(beam, "_POSITIONS_A_LESSON", 4)
        monkeypatch.setattr(beam, "_CHUNK_HOLES", 200)
    rng = random.Random(strained)
    for _ in range(300):
        check_against_reference(play_at_random(random_puzzle(rng), rng.randint(0, 6), rng))


@pytest.mark.parametrize("holes", [sorted(STANDARD.holes), rectangle(8, 8), rectangle(13, 11)], ids=len)
def test_few_pegs_on_large_boards_match_plain_search(holes):
    rng = random.Random(2)
    for _ in range(40):
        game = play_at_random(random_puzzle(rng, holes), rng.randint(0, 4), rng)
        check_against_reference(game, load_table)


def test_quick_proofs_never_rule_out_a_win():
    rng, used = random.Random(3), set()
    for _ in range(1500):
        rules = random_puzzle(rng)
        if proof := PegSolver(rules, no_table).ruled_out(rules.start):
            assert not reference(rules)(rules.start)
            used.add(proof)
    assert used == {Proof.COLOURS, Proof.PAGODA, Proof.EXHAUSTED}


def test_learnt_pagodas_keep_every_winnable_position():
    rng, board = random.Random(4), Board(STANDARD.holes)
    pagodas = Pagodas(board, Proofs(board).endings(board.pack(STANDARD.start)))
    lost = [board.pack(play_at_random(STANDARD, rng.randint(10, 22), rng).state) for _ in range(200)]
    refuted = [position for position in lost if pagodas.learn(position, Budget())]
    assert len(refuted) > 50 and not pagodas.allow(board.batch(refuted)).any()
    stored = load_table().stored[::20]
    assert pagodas.allow(stored[np.bitwise_count(stored) > 1]).all()
    assert pagodas.allow(stored ^ board.full).all()


def test_a_stray_peg_is_ruled_out_without_search():
    holes = rectangle(20, 20)
    proofs = set()
    for stray in rectangle(3, 3):
        rules = PegSolitaire(holes, [stray, *((x + 13, y + 13) for x, y in rectangle(7, 7))])
        proofs.add(PegSolver(rules, no_table).ruled_out(rules.start))
    assert proofs == {Proof.COLOURS, Proof.PAGODA}


def test_absence_from_the_table_is_no_proof_for_a_set_up_position():
    rules = STANDARD.with_vacancy((4, 1))
    assert Board(rules.holes).pack(rules.start) not in load_table()
    assert played(rules, PegSolver(STANDARD, load_table).solve(rules.start, Budget()).moves).won


def test_the_table_serves_a_cross_drawn_anywhere():
    rules = PegSolitaire.from_rows(["", *("--" + row for row in STANDARD.to_rows(STANDARD.start))])
    game = played(rules, ["f3-f5", "f6-f4", "d5-f5", "g5-e5", "i5-g5", "f8-f6"])
    hint = PegSolver(rules, load_table).hint(game.states, Budget(0))
    assert (hint.status, hint.undo, hint.proof, hint.exact) == ("undo", 1, Proof.TABLE, True)


def test_a_large_board_is_won_and_the_line_remembered():
    game = Game(PegSolitaire(rectangle(12, 12), rectangle(12, 12)).with_vacancy((5, 5)))
    pegs = PegSolver(game.rules, no_table)
    assert pegs.solve(game.state, Budget()).status == "solved"
    while not game.won:
        assert game.play(pegs.hint(game.states, Budget(0), thorough=False).move).accepted


def test_a_hasty_undo_reaches_a_position_that_can_be_won():
    rng, rules = random.Random(5), load("peg-french").rules
    for _ in range(5):
        game = play_at_random(rules, 20, rng)
        hint = PegSolver(rules, no_table).hint(game.states, Budget(), thorough=False)
        assert hint.status == "undo"
        assert PegSolver(rules, no_table).solve(game.states[-1 - hint.undo], Budget()).status == "solved"


def cancelled_after(pulses):
    countdown = iter(range(pulses))
    return Budget(pulse=lambda budget: next(countdown, None) is None and budget.cancel())


def test_cancelling_at_any_point_gives_no_wrong_answer_then_or_later():
    rng, statuses = random.Random(6), set()
    rules = PegSolitaire(rectangle(6, 4), rectangle(6, 4)).with_vacancy((3, 1))
    for jumps in (2, 6, 10, 12, 14):
        game = play_at_random(rules, jumps, rng)
        truth = PegSolver(rules, no_table).hint(game.states, Budget())
        for pulses in (0, 10, 30, 60, 100, 200, 400):
            pegs = PegSolver(rules, no_table)
            hint = pegs.hint(game.states, cancelled_after(pulses))
            statuses.add((hint.status, hint.exact))
            if hint.status != "unknown":
                assert hint.status == truth.status and hint.undo >= truth.undo
                assert set(hint.winning) <= set(truth.winning)
                assert hint == truth or not hint.exact
            assert pegs.hint(game.states, Budget()) == truth
    assert statuses >= {("unknown", True), ("move", False), ("undo", False)}


def test_running_out_of_memory_is_unknown(monkeypatch):
    rules = drawn(LOST)
    assert PegSolver(rules, load_table).solve(rules.start, Budget()).proof == Proof.EXHAUSTED
    monkeypatch.setattr(limits, "PEG_SEARCH_BYTES", 2000)
    assert PegSolver(rules, load_table).solve(rules.start, Budget()).status == "unknown"


def test_analysis_names_what_it_did_not_settle():
    french = load("peg-french").rules
    assert PegSolver(drawn("oo."), no_table).analyse(Budget()) == {
        "holes": 3,
        "pegs": 2,
        "winnable": True,
        "winning_jumps": ["1,1-3,1"],
        "proof": None,
    }
    facts = PegSolver(french.with_vacancy((4, 4)), no_table).analyse(Budget())
    assert (facts["winnable"], facts["winning_jumps"], facts["proof"]) == (False, [], "colours")
    facts = PegSolver(french, no_table).analyse(cancelled_after(0))
    assert facts["unknown"] == ["winnable", "winning_jumps", "proof"] and facts["winnable"] is None
