"""The `burrwood replay` command."""

from burrwood.models.i18n import N_
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    Position,
    after_moves,
)
from burrwood.viewer.cli.output import answer


@usage.command("replay", help=N_("Play moves and say what happened."))
@after_moves
def command(position: Position, as_json: bool) -> int:
    """Print what each move did and the position reached. The exit status says if any was refused."""
    _puzzle, game, messages, played = position
    lines = [*(output.outcome_line(messages, *each) for each in played), messages.position(game.state)]
    if game.won:
        lines.append(f"{messages.victory()} {messages.tally(game.score)}")
    elif game.stuck:
        lines.append(messages.stuck(game.state))
    answer(as_json, output.replay_data(game, messages, played), "\n".join(lines))
    return position.status
