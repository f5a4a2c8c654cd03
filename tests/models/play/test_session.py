import random

import pytest

from burrwood.engine import Game
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.events import Event, PegJumped, PiecesFreed, PiecesSeated, Won
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.session import Session
from burrwood.models.storage.progress import Star
from support.kills import wander
from support.puzzles import write_puzzle
from support.sessions import WIN, resume


@pytest.mark.parametrize(
    ("after", "still_counts"),
    [
        (["undo", "1+"], True),
        (["restart"], False),
        (["restart", "redo"], True),
        (["restart", "restart", "redo"], False),
        (["restart", "2+", "undo", "redo"], False),
    ],
)
def test_help_counts_until_a_restart_that_is_not_redone(after, still_counts):
    session = resume("interlock-3", "1+")
    session.count_hint()
    session.note_shown()
    assert all(session.act(action).accepted for action in after)
    assert {(each.hints_used, each.was_shown) for each in (session, resume())} == {
        (still_counts, still_counts)
    }


def test_the_views_of_a_long_game_agree_with_its_lists():
    actions = wander(Game(load("interlock-3").rules), random.Random(0), 300)
    resume("interlock-3", *actions, "undo")
    game = resume().game
    assert (list(game.past), game.past[-1], game.past[-2:]) == (game.states, game.state, game.states[-2:])
    assert (game.history[: game.played], game.history[game.played :]) == (game.moves, game.undone)


def heard(session, *actions):
    events = []
    session.events.listen(Event, events.append)
    for action in actions:
        session.act(action)
    session.events.clear()
    return events


def names(events):
    return " ".join(type(event).__name__ for event in events)


def test_fixed_axes_announce_blocks_pieces_out_and_home_and_the_win():
    session = resume()
    assert names(heard(session, "2++", "2+")) == "Moved PiecesBlocked Refused PiecesBlocked"
    assert heard(session, "2=")[1:] == [PiecesSeated((2,))]
    assert names(heard(session, "undo", "redo", "restart", "undo")) == "Undone Redone Restarted Refused"
    assert heard(session, *WIN)[-2:] == [PiecesFreed((2,)), Won()]


def test_free_moves_announce_pieces_out_and_home(tmp_path):
    session = resume(write_puzzle(tmp_path / "ring.toml", rules="free", layers=[["111", "121", "111"]]))
    assert names(heard(session, "2:x+", "2:z+")) == "Refused PiecesBlocked Moved"
    assert heard(session, "2:z-")[1:] == [PiecesSeated((2,))]
    assert heard(session, "2:z++")[1:] == [PiecesFreed((2,)), Won()]


def test_a_jump_is_announced_with_the_pegs_left():
    assert heard(resume("peg-full"), "4,2-4,4")[1:] == [PegJumped(31)]


@pytest.mark.parametrize(
    ("detour", "help_taken", "stars"),
    [
        ([], None, {Star.SOLVED, Star.NO_HINTS, Star.PAR}),
        (["2+", "2-"], None, {Star.SOLVED, Star.NO_HINTS}),
        ([], Session.count_hint, {Star.SOLVED, Star.PAR}),
        ([], Session.note_shown, set()),
    ],
)
def test_a_win_earns_and_stores_its_stars(detour, help_taken, stars):
    session = resume("interlock-3", *detour)
    session.solution = session.solve_from_start(Budget())
    if help_taken:
        help_taken(session)
    assert session.stars == set()
    heard(session, *WIN)
    assert session.stars == stars
    assert resume().profile.progress.stars(session.fingerprint, STANDARD) == stars


def test_a_shown_solution_takes_no_star_away():
    session = resume("interlock-3", *WIN, "restart")
    session.note_shown()
    heard(session, *WIN)
    assert resume().profile.progress.stars(session.fingerprint, STANDARD) == {Star.SOLVED, Star.NO_HINTS}
