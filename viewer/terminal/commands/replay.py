"""`burrwood replay`."""

from burrwood.models.language import later
from burrwood.viewer.terminal import output, usage
from burrwood.viewer.terminal.arguments import (
    Position,
    after_moves,
)
from burrwood.viewer.terminal.output import answer


@usage.command("replay", help=later("Play moves and say what happened."))
@after_moves
def command(position: Position, as_json: bool) -> int:
    _puzzle, game, words, played = position
    lines = [*(output.outcome_line(words, *each) for each in played), words.position(game.state)]
    if game.won or game.stuck:
        lines.append(f"{words.victory()} {words.tally(game.score)}" if game.won else words.stuck(game.state))
    answer(as_json, output.replay_data(game, words, played), "\n".join(lines))
    return position.status
