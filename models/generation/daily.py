"""A puzzle of the day for each game. The date alone decides it, on every machine."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from burrwood.engine import Game, limits
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.pegs.rules import Jump, Pegs, PegSolitaire
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.toml import puzzle_text, read_puzzle
from burrwood.models.generation.orders import Order
from burrwood.models.i18n import _
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir

TITLES = catalogue.DAILY_TITLES
IDS = tuple(f"daily-{kind}" for kind in TITLES)

# From Monday, both games get harder through the week.
_PEGS = (9, 11, 12, 14, 15, 17, 18)
_PIECES_AND_GRADE = ((3, 0), (5, 0), (4, 1), (5, 1), (6, 1), (5, 2), (6, 2))
# Their number shares no factor with seven, so each shape comes round on every weekday.
_SHAPES = ("cube5", "ball", "tower", "gem", "barrel", "cottage", "cross", "pyramid")


def id_of(kind: str, day: date) -> str:
    """Return the id of a day's puzzle. Saves are kept by id, so each day has its own."""
    return f"daily-{kind}-{day.isoformat()}"


def parse(puzzle_id: str) -> tuple[str, date] | None:
    """Return the kind and day of an id, or None if it is not that of a puzzle of the day.

    "daily-peg" is today's, and "daily-peg-2027-01-31" is that day's.
    """
    if match := re.fullmatch(r"daily-(interlock|peg)(?:-([0-9]{4}-[0-9]{2}-[0-9]{2}))?", puzzle_id.lower()):
        with suppress(ValueError):
            return match[1], date.fromisoformat(match[2]) if match[2] else date.today()
    return None


def order_for(day: date) -> Order:
    """Return the order for a day's interlocking puzzle, by the edition that every release has."""
    pieces, grade = _PIECES_AND_GRADE[day.weekday()]
    return Order(
        _SHAPES[day.toordinal() % len(_SHAPES)], pieces, day.toordinal(), difficulty=grade, edition=1
    )


def ready(kind: str, day: date, data_dir: DataDir) -> Puzzle | None:
    """Return a day's puzzle if that takes no search, or None if the designer has yet to make it."""
    if kind == "peg":
        return _named(Puzzle("", kind, "", peg_game(day).rules), day)
    with suppress(PuzzleError):  # one that is missing or damaged is made again
        if (kept := read_puzzle(_path(day, data_dir), "")).kind == kind:
            return _named(kept, day)
    return None


def load(
    kind: str,
    day: date,
    data_dir: DataDir,
    budget: Budget | None = None,
) -> Puzzle:
    """Return a day's puzzle, making it if need be. It reports progress as `make` does.

    Raises `PuzzleError` if the budget ends first, as a lesser puzzle would not be everyone's.
    """
    if puzzle := ready(kind, day, data_dir):
        return puzzle
    from burrwood.models.generation.make import make  # It is slow to load.

    made = make(order_for(day), budget or Budget(limits.PATIENT_DESIGN_SECONDS))
    if not made or not made.code:
        raise PuzzleError(_("the puzzle of the day was not found in time; try again"))
    puzzle = _named(made.puzzle, day)
    data_dir.write_cache(_path(day, data_dir), puzzle_text(puzzle).encode())
    return puzzle


def peg_game(day: date) -> Game[Pegs, Jump]:
    """Return the day's peg game, played to its win. It is found by jumping backward from a last peg."""
    board = catalogue.load("peg-full").rules
    rng = SplitMix64(day.toordinal())
    assert isinstance(board, PegSolitaire)
    holes = sorted(board.holes)
    while True:
        pegs = frozenset({holes[rng.below(len(holes))]})
        jumps: list[Jump] = []
        # To take back a jump is to play it with pegs and empty holes changing places.
        while len(pegs) < _PEGS[day.weekday()] and (back := sorted(board.legal_moves(board.holes - pegs))):
            jump = rng.take(back)
            jumps.append(jump)
            pegs ^= {jump.source, jump.over, jump.target}
        game = Game(PegSolitaire(board.holes, pegs))
        if (
            len(pegs) == _PEGS[day.weekday()]
            and all(game.play(jump).accepted for jump in jumps[::-1])
            and game.won
        ):
            return game


def _named(puzzle: Puzzle, day: date) -> Puzzle:
    return replace(puzzle, id=id_of(puzzle.kind, day), name=f"{_(TITLES[puzzle.kind])}, {day.isoformat()}")


def _path(day: date, data_dir: DataDir) -> Path:
    return data_dir.path / "daily" / f"{day.isoformat()}.toml"
