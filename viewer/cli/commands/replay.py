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
    _puzzle, game, words, played = position
    lines = [*(output.outcome_line(words, *each) for each in played), words.position(game.state)]
    if game.won or game.stuck:
        lines.append(f"{words.victory()} {words.tally(game.score)}" if game.won else words.stuck(game.state))
    answer(as_json, output.replay_data(game, words, played), "\n".join(lines))
    return position.status
