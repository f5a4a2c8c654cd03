"""The streak of days with a solved puzzle."""

from datetime import date, timedelta
from itertools import takewhile

from hypothesis import given, strategies

from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.daily_streak import solved_days, streak
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.progress import Progress

TODAY = date(2028, 3, 2)  # A run from here crosses a leap day.


@given(strategies.lists(strategies.booleans(), max_size=8))
def test_the_streak_is_the_unbroken_run_back_from_yesterday_and_today_if_it_is_solved(solved):
    days = {TODAY - timedelta(ago) for ago, is_solved in enumerate(solved) if is_solved}
    assert streak(days, TODAY) == sum(solved[:1]) + len(list(takewhile(bool, solved[1:])))


def test_only_days_with_a_win_count_and_they_are_remembered(profile):
    games = {"daily-peg-2028-03-01": "a", "daily-interlock-2028-03-01": "b", "daily-peg-2028-03-02": "c"}
    for puzzle_id, identity in (games | {"interlock-3": "d"}).items():
        profile.progress.note_position(puzzle_id, identity, STANDARD, False)
    for identity in "abd":
        profile.progress.note_win(identity, STANDARD, 5, set())
    assert solved_days(Progress(DataDir())) == {date(2028, 3, 1): {"peg", "interlock"}}
