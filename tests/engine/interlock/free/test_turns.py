import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from burrwood.engine import BadMove, Game
from burrwood.engine.interlock import arcs
from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves, NothingStays
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.free.turns import NoTurns, PivotOutside, Turn, turn_between
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget
from burrwood.models import load
from support import outside_data
from support.plain_turns import deepest_overlap, every_turn, is_clear

FIXTURES = Path(__file__).parents[3] / "fixtures" / "turning"


def turning(name, play=0.0):
    return load(FIXTURES / f"{name}.toml").rules.with_play(play)


def dotted(rules):
    """Return the moves of each split, with "t" and the number of turns where there are any."""
    splits = Disassembler(rules).splits(rules.whole, Pace(Budget()))
    counts = [(len(moves), sum(isinstance(move, Turn) for move in moves)) for moves in splits]
    return ".".join(f"{moves}t{turns}" if turns else str(moves) for moves, turns in counts)


def scattered(seed, play):
    """Return rules for three loose heaps of voxels, which have many turns that only just fit or fail."""
    cells = random.Random(seed).sample(list(product(range(4), range(4), range(2))), 7)
    return FreeMoves([set(cells[:3]), set(cells[3:5]), set(cells[5:])], play=play)


def wandered(rules, seed, moves):
    game = Game(rules)
    chance = random.Random(seed)
    for _ in range(moves):
        assert game.play(chance.choice(game.legal_moves))
        if game.won:
            game.undo()
    return game


@pytest.mark.parametrize(("play", "shift"), [(0, 0), (0.08, 0), (0.1, 0.35 - 0.2j), (0.3, -0.5 + 0.5j)])
@pytest.mark.parametrize("parity", [0, 0.5])
def test_the_exact_test_agrees_with_sampling(play, shift, parity):
    cells = np.array([complex(u + parity, v + parity) for u, v in product(range(-4, 4), repeat=2)])
    mover, still = (each.ravel() for each in np.meshgrid(cells[::3], cells - shift))
    mover_units, still_units = (
        np.rint([z.real * arcs.UNIT, z.imag * arcs.UNIT]).astype(int) for z in (mover, still)
    )
    exact = arcs.squares_meet(mover_units, still_units, arcs.half_side(play))
    depth = deepest_overlap(mover, still, 1 - play, angles=720)
    assert exact[depth > 1e-9].all()
    assert not exact[depth < -0.01].any()
    if not play:
        assert (exact == (depth > 1e-9)).all()
    assert 100 < exact.sum() < len(exact) / 2


@pytest.mark.parametrize(("play", "spins"), [(0.171, False), (0.172, True)])
def test_a_voxel_spins_between_its_neighbours_once_its_diagonal_fits(play, spins):
    rules = FreeMoves([set(product(range(3), (-1, 0, 1), [0])) - {(1, 0, 0)}, {(1, 0, 0)}], play=play)
    assert Game(rules).play("2:rz+@1.5,0.5").accepted == spins


@pytest.mark.parametrize(("seed", "play"), [(1, 0.0), (2, 0.0), (3, 0.1), (4, 0.25)])
def test_the_search_finds_just_the_turns_that_the_rules_accept_and_sampling_confirms_them(seed, play):
    rules = scattered(seed, play)
    state = rules.whole
    candidates = list(every_turn(rules, state, rules.everyone))
    shifts = {turn: rules.shift_for(state, turn) for turn in candidates}
    found = [move for move in rules.legal_moves(state) if isinstance(move, Turn)]
    assert set(found) == {turn for turn, shift in shifts.items() if shift is not None}
    assert 0 < len(found) < len(candidates)
    for turn in random.Random(seed).sample(candidates, 80):
        moving = set().union(*(rules.shapes[piece - 1] for piece in turn.pieces))
        still = set().union(*rules.shapes) - moving
        assert is_clear(turn, moving, still, play, shifts[turn] or (0, 0, 0)) == (turn in found)


def test_a_turn_keeps_its_meaning_when_written_undone_or_carried():
    chance = random.Random(1)
    rules = turning("latchkey")
    for turn in chance.sample(list(every_turn(rules, rules.whole, rules.everyone)), 100):
        frame = Placement(tuple(chance.choices(range(-5, 5), k=3)), chance.randrange(24))
        carried = turn.transformed(frame)
        assert rules.parse(str(carried)) == carried
        assert turn.motion.then(turn.inverse.motion) == Placement()
        assert turn.motion.then(frame) == frame.then(carried.motion)
        assert turn_between((frame,), (frame.then(turn.motion),)) == Turn((1,), turn.axis, turn.pivot)


def test_a_turn_is_anticlockwise_from_the_end_of_its_axis_and_each_counts_once():
    game = Game(FreeMoves([{(0, 0, 0), (1, 0, 0)}, {(0, 0, 1)}], play=0.0))
    assert game.play("1:RZ+@0.5,0.5")
    assert game.rules.voxels(game.state, 1) == {(0, 0, 0), (0, 1, 0)}
    assert game.play("1:rz+@0.5,0.5")
    assert game.score == 2


def test_a_refused_turn_says_why():
    game = Game(FreeMoves([{(0, 0, 0), (1, 0, 0), (2, 0, 0)}, {(1, 2, 0)}], play=0.0))
    assert isinstance(game.play("1:rz+@9,9").obstacle, PivotOutside)
    assert isinstance(game.play("1,2:rz+@1,1").obstacle, NothingStays)
    block = game.play("1:rz+@0,0").obstacle
    [contact] = block.contacts
    assert (contact.blocker, contact.voxel, contact.ahead) == (2, (2, 0, 0), (1, 2, 0))
    # The bar's upper edge, one voxel from the pivot, meets the corner (2, 2).
    assert block.share * 90 == pytest.approx(45 - np.degrees(np.arcsin(1 / 8**0.5)), abs=0.25)
    assert contact.point == pytest.approx((2, 2, 0.5))
    assert not game.moves


@pytest.mark.parametrize("text", ["1:rz+@1,0.5", "1:rz+@1.2,1", "1:rz@1,1", "1:rz+", "3:rz+@1,1"])
def test_what_is_no_turn(text):
    with pytest.raises(BadMove):
        turning("latchkey").parse(text)


def test_free_moves_have_no_turns():
    with pytest.raises(NoTurns):
        Game(turning("latchkey", None)).play("2:rz+@1,0")


def test_a_piece_that_looks_the_same_turned_is_at_home():
    rules = FreeMoves([{(0, 0, 0), (1, 0, 0)}, {(0, 0, 1)}], assembling=True, play=0.0)
    state, outcome = rules.apply(rules.whole, Turn((2,), Axis.PLUS_Z, (1, 1, 0)))
    assert outcome
    assert rules.won(state)


@pytest.mark.parametrize(
    ("name", "answer"), [("quarter-turn", "2t1"), ("latchkey", "4t1"), ("three-in-a-twist", "4t1.2")]
)
def test_known_answers(name, answer):
    assert dotted(turning(name, None)) == "0"
    assert dotted(turning(name)) == answer


@pytest.mark.parametrize(("name", "needed"), [("sliproad", 0.1), ("wedlock", 0.1), ("convolution", 0.18)])
def test_published_puzzles_need_the_known_play(name, needed):
    rules = load(outside_data(f"turning/published/{name}.toml")).rules.with_play(0.0)
    facts = FreeSolver(rules).analyse(Budget(120))
    assert (facts.comes_apart, facts.play_needed) == (False, needed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("assembling", [False, True])
def test_the_solver_wins_from_wherever_a_player_has_got_to(seed, assembling):
    rules = turning("three-in-a-twist")
    game = wandered(rules.other_way() if assembling else rules, seed, 4 * seed)
    solution = FreeSolver(game.rules).solve(game.state, Budget(), game.previous_state)
    assert all(game.play(str(move)) for move in solution.moves)
    assert game.won
