"""What commands print and return. Answers go to standard output, and all else to standard error."""

import json

import click

from burrwood.engine import Game, Outcome
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.text import plain_text
from burrwood.viewer.play.messages import Messages

# Exit statuses, as docs/command-line.md lists them.
DONE = 0
NO = 1
BAD_INPUT = 2
GAVE_UP = 3
STATUS = {"unsolvable": NO, "unknown": GAVE_UP}  # The exit status for the status of a search.

Played = list[tuple[str, Outcome]]


def answer(as_json: bool, data: object, text: str) -> None:
    """Print a command's answer: `data` as JSON, or else `text`."""
    click.echo(json.dumps(data) if as_json else text)


def warn(text: str) -> None:
    """Print a warning on one line, whatever a file name or an argument has put in it."""
    click.echo(f"burrwood: {plain_text(text)}", err=True)


def pass_on_notices(data_dir: DataDir) -> None:
    """Print the notices that the player's folder has collected, and clear them."""
    while data_dir.notices:
        warn(data_dir.notices.pop(0))


def replay_data(game: Game[object, object], messages: Messages, played: Played) -> dict[str, object]:
    """Return the JSON of a game after the moves in `played`."""
    moves = [
        {"move": move, "accepted": outcome.accepted, "blocked_by": messages.blockers(outcome.obstacle)}
        for move, outcome in played
    ]
    summary = {"won": game.won, "stuck": game.stuck, "score": game.score}
    if chains := kind_of(game.rules).chains:
        summary["chains"] = chains.count_in(game.moves)
    return summary | messages.state_data(game.state) | {"moves": moves}


def outcome_line(messages: Messages, move: str, outcome: Outcome) -> str:
    """Return a line that says whether a move was played, and what it met."""
    line = _("{move}: played.", move=move) if outcome.accepted else _("{move}: refused.", move=move)
    return f"{line} {messages.obstacle(outcome.obstacle)}" if outcome.obstacle else line
