"""Other starts and goals on a peg board, each with its own save and record."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.models import PuzzleError, load
from burrwood.models.kinds.modes import STANDARD, ModeOptions
from burrwood.models.kinds.pegs.modes import is_practice, mode_between
from burrwood.models.kinds.registry import mode_for, rules_in
from burrwood.models.play.session import Session
from burrwood.models.storage.progress import Star

FULL = load("peg-full")
pegs = st.frozensets(st.sampled_from(sorted(FULL.rules.holes)), min_size=1)


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        (ModeOptions(empty="4,4"), STANDARD),
        (ModeOptions(empty="c1"), "empty-3-1"),
        (ModeOptions(finish="(4, 4)"), "finish-4-4"),
        (ModeOptions(empty="3,1", finish="31"), "empty-3-1_finish-3-1"),
    ],
)
def test_options_name_a_mode(options, mode):
    assert mode_for(FULL, options) == mode


@pytest.mark.parametrize(
    ("puzzle", "finish", "cause"),
    [
        ("peg-full", "1,1", r"no hole at \(1,1\)"),
        ("peg-full", "", "takes a hole"),
        ("loom", "4,4", "only peg"),
    ],
)
def test_a_finish_that_cannot_be_is_refused(puzzle, finish, cause):
    with pytest.raises(PuzzleError, match=cause):
        mode_for(load(puzzle), ModeOptions(finish=finish))


@pytest.mark.parametrize("mode", ["setup-0", "leave-fffffffff", "finish-4", ""])
def test_a_damaged_mode_is_refused(mode):
    with pytest.raises(PuzzleError):
        rules_in(FULL, mode)


@given(st.sampled_from([FULL, load("peg-central")]), pegs, st.none() | pegs)
def test_any_start_and_goal_has_a_mode(puzzle, start, finish):
    rules = rules_in(puzzle, mode_between(puzzle.rules, puzzle.rules.with_start(start).with_finish(finish)))
    assert rules.start == start
    assert rules.finish == finish


def test_only_a_game_as_hard_as_the_puzzle_solves_it():
    assert not any(is_practice(FULL.rules, mode) for mode in (STANDARD, "empty-3-1", "finish-4-4"))
    assert all(is_practice(FULL.rules, mode) for mode in ("setup-3", "empty-3-1_leave-3"))
    assert is_practice(load("peg-central").rules, "anywhere")


def test_each_goal_has_its_own_save(profile):
    Session(profile, FULL, STANDARD).act("d2-d4")
    central = Session(profile, FULL, "finish-4-4")
    assert not central.game.can_undo
    for move in ("b4-d4", "e4-c4"):
        central.act(move)
    assert central.switched(STANDARD).game.score == 1
    assert Session(profile, FULL, "finish-4-4").game.score == 2


def test_a_saved_chain_is_resumed_jump_by_jump(profile):
    puzzle = load("peg-long-run")
    Session(profile, puzzle, STANDARD).act("a5-c5-c3-e3")
    assert Session(profile, puzzle, STANDARD).game.score == 3


@pytest.mark.parametrize(
    ("moves", "has_star"), [(["a5-c5-c3-e3-g3"], True), (["a5-c5-c3-e3", "f3-d3"], False)]
)
def test_the_fewest_chains_earn_a_star(profile, moves, has_star):
    session = Session(profile, load("peg-long-run"), STANDARD)
    for move in moves:
        session.act(move)
    assert session.game.won
    assert (Star.CHAINS in profile.progress.stars(session.fingerprint, STANDARD)) == has_star
