import subprocess
import sys
from datetime import date, timedelta
from itertools import pairwise

import pytest

from burrwood.engine import Game
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.generation import daily
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from support.puzzles import solution

MONDAY = date(2027, 1, 4)
DAYS = [MONDAY + timedelta(days) for days in range(91)]


def test_a_season_of_peg_positions_are_all_different_and_won_by_replay():
    starts = set()
    for day in DAYS:
        game = Game(daily.load("peg", day, DataDir()).rules)
        assert all(game.play(str(jump)).accepted for jump in daily.peg_game(day).moves)
        assert game.won
        starts.add(game.rules.start)
    assert len(starts) == len(DAYS)
    assert {len(pegs) for pegs in starts} == {9, 11, 12, 14, 15, 17, 18}


def test_the_solver_wins_the_days_pegs_too():
    for day in DAYS[:7]:
        rules = daily.load("peg", day, DataDir()).rules
        assert len(solution(rules)) == len(rules.start) - 1


def test_a_day_is_the_same_everywhere_and_the_pegs_need_no_compiler():
    """Players on different versions should agree, so these may change only on purpose."""
    script = (
        "import datetime, sys; from burrwood.models.generation import daily; day = datetime.date(2027, 1, 4);"
        "print(*daily.peg_game(day).moves[:3], daily.order_for(day).code, 'numba' in sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["4,4-2,4", "6,5-4,5", "5,3-5,5", "11D5-93YR-4SQ", "False"]


def test_no_two_days_place_the_same_order():
    orders = [daily.order_for(day) for day in DAYS]
    assert len({order.code for order in orders}) == len(DAYS)
    assert all(a.shape != b.shape for a, b in pairwise(orders))


def test_ids_name_today_or_any_day():
    assert daily.parse("Daily-Peg") == ("peg", date.today())
    assert daily.parse(daily.id_of("interlock", MONDAY)) == ("interlock", MONDAY)
    assert not any(map(daily.parse, ["daily-peg-2027-02-30", "daily-peg.toml", "daily", "peg-full"]))


def test_each_day_has_a_save_of_its_own(profile):
    def session(day):
        return Session(profile, daily.load("peg", day, profile.data_dir), STANDARD)

    session(MONDAY).act(daily.peg_game(MONDAY).moves[0])
    assert not session(DAYS[1]).game.moves
    assert len(session(MONDAY).game.moves) == 1
    assert not profile.data_dir.notices


def test_the_interlocking_one_is_made_once_and_made_again_if_damaged(data_dir):
    assert daily.ready("interlock", MONDAY, DataDir()) is None
    puzzle = daily.load("interlock", MONDAY, DataDir())
    assert puzzle.id == "daily-interlock-2027-01-04"
    assert len(puzzle.rules.shapes) == 3
    assert solution(puzzle.rules)
    assert fingerprint(puzzle) == "b4b2298a178859d4"
    assert fingerprint(daily.ready("interlock", MONDAY, DataDir())) == fingerprint(puzzle)
    (data_dir / "daily" / "2027-01-04.toml").write_text("?")
    assert fingerprint(daily.load("interlock", MONDAY, DataDir())) == fingerprint(puzzle)


def test_a_search_that_is_cut_short_keeps_no_lesser_puzzle(data_dir):
    budget = Budget(pulse=lambda budget: budget.cancel())
    with pytest.raises(PuzzleError, match="not found in time"):
        daily.load("interlock", DAYS[6], DataDir(), budget)
    assert not (data_dir / "daily").exists()
