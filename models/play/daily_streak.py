"""Which puzzles of the day the player has solved, and on how many days in a row."""

from collections.abc import Container
from datetime import date, timedelta

from burrwood.models.generation import daily
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.storage.progress import Progress

ONE_DAY = timedelta(days=1)


def solved_days(progress: Progress) -> dict[date, set[str]]:
    """Return each day whose puzzles have a win, with the keys of `daily.TITLES` of those that do."""
    days: dict[date, set[str]] = {}
    for puzzle_id, identity in progress.identities.items():
        is_solved = (identity, STANDARD) in progress.solved or (identity, ASSEMBLE) in progress.solved
        if is_solved and (parsed := daily.parse(puzzle_id)):
            game, day = parsed
            days.setdefault(day, set()).add(game)
    return days


def streak(days: Container[date], today: date) -> int:
    """Return the length of the run of `days` that ends today, or yesterday while today is still open.

    It goes by the puzzles' dates, so solving a missed day's puzzle later mends the run.
    """
    last = today if today in days else today - ONE_DAY
    length = 0
    while last - length * ONE_DAY in days:
        length += 1
    return length
