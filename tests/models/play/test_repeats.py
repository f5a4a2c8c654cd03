"""Loops, positions that were seen before, the bookmark, and the count of a lost game."""

import random

from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine import Game
from burrwood.engine.game import HistoryEnd
from burrwood.models import load
from burrwood.models.play.repeats import find_loops
from burrwood.models.play.standing import standing_of
from support.puzzles import SHORTEST_DEAD_END, write_puzzle
from support.sessions import WIN, resume


@given(st.lists(st.integers(0, 5), min_size=1, max_size=20))
def test_without_its_loops_a_game_makes_the_same_steps_and_repeats_nothing(positions):
    loops = find_loops(positions)
    kept = [move for move in range(len(positions) - 1) if not any(move in loop for loop in loops)]
    path = [positions[0], *(positions[move + 1] for move in kept)]
    assert [positions[move] for move in kept] == path[:-1]
    assert path[-1] == positions[-1]
    assert len(set(path)) == len(path)


def test_a_position_is_seen_before_even_on_a_line_that_was_undone_in_an_earlier_run():
    assert not resume("interlock-3", "1+", "1+").repeats.last_move_repeats()
    assert resume("interlock-3", "restart", "1+2").repeats.last_move_repeats()
    assert not resume("interlock-3", "1+").repeats.last_move_repeats()


def test_after_a_win_the_puzzle_is_met_afresh():
    assert not resume("interlock-3", *WIN, "restart", WIN[0]).repeats.last_move_repeats()


def test_under_free_moves_only_the_places_within_a_group_matter(tmp_path):
    path = str(write_puzzle(tmp_path / "row.toml", rules="free", layers=[["1234"]]))
    assert not resume(path, "1:y+").repeats.last_move_repeats()
    session = resume(path, "2,3,4:y+")
    assert session.game.state != session.rules.start
    assert session.repeats.last_move_repeats()
    assert session.repeats.loops() == [range(2)]
    assert not resume(path, "1:x--").repeats.last_move_repeats()
    assert resume(path, "undo", "1:z++").repeats.last_move_repeats()


def test_the_bookmark_always_leads_to_the_moves_that_it_was_set_after():
    rng = random.Random(0)
    game = Game(load("peg-triangle"))
    assert game.play("return") == (False, HistoryEnd.NO_BOOKMARK)
    game.play("bookmark")
    marked = game.moves, game.state
    for _ in range(600):
        action = rng.choice([*game.legal_moves, "undo", "redo", "restart", "bookmark", "return"])
        game.play(action)
        if action == "bookmark":
            marked = game.moves, game.state
        elif action == "return":
            assert (game.moves, game.state) == marked


def test_the_bookmark_outlasts_the_program_and_a_branch():
    marked = resume("peg-full", "d2-d4", "f3-d3", "bookmark").game.moves
    resume("peg-full", "restart", "d6-d4")
    assert resume("peg-full", "return").game.moves == marked
    assert resume("peg-full").game.moves == marked


def test_the_bookmark_does_not_wash_out_a_solution_that_was_shown():
    resume("interlock-3", *WIN[:-1]).note_shown()
    assert not resume("interlock-3", "bookmark", "restart").was_shown
    assert not resume("interlock-3", "return", WIN[-1]).stars


def test_a_lost_game_records_the_fewest_pegs_left(tmp_path):
    path = str(write_puzzle(tmp_path / "line.toml", board=[".oo.o."]))
    assert resume(path, "c1-a1").fewest_left == 2
    assert resume("peg-full", *SHORTEST_DEAD_END[:-1]).fewest_left is None
    assert resume("peg-full", SHORTEST_DEAD_END[-1]).fewest_left == 26
    session = resume("peg-full", "restart")
    while jumps := session.game.legal_moves:
        session.act(jumps[0])
    fewest = len(session.game.state)
    session = resume("peg-full", "restart", *SHORTEST_DEAD_END)
    assert (
        standing_of(session.puzzle, session.fingerprint, session.profile.progress).fewest_left == fewest < 26
    )
