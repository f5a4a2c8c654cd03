"""`burrwood replay`."""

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
    _puzzle, game, messages, played = position
    lines = [*(output.outcome_line(messages, *each) for each in played), messages.position(game.state)]
    if game.won or game.stuck:
        lines.append(
            f"{messages.victory()} {messages.tally(game.score)}" if game.won else messages.stuck(game.state)
        )
    answer(as_json, output.replay_data(game, messages, played), "\n".join(lines))
    return position.status
