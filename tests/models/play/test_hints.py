"""The hint ladder, which the window and the terminal share."""

from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.hints import HintLadder, HintStep
from burrwood.models.play.session import Session
from support.puzzles import SHORTEST_DEAD_END


def session_after(profile, puzzle, moves):
    session = Session(profile, load(puzzle), STANDARD)
    assert all(map(session.act, moves))
    return session


def ask(ladder, seconds=30):
    """Make one request as an interface does, and return how much of the hint to give."""
    ladder.ask()
    if ladder.needs_search:
        ladder.answer(ladder.search()(Budget(seconds)))
    return ladder.step


def test_each_request_gives_more_and_all_count_as_one_hint(profile):
    session = session_after(profile, "interlock-3", [])
    ladder = HintLadder(session)
    assert [ask(ladder) for _ in range(3)] == [HintStep.NUDGE, HintStep.TELL, HintStep.PLAY]
    assert ladder.next_step is None
    assert session.hints_used == 1


def test_a_move_starts_the_ladder_again(profile):
    session = session_after(profile, "interlock-3", [])
    ladder = HintLadder(session)
    ask(ladder)
    session.act(ladder.hint.move)
    assert ladder.hint is None
    assert ask(ladder) is HintStep.NUDGE


def test_a_lost_game_is_told_at_once_how_far_to_go_back(profile):
    ladder = HintLadder(session_after(profile, "peg-full", SHORTEST_DEAD_END))
    assert [ask(ladder) for _ in range(2)] == [HintStep.TELL, HintStep.PLAY]
    assert ladder.hint.status == "undo"


def test_a_search_that_ran_out_of_time_costs_nothing_and_is_tried_again(profile):
    session = session_after(profile, "interlock-3", [])
    ladder = HintLadder(session)
    ask(ladder, seconds=-1)
    assert ladder.hint.status == "unknown"
    assert session.hints_used == 0
    ask(ladder)
    assert ladder.hint.status == "move"


def test_the_hint_continues_the_last_slide(profile):
    ladder = HintLadder(session_after(profile, "interlock-3", ["1++", "2+", "3++", "2-"]))
    ask(ladder)
    assert str(ladder.hint.move) == "2--"
